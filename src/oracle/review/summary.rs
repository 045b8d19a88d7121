//! A review in a few sentences.

use super::{Review, ReviewedPly};
use crate::rules::{Ending, Side, Value};

impl Review {
    /// A few sentences that name the deciding move, and say how the game ended or stands.
    pub fn summary(&self) -> String {
        format!("{} {}", self.turning_point(), self.outcome())
    }

    fn turning_point(&self) -> String {
        if let Some(decision) = &self.decision {
            let mistake = &self.plies[decision.ply - 1];
            let (side, play) = (mistake.position.turn(), mistake.play);
            return format!(
                "The game was decided at ply {}: {side}'s {play} turned a {} into a {}.",
                decision.ply, mistake.before, mistake.after.value
            );
        }
        let mistakes = self.plies.iter().filter(|ply| ply.is_mistake()).count();
        let leader = self.plies.first().and_then(|ply| winner(ply.before, ply.position.turn()));
        match (mistakes, leader) {
            _ if self.plies.is_empty() => "The record has no moves to value.".into(),
            (0, Some(side)) => {
                format!("No move changed the value: {side} was winning from the start.")
            }
            (0, None) => "No move changed the value.".into(),
            (1, _) => "No move decided the game, though one changed its value.".into(),
            _ => format!("No move decided the game, though {mistakes} changed its value."),
        }
    }

    fn outcome(&self) -> String {
        let mover = self.final_position.turn();
        match (self.ending, winner(self.final_verdict.value, mover)) {
            (Some(Ending::Repetition), Some(side)) => {
                format!("The game ended in a draw by repetition, with {side} winning.")
            }
            (Some(ending), Some(side)) => format!("{side} has won: {}.", ending.describe(mover)),
            (Some(ending), None) => format!("It ended in a draw: {}.", ending.describe(mover)),
            (None, Some(side)) => format!("{side} wins the final position with best play."),
            (None, None) => "The final position is a draw with best play.".into(),
        }
    }
}

impl ReviewedPly {
    /// PGN's mark for the move: `??` if it loses, `?` if it only gives up a win.
    pub(crate) fn mark(&self) -> &'static str {
        match self.after.value {
            _ if !self.is_mistake() => "",
            Value::Loss => "??",
            _ => "?",
        }
    }

    /// What a mistake threw away, and the moves that would have held it.
    pub(crate) fn complaint(&self) -> Option<String> {
        self.is_mistake().then(|| {
            let outcome = if self.after.value == Value::Loss { "loses" } else { "only draws" };
            let best: Vec<String> = self.best.iter().map(|m| m.to_string()).collect();
            let (value, best) = (self.before, best.join(" "));
            format!("Throws away the {value} and {outcome}. The {value} was held by: {best}")
        })
    }
}

/// Who wins, given the value for one side.
pub(super) fn winner(value: Value, side: Side) -> Option<Side> {
    match value {
        Value::Win => Some(side),
        Value::Draw => None,
        Value::Loss => Some(!side),
    }
}
