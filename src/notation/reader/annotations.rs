//! Reading PGN's marks, comments and variations into a tree, in one pass however deep they nest.

use crate::notation::moves::brackets::{DEEPEST_NESTING, split_at_bracket};
use crate::notation::moves::spelling::{Numbering, joined};
use crate::notation::moves::tokens::{Token, Tokens, UNFINISHED, without_opener};
use crate::notation::record::tree::{Line, Variation};
use crate::notation::text::{append, up_to};

/// The most moves in all lines of a game. Each takes many times its text in memory.
const MOST_MOVES: usize = 50_000;

/// The reader of one game's annotations.
pub(super) struct Annotations {
    /// The moves of all lines so far, and one for each variation that is text.
    pub moves: usize,
    /// Whether the game has PlayOK's numbers for points. In any other, `(10 15)` is text.
    pub takes_numbers: bool,
    pub numbering: Option<Numbering>,
}

impl Annotations {
    /// Adds what follows the last move of the main line.
    pub fn read(&mut self, line: &mut Line, pgn: &str) {
        self.read_line(line, pgn, 0);
    }

    /// Whether there were too many moves, so that later variations have become comments.
    pub fn is_full(&self) -> bool {
        self.moves > MOST_MOVES
    }

    /// Reads up to the bracket that ends the line, and tells whether all of that was understood.
    fn read_line<'a>(&mut self, line: &mut Line, pgn: &'a str, depth: usize) -> (bool, &'a str) {
        let mut is_understood = true;
        let mut rest = pgn;
        loop {
            let (words, bracket, after) = split_at_bracket(rest);
            let mut tokens = Tokens::new(words).numbered(self.numbering);
            is_understood =
                is_understood && tokens.all(|token| token.is_ok_and(|token| self.add(line, token)));
            if bracket != Some('(') || depth == DEEPEST_NESTING {
                end_comment(line);
                return (is_understood, &rest[words.len()..]);
            }
            rest = self.read_variation(line, after, depth + 1);
        }
    }

    /// Reads what follows an opening bracket, and returns what follows the closing one.
    fn read_variation<'a>(&mut self, parent: &mut Line, pgn: &'a str, depth: usize) -> &'a str {
        let mut line = Line::default();
        let (is_understood, rest) = self.read_line(&mut line, pgn, depth);
        let text = up_to(pgn, rest);
        match parent.nodes.last_mut().filter(|_| !self.is_full()) {
            Some(node) if is_understood && !line.nodes.is_empty() => {
                line.nodes.shrink_to_fit();
                node.variations.push(Variation::Line(line));
            }
            Some(node) => {
                self.moves += 1;
                node.variations.push(Variation::Text(text.into()));
            }
            None => append(last_comment(parent), text),
        }
        let (_, _, after) = split_at_bracket(rest);
        after
    }

    /// Adds a token, and tells whether it has a place in a line.
    fn add(&mut self, line: &mut Line, token: Token) -> bool {
        match token {
            Token::Move(..) if self.is_full() => return false,
            Token::Move(play, ..) if self.takes_numbers || token.is_named_move() => {
                if let Some(last) = line.nodes.last_mut()
                    && let Some(whole) = joined(last.play, play)
                {
                    last.play = whole;
                } else {
                    end_comment(line);
                    line.nodes.push(play.into());
                    self.moves += 1;
                }
            }
            Token::Mark(mark) => {
                if let Some(last) = line.nodes.last_mut() {
                    append(&mut last.mark, mark);
                }
            }
            Token::Number(_) | Token::Punctuation | Token::Result(UNFINISHED) => {}
            Token::Comment(text) | Token::Result(text) => append(last_comment(line), text),
            Token::LineComment(text) => {
                let comment = last_comment(line);
                if !comment.is_empty() && !comment.ends_with('\n') {
                    comment.push('\n');
                }
                *comment += without_opener(text);
                comment.extend((!comment.is_empty()).then_some('\n'));
            }
            _ => return false,
        }
        true
    }
}

fn last_comment(line: &mut Line) -> &mut String {
    line.nodes.last_mut().map_or(&mut line.comment, |last| &mut last.comment)
}

/// A line comment leaves a line break, in case more follows.
fn end_comment(line: &mut Line) {
    let comment = last_comment(line);
    comment.truncate(comment.trim_end().len());
}
