//! A sector's moves as passes: one for its steps and one for its placements, each with its captures.

use std::borrow::Borrow;

use super::error::Result;
use super::kernels::Word;
use super::links::Action;
use super::pass::{Pass, Source};
use super::plane::Plane;
use super::solver::Solver;
use crate::index::{Counts, Sector, Way};
use crate::rules::FEWEST_MEN;

/// The positions just after a mill is closed from which some capture leads into a plane.
enum Captures<T> {
    /// The mover has too few men for a mill.
    Impossible,
    /// Any capture ends the game, which leaves the opponent both lost and not won.
    Final,
    Some(Plane<T>),
}

pub(super) struct Moves<T>(Vec<(Way, Action, Captures<T>)>);

impl<T> Moves<T> {
    /// `quiet` gives the positions that each way must lead into where it closes no mill.
    pub fn passes<'a>(&'a self, quiet: impl Fn(Way) -> Source<'a, T>) -> Vec<Pass<'a, T>> {
        let pass = |&(way, action, ref captures): &'a (Way, Action, Captures<T>)| {
            let mill = match captures {
                Captures::Impossible => Source::Nothing,
                Captures::Final => Source::Everything,
                Captures::Some(plane) => Source::Plane(plane),
            };
            Pass { action, quiet: quiet(way), mill }
        };
        self.0.iter().map(pass).collect()
    }
}

impl<T: Word> Solver<'_, T> {
    /// `plane_of` gives the planes that the sector's captures lead into.
    pub fn moves<P: Borrow<Plane<T>>>(
        &self,
        sector: Sector,
        mut plane_of: impl FnMut(Sector) -> Result<P>,
    ) -> Result<Moves<T>> {
        let with_captures = |way| {
            let captures = match sector.after_capture(way) {
                Some(smaller) => Captures::Some(self.before_capture(plane_of(smaller)?.borrow())?),
                None if sector.men_left().opponent == FEWEST_MEN => Captures::Final,
                None => Captures::Impossible,
            };
            Ok((way, Action::of(sector, way, self.rules), captures))
        };
        sector.ways().map(with_captures).collect::<Result<_>>().map(Moves)
    }

    /// The steps of a sector that close no mill.
    pub fn quiet_moves<'a>(&self, sector: Sector, into: Source<'a, T>) -> Pass<'a, T> {
        Pass {
            action: Action::of(sector, Way::Step, self.rules),
            quiet: into,
            mill: Source::Nothing,
        }
    }

    /// The positions that fall into `after` when their mover first loses a man to a mill.
    fn before_capture(&self, after: &Plane<T>) -> Result<Plane<T>> {
        let men = Counts { mover: after.layout.men.mover + 1, ..after.layout.men };
        let quiet = Source::Plane(after);
        let mill = if self.rules.take_from_mills() { quiet } else { Source::Nothing };
        self.movers(&[Pass { action: Action::LoseMan, quiet, mill }], men)
    }
}
