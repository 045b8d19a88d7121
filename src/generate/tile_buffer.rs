//! Room for one tile, outside any plane.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{cast_slice, cast_slice_mut};

use super::kernels::{Scores, Word};
use crate::index::MOST_WORDS;

/// The words of the largest tile.
pub(super) const TILE_WORDS: usize = 560 * MOST_WORDS;

/// It starts on a cache line, as the tiles of a plane do.
pub(super) struct TileBuffer<T>(Vec<Scores>, PhantomData<T>);

impl<T: Word> TileBuffer<T> {
    pub fn new() -> Self {
        Self(vec![Scores([0; 64]); TILE_WORDS * size_of::<T>() / 64], PhantomData)
    }
}

impl<T: Word> Deref for TileBuffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        cast_slice(&self.0)
    }
}

impl<T: Word> DerefMut for TileBuffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut(&mut self.0)
    }
}
