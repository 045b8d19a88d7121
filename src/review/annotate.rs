//! A review as an annotated record.

use super::{Review, ReviewedPly};
use crate::notation::{Line, Node, Record, Variation, append};
use crate::rules::Move;

impl Review {
    /// The record as PGN, with the review added to its own marks, comments and variations. It reads back as
    /// the same game.
    pub fn to_pgn(&self) -> String {
        let mut line = self.annotated.clone();
        for (node, reviewed) in line.nodes.iter_mut().zip(&self.plies) {
            if !node.mark.split(' ').any(|mark| mark == reviewed.mark()) {
                append(&mut node.mark, reviewed.mark());
            }
            add_once(&mut node.comment, &comment(reviewed));
        }
        let mut refuted = None;
        for (ply, mistake, refutation) in self.mistakes() {
            // Where the last mistake went unpunished, its refutation shows the better move already.
            if refuted != Some(ply) {
                add_variation(&mut line.nodes[ply - 1], &mistake.best[..1]);
            }
            let moves = [&[mistake.play], &refutation.line[..]].concat();
            refuted = add_line(&mut line.nodes[ply - 1..], &moves).map(|fork| ply + fork);
        }
        add_once(&mut line.comment, &[vec![self.summary()], self.notes()].concat().join("\n"));
        let record = Record::new(self.start, self.rules, self.tags.clone(), line);
        record.to_pgn(self.rules).expect("a review's moves are legal")
    }
}

/// Adds a line where the `game` leaves it, and tells where that is. If the game stops first, its last move
/// is given again, since the line would otherwise pass for more of the game.
fn add_line(game: &mut [Node], line: &[Move]) -> Option<usize> {
    let shared = game.iter().zip(line).take_while(|(node, play)| node.play == **play).count();
    let fork = (shared < line.len()).then_some(shared.min(game.len() - 1))?;
    add_variation(&mut game[fork], &line[fork..]);
    Some(fork)
}

// The record may be an earlier review's, and have all of this already.

fn add_variation(node: &mut Node, moves: &[Move]) {
    let has_them =
        |old: &Variation| matches!(old, Variation::Line(line) if line.moves().starts_with(moves));
    if !node.variations.iter().any(has_them) {
        node.variations.push(Variation::Line(Line::from(moves)));
    }
}

fn add_once(comment: &mut String, words: &str) {
    if !comment.lines().any(|line| words.lines().next() == Some(line)) {
        comment.extend((!comment.is_empty()).then_some('\n'));
        comment.push_str(words);
    }
}

fn comment(reviewed: &ReviewedPly) -> String {
    let Some(refutation) = &reviewed.refutation else {
        return reviewed.leader().map_or("draw".into(), |side| format!("{side} wins"));
    };
    let best: Vec<String> = reviewed.best.iter().map(Move::to_string).collect();
    let held = format!("The {} was held by: {}.", reviewed.before, best.join(" "));
    [&[reviewed.complaint(), held], &refutation.reasons()[..]].concat().join(" ")
}
