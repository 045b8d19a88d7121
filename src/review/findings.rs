//! What a review found.

use super::motifs::Motif;
use super::theme::Theme;
use crate::notation::{Line, Note};
use crate::rules::{DrawLimit, Dtm, Ending, Move, Position, Rules, Side, Value, Verdict};

/// A game with every move valued.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The rules that it was reviewed under.
    pub rules: Rules,
    /// The record's tags.
    pub tags: Vec<(String, String)>,
    /// Where the game began.
    pub start: Position,
    /// Every whole ply.
    pub plies: Vec<ReviewedPly>,
    /// A last move that closes a mill, if the record stops before its capture. It is not valued.
    pub unfinished: Option<Move>,
    /// The position after the last whole ply.
    pub final_position: Position,
    /// That position's value for its side to move.
    pub final_verdict: Verdict,
    /// Its distance to the end, unless it is drawn or that is not known.
    pub final_dtm: Option<Dtm>,
    /// Why the game is over there, if it is.
    pub ending: Option<Ending>,
    /// The ply of the last mistake, counted from 1, unless the final position is a draw.
    pub decided_at: Option<usize>,
    /// What else a reader should know.
    pub(crate) remarks: Vec<Remark>,
    /// The record's own moves, with what it says of them.
    pub(super) annotated: Line,
}

/// What the mistakes of a game came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    Decided {
        ply: usize,
        side: Side,
        play: Move,
        before: Value,
        after: Value,
    },
    NoMoves,
    /// With the side that was winning all along.
    Flawless(Option<Side>),
    Undecided {
        mistakes: usize,
    },
}

/// Where a record and the rules in force part ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// What the record's reader was unsure of.
    Doubt(Note),
    /// The record plays on from the draw limit, which it reached after these plies.
    PastLimit {
        plies: usize,
        limit: DrawLimit,
    },
    PastRepetition {
        plies: usize,
        leader: Option<Side>,
        /// Whether Sanmill, which counts otherwise, would have played on as the record does.
        fits_sanmill: bool,
    },
    OwedCapture {
        ply: usize,
        play: Move,
    },
    /// The recorded winner, whom the board does not bear out: after a resignation, say.
    OtherResult(Option<Side>),
}

/// One ply of a [`Review`]. Its values are its maker's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub play: Move,
    /// The position's value.
    pub before: Value,
    /// The move's value and distance.
    pub after: Verdict,
    /// The move's distance to the end, unless it draws or that is not known.
    pub dtm: Option<Dtm>,
    /// The moves that keep the position's value, best first.
    pub best: Vec<Move>,
    /// What is wrong with the move, if it is a mistake.
    pub refutation: Option<Refutation>,
}

/// The opponent's answer to a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// Best play after the mistake: to the end if that loses, and a few plies if it only draws.
    pub line: Vec<Move>,
    /// How many of those plies it takes to see the reasons.
    pub key_plies: usize,
    /// What decides the line, and any win that was missed.
    pub(crate) motifs: Vec<Motif>,
}

impl Review {
    /// Each mistake with its ply, counted from 1, and its refutation.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &ReviewedPly, &Refutation)> {
        let plies = (1..).zip(&self.plies);
        plies.filter_map(|(ply, reviewed)| Some((ply, reviewed, reviewed.refutation.as_ref()?)))
    }

    /// The mistake that decided the game, with its ply.
    pub fn decision(&self) -> Option<(usize, &ReviewedPly)> {
        self.decided_at.map(|ply| (ply, &self.plies[ply - 1]))
    }

    pub(crate) fn course(&self) -> Course {
        if let Some((ply, &ReviewedPly { position, play, before, after, .. })) = self.decision() {
            return Course::Decided {
                ply,
                side: position.turn(),
                play,
                before,
                after: after.value,
            };
        }
        match (self.plies.first(), self.mistakes().count()) {
            (None, _) => Course::NoMoves,
            (Some(first), 0) => Course::Flawless(first.leader()),
            (_, mistakes) => Course::Undecided { mistakes },
        }
    }

    /// How the deciding move loses. One that only drew, in a record that plays on past the draw
    /// limit, has no such line.
    pub fn winning_line(&self) -> Option<&Refutation> {
        let (_, mistake) = self.decision()?;
        mistake.refutation.as_ref().filter(|_| mistake.after.value == Value::Loss)
    }
}

impl ReviewedPly {
    /// Whether the move threw away a win or a draw.
    pub fn is_mistake(&self) -> bool {
        self.after.value != self.before
    }

    /// Who wins with best play after the move.
    pub(super) fn leader(&self) -> Option<Side> {
        self.after.value.winner(self.position.turn())
    }
}

impl Refutation {
    /// What decides the line, if it wins.
    pub fn theme(&self) -> Option<Theme> {
        Theme::of(&self.motifs)
    }
}
