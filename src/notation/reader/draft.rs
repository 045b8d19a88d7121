//! A game while it is being read.

use std::collections::BTreeMap;

use super::annotations::Annotations;
use super::move_numbers::MoveNumbers;
use crate::notation::error::{Flaw, ParseError, excerpt};
use crate::notation::moves::list::Plies;
use crate::notation::moves::spelling::{Numbering, Points};
use crate::notation::moves::tokens::{MoveNumber, UNFINISHED, names_a_move};
use crate::notation::note::Note;
use crate::notation::positions::board::Described;
use crate::notation::positions::find::describe;
use crate::notation::record::game::{Record, Source, Tags};
use crate::notation::record::settings::{CUSTOM, Setting, Settings};
use crate::notation::record::tree::{Line, Node};
use crate::notation::text::is_same;
use crate::rules::{Rules, Side, StatedRules, Variant};

/// The most bytes in a game's tags. Tiny ones take many times their length in memory.
const LONGEST_TAGS: usize = 256 * 1024;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub start: Described,
    pub plies: Plies,
    pub numbers: MoveNumbers,
    pub stage: Stage,
    /// In a log, the engine's last answer and its line. No later command has confirmed it.
    pub answer: Option<(String, usize)>,
    /// The first thing found wrong. Reading goes on, to find where the next game begins.
    pub fault: Option<ParseError>,
    /// Whether a label has headed some of its moves, and if so, more than one row of them.
    pub has_labelled_list: Option<bool>,
    /// What a fault in the start is to be blamed on: its line, and its tag.
    start_place: (usize, Option<String>),
    /// The settings among its own comments.
    pub commented: Settings,
    /// Whether its record leaves out some of its text, such as an engine's chatter.
    pub is_excerpt: bool,
    tags: Tags,
    /// Where the first tag of each name is, by that name in lower case.
    tag_places: BTreeMap<String, usize>,
    tag_rules: Settings,
    tag_bytes: usize,
    /// What Sanmill means by its `Variant` tag.
    preset: Option<Rules>,
    has_custom_variant: bool,
    /// The marks, comments and variations after so many plies, as PGN. They join the moves at the
    /// end, since a log may replace those.
    annotations: BTreeMap<usize, String>,
    notes: Vec<Note>,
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
        Self {
            start: Described::start(),
            plies: Plies::after(Described::start(), numbering),
            numbers: MoveNumbers::default(),
            stage: Stage::Empty,
            answer: None,
            fault: None,
            has_labelled_list: None,
            start_place: (0, None),
            commented: Settings::default(),
            is_excerpt: false,
            tags: Tags::new(),
            tag_places: BTreeMap::new(),
            tag_rules: Settings::default(),
            tag_bytes: 0,
            preset: None,
            has_custom_variant: false,
            annotations: BTreeMap::new(),
            notes: Vec::new(),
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
        self.start = start.unwrap_or_else(|fault| {
            self.fail(fault.on_line(line));
            Described::start()
        });
        self.start_place = (line, None);
        self.plies = Plies::after(self.start, self.plies.numbering);
        self.answer = None;
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tag_places.contains_key(&name.to_ascii_lowercase())
    }

    /// The plies of the last row, if the moves so far have numbers.
    pub fn in_row(&self) -> Option<usize> {
        self.numbers.in_row(self.plies.list.len()).filter(|_| self.stage == Stage::Moves)
    }

    /// Fails unless it is the turn of a side that the text names for the next move.
    pub fn expect_turn(&mut self, side: Side, line: usize) {
        let is_first_player = side == self.start.turn();
        if is_first_player != self.plies.list.len().is_multiple_of(2) {
            let fault = Flaw::MoveNumbers
                .saying(format!("the next move is marked as {side}'s, whose turn it is not"));
            self.fail(fault.on_line(line));
        }
    }

    /// Whether the moves so far have numbers for points.
    pub fn is_in_numbers(&self) -> bool {
        self.stage == Stage::Moves && self.plies.spelling == Some(Points::Numbered)
    }

    /// Whether this number must be the first of another game. A spoilt game has stopped counting.
    pub fn restarts_at(&self, number: MoveNumber) -> bool {
        let plies =
            if self.fault.is_some() && number.dots == 1 { 2 } else { self.plies.list.len() };
        self.stage == Stage::Moves && self.numbers.restart_at(number, plies)
    }

    pub fn add_note(&mut self, note: Note) {
        note.add_to(&mut self.notes);
    }

    /// Adds PGN to what follows the last ply.
    pub fn annotate(&mut self, pgn: &str) {
        if !pgn.is_empty() {
            self.annotations.entry(self.plies.list.len()).or_default().push_str(pgn);
        }
    }

    /// In PGN, a variant's title stands for all of Sanmill's rules for it.
    pub fn note_preset(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("Variant") {
            let variant = Variant::ALL.iter().find(|variant| is_same(value, variant.title()));
            self.preset = variant.copied().map(Rules::sanmills);
        }
    }

    /// Keeps a tag, and takes from it what it says of the start and the rules.
    pub fn add_tag(&mut self, name: &str, value: String, line: usize) {
        self.tag_bytes += name.len() + value.len() + "[ \"\"]".len();
        if self.tag_bytes > LONGEST_TAGS {
            return self.fail(
                Flaw::TooLong.saying("a game's tags may take at most 256 KiB").on_line(line),
            );
        }
        match name.to_ascii_lowercase().as_str() {
            "fen" => {
                self.start_at(describe(&value).map_err(|fault| fault.in_tag(name)), line);
                self.start_place.1 = Some(name.into());
            }
            "site" if value.eq_ignore_ascii_case("PlayOK") => self.plies.know_numbering(),
            "gametype" if value != "70,0" && !self.has_tag(name) => {
                self.add_note(Note::GameType(excerpt(&value)))
            }
            _ => {}
        }
        for setting in Setting::of_pair(name, &value, line) {
            self.has_custom_variant |= setting.rule == "Variant" && setting.is(CUSTOM);
            self.tag_rules.extend([setting]);
        }
        self.keep_tag(name, value);
    }

    fn keep_tag(&mut self, name: &str, value: String) {
        self.tag_places.entry(name.to_ascii_lowercase()).or_insert(self.tags.len());
        self.tags.push((name.into(), value));
    }

    /// Takes the result that follows the moves, unless a tag has given one.
    pub fn add_result(&mut self, result: &str, line: usize) {
        match self.tag_places.get("result").map(|&place| &mut self.tags[place]) {
            _ if result == UNFINISHED => {}
            Some((_, value)) if value == UNFINISHED => *value = result.into(),
            Some((_, value)) if value == result => {}
            Some(_) => self.add_note(Note::passed_over(line, result)),
            None => self.keep_tag("Result", result.into()),
        }
    }

    /// The game or its fault, if there is anything at all. Its tags outrank the settings, and
    /// the rules that were `asked` for outrank both.
    pub fn finish(
        mut self,
        settings: &Settings,
        asked: StatedRules,
    ) -> Option<Result<Record, ParseError>> {
        if self.stage == Stage::Empty {
            return self.fault.map(Err);
        }
        // An answer such as `none` or `draw` is no move.
        if let Some((answer, line)) = self.answer.take().filter(|(word, _)| names_a_move(word)) {
            self.attempt(|plies| plies.read(&answer, Some(line)));
        }
        Some(self.into_record(settings, asked))
    }

    fn into_record(
        mut self,
        settings: &Settings,
        asked: StatedRules,
    ) -> Result<Record, ParseError> {
        // A saved game states all of its rules in tags, and its comments are only comments.
        let mut weaker = settings.clone();
        let is_saved = self.has_tag("DrawAfter");
        if !is_saved {
            weaker.take_from(&mut self.commented);
        }
        let mut stated = self.tag_rules.over(&weaker)?;
        // Another variant takes the place of the whole preset.
        let stands = |preset: &Rules| asked.variant().is_none_or(|own| own == preset.variant());
        if let Some(preset) = self.preset.filter(|preset| !is_saved && stands(preset)) {
            stated = stated.or(preset.into());
        }
        let rules = asked.or(stated).rules();
        let start = self.start.position(rules).map_err(|fault| match &self.start_place {
            (line, Some(tag)) => fault.in_tag(tag).on_line(*line),
            (line, None) => fault.on_line(*line),
        })?;
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        self.numbers.check(self.plies.list.len())?;
        self.plies.check_numbering(rules.variant())?;
        if self.has_custom_variant && !is_saved {
            self.notes.push(Note::CustomVariant);
        }
        let main_line = self.annotated_line();
        let line_numbers = self.plies.line_numbers;
        debug_assert_eq!(line_numbers.len(), main_line.nodes.len());
        let source = Some(Source {
            start: self.start,
            line_numbers,
            notes: self.notes,
            is_excerpt: self.is_excerpt,
        });
        Ok(Record { tags: self.tags, main_line, start, stated, source })
    }

    fn annotated_line(&mut self) -> Line {
        let Plies { list, spelling, numbering, .. } = &self.plies;
        let takes_numbers =
            *spelling == Some(Points::Numbered) && *numbering != Some(Numbering::OpenSpiel);
        let mut annotations =
            Annotations { moves: list.len(), takes_numbers, numbering: *numbering };
        let mut line = Line { comment: String::new(), nodes: Vec::with_capacity(list.len()) };
        for plies in 0..=list.len() {
            if let Some(pgn) = self.annotations.get(&plies) {
                annotations.read(&mut line, pgn);
            }
            line.nodes.extend(list.get(plies).map(|&play| Node::from(play)));
        }
        if annotations.is_full() {
            self.notes.push(Note::TooManyMoves);
        }
        line
    }
}
