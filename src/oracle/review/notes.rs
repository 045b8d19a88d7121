//! The notes of a review: where the record and the rules in force part ways.

use super::Review;
use super::summary::winner;
use crate::rules::{Ending, Side};

impl Review {
    /// `passed_draws` are those that the record plays on from, each with the plies before it.
    pub(super) fn add_notes(&mut self, passed_draws: &[(usize, Ending)]) {
        let draws = passed_draws.iter().map(|&(plies, draw)| self.passed_draw(plies, draw));
        let notes = draws.chain(self.owed_capture()).chain(self.other_result()).collect::<Vec<_>>();
        self.notes.extend(notes);
    }

    fn passed_draw(&self, plies: usize, draw: Ending) -> String {
        const PLAYS_ON: &str = "The record plays on, so it was probably played under other rules";
        if draw == Ending::Counter {
            let when = if plies == 0 { "the start".into() } else { format!("ply {plies}") };
            let limit = self.rules.draw_limit();
            return format!(
                "The game was drawn at {when}, where the counter of quiet plies had reached the \
                 limit of {limit}. {PLAYS_ON}; the counter restarts at 0 there."
            );
        }
        let last = &self.plies[plies - 1];
        let standing = winner(last.after.value, last.position.turn())
            .map_or(String::new(), |side| format!(", with {side} winning"));
        format!("The game was drawn by repetition at ply {plies}{standing}. {PLAYS_ON}.")
    }

    fn owed_capture(&self) -> Option<String> {
        let (ply, play) = (self.plies.len() + 1, self.unfinished?);
        Some(format!(
            "Ply {ply}, {play}, closes a mill and still owes its capture, so it has no value yet."
        ))
    }

    /// A result that the board does not bear out comes from a resignation, a clock or a slip.
    fn other_result(&self) -> Option<String> {
        let (_, result) = self.tags.iter().find(|(name, _)| name == "Result")?;
        let (recorded, words) = match result.as_str() {
            "1-0" => (Some(Side::White), "a win for White"),
            "0-1" => (Some(Side::Black), "a win for Black"),
            "1/2-1/2" => (None, "a draw"),
            _ => return None,
        };
        let value = self.ending.map_or(self.final_verdict.value, Ending::value);
        (recorded != winner(value, self.final_position.turn())).then(|| {
            format!("The record gives the result as {words}, which the final position is not.")
        })
    }
}
