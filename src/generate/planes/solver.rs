//! What every part of one run shares.

use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::machine::{Machine, locked};
use super::plane::{Half, Plane, SpareSlabs, write_transpose};
use crate::generate::error::{GenerateError, Result};
use crate::generate::kernels::{Kernels, Transposer, Word};
use crate::index::{Counts, HalfLayout, PlaneLayout};
use crate::rules::Rules;
use crate::store::Kind;

/// It solves one kind of table, in planes of `T`.
#[derive(Clone)]
pub(crate) struct Solver<'a, T = u64> {
    pub kind: Kind,
    pub rules: Rules,
    pub kernels: Kernels,
    pub machine: &'a dyn Machine,
    pub cancel: &'a AtomicBool,
    spare: SpareSlabs,
    word: PhantomData<T>,
}

impl<'a, T: Word> Solver<'a, T> {
    /// One with the fastest kernels, which is never cancelled.
    pub fn new(kind: Kind, machine: &'a dyn Machine) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            kind,
            rules: kind.rules(),
            kernels: Kernels::fastest(),
            machine,
            cancel: &NEVER,
            spare: SpareSlabs::default(),
            word: PhantomData,
        }
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) { Err(GenerateError::Cancelled) } else { Ok(()) }
    }

    fn half(&self, layout: &'static HalfLayout) -> Result<Half<T>> {
        self.check_cancelled()?;
        Half::new(layout, &self.spare, self.machine)
            .map_err(GenerateError::system("get more memory"))
    }

    /// A plane whose words are whatever its memory held last. It is folded if such planes wait so.
    pub fn plane(&self, men: Counts) -> Result<Plane<T>> {
        if T::WAITS_FOLDED { self.folded_plane(men) } else { self.whole_plane(men) }
    }

    pub fn folded_plane(&self, men: Counts) -> Result<Plane<T>> {
        self.folded_from(men, |_| Ok(()))
    }

    pub(super) fn folded_from(
        &self,
        men: Counts,
        fill: impl FnOnce(&mut Half<T>) -> Result<()>,
    ) -> Result<Plane<T>> {
        let layout = PlaneLayout::of(men);
        let mut leading = self.half(&layout.leading)?;
        fill(&mut leading)?;
        Ok(Plane { layout, leading: leading.into(), mirrors: None })
    }

    pub fn whole_plane(&self, men: Counts) -> Result<Plane<T>> {
        let plane = self.folded_plane(men)?;
        Ok(Plane { mirrors: Some(self.half(&plane.layout.mirrors)?.into()), ..plane })
    }

    /// The plane with its mirrors. The two share what they both have.
    pub fn unfolded(&self, plane: &Plane<T>) -> Result<Plane<T>> {
        if plane.mirrors.is_some() {
            return Ok(plane.clone());
        }
        let layout = plane.layout;
        let mut mirrors = self.half(&layout.mirrors)?;
        let blocks = mirrors.blocks_mut().enumerate().filter(|(_, words)| !words.is_empty());
        let new_transposer = || Transposer::new(self.kernels);
        self.map_with(blocks, new_transposer, |transposer, (block, words)| {
            for &tile in layout.tiles(block) {
                let mirror = layout.tile(block, tile.inner);
                if !mirror.leads() {
                    let own = plane.tile(block, tile);
                    write_transpose(transposer, tile, own, &mut words[mirror.words()]);
                }
            }
        });
        Ok(Plane { mirrors: Some(mirrors.into()), ..plane.clone() })
    }

    pub fn filled(&self, men: Counts, word: T) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.map(plane.blocks_mut().flat_map(|(_, block)| block.0), |words| words.fill(word));
        Ok(plane)
    }

    pub fn copy_of(&self, other: &Plane<T>) -> Result<Plane<T>> {
        let mut plane = self.plane(other.layout.men)?;
        self.map(plane.blocks_mut(), |(block, own)| {
            for (own, other) in own.0.into_iter().zip(other.block(block).0) {
                own.copy_from_slice(other);
            }
        });
        Ok(plane)
    }

    /// What `work` makes of each item. The machine's threads take them one by one, in order.
    pub fn map<I: Send, O: Send>(
        &self,
        items: impl Iterator<Item = I>,
        work: impl Fn(I) -> O + Sync,
    ) -> Vec<O> {
        self.map_with(items, || (), |(), item| work(item))
    }

    /// The same, where each thread has buffers of its own.
    pub fn map_with<I: Send, B, O: Send>(
        &self,
        items: impl Iterator<Item = I>,
        new_buffers: impl Fn() -> B + Sync,
        work: impl Fn(&mut B, I) -> O + Sync,
    ) -> Vec<O> {
        let items: Vec<I> = items.collect();
        let count = items.len();
        let mut results: Vec<Option<O>> = items.iter().map(|_| None).collect();
        let queue = Mutex::new(items.into_iter().zip(&mut results));
        let next = || locked(&queue).next();
        self.machine.on_threads(count, &|item_done| {
            let mut buffers = None;
            while let Some((item, result)) = next() {
                *result = Some(work(buffers.get_or_insert_with(&new_buffers), item));
                item_done();
            }
        });
        results.into_iter().flatten().collect()
    }
}
