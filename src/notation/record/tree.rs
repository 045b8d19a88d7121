//! The moves of a record, with their marks, comments and variations.
//!
//! A line is a list, so no length of game makes the tree deep. Only variations nest, and both ways
//! to make them, from PGN and from a list, stop at [`DEEPEST_NESTING`].

use std::iter::Peekable;
use std::vec;

use crate::notation::error::ParseError;
use crate::notation::moves::brackets::{DEEPEST_NESTING, too_deep};
use crate::notation::moves::list::shared_plies;
use crate::notation::text::append;
use crate::rules::Move;

/// Moves in a row: a game, or one of its variations.
///
/// ```
/// use merels::notation::Variation;
///
/// let record = merels::read_records(b"1. d6! {Central} (1. a1 a4) f4")?.remove(0)?;
/// let first = &record.main_line().nodes[0];
/// assert_eq!((first.mark.as_str(), first.comment.as_str()), ("!", "Central"));
/// assert!(matches!(&first.variations[0], Variation::Line(line) if line.nodes.len() == 2));
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comment before the first move.
    pub comment: String,
    /// One for each ply.
    pub nodes: Vec<Node>,
}

/// A move of a [`Line`], and what is said of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move, with its capture.
    pub play: Move,
    /// Such as `!?` or `$14`, with a space between several.
    pub mark: String,
    /// The comment after the move.
    pub comment: String,
    /// What could have been played in its place.
    pub variations: Vec<Variation>,
}

/// What stands in round brackets after a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variation {
    /// At least one move. People write illegal ones, so these are not checked.
    Line(Line),
    /// Anything else, as it was written.
    Text(String),
}

impl From<Move> for Node {
    fn from(play: Move) -> Self {
        Self { play, mark: String::new(), comment: String::new(), variations: Vec::new() }
    }
}

impl From<&[Move]> for Line {
    fn from(moves: &[Move]) -> Self {
        Self { comment: String::new(), nodes: moves.iter().map(|&play| play.into()).collect() }
    }
}

impl Line {
    /// The moves alone.
    pub fn moves(&self) -> Vec<Move> {
        self.nodes.iter().map(|node| node.play).collect()
    }

    /// A line of other moves, with all that is said of this one. Where they part, the rest of this one
    /// becomes a variation, unless it is bare moves.
    pub(crate) fn with_moves(&self, moves: &[Move]) -> Self {
        let mut line = Self { comment: self.comment.clone(), ..moves.into() };
        let shared = shared_plies(&self.moves(), moves);
        for (new, old) in line.nodes.iter_mut().zip(&self.nodes[..shared]) {
            *new = Node { play: new.play, ..old.clone() };
        }
        let is_bare = |node: &Node| *node == Node::from(node.play);
        if self.nodes[shared..].iter().all(is_bare) {
            return line;
        }
        let Some(last) = moves.len().checked_sub(1) else {
            // With no move to hang from, only the words can stay.
            self.for_each_comment(&mut |comment| append(&mut line.comment, comment));
            return line;
        };
        // A variation needs a move to stand beside, so one that goes on from the end repeats that.
        let fork = shared.min(last);
        let mut rest = Self::default();
        rest.nodes.extend((fork < shared).then(|| Node::from(self.nodes[fork].play)));
        rest.nodes.extend_from_slice(&self.nodes[shared..]);
        let beside = std::mem::take(&mut rest.nodes[0].variations);
        line.nodes[fork].variations.push(Variation::Line(rest));
        line.nodes[fork].variations.extend(beside);
        line
    }

    fn for_each_comment(&self, visit: &mut dyn FnMut(&str)) {
        for node in &self.nodes {
            visit(&node.comment);
            for variation in &node.variations {
                match variation {
                    Variation::Line(line) => {
                        visit(&line.comment);
                        line.for_each_comment(visit);
                    }
                    Variation::Text(text) => visit(text),
                }
            }
        }
    }

    /// The tree whose nodes are listed depth first, each with its ply.
    ///
    /// ```text
    /// 1. d6 f4 (1... b4 2. d5) 2. d2      move  d6  f4  d2  b4  d5
    ///                                     ply   1   2   3   2   3
    /// ```
    pub(crate) fn from_list(list: Vec<(usize, Node)>) -> Result<Self, ParseError> {
        let mut list = list.into_iter().peekable();
        let line = Self::take_from(&mut list, 1, 0)?;
        match list.next() {
            Some((_, stray)) => Err(ParseError::new(format!("`{}` follows no move", stray.play))),
            None => Ok(line),
        }
    }

    /// Takes a line from the head of the list, and then the variations that leave it.
    fn take_from(list: &mut List, first_ply: usize, depth: usize) -> Result<Self, ParseError> {
        if depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        let mut line = Self::default();
        while let Some((_, node)) = list.next_if(|&(ply, _)| ply == first_ply + line.nodes.len()) {
            line.nodes.push(node);
        }
        debug_assert!(depth == 0 || !line.nodes.is_empty(), "a variation has a move");
        // Another move in place of a variation's first is for the line above to take.
        let earliest = first_ply + usize::from(depth > 0);
        let mut plies = earliest..first_ply + line.nodes.len();
        while let Some(&(ply, _)) = list.peek().filter(|(ply, _)| plies.contains(ply)) {
            let variation = Self::take_from(list, ply, depth + 1)?;
            line.nodes[ply - first_ply].variations.push(Variation::Line(variation));
            plies.end = ply + 1;
        }
        Ok(line)
    }
}

type List = Peekable<vec::IntoIter<(usize, Node)>>;
