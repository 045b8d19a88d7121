//! The lines of a batch, and what each of them asks.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::SyncSender;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::input::tell;
use crate::notation::{Batch, Entry, Item, Note, Numbering};
use crate::rules::{Game, Position, Rules, StatedRules};

/// What a line asks. Millions are held at once, so the usual kind is kept small.
pub(super) struct Question {
    pub line: usize,
    asked: Asked,
}

enum Asked {
    Position(Position, Rules),
    Other(Box<Outcome<Game>>),
}

impl Question {
    /// It comes with what was passed over in reading it.
    pub fn new(
        entry: Entry,
        flags: StatedRules,
        numbering: Option<Numbering>,
    ) -> (Self, Option<Note>) {
        let line = entry.line;
        let (asked, note) = match entry.game(flags, numbering) {
            Ok((game, note)) if game.moves().is_empty() => {
                (Asked::Position(game.position(), game.rules()), note)
            }
            Ok((game, note)) => (Asked::Other(Ok(game).into()), note),
            Err(fault) => (Asked::Other(Err(fault.on_line(None).into()).into()), None),
        };
        (Self { line, asked }, note)
    }

    /// Roughly its memory, where a position alone counts as one.
    pub fn weight(&self) -> usize {
        const ANY_OTHER: usize = 8;
        let Asked::Other(game) = &self.asked else { return 1 };
        ANY_OTHER
            + (**game)
                .as_ref()
                .map_or_else(|failure| failure.message.len(), |game| game.moves().len())
    }

    /// The position to look up and its rules, unless the line is faulty or its history counts.
    pub fn position(&self) -> Option<(Position, Rules)> {
        match &self.asked {
            Asked::Position(position, rules) => Some((*position, *rules)),
            Asked::Other(game) => {
                let game = (**game).as_ref().ok().filter(|game| !game.may_repeat())?;
                Some((game.position(), game.rules()))
            }
        }
    }

    pub fn game(&self) -> Outcome<Game> {
        match &self.asked {
            Asked::Position(position, rules) => Ok(Game::new(*position, *rules)),
            Asked::Other(game) => (**game).clone(),
        }
    }
}

/// Sends each line or row that asks something, as soon as it ends.
pub(super) fn send(input: impl Read, file: &Path, entries: &SyncSender<Entry>) -> Outcome {
    let unreadable = |cause| Failure::unreadable(file.display(), &cause);
    let mut batch = Batch::new(input, file.is_file()).map_err(unreadable)?;
    while let Some(item) = batch.read().map_err(unreadable)? {
        match item {
            Item::Entry(entry) => {
                if entries.send(entry).is_err() {
                    break;
                }
            }
            Item::Title(note) => tell(&[note]),
            Item::Record => {
                return Err(Failure::bad_input(
                    "this is a record of a game, and no list of positions: leave out --batch to ask \
                     about its last position, or use `merels review`",
                ));
            }
        }
    }
    Ok(())
}
