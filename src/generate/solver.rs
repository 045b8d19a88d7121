//! Following a plan: solving each step from the sectors before it, and shelving the results.

use std::collections::HashMap;

use super::error::Result;
use super::links::Source;
use super::loss_log::LossLog;
use super::plan::Plan;
use super::plane::Plane;
use super::shelf::Shelf;
use super::workshop::Workshop;
use super::{moving, placing, unpack};
use crate::index::Sector;
use crate::rules::FEWEST_MEN;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The sector being solved; `None` at the end.
    pub sector: Option<Sector>,
}

/// A sector's values.
pub(super) struct Solved {
    pub not_won: Plane,
    pub lost: Plane,
}

/// The solved sectors that are in memory.
pub(super) type Stock = HashMap<Sector, Solved>;

/// All that goes into a sector's file.
pub(super) struct Solution {
    pub sector: Sector,
    pub planes: Solved,
    pub log: Option<LossLog>,
    pub longest_win: Option<u16>,
    pub longest_loss: Option<u16>,
}

pub(super) fn follow(
    plan: &Plan,
    shop: &Workshop,
    shelf: &mut impl Shelf,
    mut report: impl FnMut(Progress),
) -> Result<()> {
    let mut stock = Stock::new();
    let (mut done, total) = (0.0, plan.work());
    for step in &plan.steps {
        report(Progress { done: done / total, sector: Some(step.sector) });
        for &sector in &step.read_back {
            stock.insert(sector, unpack::planes(shop, &*shelf.get(sector)?)?);
        }
        let solutions = match step.sector.is_placing() {
            true => vec![placing::solve(shop, step.sector, &stock)?],
            false => moving::solve(shop, step.sector, &stock)?,
        };
        for solution in solutions {
            if plan.wanted.contains(&solution.sector) {
                shelf.put(shop, &solution)?;
            }
            stock.insert(solution.sector, solution.planes);
        }
        stock.retain(|sector, _| !step.release.contains(sector));
        done += step.work();
    }
    shelf.flush()?;
    report(Progress { done: 1.0, sector: None });
    Ok(())
}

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

impl Workshop<'_> {
    /// Where the mills of `sector`'s mover must lead, for a capture to reach `plane` of the
    /// smaller sector.
    pub fn captures(
        &self,
        sector: Sector,
        stock: &Stock,
        plane: fn(&Solved) -> &Plane,
    ) -> Result<Captures> {
        Ok(match sector.after_capture() {
            Some(smaller) => Captures::Some(self.before_capture(plane(&stock[&smaller]))?),
            None if sector.men_left().opponent == FEWEST_MEN => Captures::Final,
            None => Captures::Impossible,
        })
    }
}
