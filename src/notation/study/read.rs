//! From a record to a tree.

use super::tree::{Node, Study, positions_before};
use crate::notation::error::ParseError;
use crate::notation::moves::joined;
use crate::notation::record::game::Record;
use crate::notation::record::replay::Replay;
use crate::notation::tokens::{Token, Tokens, without_opener};
use crate::rules::{Position, Rules};

/// The most moves in all lines together.
const MOST_NODES: usize = 50_000;
/// What PGN's `$1` to `$6` stand for.
const MARKS: [(&str, &str); 6] =
    [("$1", "!"), ("$2", "?"), ("$3", "!!"), ("$4", "??"), ("$5", "!?"), ("$6", "?!")];

impl Study {
    /// The record with its variations, and how many of those could not be played. People do write
    /// illegal ones, so they become comments.
    pub fn of(record: &Record, rules: Rules) -> Result<(Self, usize), ParseError> {
        let Replay { start, plies, .. } = record.replay(rules)?;
        let mut game = Line::default();
        game.read(record.remarks(0));
        for (ply, (_, play)) in (1..).zip(plies) {
            game.nodes.push(Node { ply, play, mark: String::new(), comment: String::new() });
            game.read(record.remarks(ply));
        }
        let preface = std::mem::take(&mut game.preface);
        let mut tree = Growth { rules, nodes: Vec::new(), misfits: 0 };
        tree.add(game, start)?;
        if tree.nodes.len() > MOST_NODES {
            return Err(ParseError::new("a game's lines may have at most 50,000 moves together"));
        }
        Ok((Self { start, tags: record.tags().to_vec(), preface, nodes: tree.nodes }, tree.misfits))
    }
}

/// One line, with its variations still as text.
#[derive(Default)]
struct Line<'a> {
    plies_before: usize,
    preface: String,
    nodes: Vec<Node>,
    /// Each with the index of the node that it stands in for.
    variations: Vec<(usize, &'a str)>,
}

impl<'a> Line<'a> {
    /// Adds some text, and tells whether all of it was understood.
    fn read(&mut self, text: &'a str) -> bool {
        Tokens::new(text).all(|token| token.is_ok_and(|token| self.take(token)))
    }

    fn take(&mut self, token: Token<'a>) -> bool {
        let count = self.nodes.len();
        match (token, self.nodes.last_mut()) {
            (Token::Move(play, ..), last) => {
                match last.and_then(|last| Some((joined(last.play, play)?, last))) {
                    Some((whole, last)) => last.play = whole,
                    None => {
                        let ply = self.plies_before + count + 1;
                        self.nodes.push(Node {
                            ply,
                            play,
                            mark: String::new(),
                            comment: String::new(),
                        });
                    }
                }
            }
            (Token::Mark(mark), Some(last)) => {
                let mark =
                    MARKS.iter().find(|(code, _)| *code == mark).map_or(mark, |(_, sign)| sign);
                // `!` and `?` in a row are one mark, of two signs at most.
                match mark.starts_with('$') || last.mark.contains('$') {
                    true => append(&mut last.mark, mark),
                    false if last.mark.len() + mark.len() <= 2 => last.mark += mark,
                    false => {}
                }
            }
            (Token::Variation(text), Some(_)) => self.variations.push((count - 1, text)),
            (Token::Comment(text) | Token::Variation(text), _) => self.comment(text),
            (Token::LineComment(text), _) => self.comment(without_opener(text)),
            (Token::Number(_) | Token::Punctuation | Token::Result(_) | Token::Mark(_), _) => {}
            _ => return false,
        }
        self.nodes.len() <= MOST_NODES
    }

    fn comment(&mut self, text: &str) {
        append(self.nodes.last_mut().map_or(&mut self.preface, |last| &mut last.comment), text);
    }
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.trim().is_empty() {
        text.push(' ');
    }
    text.push_str(more.trim());
}

/// A tree while its lines are added.
struct Growth {
    rules: Rules,
    nodes: Vec<Node>,
    misfits: usize,
}

impl Growth {
    /// Adds a line and its variations, or nothing if the line is illegal.
    fn add(&mut self, mut line: Line, start: Position) -> Result<(), ParseError> {
        let positions = positions_before(&line.nodes, start, self.rules)?;
        let first = self.nodes.len();
        self.nodes.append(&mut line.nodes);
        // Depth first, the lines that leave last come first.
        line.variations.sort_by_key(|&(index, _)| std::cmp::Reverse(index));
        for (index, text) in line.variations {
            if self.nodes.len() > MOST_NODES {
                break;
            }
            let mut side_line = Line { plies_before: line.plies_before + index, ..Line::default() };
            let has_moves = side_line.read(text) && !side_line.nodes.is_empty();
            if let Some(head) = side_line.nodes.first_mut() {
                append(&mut side_line.preface, &head.comment);
                head.comment = std::mem::take(&mut side_line.preface);
            }
            if !has_moves || self.add(side_line, positions[index]).is_err() {
                append(&mut self.nodes[first + index].comment, text);
                self.misfits += 1;
            }
        }
        Ok(())
    }
}
