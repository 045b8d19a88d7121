//! Going over the positions that have a slide from one mill into another, whose captures a sweep cannot judge.

use std::sync::Mutex;

use super::search::{Memory, Node, Search};
use super::solved::Solved;
use crate::generate::error::Result;
use crate::generate::jobs::TableStore;
use crate::generate::kernels::{Lanes, Word};
use crate::generate::planes::{ROW_TABLES, Solver, locked};
use crate::index::{RINGS, Ring, Sector, Tile, Way};
use crate::rules::{Board, PointSet, Rules, Value, each_bit};

/// The captures and placements of one sector, under the ban.
pub(crate) struct Exits<'a> {
    rules: Rules,
    solved: Solved<'a>,
    /// Those that no thread is using.
    memories: Mutex<Vec<Memory>>,
}

impl<'a> Exits<'a> {
    /// `None` if no move of the sector brings a ban. All that its exits lead to must be in the `tables`.
    pub fn new<T: Word>(
        solver: &Solver<T>,
        tables: &'a dyn TableStore,
        sector: Sector,
    ) -> Option<Self> {
        let rules = solver.rules;
        sector.may_set_ban(rules).then(|| Self {
            rules,
            solved: Solved::new(tables, sector, rules),
            memories: Mutex::default(),
        })
    }

    /// Whether all that was needed could be read.
    pub fn finish(self) -> Result<()> {
        self.solved.finish()
    }

    /// Whether the mover has a slide from one mill into another.
    pub fn has_slide(&self, board: Board) -> bool {
        !(self.rules.variant().mill_to_mill_targets(board.mover) & board.empty_points()).is_empty()
    }

    /// Clears the positions of a tile that have such a slide.
    pub fn clear_all(&self, block: usize, tile: Tile, words: &mut [u64]) {
        self.clear(block, tile, words, |_| true);
    }

    /// Clears those of them that have no move which wins with dtz 1.
    pub fn clear_false_wins(&self, block: usize, tile: Tile, words: &mut [u64]) {
        self.searching(|search| {
            self.clear(block, tile, words, |board| !self.wins_at_once(search, board))
        });
    }

    /// Clears those of them that have a capture or a placement which does not lose, and returns them.
    pub fn clear_safe(&self, block: usize, tile: Tile, words: &mut [u64]) -> Vec<Board> {
        let mut safe = Vec::new();
        self.searching(|search| {
            self.clear(block, tile, words, |board| {
                let is_safe = self.is_safe(search, board);
                safe.extend(is_safe.then_some(board));
                is_safe
            })
        });
        safe
    }

    /// The same for a list.
    pub fn extract_safe(&self, boards: &mut Vec<Board>) -> Vec<Board> {
        self.searching(|search| {
            boards
                .extract_if(.., |&mut board| self.has_slide(board) && self.is_safe(search, board))
                .collect()
        })
    }

    /// The dtz of a board that is not lost, if it is won. Its own pair of sectors must be in the tables too.
    pub fn win_distance(&self, board: Board) -> Option<u16> {
        if self.searching(|search| self.wins_at_once(search, board)) {
            return Some(1);
        }
        let stage = self.solved.first();
        let other = self.solved.after(stage, Way::Step, false)?;
        let quiet = board
            .steps(stage.gait)
            .filter_map(|step| board.after_quiet_step(step, self.rules.variant()));
        quiet.filter_map(|next| self.solved.loss_distance(other, next)).min().map(|dtz| dtz + 1)
    }

    fn searching<'s, T>(&'s self, work: impl FnOnce(&mut Search<'s>) -> T) -> T {
        let memory = locked(&self.memories).pop().unwrap_or_default();
        let mut search = Search::new(&self.solved, self.rules, memory);
        let outcome = work(&mut search);
        locked(&self.memories).push(search.memory);
        outcome
    }

    fn wins_at_once<'s>(&'s self, search: &mut Search<'s>, board: Board) -> bool {
        let root = Node::new(self.solved.first(), board);
        search.any_move(&root, Value::Loss, |next| (next.counter > 0).then(|| next.is_blocked()))
    }

    fn is_safe<'s>(&'s self, search: &mut Search<'s>, board: Board) -> bool {
        let root = Node::new(self.solved.first(), board);
        search.any_move(&root, Value::Win, |next| (next.counter > 0).then_some(false))
    }

    /// Clears the positions of a tile that have a slide from one mill into another, and pass a test.
    fn clear(
        &self,
        block: usize,
        tile: Tile,
        words: &mut [u64],
        mut is_cleared: impl FnMut(Board) -> bool,
    ) {
        let middle = RINGS.blocks[block];
        let rows = &RINGS.class(tile.outer).rings;
        let class = RINGS.class(tile.inner);
        let inner = ROW_TABLES.class(tile.inner);
        // Where such a slide may go depends on the mover's men alone, which many rows and lanes share.
        let mut targets = [PointSet::EMPTY; 256];
        for (&outer_men, pattern) in &ROW_TABLES.class(tile.outer).by_men {
            let mut with_targets = Lanes::default();
            for (&inner_men, own) in &inner.by_men {
                let men = PointSet::from_rings([outer_men, middle.mover, inner_men]);
                targets[usize::from(inner_men)] = self.rules.variant().mill_to_mill_targets(men);
                if !targets[usize::from(inner_men)].is_empty() {
                    with_targets.iter_mut().zip(own.lanes).for_each(|(all, own)| *all |= own);
                }
            }
            for row in pattern.stay.iter().map(|pair| usize::from(pair.before)) {
                for (column, word) in
                    words[row * tile.width()..][..tile.width()].iter_mut().enumerate()
                {
                    for bit in each_bit(*word & with_targets[column] & inner.first_lanes[column]) {
                        let ring = class.lanes[64 * column + bit];
                        let board = Ring::join([rows[row], middle, ring]);
                        if !(targets[usize::from(ring.mover)] & board.empty_points()).is_empty()
                            && is_cleared(board)
                        {
                            *word &= !class.lane_bits[usize::from(RINGS.facts(ring).rank)];
                        }
                    }
                }
            }
        }
    }
}
