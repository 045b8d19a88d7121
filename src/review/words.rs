//! A review's findings in sentences, with whatever names a front end has for the sides.

use super::findings::{Remark, Review, ReviewedPly};
use super::motifs::Motif;
use crate::rules::{Ending, SideNames, Value, Worded};

/// The summary.
impl Worded for Review {
    fn worded(&self, names: SideNames) -> String {
        format!("{} {}", self.turning_point(names), self.outcome(names))
    }
}

impl Review {
    /// A few sentences that name the deciding move, and say how the game ended or stands.
    pub fn summary(&self) -> String {
        self.worded(SideNames::USUAL)
    }

    fn turning_point(&self, names: SideNames) -> String {
        if let Some(decision) = &self.decision {
            let mistake = &self.plies[decision.ply - 1];
            let (side, play) = (names.of(mistake.position.turn()), mistake.play);
            return format!(
                "The game was decided at {}: {side}'s {play} turned a {} into a {}.",
                names.ply(decision.ply),
                mistake.before,
                mistake.after.value
            );
        }
        let mistakes = self.plies.iter().filter(|ply| ply.is_mistake()).count();
        let leader = self.plies.first().and_then(|ply| ply.before.winner(ply.position.turn()));
        match (mistakes, leader.map(|side| names.of(side))) {
            _ if self.plies.is_empty() => "The record has no moves to value.".into(),
            (0, Some(side)) => {
                format!("No move changed the value: {side} was winning from the start.")
            }
            (0, None) => "No move changed the value.".into(),
            (1, _) => "No move decided the game, though one changed its value.".into(),
            _ => format!("No move decided the game, though {mistakes} changed its value."),
        }
    }

    fn outcome(&self, names: SideNames) -> String {
        let turn = self.final_position.turn();
        let (mover, winner) = (names.of(turn), self.final_verdict.value.winner(turn));
        match (self.ending, winner.map(|side| names.of(side))) {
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

impl Worded for Remark {
    fn worded(&self, names: SideNames) -> String {
        const PLAYS_ON: &str = "The record plays on, so it was probably played under other rules";
        match *self {
            Self::Doubt(ref doubt) => doubt.worded(names),
            Self::PastLimit { plies, limit } => {
                let when = if plies == 0 { "the start".into() } else { names.ply(plies) };
                format!(
                    "The game was drawn at {when}, where the counter of quiet plies had reached the \
                     limit of {limit}. {PLAYS_ON}; the counter restarts at 0 there."
                )
            }
            Self::PastRepetition { plies, leader, fits_sanmill } => {
                let standing = leader
                    .map_or(String::new(), |side| format!(", with {} winning", names.of(side)));
                let why = match fits_sanmill {
                    true => {
                        "The record plays on, as Sanmill does: it does not count the position \
                         right after the last placement"
                    }
                    false => PLAYS_ON,
                };
                format!(
                    "The game was drawn by repetition at {}{standing}. {why}.",
                    names.ply(plies)
                )
            }
            Self::OwedCapture { ply, play } => format!(
                "{}, {play}, closes a mill and still owes its capture, so it has no value yet.",
                capitalised(&names.ply(ply))
            ),
            Self::OtherResult(winner) => {
                let result =
                    winner.map_or("a draw".into(), |side| format!("a win for {}", names.of(side)));
                format!("The record gives the result as {result}, which the final position is not.")
            }
        }
    }
}

impl Worded for Motif {
    fn worded(&self, names: SideNames) -> String {
        let name = |side| names.of(side);
        match *self {
            Self::FirstCapture { winner, ply: 1, capture } => {
                format!("{} closes a mill at once, with {capture}.", name(winner))
            }
            Self::FirstCapture { winner, ply, capture } => {
                format!("{}'s first capture is {capture}, at ply {ply} of the line.", name(winner))
            }
            Self::TwoThreats { winner, ply, threat, points: [closed, other], capture } => format!(
                "Two threats at once: after {threat}, at ply {ply} of the line, {} is ready to close \
                 a mill on {closed} and on {other}. {} cannot stop both, and {capture} follows.",
                name(winner),
                name(!winner)
            ),
            Self::RunningMill { winner, ply, points: [from, to], moves: [there, back] } => format!(
                "A running mill: from ply {ply} of the line, {}'s man goes back and forth between \
                 {from} and {to}, and closes a mill each way ({there}, {back}).",
                name(winner)
            ),
            Self::Blockade { loser, ply, men } => format!(
                "A blockade: after ply {ply} of the line, none of {}'s {men} men can move.",
                name(loser)
            ),
        }
    }
}

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}
