//! A game while it is being read.

use super::game::Record;
use super::numbering::Numbering;
use crate::notation::error::ParseError;
use crate::notation::moves::Plies;
use crate::notation::spelling::split_move;
use crate::notation::tokens::MoveNumber;
use crate::rules::{Position, Rules};

#[derive(Debug)]
pub(super) struct Draft<'a> {
    /// All but the plies.
    pub record: Record,
    pub plies: Plies,
    pub numbering: Numbering,
    pub stage: Stage,
    /// In a log, the engine's last answer and its line. No later command has confirmed it.
    pub answer: Option<(&'a str, usize)>,
    /// The first thing found wrong. Reading goes on, to find where the next game begins.
    pub fault: Option<ParseError>,
}

/// How far a game has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Empty,
    /// It has tags.
    Header,
    /// A line has given its start.
    Started,
    /// An engine's `position` command has given its start and its moves.
    Logged,
    Moves,
}

impl Default for Draft<'_> {
    fn default() -> Self {
        let record = Record {
            tags: Vec::new(),
            start: Position::START,
            rules: Rules::default(),
            plies: Vec::new(),
            notes: Vec::new(),
        };
        let (plies, numbering) = Default::default();
        Self { record, plies, numbering, stage: Stage::Empty, answer: None, fault: None }
    }
}

impl Draft<'_> {
    /// Takes a step, unless the game is spoilt already.
    pub fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<(), ParseError>) {
        if self.fault.is_none() {
            self.fault = step(self).err();
        }
    }

    pub fn fail(&mut self, fault: ParseError) {
        self.fault.get_or_insert(fault);
    }

    pub fn start_at(&mut self, start: Result<Position, ParseError>, line: usize) {
        match start {
            Ok(start) => self.record.start = start,
            Err(fault) => self.fail(fault.on_line(line)),
        }
    }

    /// Whether this number must be the first of another game. A spoilt game has stopped counting.
    pub fn restarts_at(&self, number: MoveNumber) -> bool {
        match self.fault {
            Some(_) => number == MoveNumber { value: 1, dots: 1 },
            None => self.numbering.restarts(number, self.plies.list.len()),
        }
    }

    /// Whether this is a later state of the game that an earlier command gave.
    pub fn continues(&self, earlier: &Self) -> bool {
        earlier.stage == Stage::Logged
            && self.record.start == earlier.record.start
            && self.plies.continues(&earlier.plies)
    }

    /// The game or its fault, if there is anything at all.
    pub fn finish(mut self) -> Option<Result<Record, ParseError>> {
        // An answer such as `none` or `draw` is no move.
        if let Some((answer, line)) = self.answer.filter(|(word, _)| split_move(word).is_some()) {
            self.attempt(|draft| draft.plies.read(answer, Some(line)));
        }
        self.record.plies = self.plies.list;
        self.record.notes.extend(self.numbering.doubt());
        match self.fault {
            Some(fault) => Some(Err(fault)),
            None => (self.stage != Stage::Empty).then_some(Ok(self.record)),
        }
    }
}
