//! Going through a text, a line or a token at a time.

use super::draft::Stage;
use super::lines::{LineKind, Page, has_game_on_each_line};
use super::prose::{self, Outline, Remark};
use super::splitter::Splitter;
use crate::notation::error::{Flaw, ParseError};
use crate::notation::moves::brackets::as_comment;
use crate::notation::moves::spelling::Numbering;
use crate::notation::moves::tokens::{
    Token, Tokens, hides_moves, is_date_or_time, names_a_move, split_side, without_opener,
};
use crate::notation::note::Note;
use crate::notation::positions::drawn::{split_drawn, with_caption};
use crate::notation::positions::find::PositionLine;
use crate::notation::record::settings::Setting;
use crate::notation::text::{first_line, plain, start_of};
use crate::rules::StatedRules;

#[derive(Clone, Debug)]
pub(super) struct Scanner {
    pub games: Splitter,
    page: Page,
    /// Whether words such as `go` and `info` are an engine's.
    is_log: bool,
    has_game_on_each_line: bool,
    /// The start of the last remark, which may be the caption of a diagram below it.
    last_remark: String,
}

impl Scanner {
    pub fn new(text: &str, numbering: Option<Numbering>, asked: StatedRules) -> Self {
        let lower = text.to_ascii_lowercase();
        let mut page = Page::default();
        page.is_goldtoken = lower.contains("place to");
        let is_log = ["startpos", "bestmove", "setoption"].iter().any(|word| lower.contains(word))
            || lower.contains("position") && lower.contains("fen");
        Self {
            games: Splitter::new(numbering, asked),
            page,
            is_log,
            has_game_on_each_line: numbering.is_none() && has_game_on_each_line(text),
            last_remark: String::new(),
        }
    }

    /// Reads on a little, and tells whether there was anything left.
    pub fn step(&mut self, tokens: &mut Tokens) -> bool {
        if tokens.place.heads_line && !tokens.rest().is_empty() {
            if self.has_game_on_each_line && self.games.draft.stage == Stage::Moves {
                self.games.draft.add_note(Note::GameOnEachLine);
                self.games.close();
            }
            let line = tokens.place.line;
            let read = self
                .read_diagram(tokens.rest(), line)
                .unwrap_or_else(|| self.read_line(tokens.rest(), line));
            if read > 0 {
                tokens.pass(read);
                return true;
            }
        }
        self.read_token(tokens)
    }

    /// Reads a token, and tells whether there was one.
    pub fn read_token(&mut self, tokens: &mut Tokens) -> bool {
        let before = tokens.clone();
        let place = tokens.place;
        let line = place.line;
        let games = &mut self.games;
        match tokens.next() {
            None => return false,
            Some(Err(fault)) => games.fail(fault.on_line(line)),
            Some(Ok(Token::Tag(name, value))) => games.add_tag(name, value, line),
            Some(Ok(Token::Number(number))) => games.add_number(number, line, place.heads_line),
            Some(Ok(Token::Move(m, spelling, word)))
                if !prose::opens_remark(m, tokens, &games.draft) =>
            {
                games.add_move(m, spelling, word, line)
            }
            Some(Ok(Token::Slip(word))) => games.add_slip(word, line),
            Some(Ok(Token::Result(result))) => games.add_result(result, line),
            Some(Ok(Token::Word(time))) if is_date_or_time(time) => self.pass_over(time, line),
            Some(Ok(Token::Word(_) | Token::Move(..))) => {
                let words = prose::trailing_words(before.rest());
                self.read_words(words, line);
                *tokens = before;
                tokens.pass(words.len());
            }
            Some(Ok(aside)) => {
                self.read_aside(&aside, line, place.heads_line);
                if !place.heads_line {
                    self.games.attach();
                }
            }
        }
        true
    }

    /// Reads the diagram that `rest` begins with, if it does, and returns its length. It gives the start
    /// of a game, unless it only illustrates one.
    fn read_diagram(&mut self, rest: &str, line: usize) -> Option<usize> {
        let (men, mut length) = split_drawn(rest)?;
        let below = start_of(&rest[length..], 1024).split_inclusive('\n');
        let mut near = below.filter(|line| !line.trim().is_empty()).take(2);
        let has_position = near.clone().any(|line| PositionLine::of(&plain(line)).is_some());
        let captioned = |caption: &str| with_caption(men.clone().unwrap_or_default(), caption);
        let caption = near.find(|line| captioned(line).is_some());
        let start = captioned(caption.unwrap_or(&self.last_remark));
        let stage = self.games.draft.stage;
        if has_position || stage == Stage::Moves || start.is_none() && stage != Stage::Empty {
            self.pass_over(&rest[..length], line);
            return Some(rest[..length].trim_end().len());
        }
        let fault = "the diagram does not say whose turn it is: write `White to move` or `Black to move` below it";
        let start = men.clone().and(start.ok_or_else(|| Flaw::NoSideToMove.saying(fault)));
        self.games.add_start(start.map(Into::into), "", line);
        length += caption
            .and_then(|caption| Some(rest[length..].find(caption)? + caption.len()))
            .unwrap_or(0);
        Some(rest[..length].trim_end().len())
    }

    /// Reads what is not tokens of the line that `rest` begins with, and returns its length.
    fn read_line(&mut self, rest: &str, line: usize) -> usize {
        let whole = first_line(rest);
        let bullet = prose::bullet(whole);
        let below = rest.get(whole.len() + 1..).unwrap_or_default();
        let text = &whole[bullet..];
        let plain = plain(text);
        if self.page.owns(&plain, self.games.draft.stage == Stage::Moves) {
            self.pass_over(text, line);
            return whole.len();
        }
        if let Some(kind) = LineKind::of(&plain, line, self.is_log) {
            self.read_kind(kind, text, line);
            return whole.len();
        }
        drop(plain);
        let label = prose::label(text, &self.games.draft).unwrap_or_default();
        let outline = Outline::of(&text[label.len()..], &self.games.draft);
        if !label.is_empty() {
            self.read_label(label, outline.is_list_under(label), line);
            if let Some((side, _)) = split_side(text) {
                self.games.draft.expect_turn(side, line);
            }
        } else if !outline.is_moves(&self.games.draft)
            || outline.is_heading(&self.games.draft, below)
        {
            self.read_remark(&Remark::of(text, &self.games.draft), line);
            self.last_remark = start_of(text, 200).into();
            return whole.len();
        } else if self.games.draft.stage != Stage::Moves
            && let Err(fault) = outline.check_first_column(text, below)
        {
            self.games.fail(fault.on_line(line));
        }
        bullet + label.len()
    }

    fn read_kind(&mut self, kind: LineKind, text: &str, line: usize) {
        let games = &mut self.games;
        match kind {
            LineKind::Nothing => games.draft.is_excerpt |= self.is_log,
            LineKind::Option => self.pass_over(text, line),
            LineKind::Break => {
                let fault = "a line is drawn among the moves: if another game begins, end this one with `*`";
                games.suspect(ParseError::new(fault).on_line(line), false);
            }
            LineKind::Settings(settings, rest) => {
                games.between.settings.extend(settings);
                if !rest.is_empty() {
                    self.pass_over(&rest, line);
                }
            }
            LineKind::Command(start, moves) => games.add_command(start, moves, text, line),
            LineKind::Answer(answer) => games.add_answer(answer, line),
            LineKind::Start(found) => {
                let beside = found.beside();
                games.add_start(found.position, found.moves, line);
                beside.for_each(|text| self.pass_over(text, line));
                self.games.attach();
            }
        }
    }

    /// Several labelled lists may be the two sides' moves, or games, or parts of one game.
    fn read_label(&mut self, label: &str, is_list: bool, line: usize) {
        self.pass_over(label, line);
        self.games.reopen();
        let earlier = self.games.draft.has_labelled_list.replace(is_list);
        if earlier.is_some_and(|was_list| was_list || is_list) {
            let fault = "the moves are in several labelled lists, which may be one for each side: write \
                         them in the order of play, and end each game with `*`";
            self.games.fail(ParseError::new(fault).on_line(line));
        }
    }

    /// Reads the words that end a line of moves.
    fn read_words(&mut self, words: &str, line: usize) {
        let draft = &self.games.draft;
        let remark = Remark::of(words, draft);
        if draft.stage == Stage::Over {
            self.pass_over(words, line);
        } else if remark.is_doubtful && draft.in_row().is_none() {
            self.games.add_slip(remark.word, line);
        } else {
            self.read_remark(&remark, line);
        }
        self.games.attach();
    }

    fn read_remark(&mut self, remark: &Remark, line: usize) {
        let hint = "begin a remark with `#`, and end a game with `*` if another follows";
        let fault = self.games.draft.plies.unknown(remark.word, Some(line));
        self.games.suspect(fault.with_hint(hint), remark.is_doubtful);
        self.pass_over(remark.text, line);
    }

    pub fn pass_over(&mut self, text: &str, line: usize) {
        self.games.note_passed_over(text, line);
        self.keep(&as_comment(text));
    }

    fn read_aside(&mut self, aside: &Token, line: usize, heads_line: bool) {
        match *aside {
            Token::Mark(mark) => self.keep(mark),
            Token::Variation(moves) => {
                // Without a number it may be no variation, but a reply or a capture.
                if names_a_move(moves) && !moves.contains('.') {
                    self.games.note_passed_over(&format!("({moves})"), line);
                }
                self.keep(&format!("({moves})"));
            }
            Token::Comment(text) => {
                self.read_setting(text, line);
                self.keep(&as_comment(text));
            }
            Token::LineComment(text) => self.read_line_comment(text, line, heads_line),
            _ => {}
        }
    }

    fn read_setting(&mut self, comment: &str, line: usize) {
        if let Some(setting) = Setting::of_comment(comment, line) {
            self.games.add_commented(setting);
        }
    }

    /// Its writer may not have meant it as a comment, so one that names a move gets a note.
    fn read_line_comment(&mut self, text: &str, line: usize, heads_line: bool) {
        let said = without_opener(text);
        let draft = &self.games.draft;
        // PGN has no other way to write a comment that holds a brace.
        let is_meant = heads_line && text.contains('}');
        if hides_moves(text)
            && !is_meant
            && draft.stage == Stage::Moves
            && draft.in_row().is_none_or(|plies| plies < 2)
        {
            self.games.suspect(draft.plies.hidden_moves(Some(line)), true);
        }
        if names_a_move(said) {
            self.games.note_passed_over(text, line);
        }
        self.read_setting(said, line);
        self.keep(&format!("\n; {said}\n"));
    }

    fn keep(&mut self, pgn: &str) {
        self.games.between.annotations.push_str(pgn);
    }
}
