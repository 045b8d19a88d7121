//! Working through a file of games, where one bad game does not stop the rest.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use serde_json::json;

use super::failure::{Failure, Failures, Outcome};
use super::output::{BAD, STRONG, note, results, write_json};
use crate::notation::{LONGEST_RECORD, ParseError, Record, read_records};

pub(super) type Games = Vec<Result<Record, ParseError>>;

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

/// The games of a file, or those of the argument itself if it names none.
pub(super) fn named(argument: &Path) -> Outcome<Games> {
    if argument == Path::new("-") || argument.exists() {
        return read(argument);
    }
    let text = argument.to_string_lossy();
    match read_records(text.as_bytes()) {
        games if text.contains(' ') => Ok(games?),
        Ok(games) if games.iter().all(Result::is_ok) => Ok(games),
        _ => Err(Failure::bad_input(format_args!("`{text}` is no file, position or move"))),
    }
}

/// The games of a file, or of standard input for `-`.
pub(super) fn read(file: &Path) -> Outcome<Games> {
    let unreadable = |cause| Failure::unreadable(file.display(), &cause);
    let input: Box<dyn Read> = if file == Path::new("-") {
        if io::stdin().is_terminal() {
            let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            note(format_args!("Paste the game, then press {key} on a line of its own."));
        }
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    // One byte too many is enough for the reader to refuse it.
    let mut bytes = Vec::new();
    input.take(LONGEST_RECORD as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(read_records(&bytes)?)
}

/// Prints what `answer` writes for each game. The highest exit status comes at the end.
pub(super) fn for_each(
    games: Games,
    layout: Layout,
    mut answer: impl FnMut(&Record, &mut Vec<u8>) -> Outcome,
) -> Outcome {
    let (count, mut out, mut failures) = (games.len(), results(), Failures::default());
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
