//! A review's findings in sentences, with whatever names a front end has for the sides.

use super::findings::{Refutation, Remark, Review, ReviewedPly};
use super::motifs::{Cause, FEW_MOVES, Motif};
use crate::notation::NumberedMove;
use crate::rules::{SideNames, Value, Worded, all_worded};

/// The summary.
impl Worded for Review {
    fn worded(&self, names: SideNames) -> String {
        format!("{} {}", self.deciding_move(names), self.outcome(names))
    }
}

impl Review {
    /// A few sentences that name the deciding move, and say how the game ended or stands.
    pub fn summary(&self) -> String {
        self.worded(SideNames::USUAL)
    }

    /// What else a reader should know, in sentences: draws that the record plays on from, say.
    pub fn notes(&self) -> Vec<String> {
        all_worded(&self.remarks, SideNames::USUAL)
    }

    fn deciding_move(&self, names: SideNames) -> String {
        if let Some((ply, mistake)) = self.decision() {
            let side = names.of(mistake.position.turn());
            let play = mistake.play;
            return format!(
                "The game was decided at {}: {side}'s {play} turned a {} into a {}.",
                names.ply(ply),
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
        let mover = names.of(turn);
        let winner = self.final_verdict.value.winner(turn);
        match (self.ending, winner.map(|side| names.of(side))) {
            (Some(ending), Some(side)) => format!("{side} has won: {}.", ending.describe(mover)),
            (Some(ending), None) => format!("It ended in a draw: {}.", ending.describe(mover)),
            (None, Some(side)) => format!("{side} wins the final position with best play."),
            (None, None) => "The final position is a draw with best play.".into(),
        }
    }
}

/// `??` for a move that loses what was not lost, and `?` for one that only gives up a win.
pub(crate) fn mark(before: Value, after: Value) -> &'static str {
    match after {
        _ if after == before => "",
        Value::Loss => "??",
        _ => "?",
    }
}

impl ReviewedPly {
    /// PGN's mark for the move.
    pub(crate) fn mark(&self) -> &'static str {
        mark(self.before, self.after.value)
    }

    /// What a mistake threw away, and what it gets instead.
    pub(crate) fn complaint(&self) -> String {
        let outcome = match (self.after.value, self.dtm) {
            (Value::Loss, Some(dtm)) => format!("loses in {dtm}"),
            (Value::Loss, None) => "loses".into(),
            _ => "only draws".into(),
        };
        format!("Throws away the {} and {outcome}.", self.before)
    }
}

impl Refutation {
    /// What decides the line, and any win that was missed, in sentences.
    pub fn reasons(&self) -> Vec<String> {
        all_worded(&self.motifs, SideNames::USUAL)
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
                let why = if fits_sanmill {
                    "The record plays on, as Sanmill does: it does not count the position \
                     right after the last placement"
                } else {
                    PLAYS_ON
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
            Self::Gain { winner, cause, capture } => {
                cause.worded(name(winner), name(!winner), capture)
            }
            Self::RunningMill { winner, points: [from, to], moves: [there, back] } => format!(
                "A running mill: {}'s man goes back and forth between {from} and {to}, and closes a \
                 mill each way ({there}, {back}).",
                name(winner)
            ),
            Self::Blockade { loser, men, since, last } if since == last => {
                format!("A blockade: after {last}, none of {}'s {men} men can move.", name(loser))
            }
            Self::Blockade { loser, men, since, last } => format!(
                "A blockade: from {since} on, {} never has more than {FEW_MOVES} moves, and after \
                 {last} none of its {men} men can move.",
                name(loser)
            ),
            Self::Defence { defender, reply, holding: 1, .. } => {
                format!("{} saves the draw with {reply}, and with no other move.", name(defender))
            }
            Self::Defence { defender, reply, holding, moves } => format!(
                "{} saves the draw with {holding} of its {moves} moves, such as {reply}.",
                name(defender)
            ),
            Self::Repetition => "It brings the same position for the third time.".into(),
            Self::MissedWin { win, dtm: Some(dtm) } => format!("{win} would have won in {dtm}."),
            Self::MissedWin { win, dtm: None } => format!("{win} would have won."),
        }
    }
}

impl Cause {
    fn worded(self, winner: &str, loser: &str, capture: NumberedMove) -> String {
        match self {
            Self::LeftOpen => {
                format!("An open mill: {winner} closes it at once with {capture}, and stays ahead.")
            }
            Self::TwoThreats { threat, points: [closed, other] } => format!(
                "Two threats at once: after {threat}, {winner} is ready to close a mill on {closed} \
                 and on {other}. {loser} cannot stop both, and {capture} follows."
            ),
            Self::OutOfReach { threat, point, steps_back: true } => format!(
                "A mill that opens and closes: {threat} opens it, {loser} cannot get to {point}, \
                 and {capture} closes it again."
            ),
            Self::OutOfReach { threat, point, .. } => format!(
                "A mill out of reach: after {threat}, {loser} cannot get to {point} in time, and \
                 {capture} follows."
            ),
            Self::Overload { threat, point } => format!(
                "Too much to guard: after {threat}, {loser} can stop the mill on {point} only by \
                 allowing another, and {capture} follows."
            ),
            Self::Zugzwang { threat, moves } => format!(
                "Zugzwang: after {threat}, {loser} must move, and {} lets {winner} close a mill, as \
                 {capture} does.",
                if moves == 1 {
                    "its only move".into()
                } else {
                    format!("each of its {moves} moves")
                }
            ),
            Self::Squeeze { threat, moves } => format!(
                "A squeeze: after {threat}, {loser} is down to {moves} moves, and does best to give \
                 up a man to {capture}."
            ),
            Self::LesserEvil { reply } => format!(
                "The lesser evil: {loser} plays {reply} and allows {capture}, since every move that \
                 stops that mill loses too."
            ),
        }
    }
}

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}
