//! The tasks that solve the dtm, and their order.
//!
//! Planes of scores are large, so each task is a single sweep or the rounds of one pair.
//! Files hold only the losses, and one sweep over those gives the wins back.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::moving;
use super::score::{DRAW, MOST_PLIES, for_opponent, tally};
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::{Agenda, Planes, Solved, TableStore, Task};
use crate::generate::kernels::{Scores, vectorised};
use crate::generate::planes::{Packed, Plane, Solver};
use crate::generate::sweep::{Source, Swept};
use crate::index::{Counts, Sector, Way};
use crate::store::Part;

/// A plane on the way to a sector's distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ScoresOf {
    /// The boards just after a mill is closed, by the best capture that leads into the sector.
    Captures(Sector),
    /// The positions of a sector in which men move, by their best capture or placement.
    Exits(Sector),
    /// The sector's positions, by their best move.
    Positions(Sector),
}

use ScoresOf::{Captures, Exits, Positions};

impl ScoresOf {
    /// Whether its task solves a pair of sectors in rounds. Any other is one sweep.
    fn takes_rounds(self) -> bool {
        matches!(self, Positions(sector) if sector.has_steps())
    }
}

impl Task for ScoresOf {
    type Word = Scores;
    type Notes = ();
    const PLANES: usize = 1;

    fn sector(self) -> Sector {
        let (Captures(sector) | Exits(sector) | Positions(sector)) = self;
        sector
    }

    fn men(self) -> Counts {
        let men = self.sector().men();
        Counts { mover: men.mover + u8::from(matches!(self, Captures(_))), ..men }
    }

    fn is_filed(self) -> bool {
        matches!(self, Positions(_))
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        let partner = self.sector().solved_with().skip(1).filter(move |_| self.takes_rounds());
        std::iter::once(self).chain(partner.map(Positions))
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        let sector = self.sector();
        let inputs: Vec<Self> = match self {
            Captures(_) => vec![Positions(sector)],
            _ if self.takes_rounds() => sector.solved_with().map(Exits).collect(),
            _ => {
                let captures = sector.ways().filter_map(|way| sector.after_capture(way));
                let placed = (sector.mover_hand() > 0).then(|| sector.after(Way::Placement));
                placed.map(Positions).into_iter().chain(captures.map(Captures)).collect()
            }
        };
        inputs.into_iter()
    }

    fn solving_bytes(self) -> u64 {
        let partner = self.takes_rounds().then(|| Positions(self.sector().after(Way::Step)));
        self.bytes() + partner.map_or(0, Self::bytes)
    }

    /// Each way to move has a plane for its captures, and one for its other moves.
    fn reading(self) -> (Vec<Sector>, u64) {
        let sector = self.sector();
        let moves = sector.ways().map(|way| 2 * Positions(sector.after(way)).bytes());
        (sector.successors().chain([sector]).collect(), self.bytes() + moves.sum::<u64>())
    }

    fn cost(self) -> f64 {
        const FIXED_COST: f64 = 2e7;
        let per_board = if self.takes_rounds() { 36.0 } else { 4.0 };
        let boards: u64 = self.outputs().map(|plane| plane.sector().boards()).sum();
        FIXED_COST + per_board * boards as f64
    }

    fn read_back(self, solver: &Solver<Scores>, tables: &dyn TableStore) -> Result<Plane<Scores>> {
        let read = |sector| solver.unpack_losses(&*tables.get(sector)?, |distance| !distance, DRAW);
        if self.sector().is_drawn_by_rule() {
            return read(self.sector());
        }
        sweep_losses(solver, self.sector(), read, |Swept { reached, target, .. }| {
            vectorised!(solver.kernels, {
                for (held, own) in target.iter_mut().zip(reached) {
                    held.0 = from_fn(|lane| {
                        if held.0[lane] > DRAW { held.0[lane] } else { for_opponent(own.0[lane]) }
                    });
                }
            });
        })
    }

    fn solve(
        self,
        solver: &Solver<Scores>,
        inputs: Planes<Self>,
        _: &dyn TableStore,
    ) -> Result<Vec<Solved<Self>>> {
        let sector = self.sector();
        if self.takes_rounds() {
            let exits = Vec::from_iter(self.inputs().map(|exits| &inputs[&exits]));
            return Ok(moving::solve(solver, sector, &exits)?.map(|plane| (plane, ())).into());
        }
        if let Captures(_) = self {
            return Ok(vec![(solver.before_capture(&inputs[&Positions(sector)])?, ())]);
        }
        let moves = solver.moves_with(sector, |smaller| Ok(inputs[&Captures(smaller)].clone()))?;
        let exits = moves.passes(|way| match way {
            Way::Step => Source::Nothing,
            Way::Placement => Source::Plane(&inputs[&Positions(sector.after(way))]),
        });
        let held = |own: Scores| Scores(from_fn(|lane| for_opponent(own.0[lane])));
        let plane = match self {
            Exits(_) => solver.movers(&exits, self.men())?,
            // With no steps, the exits are all the moves.
            _ => solver.map_movers(&exits, self.men(), held)?,
        };
        Ok(vec![(plane, ())])
    }

    fn pack(self, solver: &Solver<Scores>, (plane, ()): &Solved<Self>) -> Result<Packed> {
        let sector = self.sector();
        let packed = solver.pack(sector, Part::Lost, |packer, block, filed| {
            let tile = plane.layout.tile(block, filed.outer);
            let scores =
                packer.filer.write(tile, plane.tile(block, tile), filed, &mut packer.scores);
            solver.kernels.mark_above(scores, DRAW, &mut packer.bits);
            let counted = vectorised!(solver.kernels, tally(scores, tile.images(block)));
            packer.add_bits(filed);
            packer.add_distances(filed);
            counted
        })?;
        if packed.tally.longest_win.max(packed.tally.longest_loss) >= Some(MOST_PLIES) {
            return Err(GenerateError::TooLong { sector, most_plies: MOST_PLIES - 1 });
        }
        Ok(packed)
    }
}

/// Sweeps a sector's plane of losses with those that its moves lead to. `read` gives each of them.
pub(super) fn sweep_losses(
    solver: &Solver<Scores>,
    sector: Sector,
    read: impl Fn(Sector) -> Result<Plane<Scores>>,
    absorb: impl Fn(Swept<Scores>) + Sync,
) -> Result<Plane<Scores>> {
    let moves = solver.moves(sector, &read)?;
    let mut plane = read(sector)?;
    let mut quiet = HashMap::new();
    for next in sector.ways().map(|way| sector.after(way)) {
        quiet.insert(next, read(next)?);
    }
    let passes = moves.passes(|way| Source::Plane(&quiet[&sector.after(way)]));
    solver.sweep(&passes, &mut plane, None, absorb)?;
    Ok(plane)
}

impl Agenda<ScoresOf> {
    /// Writing these sectors' dtm. Those that they lead to must be among them, or be stored already.
    pub fn dtm(wanted: BTreeSet<Sector>) -> Self {
        // A run of placements keeps the men that are left. Each is solved in one go, from its end, so that
        // a plane is still in memory for the next, and few wait for the captures into them.
        let mut sectors = Vec::from_iter(wanted.iter().copied());
        sectors.sort_by_key(|sector| {
            let Counts { mover, opponent } = sector.men_left();
            (mover.max(opponent), mover.min(opponent), Reverse(sector.placements_left()))
        });
        let mut agenda = Self { wanted, order: Vec::new(), has_bans: false };
        let mut solved = HashSet::new();
        sectors.into_iter().for_each(|sector| agenda.add(Positions(sector), &mut solved));
        agenda
    }

    /// Adds a task after its inputs, unless its plane is solved already or can be read.
    fn add(&mut self, task: ScoresOf, solved: &mut HashSet<ScoresOf>) {
        let is_stored = task.is_filed() && !self.wanted.contains(&task.sector());
        if !is_stored && !solved.contains(&task) {
            solved.extend(task.outputs());
            task.inputs().for_each(|input| self.add(input, solved));
            self.order.push(task);
        }
    }
}
