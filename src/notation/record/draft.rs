//! A game while it is being read.

use super::game::Record;
use super::move_numbers::MoveNumbers;
use super::settings::{CUSTOM, Setting, Settings};
use crate::notation::described::Described;
use crate::notation::error::{ParseError, excerpt};
use crate::notation::moves::Plies;
use crate::notation::note::Note;
use crate::notation::position::describe;
use crate::notation::result::UNFINISHED;
use crate::notation::spelling::{Numbering, Spelling};
use crate::notation::tokens::{MoveNumber, names_a_move};
use crate::rules::{Position, Side, StatedRules, Variant};

/// The most bytes in a game's tags. Tiny ones take many times their length in memory.
const LONGEST_TAGS: usize = 256 * 1024;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    /// All but the plies, the rules, and the start under those.
    pub record: Record,
    pub plies: Plies,
    pub numbers: MoveNumbers,
    pub stage: Stage,
    /// In a log, the engine's last answer and its line. No later command has confirmed it.
    pub answer: Option<(String, usize)>,
    /// The first thing found wrong. Reading goes on, to find where the next game begins.
    pub fault: Option<ParseError>,
    /// Whether a label has headed some of its moves, and if so, more than one turn of them.
    pub has_labelled_list: Option<bool>,
    /// What a fault in the start is to be blamed on: its line, and its tag.
    start_place: (usize, Option<String>),
    tag_rules: Settings,
    tag_bytes: usize,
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
    /// Only remarks may follow.
    Over,
}

impl Draft {
    pub fn new(numbering: Option<Numbering>) -> Self {
        let (tags, stated, plies, remarks, notes) = Default::default();
        Self {
            record: Record {
                tags,
                start: Position::START,
                described: Described::start(),
                stated,
                plies,
                remarks,
                notes,
            },
            plies: Plies::after(Described::start(), numbering),
            numbers: MoveNumbers::default(),
            stage: Stage::Empty,
            answer: None,
            fault: None,
            has_labelled_list: None,
            start_place: (0, None),
            tag_rules: Settings::default(),
            tag_bytes: 0,
        }
    }

    /// Takes a step, unless the game is spoilt already.
    pub fn attempt(&mut self, step: impl FnOnce(&mut Plies) -> Result<(), ParseError>) {
        if self.fault.is_none() {
            self.fault = step(&mut self.plies).err();
        }
    }

    pub fn fail(&mut self, fault: ParseError) {
        self.fault.get_or_insert(fault);
    }

    /// Begins, or begins again, with no moves.
    pub fn start_at(&mut self, start: Result<Described, ParseError>, line: usize) {
        self.record.described = start.clone().unwrap_or(Described::start());
        (self.plies, self.answer) =
            (Plies::after(self.record.described, self.plies.numbering), None);
        self.start_place = (line, None);
        start.err().into_iter().for_each(|fault| self.fail(fault.on_line(line)));
    }

    /// The plies of the last row, if the moves so far have numbers.
    pub fn in_row(&self) -> Option<usize> {
        self.numbers.in_row(self.plies.list.len()).filter(|_| self.stage == Stage::Moves)
    }

    /// Fails unless it is the turn of a side that the text names for the next move.
    pub fn expect_turn(&mut self, side: Side, line: usize) {
        let is_first_player = side == self.record.described.turn();
        if is_first_player != self.plies.list.len().is_multiple_of(2) {
            let fault = ParseError::of_side(
                "the next move is marked as ",
                side,
                "'s, whose turn it is not".into(),
            );
            self.fail(fault.on_line(line));
        }
    }

    /// Whether the moves so far have numbers for points.
    pub fn is_in_numbers(&self) -> bool {
        self.stage == Stage::Moves && self.plies.spelling == Some(Spelling::Numbers)
    }

    /// Whether this number must be the first of another game. A spoilt game has stopped counting.
    pub fn restarts_at(&self, number: MoveNumber) -> bool {
        let plies =
            if self.fault.is_some() && number.dots == 1 { 2 } else { self.plies.list.len() };
        self.stage == Stage::Moves && self.numbers.restart_at(number, plies)
    }

    pub fn add_note(&mut self, note: Note) {
        note.add_to(&mut self.record.notes);
    }

    /// Adds PGN to what follows the last ply.
    pub fn add_remark(&mut self, remark: String) {
        match self.record.remarks.get_mut(&self.plies.list.len()) {
            _ if remark.is_empty() => {}
            Some(earlier) => earlier.push_str(&remark),
            None => _ = self.record.remarks.insert(self.plies.list.len(), remark),
        }
    }

    /// Keeps a tag, and takes from it what it says of the start and the rules.
    pub fn add_tag(&mut self, name: &str, value: String, line: usize) {
        self.tag_bytes += name.len() + value.len() + "[ \"\"]".len();
        if self.tag_bytes > LONGEST_TAGS {
            return self
                .fail(ParseError::new("a game's tags may take at most 256 KiB").on_line(line));
        }
        match name.to_ascii_lowercase().as_str() {
            "fen" => {
                self.start_at(describe(&value).map_err(|fault| fault.in_tag(name)), line);
                self.start_place.1 = Some(name.into());
            }
            "site" if value.eq_ignore_ascii_case("PlayOK") => self.plies.know_numbering(),
            "gametype" if value != "70,0" && self.record.tag(name).is_none() => {
                self.add_note(Note::GameType(excerpt(&value)))
            }
            _ => {}
        }
        for setting in Setting::of_pair(name, &value, line) {
            if setting.rule == "Variant" && setting.is(CUSTOM) {
                self.add_note(Note::CustomVariant);
            }
            self.tag_rules.set(setting);
        }
        self.record.tags.push((name.into(), value));
    }

    /// Takes the result that follows the moves, unless a tag has given one.
    pub fn add_result(&mut self, result: &str, line: usize) {
        match self.record.tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case("Result")) {
            _ if result == UNFINISHED => {}
            Some((_, value)) if value == UNFINISHED => *value = result.into(),
            Some((_, value)) if value == result => {}
            Some(_) => self.add_note(Note::passed_over(line, result)),
            None => self.record.tags.push(("Result".into(), result.into())),
        }
    }

    /// The game or its fault, if there is anything at all. Its tags outrank the settings, and
    /// a `variant` that was asked for outranks both.
    pub fn finish(
        mut self,
        settings: &Settings,
        variant: Option<Variant>,
    ) -> Option<Result<Record, ParseError>> {
        if self.stage == Stage::Empty {
            return self.fault.map(Err);
        }
        // An answer such as `none` or `draw` is no move.
        if let Some((answer, line)) = self.answer.take().filter(|(word, _)| names_a_move(word)) {
            self.attempt(|plies| plies.read(&answer, Some(line)));
        }
        self.record
            .notes
            .extend(self.plies.assumption().into_iter().chain(self.numbers.first_misfit.take()));
        Some(self.tag_rules.over(settings).and_then(|stated| self.into_record(stated, variant)))
    }

    fn into_record(
        mut self,
        stated: StatedRules,
        variant: Option<Variant>,
    ) -> Result<Record, ParseError> {
        let (rules, (line, tag)) = (
            variant.map_or(stated, |variant| stated.with_variant(variant)).rules(),
            std::mem::take(&mut self.start_place),
        );
        let start = self.record.described.position(rules).map_err(|fault| match tag {
            Some(tag) => fault.in_tag(&tag).on_line(line),
            None => fault.on_line(line),
        })?;
        if stated.variant() == Some(Variant::Morabaraba) {
            self.record.notes.push(Note::Morabaraba);
        }
        self.fault.map_or(Ok(Record { start, stated, plies: self.plies.list, ..self.record }), Err)
    }
}
