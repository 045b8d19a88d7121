//! The sweep: which positions of a whole sector have a move into a given plane?

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::family::Family;
use super::pass::Pass;
use super::sweeper::{Absorb, Sweeper, Swept};
use crate::generate::error::Result;
use crate::generate::kernels::{Transposer, Word, vectorised};
use crate::generate::planes::{Plane, Solver};
use crate::index::Counts;

impl<T: Word> Solver<'_, T> {
    /// Answers some passes together for every tile of `target`. `absorb` works the answer into the tile. If
    /// it reads another plane `alongside`, naming that gets it fetched in time. The passes must share a view.
    pub fn sweep(
        &self,
        passes: &[Pass<T>],
        target: &mut Plane<T>,
        alongside: Option<&Plane<T>>,
        absorb: impl Fn(Swept<T>) + Sync,
    ) -> Result<()> {
        self.sweep_blocks(&|_| true, passes, target, alongside, &absorb)
    }

    /// The same for only some blocks. One copy of this serves all callers.
    pub fn sweep_blocks(
        &self,
        is_wanted: &dyn Fn(usize) -> bool,
        passes: &[Pass<T>],
        target: &mut Plane<T>,
        alongside: Option<&Plane<T>>,
        absorb: Absorb<T>,
    ) -> Result<()> {
        debug_assert!(passes.iter().all(|pass| pass.action.view() == passes[0].action.view()));
        let layout = target.layout;
        let mut families: BTreeMap<Family, Vec<_>> = BTreeMap::new();
        for (block, tile, words) in target.tiles_mut().filter(|&(block, ..)| is_wanted(block)) {
            families.entry(Family::of(block, tile)).or_default().push((block, tile, words));
        }
        // The largest go first, so that no thread is left alone with one at the end.
        let mut families = Vec::from_iter(families);
        families.sort_by_cached_key(|(_, tiles)| {
            Reverse(tiles.iter().map(|(_, tile, _)| tile.len()).sum::<usize>())
        });
        let sweep_family = |transposer: &mut Transposer, (family, tiles)| {
            self.check_cancelled()?;
            self.with_workspace(Sweeper::words_for(family, passes, layout), |workspace| {
                let sweeper =
                    Sweeper::new(self.rules.variant(), layout, family, transposer, workspace);
                sweeper.sweep(passes, tiles, alongside, absorb);
            })
        };
        let new_transposer = || Transposer::new(self.kernels);
        self.map_with(families.into_iter(), new_transposer, sweep_family).into_iter().collect()
    }

    /// The positions with these men that have a move of the passes.
    pub fn movers(&self, passes: &[Pass<T>], men: Counts) -> Result<Plane<T>> {
        self.map_movers(passes, men, |reached| reached)
    }

    /// The same, with each word changed on its way into the plane.
    pub fn map_movers(
        &self,
        passes: &[Pass<T>],
        men: Counts,
        change: impl Fn(T) -> T + Sync,
    ) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.sweep(passes, &mut plane, None, |Swept { reached, target, .. }| {
            vectorised!(self.kernels, {
                for (word, reached) in target.iter_mut().zip(reached) {
                    *word = change(*reached);
                }
            });
        })?;
        Ok(plane)
    }
}
