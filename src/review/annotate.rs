//! A review as an annotated record.

use std::cmp::Reverse;

use super::{Refutation, Review, ReviewedPly};
use crate::notation::{Node, Study};
use crate::rules::Move;

impl Review {
    /// The game as PGN, with the review in its marks, comments and variations. It reads back as the
    /// same game.
    pub fn to_pgn(&self) -> String {
        let annotated = |(ply, reviewed): (usize, &ReviewedPly)| Node {
            mark: reviewed.mark().into(),
            comment: comment(reviewed),
            ..bare(ply, reviewed.play)
        };
        let mut nodes: Vec<Node> = (1..).zip(&self.plies).map(annotated).collect();
        nodes.extend(self.unfinished.map(|play| bare(self.plies.len() + 1, play)));
        let mut side_lines: Vec<Vec<Node>> = Vec::new();
        for (ply, mistake, refutation) in self.mistakes() {
            // Where the last mistake went unpunished, its refutation shows the better move already.
            if side_lines.last().is_none_or(|line| line[0].ply != ply) {
                side_lines.push(vec![bare(ply, mistake.best[0])]);
            }
            side_lines.extend(side_line(&nodes[ply - 1..], refutation));
        }
        side_lines.sort_by_key(|line| Reverse(line[0].ply));
        nodes.extend(side_lines.into_iter().flatten());
        let preface = [&[self.summary()], &self.notes()[..]].concat().join("\n");
        let study = Study { start: self.start, tags: self.tags.clone(), preface, nodes };
        study.to_pgn(self.rules).expect("a review's moves are legal")
    }
}

/// A refutation from where the `game` leaves it, which begins with the mistake. If the game stops
/// first, its last move is given again, since the line would otherwise pass for more of the game.
fn side_line(game: &[Node], refutation: &Refutation) -> Option<Vec<Node>> {
    let line = [&[game[0].play], &refutation.line[..]].concat();
    let shared = game.iter().zip(&line).take_while(|(node, play)| node.play == **play).count();
    let nodes = (game[0].ply..).zip(&line).map(|(ply, &play)| bare(ply, play));
    (shared < line.len()).then(|| nodes.skip(shared.min(game.len() - 1)).collect())
}

fn bare(ply: usize, play: Move) -> Node {
    Node { ply, play, mark: String::new(), comment: String::new() }
}

fn comment(reviewed: &ReviewedPly) -> String {
    let Some(refutation) = &reviewed.refutation else {
        return reviewed.leader().map_or("draw".into(), |side| format!("{side} wins"));
    };
    let best: Vec<String> = reviewed.best.iter().map(Move::to_string).collect();
    let held = format!("The {} was held by: {}.", reviewed.before, best.join(" "));
    [&[reviewed.complaint(), held], &refutation.reasons()[..]].concat().join(" ")
}
