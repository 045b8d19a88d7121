//! The scores of a pair of sectors in which men move.
//!
//! The first starts with only the wins by its exits, and each round works one out from the other, until
//! nothing changes. A round adds a ply to the quiet play that the scores allow for, so a distance is
//! never too short and only ever falls. The rounds go on for as long as the quiet play does, however
//! many captures lie beyond it. Those in which few scores change un-make moves from a list of boards.

use std::array::from_fn;

use super::score::{DRAW, for_mover, for_opponent};
use crate::generate::error::Result;
use crate::generate::kernels::{Scores, vectorised};
use crate::generate::planes::{Plane, Reader, Solver, TILE_WORDS};
use crate::generate::sweep::{Frontier, FrontierBuilder, Source, Swept, keep};
use crate::index::{Address, Sector, Way};
use crate::rules::{Board, Gait, Steps, each_bit};

/// A sweep costs as much as un-making the moves of one listed change for every so many words of its plane.
const WORDS_PER_LISTED_CHANGE: usize = 14;

/// The planes of a sector and of the one that its quiet moves lead to. `exits` hold the score of each
/// position's best capture or placement, for both or for one if they are the same.
pub(super) fn solve(
    solver: &Solver<Scores>,
    mut sector: Sector,
    exits: &[&Plane<Scores>],
) -> Result<[Plane<Scores>; 2]> {
    let [own, other] = [sector, sector.after(Way::Step)].map(Sector::men);
    if sector.is_drawn_by_rule() {
        let drawn = |men| solver.filled(men, Scores([DRAW; 64]));
        return Ok([drawn(own)?, drawn(other)?]);
    }
    let mut planes = [solver.plane(own)?, solver.plane(other)?];
    let [mut plane, mut quiet] = planes.each_mut();
    solver.map(plane.blocks_mut(), |(block, held)| {
        vectorised!(solver.kernels, {
            for (held, exit) in held.iter_mut().zip(exits[0].block(block)) {
                *held = Scores(from_fn(|lane| for_opponent(exit.0[lane].max(DRAW))));
            }
        })
    });
    let mut changed = Frontier::Dense;
    for number in 1.. {
        sector = sector.after(Way::Step);
        std::mem::swap(&mut plane, &mut quiet);
        let round = Round { solver, sector, quiet, exits: exits[number % exits.len()] };
        let most_listed = plane.layout.words() / WORDS_PER_LISTED_CHANGE;
        changed = match changed {
            // The second plane held nothing before, and the first has yet to be swept.
            _ if number == 1 => round.sweep(plane, 0).map(|_| Frontier::Dense)?,
            Frontier::Dense => round.sweep(plane, most_listed)?,
            Frontier::Listed(boards) => {
                Frontier::new(round.propagate(&boards, plane)?, most_listed)
            }
        };
        if changed.is_empty() {
            break;
        }
    }
    Ok(planes)
}

/// What a round works out a sector's plane from.
struct Round<'a> {
    solver: &'a Solver<'a, Scores>,
    sector: Sector,
    /// The plane that its quiet moves lead to.
    quiet: &'a Plane<Scores>,
    exits: &'a Plane<Scores>,
}

impl Round<'_> {
    fn sweep(&self, plane: &mut Plane<Scores>, most_listed: usize) -> Result<Frontier> {
        let Self { solver, sector, quiet, exits } = *self;
        let found = FrontierBuilder::new(most_listed);
        let steps = solver.quiet_moves(sector, Source::Plane(quiet));
        solver.sweep(&[steps], plane, Some(exits), |Swept { block, tile, reached, target }| {
            vectorised!(solver.kernels, {
                if update(reached, exits.tile(block, tile), target) && found.has_room() {
                    let marks = &mut [0; TILE_WORDS][..tile.len()];
                    solver.kernels.mark_above(reached, 0, marks);
                    found.add(block, tile, marks);
                }
            })
        })?;
        Ok(found.finish())
    }

    /// Brings the plane up to date with the boards that have `changed` in the other, and returns those
    /// that change in it.
    fn propagate(&self, changed: &[Board], plane: &mut Plane<Scores>) -> Result<Vec<Board>> {
        self.solver.check_cancelled()?;
        let gait = self.sector.gait(self.solver.rules);
        let readers = [plane, self.quiet, self.exits].map(Plane::reader);
        let edits = self.solver.in_batches(
            changed,
            #[inline(always)]
            |batch, edits| rescore_predecessors(batch, gait, &readers, edits),
        );
        let change = |(_, score), address: Address, word: &mut Scores| {
            // Of two scores for a board, the one that ends the game sooner is right.
            let held = word.0[address.bits.trailing_zeros() as usize];
            let is_sooner = if score > DRAW { score > held } else { score < held };
            if is_sooner {
                each_bit(address.bits).for_each(|lane| word.0[lane] = score);
            }
            is_sooner
        };
        Ok(self.solver.edit(edits, |(board, _)| board, plane, change))
    }
}

/// Gives each position the better of its `own` score by steps and its best exit, and leaves in the first
/// something other than 0 where that is a change. It says whether any is.
#[inline(always)]
fn update(own: &mut [Scores], exits: &[Scores], held: &mut [Scores]) -> bool {
    let mut is_changed = false;
    for ((own, exit), held) in own.iter_mut().zip(exits).zip(held) {
        let new = Scores(from_fn(|lane| for_opponent(own.0[lane].max(exit.0[lane]))));
        own.0 = from_fn(|lane| new.0[lane] ^ held.0[lane]);
        // Most words stay as they are, and then need not go back to memory.
        if bytemuck::cast::<_, [u64; 8]>(*own).iter().fold(0, |any, word| any | word) != 0 {
            *held = new;
            is_changed = true;
        }
    }
    is_changed
}

/// A position that is not won, and whose best move may have got worse.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    board: Board,
    /// Its own score so far, and the highest among the moves tried again.
    known: u8,
    highest: u8,
    untried: Steps,
    last_tried: &'a u8,
}

/// Lists the positions before some boards whose scores change, with what their plane should hold.
#[inline(always)]
fn rescore_predecessors(
    boards: &[Board],
    gait: Gait,
    [own, quiet, exits]: &[Reader<Scores>; 3],
    edits: &mut Vec<(Board, u8)>,
) {
    let mut moves = Vec::with_capacity(12 * boards.len());
    for &board in boards {
        let worth = quiet.request(board);
        for before in board.quiet_predecessors(gait) {
            moves.push((before, own.request(before), worth));
        }
    }
    let mut candidates = Vec::with_capacity(moves.len());
    for (board, &held, &worth) in moves {
        let known = for_mover(held);
        if worth > known {
            edits.push((board, for_opponent(worth)));
        } else if worth < known && known <= DRAW {
            let untried = board.steps(gait);
            let last_tried = exits.request(board);
            candidates.push(Candidate { board, known, highest: 0, untried, last_tried });
        }
    }
    // Each loop tries one more move of each candidate. Most are cleared within a few.
    loop {
        for candidate in &mut candidates {
            candidate.highest = candidate.highest.max(*candidate.last_tried);
        }
        keep(&mut candidates, |candidate| candidate.highest < candidate.known);
        if candidates.is_empty() {
            return;
        }
        for Candidate { board, highest, untried, last_tried, .. } in &mut candidates {
            *last_tried = match board.next_quiet(untried) {
                Some(next) => quiet.request(next),
                None => {
                    edits.push((*board, for_opponent(*highest)));
                    &u8::MAX
                }
            };
        }
    }
}
