//! A review as an annotated record.

use super::{Review, ReviewedPly};
use crate::notation::{Line, Node, Record, Variation};
use crate::rules::Move;

impl Review {
    /// The game as PGN, with the review in its marks, comments and variations. It reads back as the
    /// same game.
    pub fn to_pgn(&self) -> String {
        let mut nodes: Vec<Node> = self.plies.iter().map(annotated).collect();
        nodes.extend(self.unfinished.map(Node::from));
        for (ply, mistake, refutation) in self.mistakes() {
            let game = &mut nodes[ply - 1..];
            // Where the last mistake went unpunished, its refutation shows the better move already.
            if game[0].variations.is_empty() {
                game[0].variations.push(Variation::Line(mistake.best[..1].into()));
            }
            add_line(game, &[&[mistake.play], &refutation.line[..]].concat());
        }
        let comment = [vec![self.summary()], self.notes()].concat().join("\n");
        let record =
            Record::new(self.start, self.rules, self.tags.clone(), Line { comment, nodes });
        record.to_pgn(self.rules).expect("a review's moves are legal")
    }
}

/// Adds a line where the `game` leaves it. If the game stops first, its last move is given again,
/// since the line would otherwise pass for more of the game.
fn add_line(game: &mut [Node], line: &[Move]) {
    let shared = game.iter().zip(line).take_while(|(node, play)| node.play == **play).count();
    if shared < line.len() {
        let fork = shared.min(game.len() - 1);
        game[fork].variations.push(Variation::Line(line[fork..].into()));
    }
}

fn annotated(reviewed: &ReviewedPly) -> Node {
    Node { mark: reviewed.mark().into(), comment: comment(reviewed), ..reviewed.play.into() }
}

fn comment(reviewed: &ReviewedPly) -> String {
    let Some(refutation) = &reviewed.refutation else {
        return reviewed.leader().map_or("draw".into(), |side| format!("{side} wins"));
    };
    let best: Vec<String> = reviewed.best.iter().map(Move::to_string).collect();
    let held = format!("The {} was held by: {}.", reviewed.before, best.join(" "));
    [&[reviewed.complaint(), held], &refutation.reasons()[..]].concat().join(" ")
}
