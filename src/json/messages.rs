//! Findings and faults as messages for the page, which has a catalogue of words for each language.
//!
//! A message is an `id` and its arguments. `side`, `winner` and `loser` are sides, and a `ply` counts from 1.

use std::fmt::Display;

use serde_json::{Value as Json, json};

use super::fields::Text;
use crate::notation::{Cause as Fault, Flaw, Note, ParseError, Remedy};
use crate::review::motifs::{Cause, FEW_MOVES, Motif};
use crate::review::{Course, Remark, Review};
use crate::rules::{IllegalMove, Point, PointSet, SetupError};

/// Who chooses the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wording {
    English,
    Page,
}

impl Wording {
    pub(super) fn all<T: Said + Display>(self, items: &[T]) -> Vec<Json> {
        let say = |item: &T| match self {
            Self::English => item.to_string().into(),
            Self::Page => item.message(),
        };
        items.iter().map(say).collect()
    }

    pub(super) fn summary(self, review: &Review) -> Json {
        if self == Self::English {
            return review.summary().into();
        }
        let turn = review.final_position.turn();
        let ending = review.ending;
        let outcome = match (ending, review.final_verdict.value.winner(turn)) {
            (Some(_), Some(winner)) => {
                json!({"id": "outcome-won", "winner": winner, "ending": ending, "side": turn})
            }
            (Some(_), None) => json!({"id": "outcome-drawn", "ending": ending, "side": turn}),
            (None, Some(winner)) => json!({"id": "outcome-winning", "winner": winner}),
            (None, None) => json!({"id": "outcome-level"}),
        };
        json!([review.course().message(), outcome])
    }
}

pub(crate) trait Said {
    fn message(&self) -> Json;
}

fn names(points: PointSet) -> Vec<&'static str> {
    points.into_iter().map(Point::name).collect()
}

impl Said for Course {
    fn message(&self) -> Json {
        match *self {
            Self::Decided { ply, side, play, before, after } => json!({
                "id": "course-decided", "ply": ply, "side": side, "move": play, "before": before, "after": after
            }),
            Self::NoMoves => json!({"id": "course-no-moves"}),
            Self::Flawless(Some(winner)) => json!({"id": "course-always-won", "winner": winner}),
            Self::Flawless(None) => json!({"id": "course-flawless"}),
            Self::Undecided { mistakes } => json!({"id": "course-undecided", "count": mistakes}),
        }
    }
}

impl Said for Motif {
    fn message(&self) -> Json {
        match *self {
            Self::Gain { winner, cause, capture } => {
                let mut message = cause.message();
                message["winner"] = json!(winner);
                message["loser"] = json!(!winner);
                message["capture"] = json!(Text(capture));
                message
            }
            Self::RunningMill { winner, points: [from, to], moves: [there, back] } => json!({
                "id": "reason-running-mill", "winner": winner, "from": from.name(), "to": to.name(),
                "there": Text(there), "back": Text(back)
            }),
            Self::Blockade { loser, men, since, last } if since == last => {
                json!({"id": "reason-blockade", "loser": loser, "men": men, "last": Text(last)})
            }
            Self::Blockade { loser, men, since, last } => json!({
                "id": "reason-long-blockade", "loser": loser, "men": men, "since": Text(since),
                "last": Text(last), "count": FEW_MOVES
            }),
            Self::Defence { defender, reply, holding, moves } if holding == moves && moves > 1 => {
                json!({"id": "reason-any-defence", "side": defender, "move": Text(reply), "count": moves})
            }
            Self::Defence { defender, reply, holding, moves } => json!({
                "id": "reason-defence", "side": defender, "move": Text(reply), "holding": holding, "count": moves
            }),
            Self::Repetition => json!({"id": "reason-repetition"}),
            Self::MissedWin { win, dtm: Some(dtm) } => json!({
                "id": "reason-missed-win-in", "move": Text(win), "count": dtm.moves(), "exact": dtm.exact
            }),
            Self::MissedWin { win, dtm: None } => {
                json!({"id": "reason-missed-win", "move": Text(win)})
            }
            Self::Guard { play, points } => {
                json!({"id": "reason-guard", "move": Text(play), "points": names(points)})
            }
            Self::Threat { play, points } => {
                json!({"id": "reason-threat", "move": Text(play), "points": names(points)})
            }
            Self::Resistance { loser, play } => {
                json!({"id": "reason-resistance", "loser": loser, "move": Text(play)})
            }
            Self::Slower { play, moves, to_end } => {
                json!({"id": "reason-slower", "move": Text(play), "count": moves, "ends": to_end})
            }
        }
    }
}

impl Said for Cause {
    fn message(&self) -> Json {
        match *self {
            Self::LeftOpen => json!({"id": "reason-open-mill"}),
            Self::TwoThreats { threat, points: [point, other] } => json!({
                "id": "reason-two-threats", "threat": Text(threat), "point": point.name(), "other": other.name()
            }),
            Self::OutOfReach { threat, point, steps_back: true } => {
                json!({"id": "reason-open-and-close", "threat": Text(threat), "point": point.name()})
            }
            Self::OutOfReach { threat, point, .. } => {
                json!({"id": "reason-out-of-reach", "threat": Text(threat), "point": point.name()})
            }
            Self::Overload { threat, point } => {
                json!({"id": "reason-overload", "threat": Text(threat), "point": point.name()})
            }
            Self::Zugzwang { threat, moves } => {
                json!({"id": "reason-zugzwang", "threat": Text(threat), "count": moves})
            }
            Self::Squeeze { threat, moves } => {
                json!({"id": "reason-squeeze", "threat": Text(threat), "count": moves})
            }
            Self::LesserEvil { reply } => json!({"id": "reason-lesser-evil", "move": Text(reply)}),
        }
    }
}

impl Said for Remark {
    fn message(&self) -> Json {
        match *self {
            Self::Doubt(ref note) => note.message(),
            Self::PastLimit { plies, .. } => json!({"id": "note-past-limit", "ply": plies}),
            Self::PastRepetition { plies, fits_sanmill, .. } => {
                json!({"id": "note-past-repetition", "ply": plies, "sanmill": fits_sanmill})
            }
            Self::OwedCapture { ply, play } => {
                json!({"id": "note-owed-capture", "ply": ply, "move": play})
            }
            Self::OtherResult(Some(winner)) => json!({"id": "note-other-winner", "winner": winner}),
            Self::OtherResult(None) => json!({"id": "note-other-draw"}),
        }
    }
}

impl Said for Note {
    fn message(&self) -> Json {
        match self {
            Self::PassedOver { line, text } => {
                json!({"id": "note-passed-over", "line": line, "text": text})
            }
            Self::MorePassedOver { line } => json!({"id": "note-more-passed-over", "line": line}),
            Self::GameOnEachLine => json!({"id": "note-game-on-each-line"}),
            Self::PastDraw { plies, .. } => json!({"id": "note-past-draw", "ply": plies}),
            Self::GameType(name) => json!({"id": "note-game-type", "text": name}),
            Self::CustomVariant => json!({"id": "note-custom"}),
            Self::TooManyMoves => json!({"id": "note-too-many-moves"}),
        }
    }
}

/// The place, the `cause`, and any `remedy`.
impl Said for ParseError {
    fn message(&self) -> Json {
        let cause = match &self.cause {
            Fault::Illegal(play, rule) => {
                json!({"id": "fault-illegal", "move": play, "rule": rule.message()})
            }
            Fault::Setup(fault) => json!({"id": "fault-setup", "rule": fault.message()}),
            Fault::Syntax(_, flaw) => {
                let mut message = flaw.message();
                message["english"] = self.without_place().into();
                message
            }
        };
        let remedy = match self.remedy {
            Some(Remedy::Variant(variant)) => json!({"id": "remedy-variant", "variant": variant}),
            Some(Remedy::TakeFromMills) => json!({"id": "remedy-take-from-mills"}),
            Some(Remedy::ReturnBan) => json!({"id": "remedy-return-ban"}),
            _ => Json::Null,
        };
        json!({"line": self.line(), "ply": self.ply(), "cause": cause, "remedy": remedy})
    }
}

impl Said for Flaw {
    fn message(&self) -> Json {
        match self {
            Self::NoMove(text) => json!({"id": "flaw-no-move", "text": text}),
            Self::NoPoint(text) => json!({"id": "flaw-no-point", "text": text}),
            Self::Misplaced(text) => json!({"id": "flaw-misplaced", "text": text}),
            Self::Brackets => json!({"id": "flaw-brackets"}),
            Self::NoGame => json!({"id": "flaw-no-game"}),
            Self::NoSideToMove => json!({"id": "flaw-no-side-to-move"}),
            Self::MoveNumbers => json!({"id": "flaw-move-numbers"}),
            Self::Numbering => json!({"id": "flaw-numbering"}),
            Self::OtherGame => json!({"id": "flaw-other-game"}),
            Self::TooLong => json!({"id": "flaw-too-long"}),
            Self::Other => json!({"id": "flaw-other"}),
        }
    }
}

impl Said for IllegalMove {
    fn message(&self) -> Json {
        let between = |mut message: Json, from: Point, to: Point| {
            message["from"] = from.name().into();
            message["to"] = to.name().into();
            message
        };
        match *self {
            Self::GameOver(ending, side) => {
                json!({"id": "illegal-game-over", "ending": ending, "side": side})
            }
            Self::NothingInHand(side) => json!({"id": "illegal-nothing-in-hand", "side": side}),
            Self::MustPlace(side) => json!({"id": "illegal-must-place", "side": side}),
            Self::NoManToMove(side, point) | Self::NoManToTake(side, point) => {
                json!({"id": "illegal-no-man", "side": side, "point": point.name()})
            }
            Self::Occupied(point) => json!({"id": "illegal-occupied", "point": point.name()}),
            Self::TooManyToFly(from, to) => {
                between(json!({"id": "illegal-too-many-to-fly"}), from, to)
            }
            Self::NoFlying(from, to) => between(json!({"id": "illegal-no-flying"}), from, to),
            Self::FlightBeforePlacing(from, to) => {
                between(json!({"id": "illegal-early-flight"}), from, to)
            }
            Self::Banned(from, to) => between(json!({"id": "illegal-banned"}), from, to),
            Self::MustCapture(side) => json!({"id": "illegal-must-capture", "side": side}),
            Self::NoMill(point) => json!({"id": "illegal-no-mill", "point": point.name()}),
            Self::TakesFromMill(point, other) => {
                json!({"id": "illegal-takes-from-mill", "point": point.name(), "other": other.name()})
            }
        }
    }
}

impl Said for SetupError {
    fn message(&self) -> Json {
        match *self {
            Self::SharedPoint(point) => json!({"id": "setup-shared-point", "point": point.name()}),
            Self::TooManyMen(side, men, variant) => {
                json!({"id": "setup-too-many", "side": side, "count": men, "most": variant.men()})
            }
            Self::MoverTooFew(side, men) => {
                json!({"id": "setup-mover-too-few", "side": side, "count": men})
            }
            Self::OpponentTooFew(side, men) => {
                json!({"id": "setup-opponent-too-few", "side": side, "count": men})
            }
            Self::Hands(side, ..) => json!({"id": "setup-hands", "side": side}),
            Self::NoManOnBoard(side) => json!({"id": "setup-no-man", "side": side}),
            Self::NoMill(side) => json!({"id": "setup-no-mill", "side": side}),
            Self::NothingToTake(side) => json!({"id": "setup-nothing-to-take", "side": side}),
        }
    }
}
