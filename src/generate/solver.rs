//! Following a plan: solving each step from the sectors before it, and shelving the results.

use std::collections::HashMap;

use super::error::Result;
use super::links::Source;
use super::loss_log::LossLog;
use super::pack::PackedPlane;
use super::plan::{Plan, PlaneId};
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

/// The solved planes that are in memory.
pub(super) type Stock = HashMap<PlaneId, Plane>;

/// A solved plane, with the rest of what its file needs.
pub(super) struct Solution {
    pub id: PlaneId,
    pub plane: Plane,
    /// The distances, for the losses of a moving sector.
    pub log: Option<LossLog>,
    pub longest: Option<u16>,
}

/// Returns the planes that the plan keeps.
pub(super) fn follow(
    plan: &Plan,
    shop: &Workshop,
    shelf: &mut impl Shelf,
    mut report: impl FnMut(Progress),
) -> Result<Stock> {
    let (mut stock, mut packed) = (Stock::new(), HashMap::new());
    let (mut done, total) = (0.0, plan.work());
    for step in &plan.steps {
        report(Progress { done: done / total, sector: Some(step.plane.sector) });
        for &id in &step.read_back {
            stock.insert(id, unpack::plane(shop, &*shelf.get(id.sector)?, id.bits.part())?);
        }
        let solutions = match step.plane.sector.is_placing() {
            true => vec![placing::solve(shop, step.plane, &stock)?],
            false => moving::solve(shop, step.plane, &stock)?.into(),
        };
        for solution in solutions {
            let sector = solution.id.sector;
            if plan.wanted.contains(&sector) {
                let half = PackedPlane::new(shop, &solution)?;
                match packed.remove(&sector) {
                    Some(other_half) => shelf.put(half.join(other_half, shop.rules))?,
                    None => drop(packed.insert(sector, half)),
                }
            }
            stock.insert(solution.id, solution.plane);
        }
        stock.retain(|id, _| !step.release.contains(id));
        done += step.work();
    }
    shelf.flush()?;
    report(Progress { done: 1.0, sector: None });
    Ok(stock)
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
    /// Where a mill must lead for its capture to count towards this plane.
    pub fn captures(&self, id: PlaneId, stock: &Stock) -> Result<Captures> {
        Ok(match id.after_capture() {
            Some(smaller) => Captures::Some(self.before_capture(&stock[&smaller])?),
            None if id.sector.men_left().opponent == FEWEST_MEN => Captures::Final,
            None => Captures::Impossible,
        })
    }
}
