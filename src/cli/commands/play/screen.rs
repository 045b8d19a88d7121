//! What the player is shown.

use std::io::{self, Write};
use std::time::Duration;

use crate::cli::output::{BAD, STRONG, board, words};
use crate::player::Choice;
use crate::rules::{Game, Move, Position, Rules, Side};

/// The counter is pointed out from this many plies before the draw.
const WARNING_PLIES: u32 = 20;

/// The board, the last move, and how the game stands.
pub(super) fn show(out: &mut impl Write, game: &Game, resigned: Option<Side>) -> io::Result<()> {
    let position = game.position();
    let last = game.moves().last();
    let touched = last.into_iter().flat_map(|m| [m.from(), m.to(), m.capture()]).flatten();
    writeln!(out)?;
    board::draw(out, position, touched.collect())?;
    writeln!(out)?;
    if let Some(last) = last {
        let maker = if position.owes_capture() { position.turn() } else { !position.turn() };
        writeln!(out, "Last move: {maker} {last}.")?;
    }
    if let Some(result) = result(game, resigned) {
        return writeln!(
            out,
            "{STRONG}{result}.{STRONG:#} Type review, rematch, undo, save or quit."
        );
    }
    writeln!(out, "{}", words::state(position, game.rules()))?;
    if position.owes_capture() {
        writeln!(out, "A mill! Take one of: {}", sorted(&game.legal_moves()).join(" "))?;
    }
    match plies_left(position, game.rules()).filter(|&left| left <= WARNING_PLIES) {
        Some(left) => writeln!(
            out,
            "{BAD}Warning:{BAD:#} a draw in {}, unless a man is taken{}.",
            words::plies(left),
            if position.is_placing() { " or placed" } else { "" }
        ),
        None => Ok(()),
    }
}

/// How the game has ended, if it has.
pub(super) fn result(game: &Game, resigned: Option<Side>) -> Option<String> {
    let resignation = resigned.map(|side| format!("{} has won: {side} resigned", !side));
    resignation.or(game.ending().map(|ending| words::ending(ending, game.position().turn())))
}

fn plies_left(position: Position, rules: Rules) -> Option<u32> {
    let limit = position.draw_limit(rules).plies()?;
    let counts = !position.must_place() && !position.owes_capture();
    counts.then(|| u32::from(limit).saturating_sub(position.counter()))
}

pub(super) fn sorted(moves: &[Move]) -> Vec<String> {
    let mut names: Vec<String> = moves.iter().map(Move::to_string).collect();
    names.sort();
    names
}

pub(super) fn hint(choice: Choice, game: &Game) -> String {
    let grounds = match choice.ranked {
        _ if game.draws_by_repetition(choice.play) => "It draws by repetition".into(),
        Some(ranked) => words::outcome(ranked.verdict, ranked.dtm, game.position()),
        None => "This comes from a search and is not proved; `build` makes hints perfect".into(),
    };
    format!("Hint: {}. {grounds}.", choice.play)
}

pub(super) fn roughly(time: Duration) -> String {
    match time.as_secs() {
        ..10 => "a few seconds".into(),
        seconds @ ..100 => format!("about {} seconds", seconds.next_multiple_of(10)),
        seconds => format!("about {} minutes", (seconds + 30) / 60),
    }
}
