//! Telling moves from what people write around them.

use super::draft::{Draft, Stage};
use crate::notation::error::ParseError;
use crate::notation::moves::tokens::{
    MoveNumber, RESULTS, Token, Tokens, is_date_or_time, is_only_moves, names_a_move,
};
use crate::notation::positions::find::PositionLine;
use crate::notation::text::{after, narrow, split_number, split_while, start_of, up_to};
use crate::rules::Move;

/// How many lines a heading may stand above its game.
const HEADING_LINES: usize = 20;

/// What a line holds, comments aside.
#[derive(Default)]
pub(super) struct Outline {
    /// Moves of any spelling, and slips for them.
    moves: usize,
    named_moves: usize,
    removals: usize,
    words: usize,
    /// The move number that it begins with, if a move follows.
    row: Option<MoveNumber>,
    /// Whether it begins with two moves.
    opens_list: bool,
    /// Whether it begins with a tag or a result.
    opens_with_pgn: bool,
    has_number: bool,
    has_result: bool,
}

impl Outline {
    pub fn of(line: &str, draft: &Draft) -> Self {
        let mut outline = Self::default();
        let mut first = None;
        let tokens = Tokens::new(line).numbered(draft.plies.numbering).flatten();
        for (i, token) in tokens.filter(|token| !token.is_aside()).enumerate() {
            outline.named_moves += usize::from(token.is_named_move());
            outline.removals +=
                usize::from(matches!(token, Token::Move(m, ..) if m.to().is_none()));
            match token {
                Token::Move(..) | Token::Slip(_) => {
                    outline.row = outline.row.or(first.filter(|_| i == 1));
                    outline.opens_list |= i == 1 && outline.moves == 1;
                    outline.moves += 1;
                }
                Token::Number(number) => {
                    first = Some(number);
                    outline.has_number = true;
                }
                Token::Word(time) if is_date_or_time(time) && outline.named_moves > 0 => {}
                Token::Word(_) => outline.words += 1,
                _ => {
                    outline.opens_with_pgn |= i == 0;
                    outline.has_result = true;
                }
            }
        }
        outline
    }

    /// Whether to read the line move by move, rather than take it all for a remark.
    pub fn is_moves(&self, draft: &Draft) -> bool {
        match draft.in_row() {
            _ if self.words == 0 || self.opens_with_pgn => true,
            Some(_) => self.carries_on(draft),
            None => {
                let is_mostly_moves = self.moves + usize::from(self.has_result) > self.words;
                self.row.is_some() || self.opens_list || self.moves > 0 && is_mostly_moves
            }
        }
    }

    /// Whether the line is the next row of a numbered game, or the first of another.
    fn carries_on(&self, draft: &Draft) -> bool {
        let resumes = |row: MoveNumber| row.dots > 1 && draft.in_row() == Some(1);
        self.row.is_some_and(|row| row.value <= 1 || resumes(row) || draft.numbers.is_next(row))
    }

    /// Whether the line is a number or a lone point, such as `3`, `12.3.` or `B2`,
    /// that heads the game `below`.
    pub fn is_heading(&self, draft: &Draft, below: &str) -> bool {
        let may_be_points = draft.is_in_numbers()
            && (self.has_number || draft.in_row().is_none_or(|plies| plies < 2));
        let is_numbers = (self.moves > 0 || self.has_number) && self.named_moves == 0;
        let is_one_point = self.moves == 1 && matches!(draft.stage, Stage::Empty | Stage::Over);
        let begins_game = |line: &str| {
            let mut tokens = Tokens::new(line).flatten();
            match (tokens.next()?, tokens.next()) {
                (Token::Number(number), Some(Token::Move(..))) => Some(number.value <= 1),
                (Token::Tag(..), _) => Some(true),
                (token, _) if token.is_named_move() => Some(false),
                _ => PositionLine::of(line).map(|_| true),
            }
        };
        // The start of a line tells, however long it is.
        let mut lines = below.lines().take(HEADING_LINES).map(|line| start_of(line, 200));
        (is_numbers || is_one_point)
            && self.row.is_none()
            && draft.fault.is_none()
            && !(self.has_result || may_be_points)
            && lines.find_map(begins_game) == Some(true)
    }

    /// Whether the line has more moves without numbers than one ply, or than two if its label
    /// numbers the rows.
    pub fn is_list_under(&self, label: &str) -> bool {
        let row = if label.contains(|c: char| c.is_ascii_digit()) { 2 } else { 1 };
        !self.has_number && self.moves - self.removals > row
    }

    /// Refuses numbered points in rows that begin 1, 2: the first column may be points or not.
    pub fn check_first_column(&self, line: &str, below: &str) -> Result<(), ParseError> {
        let first =
            |line: &str| Some(split_number(line.trim_start_matches([' ', '\t', '"', '|']))?.0);
        let next =
            || below.lines().take(HEADING_LINES).find(|line| line.contains(char::is_alphanumeric));
        let counts =
            first(line).is_some_and(|row| row <= 1 && next().and_then(first) == Some(row + 1));
        if self.moves > 1 && self.named_moves == 0 && !self.has_number && counts {
            return Err(ParseError::new(
                "the first column may count the rows or be points: put a dot after each row number, \
                 or the moves on one line",
            ));
        }
        Ok(())
    }
}

/// The length of the bullet or the mark of quoting that a line begins with.
pub(super) fn bullet(line: &str) -> usize {
    let (marks, rest) = split_while(line, |c| "*-–—•·>".contains(c));
    let item = rest.trim_start();
    // A `*` before a tag, a comment or nothing is a result.
    let is_bullet =
        item.len() < rest.len() && !marks.is_empty() && item.starts_with(|c| !"[{;,".contains(c));
    if is_bullet { line.len() - item.len() } else { 0 }
}

/// The label that heads a line of moves, such as `Moves:` or `White`.
pub(super) fn label<'a>(line: &'a str, draft: &Draft) -> Option<&'a str> {
    let by_side = ["white", "black"]
        .iter()
        .find_map(|side| after(line, side))
        .filter(|rest| rest.starts_with([' ', '\t', ',', ';']));
    let by_colon = line.split_once(|c| narrow(c) == ':').map(|(_, rest)| rest);
    let rest = by_colon.or(by_side)?;
    let label = &line[..line.len() - rest.len()];
    let is_words = label.starts_with(char::is_alphabetic)
        && !label.contains(['{', '(', '['])
        && !names_a_move(label);
    let outline = is_words.then(|| Outline::of(rest, draft))?;
    // Below numbered moves, `Better: d7` is a remark.
    let is_list = outline.row.is_some() || outline.named_moves > 0 && draft.in_row().is_none();
    (is_list && is_only_moves(rest) && (draft.in_row().is_none() || outline.carries_on(draft)))
        .then_some(label)
}

/// Text that is passed over, unless what follows it shows that a move may be lost with it.
pub(super) struct Remark<'a> {
    pub text: &'a str,
    /// The word to blame if it is refused.
    pub word: &'a str,
    /// Whether it names a move that no number accounts for.
    pub is_doubtful: bool,
}

impl<'a> Remark<'a> {
    pub fn of(text: &'a str, draft: &Draft) -> Self {
        let mut word = None;
        let mut is_doubtful = false;
        let mut number = None;
        for token in Tokens::new(text).numbered(draft.plies.numbering).flatten() {
            let is_move =
                token.is_named_move() || draft.is_in_numbers() && matches!(token, Token::Move(..));
            let is_next_row = number.is_some_and(|number| draft.numbers.is_next(number));
            is_doubtful |=
                is_move && (is_next_row || draft.in_row().is_none_or(|plies| plies == 0));
            number = None;
            match token {
                Token::Number(found) => number = Some(found),
                Token::Word(found) | Token::Slip(found) => word = word.or(Some(found)),
                _ => {}
            }
        }
        Self { text, word: word.or(text.split_whitespace().next()).unwrap_or(text), is_doubtful }
    }
}

/// Whether a move is one too many for its row, and has words after it: `2. d5 b4 d7 was better`.
pub(super) fn opens_remark(play: Move, rest: &Tokens, draft: &Draft) -> bool {
    let is_extra = play.to().is_some() && draft.in_row().is_some_and(|plies| plies == 2);
    is_extra && !rest.place.heads_line && matches!(rest.clone().next(), Some(Ok(Token::Word(_))))
}

/// The words that a text begins with: up to the end of the line, a result or a tag.
pub(super) fn trailing_words(text: &str) -> &str {
    let mut rest = text;
    // Word by word, since one line may hold many games.
    loop {
        let (word, after) = split_while(rest, |c| !c.is_whitespace());
        let ends = RESULTS.contains(&word) || word.starts_with('[') && after.starts_with(" \"");
        if ends || rest.is_empty() || rest.starts_with('\n') {
            return up_to(text, rest);
        }
        rest = after.trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
    }
}
