//! A review as an annotated record.

use super::{Review, ReviewedPly};
use crate::notation::{Annotation, Pgn};

impl Review {
    /// The game as PGN, with the review in its marks and comments. It reads back as the same game.
    pub fn to_pgn(&self) -> String {
        let annotated = |(ply, reviewed): (usize, &ReviewedPly)| {
            let comment = Some(self.comment(ply, reviewed));
            (reviewed.play, Annotation { mark: reviewed.mark(), comment })
        };
        let unfinished = self.unfinished.map(|play| (play, Annotation::default()));
        // A note may quote the record, and a brace would end its comment.
        let notes = self.notes.iter().map(|note| note.replace(['{', '}'], ""));
        Pgn {
            tags: self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            rules: self.rules,
            start: self.start,
            preface: std::iter::once(self.summary()).chain(notes).collect(),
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
