//! Splitting what is read into games.
//!
//! A game ends at its result, and at whatever can only begin another: a tag, a start position or
//! a first move number. Remarks and settings between two games go with the second.

use std::collections::VecDeque;
use std::mem;

use super::draft::{Draft, Stage};
use crate::notation::error::{Flaw, ParseError};
use crate::notation::moves::list::Plies;
use crate::notation::moves::spelling::{Numbering, Points};
use crate::notation::moves::tokens::{MoveNumber, Token, Tokens, UNFINISHED};
use crate::notation::note::Note;
use crate::notation::positions::board::Described;
use crate::notation::record::game::Record;
use crate::notation::record::settings::{Setting, Settings};
use crate::rules::{Move, Side, StatedRules};

#[derive(Clone, Debug)]
pub(super) struct Splitter {
    /// Those that have ended, and that nobody has taken yet.
    pub ready: VecDeque<Result<Record, ParseError>>,
    pub draft: Draft,
    pub between: Between,
    pub numbering: Option<Numbering>,
    /// The rules that outrank those of the text.
    asked: StatedRules,
    settings: Settings,
    /// The last `position` command, in case a list of moves replaces it.
    command: Option<Note>,
}

/// What has been read since the last part of a game.
#[derive(Clone, Debug, Default)]
pub(super) struct Between {
    notes: Vec<Note>,
    /// Marks, comments and variations, as PGN.
    pub annotations: String,
    pub settings: Settings,
    /// The error that a remark is if a move may be lost with it, and whether the remark names one.
    suspect: Option<(ParseError, bool)>,
}

impl Splitter {
    pub fn new(numbering: Option<Numbering>, asked: StatedRules) -> Self {
        Self {
            ready: VecDeque::new(),
            draft: Draft::new(numbering),
            between: Between::default(),
            numbering,
            asked,
            settings: Settings::default(),
            command: None,
        }
    }

    /// A remark is an error if moves follow it before a number has accounted for them all. A
    /// doubtful one is an error unless such a number follows.
    pub fn suspect(&mut self, fault: ParseError, is_doubtful: bool) {
        if self.between.suspect.as_ref().is_none_or(|&(_, earlier)| is_doubtful && !earlier) {
            self.between.suspect = Some((fault, is_doubtful));
        }
    }

    pub fn note_passed_over(&mut self, text: &str, line: usize) {
        Note::passed_over(line, text).add_to(&mut self.between.notes);
    }

    /// A comment within a game speaks for that game alone.
    pub fn add_commented(&mut self, setting: Setting) {
        if matches!(self.draft.stage, Stage::Empty | Stage::Over) {
            self.between.settings.extend([setting]);
        } else {
            self.draft.commented.extend([setting]);
        }
    }

    /// Fails unless the next move is this side's.
    pub fn expect_turn(&mut self, side: Side, line: usize) {
        self.reopen();
        self.draft.expect_turn(side, line);
    }

    pub fn add_tag(&mut self, name: &str, value: String, line: usize) {
        let is_single = ["Event", "FEN"].iter().any(|single| single.eq_ignore_ascii_case(name));
        let repeats = is_single && self.draft.has_tag(name);
        self.begin(Stage::Header, repeats);
        self.draft.note_preset(name, &value);
        self.draft.add_tag(name, value, line);
    }

    pub fn add_start(&mut self, start: Result<Described, ParseError>, moves: &str, line: usize) {
        self.begin(Stage::Started, self.draft.has_tag("FEN"));
        self.draft.start_at(start, line);
        self.add_list(moves, line);
    }

    /// Adds moves that have nothing else among them.
    pub fn add_list(&mut self, moves: &str, line: usize) {
        if !moves.trim().is_empty() {
            self.enter_moves(None);
            self.draft.attempt(|plies| plies.read(moves, Some(line)));
        }
        if let Some(Ok(Token::Result(result))) = Tokens::new(moves).last() {
            self.add_result(result, line);
        }
    }

    /// A log repeats the whole game with each move, so only its last state is kept.
    pub fn add_command(
        &mut self,
        start: Result<Described, ParseError>,
        moves: &str,
        text: &str,
        line: usize,
    ) {
        let mut plies = Plies::after(start.clone().unwrap_or(Described::start()), self.numbering);
        let is_same_start = start == Ok(self.draft.start);
        let read = plies.read(moves, Some(line));
        self.between.suspect = None;
        if self.draft.stage == Stage::Logged && is_same_start && plies.continues(&self.draft.plies)
        {
            self.attach();
        } else {
            self.begin(Stage::Logged, false);
        }
        self.draft.start_at(start, line);
        self.draft.attempt(|_| read);
        self.draft.plies = plies;
        self.draft.is_excerpt = true;
        self.command = Some(Note::passed_over(line, text));
    }

    pub fn add_answer(&mut self, answer: &str, line: usize) {
        match self.draft.stage {
            Stage::Logged => self.draft.answer = Some((answer.into(), line)),
            _ => self.add_list(answer, line),
        }
    }

    pub fn add_number(&mut self, number: MoveNumber, line: usize, heads_line: bool) {
        if self.draft.restarts_at(number) {
            self.end_game();
        }
        if number.value <= 1 {
            self.drop_command();
        }
        self.reopen();
        let suspect = self.between.suspect.take();
        self.enter_moves(None);
        if let Some(side) = number.side {
            self.draft.expect_turn(side, line);
        }
        let is_first = self.draft.plies.list.is_empty() && self.draft.start.turn() == Side::White;
        if is_first && number.dots > 1 {
            let fault = Flaw::MoveNumbers.saying("White's first move is missing");
            self.draft.fail(fault.on_line(line));
        }
        if heads_line && self.draft.numbers.goes_back(number) {
            let fault =
                "the move numbers go back, as if in two columns: put the second below the first";
            self.draft.fail(Flaw::MoveNumbers.saying(fault).on_line(line));
        }
        let Draft { start, plies, numbers, .. } = &mut self.draft;
        let count = plies.list.len();
        if number.dots == 0 && !numbers.expect(number, count, heads_line) {
            return self.add_slip(&number.value.to_string(), line);
        }
        plies.know_numbering();
        let is_complete = numbers.add(number, count, *start, line);
        if let Some((fault, _)) =
            suspect.filter(|&(_, is_doubtful)| !is_complete && (is_doubtful || count > 0))
        {
            self.draft.fail(fault);
        }
    }

    pub fn add_move(&mut self, m: Move, spelling: Points, word: &str, line: usize) {
        self.enter_moves(Some(m));
        self.draft.attempt(|plies| plies.push(m, spelling, word, Some(line)));
    }

    pub fn add_slip(&mut self, word: &str, line: usize) {
        self.enter_moves(None);
        self.draft.attempt(|plies| Err(plies.unknown(word, Some(line))));
    }

    pub fn add_result(&mut self, result: &str, line: usize) {
        if self.draft.stage == Stage::Over
            || self.draft.stage == Stage::Empty && self.draft.fault.is_none()
        {
            if result != UNFINISHED {
                self.note_passed_over(result, line);
            }
            return;
        }
        self.draft.add_result(result, line);
        self.close();
    }

    /// No move may follow.
    pub fn close(&mut self) {
        self.blame(false);
        self.attach();
        self.draft.stage = Stage::Over;
    }

    pub fn fail(&mut self, fault: ParseError) {
        self.reopen();
        self.draft.fail(fault);
    }

    /// What is left goes with the last game, but cannot change a rule that was stated for it.
    pub fn end_text(&mut self) {
        self.between.settings.take_from(&mut self.settings);
        self.attach();
        self.end_game();
    }

    /// Makes way for the first part of a game, or for more tags.
    pub fn begin(&mut self, stage: Stage, is_new: bool) {
        if is_new || self.draft.stage > Stage::Header {
            self.end_game();
        }
        self.between.suspect = None;
        self.attach();
        self.draft.stage = stage;
    }

    fn enter_moves(&mut self, first: Option<Move>) {
        self.reopen();
        // A placement cannot be the rest of a late command that was too long for its line.
        let is_late = !self.draft.start.is_empty() || self.draft.fault.is_some();
        if is_late && first.is_some_and(|m| m.from().is_none() && m.to().is_some()) {
            self.drop_command();
        }
        self.blame(self.draft.stage == Stage::Moves);
        self.attach();
        self.draft.stage = Stage::Moves;
    }

    /// In a bug report, the list of moves replaces the `position` command above it.
    fn drop_command(&mut self) {
        if let Some(note) = self.command.take().filter(|_| self.draft.stage == Stage::Logged) {
            self.draft.fault = None;
            self.draft.stage = Stage::Header;
            self.draft.start_at(Ok(Described::start()), 0);
            self.draft.add_note(note);
        }
    }

    /// What comes now is no part of a game that is over.
    pub fn reopen(&mut self) {
        if self.draft.stage == Stage::Over {
            self.end_game();
        }
    }

    /// Makes an error of a doubtful remark, or of any that stands among moves.
    fn blame(&mut self, is_among_moves: bool) {
        if let Some((fault, is_doubtful)) = self.between.suspect.take()
            && (is_doubtful || is_among_moves)
        {
            self.draft.fail(fault);
        }
    }

    /// Gives the game what has been read since its last part.
    pub fn attach(&mut self) {
        self.between.notes.drain(..).for_each(|note| self.draft.add_note(note));
        self.draft.annotate(&mem::take(&mut self.between.annotations));
        self.settings.take_from(&mut self.between.settings);
    }

    fn end_game(&mut self) {
        if (Stage::Started..Stage::Over).contains(&self.draft.stage) {
            self.blame(false);
        }
        let draft = mem::replace(&mut self.draft, Draft::new(self.numbering));
        self.ready.extend(draft.finish(&self.settings, self.asked));
    }
}
