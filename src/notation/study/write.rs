//! From a tree to PGN.

use super::tree::{Node, Study, positions_before};
use crate::notation::brackets::DEEPEST_NESTING;
use crate::notation::error::ParseError;
use crate::notation::pgn::{Pgn, comment};
use crate::notation::tokens::{Token, Tokens};
use crate::rules::{Game, Rules, Side};

impl Study {
    /// The study as a saved game, which reads back as the same study.
    ///
    /// # Errors
    /// A move of any line is illegal, or the nodes are not in the order of a tree.
    pub fn to_pgn(&self, rules: Rules) -> Result<String, ParseError> {
        positions_before(&self.nodes, self.start, rules)?;
        let writer = Writer { study: self, next_sibling: next_siblings(&self.nodes) };
        let (mut game, mut plies) = (Game::new(self.start, rules), Vec::new());
        for (index, node) in self.nodes.iter().enumerate().take_while(|(i, node)| node.ply == i + 1)
        {
            game.pass_draw();
            game.play_partly(node.play).expect("the moves have been checked");
            plies.push((node.play, writer.remarks(index, true, 0)?));
        }
        let tags: Vec<_> =
            self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let (start, preface) = (self.start, commented(&self.preface));
        Ok(Pgn { rules, start, preface, plies, ..Pgn::of(&game, &tags) }.to_string())
    }
}

/// For each node, the next move that could be played in its place.
fn next_siblings(nodes: &[Node]) -> Vec<Option<usize>> {
    let (mut siblings, mut path) = (vec![None; nodes.len()], Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        if let Some(&elder) = path.get(node.ply - 1) {
            siblings[elder] = Some(index);
        }
        path.truncate(node.ply - 1);
        path.push(index);
    }
    siblings
}

fn commented(text: &str) -> String {
    // A tag at the head of a line would end the game.
    if text.is_empty() { String::new() } else { comment(&text.replace("\n[", "\n [")) }
}

struct Writer<'a> {
    study: &'a Study,
    next_sibling: Vec<Option<usize>>,
}

impl Writer<'_> {
    /// What follows a move: its mark, its comment and, if it is the main one, its alternatives.
    fn remarks(&self, index: usize, is_main: bool, depth: usize) -> Result<String, ParseError> {
        let Node { mark, comment, .. } = &self.study.nodes[index];
        if !Tokens::new(mark).all(|token| matches!(token, Ok(Token::Mark(_)))) {
            return Err(ParseError::found("the mark", mark, "like `!`, `?!` or `$14`"));
        }
        let mut text =
            format!("{}{mark}{}", if mark.starts_with('$') { " " } else { "" }, commented(comment));
        let first = self.next_sibling[index].filter(|_| is_main);
        for head in std::iter::successors(first, |&head| self.next_sibling[head]) {
            text += &format!(" ({})", self.side_line(head, depth + 1)?);
        }
        Ok(text)
    }

    fn side_line(&self, head: usize, depth: usize) -> Result<String, ParseError> {
        if depth > DEEPEST_NESTING {
            return Err(ParseError::new(format!(
                "side lines may be nested at most {DEEPEST_NESTING} deep"
            )));
        }
        let Study { start, nodes, .. } = self.study;
        let mut words = Vec::new();
        for (index, Node { ply, play, .. }) in nodes.iter().enumerate().skip(head) {
            if *ply != nodes[head].ply + index - head {
                break;
            }
            let half_move = ply - usize::from(start.turn() == Side::White);
            let number = match half_move / 2 + 1 {
                number if half_move.is_multiple_of(2) => format!("{number}. "),
                number if index == head => format!("{number}... "),
                _ => String::new(),
            };
            words.push(format!("{number}{play}{}", self.remarks(index, index > head, depth)?));
        }
        Ok(words.join(" "))
    }
}
