//! The dense pass: which positions of a whole sector have a move into a given plane?
//!
//! [`BlockLinks`] finds the moves that leave the inner ring alone. A move on the inner ring is a
//! move on the outer ring of the mirror tile, so each tile is then merged with its mirror's
//! transpose. Each pair is finished and handed on while it is still in the cache.

use rayon::prelude::*;

use super::error::Result;
use super::kernels::Transposer;
use super::links::{Action, BlockLinks, Pass, Source, TILE_WORDS};
use super::plane::Plane;
use super::row_tables::{ROW_TABLES, View};
use super::workshop::Workshop;
use crate::index::{Counts, Tile};

/// One tile's answer.
pub(super) struct Swept<'a> {
    pub block: usize,
    pub tile: Tile,
    /// The positions that have such a move. The receiver may overwrite them.
    pub reached: &'a mut [u64],
    /// The same tile of the plane that is swept.
    pub target: &'a mut [u64],
}

struct Scratch {
    sums: [Vec<u64>; 2],
    transposer: Transposer,
}

impl Workshop<'_> {
    /// Answers a pass for every tile of `target`, and lets `absorb` work the answers into it.
    pub fn sweep(
        &self,
        pass: Pass,
        target: &mut Plane,
        absorb: impl Fn(Swept) + Sync,
    ) -> Result<()> {
        self.check_cancelled()?;
        let layout = target.layout;
        let landings =
            (pass.action == Action::Fly).then(|| self.landings(pass, layout.men)).transpose()?;
        let lifts = landings.as_ref().map(Source::Plane).map(|plane| Pass {
            action: Action::Lift,
            quiet: plane,
            mill: plane,
        });
        target.blocks_mut().for_each_init(
            || self.scratch(),
            |Scratch { sums, transposer }, (block, words)| {
                let passes = [Some(pass), lifts]
                    .map(|pass| pass.map(|pass| BlockLinks::new(self.kernels, pass, block)));
                for &tile in layout.tiles(block).iter().filter(|tile| tile.outer <= tile.inner) {
                    let mirror = layout.tile(block, tile.inner);
                    let pair = if tile.outer == tile.inner { &[tile][..] } else { &[tile, mirror] };
                    // Moves within the middle ring cost less in the tile with fewer, wider rows.
                    let widest = pair.iter().max_by_key(|tile| tile.width()).map(|tile| tile.outer);
                    for (tile, sum) in pair.iter().zip(&mut *sums) {
                        sum[..tile.len()].fill(0);
                        passes
                            .iter()
                            .flatten()
                            .for_each(|links| links.gather(*tile, Some(tile.outer) == widest, sum));
                    }
                    join_mirrors(transposer, pass.action.view(), [tile, mirror], sums);
                    for (&tile, sum) in pair.iter().zip(&mut *sums) {
                        absorb(Swept {
                            block,
                            tile,
                            reached: &mut sum[..tile.len()],
                            target: &mut words[tile.words()],
                        });
                    }
                }
            },
        );
        Ok(())
    }

    /// The positions with these men that have a move of the pass.
    pub fn movers(&self, pass: Pass, men: Counts) -> Result<Plane> {
        let mut plane = self.plane(men)?;
        self.sweep(pass, &mut plane, |swept| swept.target.copy_from_slice(swept.reached))?;
        Ok(plane)
    }

    /// The positions that fall into `after` when their mover first loses a man to a mill.
    pub fn before_capture(&self, after: &Plane) -> Result<Plane> {
        let men = Counts { mover: after.layout.men.mover + 1, ..after.layout.men };
        self.movers(
            Pass { action: Action::LoseMan, quiet: Source::Plane(after), mill: Source::Nothing },
            men,
        )
    }

    /// A flight from the outer ring to another is a lift and then a landing. These are the
    /// positions, with the man in the air, from which it can land on the middle or the inner ring.
    /// Their lanes stay in the opponent's order, like those of the sums that they are added to.
    fn landings(&self, flight: Pass, men: Counts) -> Result<Plane> {
        let mut plane = self.plane(Counts { mover: men.mover - 1, ..men })?;
        let layout = plane.layout;
        plane.blocks_mut().for_each_init(
            || self.scratch(),
            |Scratch { sums: [sum, _], transposer }, (block, words)| {
                let links =
                    BlockLinks::new(self.kernels, Pass { action: Action::Place, ..flight }, block);
                let order = |counts| ROW_TABLES.class(counts).seen_by(View::Opponent);
                for &tile in layout.tiles(block) {
                    sum[..tile.len()].fill(0);
                    links.gather(tile, true, sum);
                    transposer.load(sum, tile.width(), &order(tile.outer).ranks);
                    transposer.store(
                        &order(tile.inner).lanes,
                        &mut words[layout.tile(block, tile.inner).words()],
                    );
                }
            },
        );
        Ok(plane)
    }

    fn scratch(&self) -> Scratch {
        Scratch {
            sums: [vec![0; TILE_WORDS], vec![0; TILE_WORDS]],
            transposer: Transposer::new(self.kernels),
        }
    }
}

/// Gives a tile and its mirror each other's moves, and puts their lanes from `view`'s order into
/// the mover's. A tile that is its own mirror has only the first sum.
fn join_mirrors(
    transposer: &mut Transposer,
    view: View,
    [tile, mirror]: [Tile; 2],
    [sum, mirror_sum]: &mut [Vec<u64>; 2],
) {
    let order = |counts, view| ROW_TABLES.class(counts).seen_by(view);
    let is_own_mirror = tile.outer == tile.inner;
    transposer.load(
        if is_own_mirror { sum } else { mirror_sum },
        mirror.width(),
        &order(tile.inner, view).ranks,
    );
    transposer.merge(&order(tile.outer, view).lanes, sum);

    let orders_differ = view == View::Opponent && tile.inner == tile.inner.swapped();
    if !is_own_mirror || orders_differ {
        transposer.load(sum, tile.width(), &order(tile.outer, View::Mover).ranks);
        transposer.store(&order(tile.inner, view).lanes, mirror_sum);
    }
    if orders_differ {
        transposer.load(mirror_sum, mirror.width(), &order(tile.inner, View::Mover).ranks);
        transposer.store(&order(tile.outer, View::Mover).lanes, sum);
    }
}
