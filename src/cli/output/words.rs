//! Values and positions in plain words.

use crate::notation::{NumberedMove, written};
use crate::rules::{Dtm, Ending, Position, Rules, Side, Value, Verdict};

/// `1 ply`, `2 plies`.
pub(crate) fn plies(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 ply".into(),
        count => format!("{count} plies"),
    }
}

/// A number with its thousands set apart.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Who wins, and what the distance means.
pub(crate) fn verdict(verdict: Verdict, position: Position) -> String {
    let mover = position.turn();
    let winner = match verdict.value {
        Value::Draw => return "Draw with best play".into(),
        Value::Win => mover,
        Value::Loss => !mover,
    };
    match verdict.dtz {
        Some(dtz) => format!("{winner} wins: next {} within {}", reset(position), plies(dtz)),
        None => format!("{winner} wins with best play"),
    }
}

/// Who wins, and how soon if that is known.
pub(crate) fn outcome(worth: Verdict, dtm: Option<Dtm>, position: Position) -> String {
    match worth.value.winner(position.turn()).zip(dtm) {
        Some((winner, dtm)) => format!("{winner} wins in {dtm}"),
        None => verdict(worth, position),
    }
}

/// The result of a finished game, and its reason.
pub(crate) fn ending(ending: Ending, mover: Side) -> String {
    let result =
        if ending.value() == Value::Draw { "Draw".into() } else { format!("{} has won", !mover) };
    format!("{result}: {}", ending.describe(mover))
}

/// Whose turn it is, and the hands or the counter.
pub(crate) fn state(position: Position, rules: Rules) -> String {
    let task = if position.owes_capture() { "take a man" } else { "move" };
    let [white, black] = [Side::White, Side::Black].map(|side| position.hand(side));
    let hands = position.is_placing().then(|| format!(" In hand: White {white}, Black {black}."));
    let limit =
        position.draw_limit(rules).plies().map_or(String::new(), |limit| format!(" of {limit}"));
    let counter =
        (!position.must_place()).then(|| format!(" Quiet plies: {}{limit}.", position.counter()));
    let ban = position.ban(position.turn()).filter(|_| !position.owes_capture());
    format!(
        "{} to {task}.{}{}{}",
        position.turn(),
        hands.unwrap_or_default(),
        counter.unwrap_or_default(),
        ban.map_or(String::new(), |ban| format!(" The return {ban} is banned."))
    )
}

/// What resets the counter, and so what a dtz counts to.
pub(crate) fn reset(position: Position) -> &'static str {
    if position.is_placing() { "capture, placement or end" } else { "capture or end" }
}

/// Moves or names in indented lines that fit a terminal.
pub(crate) fn wrapped(words: impl IntoIterator<Item = impl ToString>) -> String {
    paragraph(&words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" "), 2)
}

/// Text in lines that fit a terminal.
pub(crate) fn paragraph(text: &str, indent: usize) -> String {
    filled(text, indent, indent)
}

/// A label and its items, in lines that hang below the first. No item is broken.
pub(crate) fn listed(
    label: &str,
    items: impl IntoIterator<Item = impl ToString>,
    indent: usize,
) -> String {
    const GLUE: &str = "\u{a0}";
    let items = items.into_iter().map(|item| item.to_string().replace(' ', GLUE));
    let text = items.fold(label.to_owned(), |text, item| text + " " + &item);
    filled(&text, indent, indent + 2).replace(GLUE, " ")
}

/// A label, and some moves with their numbers. `rest` stands for those that are left out.
pub(crate) fn line(label: &str, moves: &[NumberedMove], rest: &str, indent: usize) -> String {
    listed(label, written(moves).into_iter().chain((!rest.is_empty()).then(|| rest.into())), indent)
}

/// A line as far as it shows its reasons. A short one is given whole.
pub(crate) fn shown_part(line: &[NumberedMove], key_plies: usize) -> &[NumberedMove] {
    const SHORT_LINE: usize = 12;
    if line.len() <= SHORT_LINE { line } else { &line[..key_plies] }
}

fn filled(text: &str, first_indent: usize, later_indent: usize) -> String {
    let [first, later] = [first_indent, later_indent].map(|indent| " ".repeat(indent));
    let lines = textwrap::Options::new(80).initial_indent(&first).subsequent_indent(&later);
    // A move keeps its dash.
    textwrap::fill(
        text,
        lines.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false),
    )
}

/// A share, such as `48.57%`. Only none and all are rounded to 0 and 100.
pub(crate) fn percent(part: u64, whole: u64, decimals: usize) -> String {
    let least = 10_f64.powi(-(decimals as i32));
    match 100.0 * part as f64 / whole as f64 {
        _ if whole == 0 => "-".into(),
        share if part > 0 && share < least / 2.0 => format!("<{least:.decimals$}%"),
        share if part < whole && share >= 100.0 - least / 2.0 => {
            format!(">{:.decimals$}%", 100.0 - least)
        }
        share => format!("{share:.decimals$}%"),
    }
}
