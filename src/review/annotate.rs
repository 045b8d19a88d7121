//! A review as an annotated record.

use super::{Review, ReviewedPly};
use crate::notation::{Pgn, comment};

impl Review {
    /// The game as PGN, with the review in its marks and comments. It reads back as the same game.
    pub fn to_pgn(&self) -> String {
        let annotated = |(ply, reviewed): (usize, &ReviewedPly)| {
            (reviewed.play, reviewed.mark().to_owned() + &comment(&self.comment(ply, reviewed)))
        };
        let unfinished = self.unfinished.map(|play| (play, String::new()));
        let preface = std::iter::once(self.summary()).chain(self.notes.iter().cloned());
        Pgn {
            tags: self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            rules: self.rules,
            start: self.start,
            preface: preface.map(|text| comment(&text).replacen(' ', "\n", 1)).collect(),
            plies: (1..).zip(&self.plies).map(annotated).chain(unfinished).collect(),
            end: self.ending.map(|ending| (ending, self.final_position.turn())),
        }
        .to_string()
    }

    fn comment(&self, ply: usize, reviewed: &ReviewedPly) -> String {
        let Some(complaint) = reviewed.complaint() else {
            return reviewed.leader().map_or("draw".into(), |side| format!("{side} wins"));
        };
        let mut sentences = vec![complaint + "."];
        if let Some(decision) = &self.decision
            && decision.ply == ply
            && !decision.line.is_empty()
        {
            let line: Vec<String> = decision.line.iter().map(|m| m.to_string()).collect();
            sentences.push(format!("The winning line: {}.", line.join(" ")));
            sentences.extend_from_slice(&decision.reasons);
        }
        sentences.join(" ")
    }
}
