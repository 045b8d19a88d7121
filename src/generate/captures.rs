//! Captures, which lead out of a sector into a smaller one.

use super::error::Result;
use super::links::{Action, Pass, Source};
use super::plan::PlaneId;
use super::plane::Plane;
use super::solution::SolvedPlanes;
use super::solver::Solver;
use crate::index::Counts;
use crate::rules::FEWEST_MEN;

/// The positions just after a mill is closed from which some capture leads into a plane.
pub(super) enum Captures {
    /// The mover has too few men for a mill.
    Impossible,
    /// Any capture ends the game, which leaves the opponent both lost and not won.
    Final,
    Some(Plane),
}

impl Captures {
    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Impossible => Source::Nothing,
            Self::Final => Source::Everything,
            Self::Some(plane) => Source::Plane(plane),
        }
    }
}

impl Solver<'_> {
    /// Where a mill must lead for its capture to count towards this plane.
    pub fn captures(&self, id: PlaneId, solved: &SolvedPlanes) -> Result<Captures> {
        Ok(match id.after_capture() {
            Some(smaller) => Captures::Some(self.before_capture(&solved[&smaller])?),
            None if id.sector.men_left().opponent == FEWEST_MEN => Captures::Final,
            None => Captures::Impossible,
        })
    }

    /// The positions that fall into `after` when their mover first loses a man to a mill.
    fn before_capture(&self, after: &Plane) -> Result<Plane> {
        let men = Counts { mover: after.layout.men.mover + 1, ..after.layout.men };
        self.movers(
            Pass { action: Action::LoseMan, quiet: Source::Plane(after), mill: Source::Nothing },
            men,
        )
    }
}
