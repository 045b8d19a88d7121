//! The moves of a sector, as the passes of a sweep.

use std::borrow::Borrow;

use super::links::Action;
use super::pass::{Pass, Source};
use crate::generate::error::Result;
use crate::generate::kernels::Word;
use crate::generate::planes::{Plane, Solver};
use crate::index::{Counts, Sector, Way};
use crate::rules::FEWEST_MEN;

impl<T: Word> Solver<'_, T> {
    /// The steps of a sector that close no mill.
    pub fn quiet_moves<'a>(&self, sector: Sector, quiet: Source<'a, T>) -> Pass<'a, T> {
        Pass { action: Action::of(sector, Way::Step, self.rules), quiet, mill: Source::Nothing }
    }

    /// All the moves of a sector. `plane_of` gives the planes that its captures lead into.
    pub fn moves<P: Borrow<Plane<T>>>(
        &self,
        sector: Sector,
        mut plane_of: impl FnMut(Sector) -> Result<P>,
    ) -> Result<Moves<T>> {
        self.moves_with(sector, |smaller| self.before_capture(plane_of(smaller)?.borrow()))
    }

    /// The same, given the plane [before a capture](Self::before_capture) into each of those.
    pub fn moves_with(
        &self,
        sector: Sector,
        mut captures_into: impl FnMut(Sector) -> Result<Plane<T>>,
    ) -> Result<Moves<T>> {
        let mut ways = Vec::new();
        for way in sector.ways() {
            let captures = match sector.after_capture(way) {
                Some(smaller) => Captures::Some(captures_into(smaller)?),
                None if sector.men_left().opponent == FEWEST_MEN => Captures::Final,
                None => Captures::Impossible,
            };
            ways.push((way, Action::of(sector, way, self.rules), captures));
        }
        Ok(Moves(ways))
    }

    /// The positions that fall into `after` when their mover first loses a man to a mill.
    pub fn before_capture(&self, after: &Plane<T>) -> Result<Plane<T>> {
        let men = Counts { mover: after.layout.men.mover + 1, ..after.layout.men };
        let quiet = Source::Plane(after);
        let mill = if self.rules.take_from_mills() { quiet } else { Source::Nothing };
        self.movers(&[Pass { action: Action::LoseMan, quiet, mill }], men)
    }
}

/// A sector's steps and its placements, each with its captures.
pub(crate) struct Moves<T>(Vec<(Way, Action, Captures<T>)>);

/// The positions just after a mill is closed from which some capture leads into a plane.
enum Captures<T> {
    /// The mover has too few men for a mill.
    Impossible,
    /// Any capture ends the game, which leaves the opponent both lost and not won.
    Final,
    Some(Plane<T>),
}

impl<T> Moves<T> {
    /// `quiet` gives the positions that each way must lead into where it closes no mill.
    pub fn passes<'a>(&'a self, quiet: impl Fn(Way) -> Source<'a, T>) -> Vec<Pass<'a, T>> {
        let pass = |(way, action, captures): &'a (Way, Action, Captures<T>)| {
            let mill = match captures {
                Captures::Impossible => Source::Nothing,
                Captures::Final => Source::Everything,
                Captures::Some(plane) => Source::Plane(plane),
            };
            Pass { action: *action, quiet: quiet(*way), mill }
        };
        self.0.iter().map(pass).collect()
    }
}
