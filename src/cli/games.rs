//! Working through a file of games, where one bad game does not stop the rest.

use std::io::Write;

use serde_json::json;

use super::failure::{Failure, Failures, Outcome};
use super::output::{BAD, STRONG, note, results, write_json};
use crate::notation::{Record, Records};

/// How the answers for several games are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// A line each.
    Lines,
    /// A line each, and an error object in the place of a bad game.
    JsonLines,
    /// An empty line between them.
    Paragraphs,
    /// A heading with the game's number.
    Headed,
}

/// Prints what `answer` writes for each game. The highest exit status comes at the end.
pub(super) fn for_each(
    games: Records,
    layout: Layout,
    mut answer: impl FnMut(&Record, &mut Vec<u8>) -> Outcome,
) -> Outcome {
    // Counting them all reads the file twice, so it is done only for the headings.
    let count = games.clone().take(if layout == Layout::Headed { usize::MAX } else { 2 }).count();
    let (mut out, mut failures) = (results(), Failures::default());
    for (number, game) in (1..).zip(games) {
        let mut text = Vec::new();
        match game.map_err(Failure::from).and_then(|record| answer(&record, &mut text)) {
            Ok(()) => {
                if number > 1 && matches!(layout, Layout::Paragraphs | Layout::Headed) {
                    writeln!(out)?;
                }
                if count > 1 && layout == Layout::Headed {
                    writeln!(out, "{STRONG}Game {number} of {count}{STRONG:#}")?;
                }
                out.write_all(&text)?;
            }
            Err(failure) if count == 1 => return Err(failure),
            Err(Failure { status, message }) => {
                if layout == Layout::JsonLines {
                    write_json(&mut out, &json!({"error": message, "game": number}))?;
                } else {
                    note(format_args!("{BAD}error:{BAD:#} game {number}: {message}"));
                }
                failures.add(Failure::new(status, format_args!("game {number}: {message}")));
            }
        }
        out.flush()?;
    }
    failures.outcome("games")
}
