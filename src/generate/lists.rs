//! The sparse levels, which un-make moves from a list of boards. Their time goes in waiting for
//! memory, so they ask for a batch of bits before they read any.

use super::kernels::{Word, prefetch, vectorised};
use super::plane::Plane;
use super::reader::{PendingBit, PlaneReader};
use super::solver::Solver;
use crate::index::{Address, BLOCKS, Sector};
use crate::rules::{Board, Gait, Steps, each_bit};

/// The boards that a thread takes at a time.
const TASK: usize = 512;
/// The boards whose memory is fetched together.
const BATCH: usize = 32;

/// What was found, in parts.
pub(super) type Found<T> = Vec<Vec<T>>;

/// A position that is lost unless it has an escape.
#[derive(Clone, Copy)]
struct Suspect<'a> {
    board: Board,
    untried: Steps,
    escape: PendingBit<'a>,
}

impl Solver<'_> {
    /// A sector's positions not yet won that have a quiet move into `losses`, some more than once.
    pub fn wins_before(&self, losses: &[Board], sector: Sector, not_won: &Plane) -> Found<Board> {
        let (gait, not_won) = (sector.gait(self.rules), not_won.reader());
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
        let (gait, safe, not_won) = (sector.gait(self.rules), safe.reader(), not_won.reader());
        self.in_batches(
            wins,
            #[inline(always)]
            |batch, losses| {
                let mut at_risk = predecessors(batch, gait, &safe);
                keep(&mut at_risk, |(_, safe)| !safe.is_set());
                let mut suspects = Vec::with_capacity(at_risk.len());
                for (board, escape) in at_risk {
                    suspects.push(Suspect { board, untried: board.steps(gait), escape });
                }
                // Each round tries one more move of each suspect. Most escape within a few.
                while !suspects.is_empty() {
                    for Suspect { board, untried, escape } in &mut suspects {
                        *escape = match board.next_quiet(untried) {
                            Some(next) => not_won.request(next),
                            None => {
                                losses.push(*board);
                                PendingBit::SET
                            }
                        };
                    }
                    keep(&mut suspects, |suspect| !suspect.escape.is_set());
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
        self.edit(
            boards,
            |board| board,
            plane,
            |_, address, word| {
                let changes = (*word & address.bits != 0) != set;
                if changes {
                    *word ^= address.bits;
                    note(address);
                }
                changes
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

/// [`Vec::retain`] without its branch, which would be guessed wrong half the time.
#[inline(always)]
fn keep<T: Copy>(items: &mut Vec<T>, is_kept: impl Fn(T) -> bool) {
    let mut kept = 0;
    for i in 0..items.len() {
        let item = items[i];
        items[kept] = item;
        kept += usize::from(is_kept(item));
    }
    items.truncate(kept);
}

impl<T: Word> Solver<'_, T> {
    /// What `work` finds in each batch of some boards.
    pub fn in_batches<O: Send>(
        &self,
        boards: &[Board],
        work: impl Fn(&[Board], &mut Vec<O>) + Sync,
    ) -> Found<O> {
        self.crew.share(
            boards.chunks(TASK),
            || (),
            |(), boards| {
                let mut found = Vec::new();
                vectorised!(self.kernels, {
                    for batch in boards.chunks(BATCH) {
                        work(batch, &mut found)
                    }
                });
                found
            },
        )
    }

    /// Calls `change` for every place where the board of some news shows, and returns the boards for which
    /// it said that anything changed. They come block by block, so the next level finds much of what it
    /// needs in the cache.
    pub fn edit<N: Copy + Send>(
        &self,
        news: Found<N>,
        board_of: impl Fn(N) -> Board + Sync,
        plane: &mut Plane<T>,
        change: impl Fn(N, Address, &mut T) -> bool + Sync,
    ) -> Vec<Board> {
        let (layout, mut by_block) = (plane.layout, vec![Vec::new(); BLOCKS]);
        for item in news.into_iter().flatten() {
            by_block[layout.block_of(board_of(item))].push(item);
        }
        let blocks =
            plane.blocks_mut().map(|(block, words)| (std::mem::take(&mut by_block[block]), words));
        let edit_block = |places: &mut Vec<_>, (news, words): (Vec<N>, &mut [T])| {
            let mut changed = Vec::new();
            for batch in news.chunks(BATCH) {
                for (i, &item) in batch.iter().enumerate() {
                    layout.each_address(board_of(item), |address| {
                        prefetch(&words[address.word_in_block()]);
                        places.push((i, address));
                    });
                }
                let mut are_changed = 0_u64;
                for (i, address) in places.drain(..) {
                    let word = &mut words[address.word_in_block()];
                    are_changed |= u64::from(change(batch[i], address, word)) << i;
                }
                changed.extend(each_bit(are_changed).map(|i| board_of(batch[i])));
            }
            changed
        };
        self.crew.share(blocks.filter(|(news, _)| !news.is_empty()), Vec::new, edit_block).concat()
    }
}
