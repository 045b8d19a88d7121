//! Captures, which lead out of a sector into a smaller one.

use super::error::Result;
use super::kernels::Word;
use super::links::{Action, Pass, Source};

use super::plane::Plane;

use super::solver::Solver;
use crate::index::{Counts, Sector};
use crate::rules::FEWEST_MEN;

/// The positions just after a mill is closed from which some capture leads into a plane.
pub(super) enum Captures<T> {
    /// The mover has too few men for a mill.
    Impossible,
    /// Any capture ends the game, which leaves the opponent both lost and not won.
    Final,
    Some(Plane<T>),
}

impl<T> Captures<T> {
    pub fn source(&self) -> Source<'_, T> {
        match self {
            Self::Impossible => Source::Nothing,
            Self::Final => Source::Everything,
            Self::Some(plane) => Source::Plane(plane),
        }
    }
}

impl<T: Word> Solver<'_, T> {
    /// Where a sector's mills lead, given the plane that its captures lead into, if there is one.
    pub fn captures(&self, sector: Sector, after: Option<&Plane<T>>) -> Result<Captures<T>> {
        Ok(match after {
            Some(after) => Captures::Some(self.before_capture(after)?),
            None if sector.men_left().opponent == FEWEST_MEN => Captures::Final,
            None => Captures::Impossible,
        })
    }

    /// The positions that fall into `after` when their mover first loses a man to a mill.
    fn before_capture(&self, after: &Plane<T>) -> Result<Plane<T>> {
        let men = Counts { mover: after.layout.men.mover + 1, ..after.layout.men };
        self.movers(
            Pass { action: Action::LoseMan, quiet: Source::Plane(after), mill: Source::Nothing },
            men,
        )
    }
}
