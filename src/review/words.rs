//! A review's findings in English sentences, for the terminal, JSON and records.

use std::fmt::{self, Display};

use super::findings::{Course, Refutation, Remark, Review, ReviewedPly};
use super::motifs::{Cause, FEW_MOVES, Motif};
use crate::notation::{NumberedMove, written};
use crate::rules::{PointSet, Position, Side, Value};

pub(crate) fn sentences(items: &[impl Display]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

impl Review {
    /// A few sentences that name the deciding move, and say how the game ended or stands.
    pub fn summary(&self) -> String {
        format!("{} {}", self.course(), self.outcome())
    }

    /// What else a reader should know, in sentences: draws that the record plays on from, say.
    pub fn notes(&self) -> Vec<String> {
        sentences(&self.remarks)
    }

    fn outcome(&self) -> String {
        let turn = self.final_position.turn();
        match (self.ending, self.final_verdict.value.winner(turn)) {
            (Some(ending), Some(side)) => format!("{side} has won: {}.", ending.describe(turn)),
            (Some(ending), None) => format!("It ended in a draw: {}.", ending.describe(turn)),
            (None, Some(side)) => format!("{side} wins the final position with best play."),
            (None, None) => "The final position is a draw with best play.".into(),
        }
    }
}

impl Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Decided { ply, side, play, before, after } => write!(
                f,
                "The game was decided at ply {ply}: {side}'s {play} turned a {before} into a {after}."
            ),
            Self::NoMoves => f.write_str("The record has no moves to value."),
            Self::Flawless(Some(side)) => {
                write!(f, "No move changed the value: {side} was winning from the start.")
            }
            Self::Flawless(None) => f.write_str("No move changed the value."),
            Self::Undecided { mistakes: 1 } => {
                f.write_str("No move decided the game, though one changed its value.")
            }
            Self::Undecided { mistakes } => {
                write!(f, "No move decided the game, though {mistakes} changed its value.")
            }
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
        sentences(&self.motifs)
    }

    /// Its line from a ply of a game, as far as the reasons go, and then those.
    pub(crate) fn in_words(&self, start: Position, ply: usize) -> Vec<String> {
        let line = written(&NumberedMove::line(start, ply, &self.line[..self.key_plies]));
        let line = (!line.is_empty()).then(|| format!("Refutation: {}.", line.join(" ")));
        line.into_iter().chain(self.reasons()).collect()
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const PLAYS_ON: &str = "The record plays on, so it was probably played under other rules";
        match *self {
            Self::Doubt(ref doubt) => doubt.fmt(f),
            Self::PastLimit { plies, limit } => {
                let when = if plies == 0 { "the start".into() } else { format!("ply {plies}") };
                write!(
                    f,
                    "The game was drawn at {when}, where the counter of quiet plies had reached the \
                     limit of {limit}. {PLAYS_ON}; the counter restarts at 0 there."
                )
            }
            Self::PastRepetition { plies, leader, fits_sanmill } => {
                let standing =
                    leader.map_or(String::new(), |side| format!(", with {side} winning"));
                let why = if fits_sanmill {
                    "The record plays on, as Sanmill does: it does not count the position \
                     right after the last placement"
                } else {
                    PLAYS_ON
                };
                write!(f, "The game was drawn by repetition at ply {plies}{standing}. {why}.")
            }
            Self::OwedCapture { ply, play } => write!(
                f,
                "Ply {ply}, {play}, closes a mill and still owes its capture, so it has no value yet."
            ),
            Self::OtherResult(winner) => {
                let result = winner.map_or("a draw".into(), |side| format!("a win for {side}"));
                write!(
                    f,
                    "The record gives the result as {result}, which the final position is not."
                )
            }
        }
    }
}

impl Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Gain { winner, cause, capture } => f.write_str(&cause.words(winner, capture)),
            Self::RunningMill { winner, points: [from, to], moves: [there, back] } => write!(
                f,
                "A running mill: {winner}'s man goes back and forth between {from} and {to}, and \
                 closes a mill each way ({there}, {back})."
            ),
            Self::Blockade { loser, men, since, last } if since == last => {
                write!(f, "A blockade: after {last}, none of {loser}'s {men} men can move.")
            }
            Self::Blockade { loser, men, since, last } => write!(
                f,
                "A blockade: from {since} on, {loser} never has more than {FEW_MOVES} moves, and \
                 after {last} none of its {men} men can move."
            ),
            Self::Defence { defender, reply, holding: 1, .. } => {
                write!(f, "{defender} saves the draw with {reply}, and with no other move.")
            }
            Self::Defence { defender, reply, holding, moves } if holding == moves => {
                write!(
                    f,
                    "{defender} keeps the draw with any of its {moves} moves, such as {reply}."
                )
            }
            Self::Defence { defender, reply, holding, moves } => write!(
                f,
                "{defender} saves the draw with {holding} of its {moves} moves, such as {reply}."
            ),
            Self::Repetition => f.write_str("It brings the same position for the third time."),
            Self::MissedWin { win, dtm: Some(dtm) } => write!(f, "{win} would have won in {dtm}."),
            Self::MissedWin { win, dtm: None } => write!(f, "{win} would have won."),
            Self::Guard { play, points } => {
                write!(f, "{play} stops the mill on {}.", listed(points))
            }
            Self::Threat { play, points } => {
                write!(f, "{play} threatens to close a mill on {}.", listed(points))
            }
            Self::Resistance { loser, play } => {
                write!(f, "{loser} loses whatever it plays, and {play} holds out longest.")
            }
            Self::Slower { play, moves, to_end } => write!(
                f,
                "{play} wins too, but {} comes {moves} {} later.",
                if to_end { "the end" } else { "the next capture" },
                if moves == 1 { "move" } else { "moves" }
            ),
        }
    }
}

fn listed(points: PointSet) -> String {
    Vec::from_iter(points.into_iter().map(|point| point.name())).join(" and ")
}

impl Cause {
    fn words(self, winner: Side, capture: NumberedMove) -> String {
        let loser = !winner;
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
