//! The sparse levels, which un-make moves from a list of boards. Their time goes in waiting for
//! memory, so they ask for a batch of bits before they read any.

use rayon::prelude::*;

use super::kernels::{Word, vectorised};
use super::plane::Plane;
use super::single_bits::{PendingBit, PlaneReader};
use super::solver::Solver;
use crate::index::Sector;
use crate::rules::{Board, Gait, Steps};

/// The boards that a thread takes at a time.
const TASK: usize = 512;
/// The boards whose memory is fetched together.
const BATCH: usize = 32;

impl Solver<'_> {
    /// A sector's positions not yet won that have a quiet move into `losses`, some more than once.
    pub fn wins_before(&self, losses: &[Board], sector: Sector, not_won: &Plane) -> Vec<Board> {
        let (gait, not_won) = (sector.gait(self.rules), not_won.reader());
        self.in_batches(
            losses,
            #[inline(always)]
            |batch, wins| {
                wins.extend(
                    predecessors(batch, gait, &not_won)
                        .into_iter()
                        .filter(|(_, bit)| bit.is_set())
                        .map(|(board, _)| board),
                );
            },
        )
    }

    /// A sector's positions with a quiet move into `wins` whose every move now loses, some more than
    /// once. `safe` are those with another move that does not lose, and `not_won` is the other side's.
    pub fn losses_before(
        &self,
        wins: &[Board],
        sector: Sector,
        safe: &Plane,
        not_won: &Plane,
    ) -> Vec<Board> {
        let (gait, safe, not_won) = (sector.gait(self.rules), safe.reader(), not_won.reader());
        self.in_batches(
            wins,
            #[inline(always)]
            |batch, losses| {
                let at_risk =
                    predecessors(batch, gait, &safe).into_iter().filter(|(_, safe)| !safe.is_set());
                let mut suspects: Vec<(Board, Steps, PendingBit)> =
                    at_risk.map(|(board, bit)| (board, board.steps(gait), bit)).collect();
                // Each round tries one more move of each suspect. Most escape within a few.
                while !suspects.is_empty() {
                    suspects.retain_mut(|(board, steps, escape)| {
                        let next =
                            steps.find_map(|step| board.after_quiet_step(step, gait.variant));
                        match next {
                            Some(next) => *escape = not_won.request(next),
                            None => losses.push(*board),
                        }
                        next.is_some()
                    });
                    suspects.retain(|(.., escape)| !escape.is_set());
                }
            },
        )
    }

    /// Sets or clears the boards in a plane, and returns one of each symmetry class that changed.
    pub fn mark(&self, mut boards: Vec<Board>, plane: &mut Plane, set: bool) -> Vec<Board> {
        // In this order, the next level finds much of what it needs in the cache too.
        let layout = plane.layout;
        boards.par_sort_by_cached_key(|&board| layout.address(board).word as u32);
        let editor = plane.editor();
        self.in_batches(
            &boards,
            #[inline(always)]
            |batch, changed| {
                let pending: Vec<_> = batch.iter().map(|&board| editor.request(board)).collect();
                changed.extend(
                    batch
                        .iter()
                        .zip(&pending)
                        .filter(|(_, images)| images.change_to(set))
                        .map(|(board, _)| board),
                );
            },
        )
    }
}

#[inline(always)]
fn predecessors<'a>(
    boards: &[Board],
    gait: Gait,
    plane: &PlaneReader<'a>,
) -> Vec<(Board, PendingBit<'a>)> {
    let mut found = Vec::with_capacity(12 * boards.len());
    for board in boards {
        for before in board.quiet_predecessors(gait) {
            found.push((before, plane.request(before)));
        }
    }
    found
}

impl<T: Word> Solver<'_, T> {
    /// Gathers what `work` finds in each batch of some items.
    pub fn in_batches<I: Sync, O: Clone + Send>(
        &self,
        items: &[I],
        work: impl Fn(&[I], &mut Vec<O>) + Sync,
    ) -> Vec<O> {
        let task = |items: &[I]| {
            let mut found = Vec::new();
            vectorised!(self.kernels, {
                for batch in items.chunks(BATCH) {
                    work(batch, &mut found)
                }
            });
            found
        };
        items.par_chunks(TASK).with_max_len(8).map(task).collect::<Vec<_>>().concat()
    }
}
