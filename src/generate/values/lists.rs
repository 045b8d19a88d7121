//! The levels that settle few positions, which un-make moves from a list of boards.

use crate::generate::planes::{PendingBit, Plane, Reader, Solver};
use crate::generate::sweep::{Found, keep};
use crate::index::{Address, Sector};
use crate::rules::{Board, Gait, Steps};

/// A position that is lost unless it has an escape.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    board: Board,
    untried: Steps,
    escape: PendingBit<'a>,
}

impl Solver<'_> {
    /// A sector's positions not yet won that have a quiet move into `losses`, some more than once.
    pub fn wins_before(&self, losses: &[Board], sector: Sector, not_won: &Plane) -> Found<Board> {
        let gait = sector.gait(self.rules);
        let not_won = not_won.reader();
        self.in_batches(
            losses,
            #[inline(always)]
            |batch, wins| {
                let mut before = predecessors(batch, gait, &not_won);
                keep(&mut before, |(_, not_won)| not_won.is_set());
                wins.extend(before.iter().map(|&(board, _)| board));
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
    ) -> Found<Board> {
        let gait = sector.gait(self.rules);
        let safe = safe.reader();
        let not_won = not_won.reader();
        self.in_batches(
            wins,
            #[inline(always)]
            |batch, losses| {
                let mut at_risk = predecessors(batch, gait, &safe);
                keep(&mut at_risk, |(_, safe)| !safe.is_set());
                let mut candidates = Vec::with_capacity(at_risk.len());
                for (board, escape) in at_risk {
                    candidates.push(Candidate { board, untried: board.steps(gait), escape });
                }
                // Each round tries one more move of each candidate. Most escape within a few.
                while !candidates.is_empty() {
                    for Candidate { board, untried, escape } in &mut candidates {
                        *escape = match board.next_quiet(untried) {
                            Some(next) => not_won.request(next),
                            None => {
                                losses.push(*board);
                                PendingBit::SET
                            }
                        };
                    }
                    keep(&mut candidates, |candidate| !candidate.escape.is_set());
                }
            },
        )
    }

    /// Sets or clears the boards in a plane, and returns one of each symmetry class that changed.
    /// `note` hears of each place that does.
    pub fn mark(
        &self,
        boards: Found<Board>,
        plane: &mut Plane,
        set: bool,
        note: impl Fn(Address) + Sync,
    ) -> Vec<Board> {
        let change = |_, address: Address, word: &mut u64| {
            debug_assert!([0, address.bits].contains(&(*word & address.bits)), "its lanes agree");
            let changes = (*word & address.bits != 0) != set;
            if changes {
                *word ^= address.bits;
                note(address);
            }
            changes
        };
        self.edit(boards, |board| board, plane, change)
    }
}

#[inline(always)]
fn predecessors<'a>(
    boards: &[Board],
    gait: Gait,
    plane: &Reader<'a>,
) -> Vec<(Board, PendingBit<'a>)> {
    let mut found = Vec::with_capacity(12 * boards.len());
    for board in boards {
        for before in board.quiet_predecessors(gait) {
            found.push((before, plane.request(before)));
        }
    }
    found
}
