//! Transposing a whole tile, with its rows and lanes put in any order on the way.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::Kernels;
use super::rows::Square;
use crate::index::MOST_WORDS;

const MOST_LANES: usize = 64 * MOST_WORDS;

/// Holds one tile between [`load`](Self::load) and [`store`](Self::store), so a tile may be stored
/// over itself.
pub(in crate::generate) struct Transposer {
    pub kernels: Kernels,
    /// Each band is 64 loaded rows, as a word for each lane.
    bands: Vec<[Square; MOST_WORDS]>,
    bands_used: usize,
}

impl Transposer {
    pub fn new(kernels: Kernels) -> Self {
        Self { kernels, bands: vec![Zeroable::zeroed(); MOST_WORDS], bands_used: 0 }
    }

    /// Takes in a tile. Its row `rows[i]` becomes lane `i`, and lanes past the last are clear.
    pub fn load(&mut self, tile: &[u64], width: usize, rows: &[u16]) {
        self.bands_used = rows.len().div_ceil(64);
        for (band, rows) in self.bands.iter_mut().zip(rows.chunks(64)) {
            with_width!(width, deal(tile, rows, band));
        }
        for band in &mut self.bands[..self.bands_used] {
            self.kernels.flip(&mut band[..width]);
        }
    }

    /// Writes the loaded tile's lane `lanes[j]` as row `j`.
    pub fn store(&self, lanes: &[u16], out: &mut [u64]) {
        with_width!(self.bands_used, collect(&self.bands, lanes, out, false));
    }

    /// Like [`store`](Self::store), but keeps the bits that are set already.
    pub fn merge(&self, lanes: &[u16], out: &mut [u64]) {
        with_width!(self.bands_used, collect(&self.bands, lanes, out, true));
    }
}

fn deal<const W: usize>(tile: &[u64], rows: &[u16], band: &mut [Square; MOST_WORDS]) {
    let (tile, band) = (tile.as_chunks::<W>().0, &mut cast_slice_mut::<_, [u64; 64]>(band)[..W]);
    for (i, &row) in (0..64).zip(rows) {
        let row = &tile[usize::from(row)];
        (0..W).for_each(|w| band[w][i] = row[w]);
    }
    if rows.len() < 64 {
        band.iter_mut().for_each(|square| square[rows.len()..].fill(0));
    }
}

fn collect<const W: usize>(
    bands: &[[Square; MOST_WORDS]],
    lanes: &[u16],
    out: &mut [u64],
    merge: bool,
) {
    let bands = &cast_slice::<_, u64>(bands).as_chunks::<MOST_LANES>().0[..W];
    for (row, &lane) in out.as_chunks_mut::<W>().0.iter_mut().zip(lanes) {
        let words: [u64; W] = std::array::from_fn(|w| bands[w][usize::from(lane)]);
        if merge { (0..W).for_each(|w| row[w] |= words[w]) } else { *row = words }
    }
}
