//! What a command is given to work on: a position, some moves, a file, or `-`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::failure::{Failure, Outcome};
use super::output::note;
use crate::notation::{LONGEST_RECORD, Note, Numbering, Record, Records, describe, play_moves};
use crate::rules::{Game, Rules, StatedRules};

/// The flags of every command that reads games.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct Reading {
    /// Whose points these are, where the text cannot tell: playok (1 to 24), openspiel (actions from
    /// 0), mssa (E1 to R8) or triples (h1 d6 r0)
    #[arg(long, value_name = "NAME")]
    pub numbering: Option<Numbering>,
    #[arg(skip)]
    asked: StatedRules,
}

impl Reading {
    /// These flags, for games that are played under some rules whichever they state.
    pub fn under(self, asked: StatedRules) -> Self {
        Self { asked, ..self }
    }

    /// The games of the file that the arguments name, or else of the arguments themselves.
    pub fn games(self, words: &[OsString]) -> Outcome<Records> {
        let argument = words.join(" ".as_ref());
        let text = argument.to_string_lossy();
        let is_file = argument == "-" || Path::new(&argument).exists();
        if is_file && describe(&text).is_err() {
            return self.records(&contents(argument.as_ref())?);
        }
        let records = self.records(text.as_bytes());
        let first = records.as_ref().ok().and_then(|records| records.clone().next());
        // A mistyped file name must not pass for a move and a remark, as `a1.txt` would.
        let is_name = !text.contains(char::is_whitespace)
            || Path::new(&argument).extension().is_some_and(|end| end == "pgn" || end == "txt");
        let cause = match (first, &records) {
            (_, Err(failure)) if is_name => format!(": {}", failure.message),
            (Some(Err(fault)), _) if is_name => format!(": {}", Failure::from(fault).message),
            (Some(Ok(record)), _) if is_name && record.notes().iter().any(is_quote) => {
                String::new()
            }
            _ => return records,
        };
        Err(Failure::bad_input(format_args!("`{text}` is no file, position or move{cause}")))
    }

    pub fn records(self, bytes: &[u8]) -> Outcome<Records> {
        Ok(Records::under(bytes, self.numbering, self.asked)?)
    }

    /// A record's game with some more moves played. What was passed over or assumed is told.
    pub fn game(self, record: &Record, rules: Rules, moves: &str) -> Outcome<Game> {
        tell(record.notes());
        let mut replay = record.replay(rules)?;
        replay.warnings().iter().for_each(|said| note(format_args!("note: {said}")));
        play_moves(&mut replay.game, moves, self.numbering)?;
        Ok(replay.game)
    }
}

/// Whether the arguments are a list of files, as `*.pgn` gives, and not the words of one thing.
pub(super) fn are_several_files(words: &[OsString]) -> bool {
    let whole = words.join(" ".as_ref());
    let is_one = || Path::new(&whole).exists() || describe(&whole.to_string_lossy()).is_ok();
    words.len() > 1 && words.iter().any(|word| Path::new(word).is_file()) && !is_one()
}

fn is_quote(note: &Note) -> bool {
    matches!(note, Note::PassedOver { .. })
}

pub(super) fn tell(notes: &[Note]) {
    notes.iter().for_each(|said| note(format_args!("note: {said}")));
}

/// A file, or standard input for `-`.
pub(super) fn open(file: &Path) -> Outcome<Box<dyn Read + Send>> {
    if file == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(file).map_err(|cause| Failure::unreadable(file.display(), &cause))?))
}

/// As much of a file as a record may take, and one byte more, so that it is refused.
pub(super) fn contents(file: &Path) -> Outcome<Vec<u8>> {
    if file == Path::new("-") && io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("Paste the game, then press {key} on a line of its own."));
    }
    let mut bytes = Vec::new();
    let read = open(file)?.take(LONGEST_RECORD as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Failure::unreadable(file.display(), &cause))?;
    Ok(bytes)
}
