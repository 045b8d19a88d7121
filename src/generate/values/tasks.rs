//! The tasks that solve values, and their order.
//!
//! Whether one side can force a win does not depend on whether the other can. A plane of wins
//! follows from the planes of losses that its moves lead to, and the other way round, so the plan
//! deals in single planes and holds half of what whole sectors would take.

use std::collections::BTreeSet;

use super::loss_log::LossLog;
use super::moving;
use crate::generate::error::Result;
use crate::generate::jobs::{Agenda, Planes, Solved, TableStore, Task, bytes_of};
use crate::generate::planes::{Packed, Plane, Solver, Tally};
use crate::generate::sweep::Source;
use crate::index::{Sector, Way};
use crate::rules::Rules;
use crate::store::Part;

/// The pages that the search for bans decodes take as much memory as so many planes.
const SEARCHED_PLANES: u64 = 8;

/// What a plane's bits say of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Bits {
    NotWon,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlaneId {
    pub sector: Sector,
    pub bits: Bits,
}

/// The distances that go with a plane, if its sector has any.
#[derive(Default)]
pub(crate) struct Dtz {
    longest: Option<u16>,
    /// Only losses have one.
    log: Option<LossLog>,
}

impl PlaneId {
    pub fn both(sector: Sector) -> [Self; 2] {
        [Bits::NotWon, Bits::Lost].map(|bits| Self { sector, bits })
    }

    fn part(self) -> Part {
        if self.bits == Bits::NotWon { Part::NotWon } else { Part::Lost }
    }

    /// The plane in which this one's moves into a sector are looked up.
    fn reply_in(self, sector: Sector) -> Self {
        let bits = if self.bits == Bits::NotWon { Bits::Lost } else { Bits::NotWon };
        Self { sector, bits }
    }

    /// The plane in which moves that take nothing are looked up. A mover with no man on the board has no
    /// steps, but is solved with that sector all the same, which is small and has no file.
    fn after(self, way: Way) -> Self {
        self.reply_in(self.sector.after(way))
    }

    /// The plane that names the task which solves this one.
    fn task(self) -> Self {
        let is_defence = !self.sector.must_place() && self.bits == Bits::Lost;
        if is_defence { self.after(Way::Step) } else { self }
    }

    /// The sectors in which men move come first, with both tasks of a pair together. Then one pair of totals
    /// goes through all its plies before the next, so that few planes wait to be used.
    fn sort_key(self) -> [u8; 6] {
        let sector = self.sector;
        let mover = (sector.men_left().mover, sector.mover_hand());
        let opponent = (sector.men_left().opponent, sector.opponent_hand());
        if !sector.must_place() {
            let (more, more_in_hand) = mover.max(opponent);
            let (fewer, fewer_in_hand) = mover.min(opponent);
            return [0, more, fewer, more_in_hand, fewer_in_hand, u8::from(mover < opponent)];
        }
        let white_to_move = sector.mover_hand() == sector.opponent_hand();
        let men = if white_to_move { sector.men_left() } else { sector.men_left().swapped() };
        [1, men.mover, men.opponent, sector.placements_left(), 0, 0]
    }
}

/// A task solves a placing plane, or a moving plane of wins with the other side's losses.
impl Task for PlaneId {
    type Word = u64;
    type Notes = Dtz;
    const PLANES: usize = 2;

    fn sector(self) -> Sector {
        self.sector
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain((!self.sector.must_place()).then(|| self.after(Way::Step)))
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        self.outputs().flat_map(|own| own.sector.exits().map(move |exit| own.reply_in(exit)))
    }

    fn solving_bytes(self) -> u64 {
        let scratch_planes = self.sector.ways().count() + usize::from(!self.sector.must_place());
        let largest = self.sector.ways().map(|way| self.after(way).bytes()).max();
        bytes_of(self.outputs()) + scratch_planes as u64 * largest.unwrap_or(0)
    }

    /// Each of those files has waited for its own exits in turn.
    fn searching(self) -> (Vec<Sector>, u64) {
        if self.sector.must_place() {
            return Default::default();
        }
        let sectors = self.inputs().flat_map(|input| input.sector.solved_with()).collect();
        (sectors, SEARCHED_PLANES * self.inputs().map(Self::bytes).max().unwrap_or(0))
    }

    fn reading(self) -> (Vec<Sector>, u64) {
        (vec![self.sector], self.bytes())
    }

    /// A side that attacks with about even forces takes the most levels.
    fn cost(self) -> f64 {
        const FIXED_COST: f64 = 2e7;
        let sector = self.sector;
        let per_board = match i16::from(sector.mover()) - i16::from(sector.opponent()) {
            _ if !sector.is_stored() => 1.0,
            _ if sector.must_place() => 2.0,
            _ if sector.is_placing() => 8.0,
            _ if sector.mover() == 3 => 6.0,
            0 | 1 if sector.mover() >= 6 => 18.0,
            -1..=2 if sector.mover() >= 7 => 11.0,
            1.. => 7.0,
            _ => 3.0,
        };
        FIXED_COST + per_board * sector.boards() as f64
    }

    fn read_back(self, solver: &Solver, tables: &dyn TableStore) -> Result<Plane> {
        solver.unpack_bits(&*tables.get(self.sector)?, self.part())
    }

    fn solve(
        self,
        solver: &Solver,
        inputs: Planes<Self>,
        tables: &dyn TableStore,
    ) -> Result<Vec<Solved<Self>>> {
        let sector = self.sector;
        let reply = |next| &inputs[&self.reply_in(next)];
        if sector.must_place() {
            // There are no cycles, so one sweep is all. A position is not won if no move leads to a
            // lost one, and lost if none leads to one not won.
            let moves = solver.moves(sector, |smaller| Ok(reply(smaller)))?;
            let passes = moves.passes(|way| Source::Plane(reply(sector.after(way))));
            let plane = solver.map_movers(&passes, sector.men(), |reached| !reached)?;
            return Ok(vec![(plane, Dtz::default())]);
        }
        debug_assert_eq!(self.bits, Bits::NotWon);
        let not_won = |sector| &inputs[&Self { sector, ..self }];
        let (wins, losses) = moving::solve(solver, tables, sector, reply, not_won)?;
        Ok(vec![
            (wins.not_won, Dtz { longest: wins.longest, log: None }),
            (losses.lost, Dtz { longest: losses.longest, log: Some(losses.log) }),
        ])
    }

    fn pack(self, solver: &Solver, (plane, dtz): &Solved<Self>) -> Result<Packed> {
        solver.pack(self.sector, self.part(), |packer, block, filed| {
            let tile = plane.layout.tile(block, filed.outer);
            if solver.kind.stores(self.sector) {
                packer.filer.write(tile, plane.tile(block, tile), filed, &mut packer.bits);
                packer.add_bits(filed);
            }
            if let Some(log) = &dtz.log {
                log.drain_tile(solver.kernels, block, tile, &mut packer.levels[..tile.len()]);
                packer.filer.write(tile, &packer.levels, filed, &mut packer.scores);
                packer.add_distances(filed);
            }
            let set = plane.count_boards(solver.kernels, block, tile);
            let none = Tally::default();
            match self.bits {
                Bits::NotWon => {
                    Tally { wins: tile.boards(block) - set, longest_win: dtz.longest, ..none }
                }
                Bits::Lost => Tally { losses: set, longest_loss: dtz.longest, ..none },
            }
        })
    }
}

impl Agenda<PlaneId> {
    /// Writing these sectors' values. All that they lead to must be among them, or be stored
    /// already.
    pub fn values(wanted: BTreeSet<Sector>, rules: Rules) -> Self {
        let mut tasks = BTreeSet::new();
        let mut pending: Vec<PlaneId> = wanted.iter().copied().flat_map(PlaneId::both).collect();
        while let Some(plane) = pending.pop() {
            if tasks.insert(plane.task()) {
                // The file of a sector that is not stored has no values to read back.
                pending.extend(plane.inputs().filter(|input| !input.sector.is_stored()));
            }
        }
        let mut order = Vec::from_iter(tasks);
        order.sort_by_key(|plane| plane.sort_key());
        Self { wanted, order, has_bans: rules.return_ban() }
    }
}
