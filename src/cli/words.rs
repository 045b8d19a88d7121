//! Values and positions in plain words.

use crate::rules::{Dtm, Ending, Position, Rules, Side, Value, Verdict};

/// `1 ply`, `2 plies`.
pub(super) fn plies(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 ply".into(),
        count => format!("{count} plies"),
    }
}

/// A number with its thousands set apart.
pub(super) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Who wins, and what the distance means.
pub(super) fn verdict(verdict: Verdict, mover: Side) -> String {
    let winner = match verdict.value {
        Value::Draw => return "Draw with best play".into(),
        Value::Win => mover,
        Value::Loss => !mover,
    };
    match verdict.dtz {
        Some(dtz) => format!("{winner} wins: next capture or end within {}", plies(dtz)),
        None => format!("{winner} wins with best play"),
    }
}

/// Who wins, and how soon if that is known.
pub(super) fn outcome(worth: Verdict, dtm: Option<Dtm>, mover: Side) -> String {
    match worth.value.winner(mover).zip(dtm) {
        Some((winner, dtm)) => format!("{winner} wins in {dtm}"),
        None => verdict(worth, mover),
    }
}

/// The result of a finished game, and its reason.
pub(super) fn ending(ending: Ending, mover: Side) -> String {
    let result =
        if ending.value() == Value::Draw { "Draw".into() } else { format!("{} has won", !mover) };
    format!("{result}: {}", ending.describe(mover))
}

/// Whose turn it is, and the hands or the counter.
pub(super) fn state(position: Position, rules: Rules) -> String {
    let task = if position.owes_capture() { "take a man" } else { "move" };
    let detail = match rules.draw_limit().plies() {
        _ if position.is_placing() => format!(
            "In hand: White {}, Black {}",
            position.hand(Side::White),
            position.hand(Side::Black)
        ),
        Some(limit) => format!("Quiet plies: {} of {limit}", position.counter()),
        None => format!("Quiet plies: {}", position.counter()),
    };
    format!("{} to {task}. {detail}.", position.turn())
}

/// Moves or names in indented lines that fit a terminal.
pub(super) fn wrapped(words: impl IntoIterator<Item = impl ToString>) -> String {
    paragraph(&words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" "), 2)
}

/// Text in lines that fit a terminal.
pub(super) fn paragraph(text: &str, indent: usize) -> String {
    let indent = " ".repeat(indent);
    let lines = textwrap::Options::new(80).initial_indent(&indent).subsequent_indent(&indent);
    // A move keeps its dash.
    textwrap::fill(
        text,
        lines.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false),
    )
}
