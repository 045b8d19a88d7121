//! Transposing a tile, with its rows and lanes put in any order on the way.
//!
//! Of bits, each band of 64 rows is dealt into squares. Then a square of each band is flipped, and 64 rows of
//! the transpose are collected from them. Both copies are transposes of whole words, for which each set
//! of instructions brings its own `cross`.

use std::cell::Cell;

use bytemuck::Zeroable;

use super::prefetch::Prefetcher;
use super::rows::{LaneOrder, Scores};
use crate::index::MOST_WORDS;

/// 64 rows of 64 lanes. Row `8 * i + j` is at `[j][i]`, so that the rows whose bits trade places within
/// a byte lie in different vectors.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Square(pub [[u64; 8]; 8]);

/// Room for one tile on its way: by the word of its rows, a square of each band.
pub(super) type Squares = Box<[[Square; MOST_WORDS]; MOST_WORDS]>;

/// A tile to be transposed into `out`, or added to that if it is to `merge`.
pub(crate) struct Transpose<'a, T> {
    pub(super) squares: &'a mut Squares,
    pub(super) ahead: &'a mut Prefetcher,
    pub tile: &'a [T],
    pub from: &'a LaneOrder,
    pub to: &'a LaneOrder,
    pub out: &'a mut [T],
    pub merge: bool,
}

/// 64 by 64 scores: some `rows`, whose lanes become the words at some `places`.
pub(super) struct ScoreSquare<'a> {
    pub rows: [&'a Scores; 64],
    pub places: [&'a Cell<Scores>; 64],
    /// Whether they are added to those.
    pub merge: bool,
}

impl Transpose<'_, Scores> {
    /// The addresses of a square are worked out together, which takes a few vector operations.
    #[inline(always)]
    pub(super) fn each_square(self, flip: impl Fn(&ScoreSquare)) {
        let Self { ahead, tile, from, to, out, merge, .. } = self;
        let out = Cell::from_mut(out).as_slice_of_cells();
        // These two stand for the rows beyond the end of a tile.
        let no_row = &Scores([0; 64]);
        let no_place = &Cell::new(*no_row);
        let mut square = ScoreSquare { rows: [no_row; 64], places: [no_place; 64], merge };
        for (column, ranks) in to.0.iter().enumerate() {
            for (word, lanes) in from.0.iter().enumerate() {
                (0..8).for_each(|_| ahead.advance());
                for (row, &rank) in square.rows.iter_mut().zip(ranks) {
                    *row = tile.get(start_of(rank, from) + word).unwrap_or(no_row);
                }
                for (place, &rank) in square.places.iter_mut().zip(lanes) {
                    *place = out.get(start_of(rank, to) + column).unwrap_or(no_place);
                }
                flip(&square);
            }
        }
    }
}

/// The first word of a row whose lanes are in this order.
#[inline(always)]
fn start_of(rank: u16, lanes: &LaneOrder) -> usize {
    usize::from(rank) * usize::from(lanes.width() as u16)
}

impl Transpose<'_, u64> {
    /// The first half. `cross` transposes `N` by `N` words.
    #[inline(always)]
    pub(super) fn deal<const N: usize>(&mut self, cross: impl Fn([[u64; N]; N]) -> [[u64; N]; N]) {
        with_width!(self.from.width(), W => deal::<W, N>(self.tile, self.to, self.squares, cross));
    }

    /// The second half. `flip` transposes a square.
    #[inline(always)]
    pub(super) fn collect<const N: usize>(
        self,
        flip: impl Fn(&mut Square),
        cross: impl Fn([[u64; N]; N]) -> [[u64; N]; N] + Copy,
    ) {
        let Self { squares, ahead, from, to, out, merge, .. } = self;
        for (squares, ranks) in squares.iter_mut().zip(&from.0) {
            for square in &mut squares[..to.width()] {
                ahead.advance();
                flip(square);
            }
            if merge {
                with_width!(to.width(), W => collect::<W, N>(squares, ranks, out, cross, |a, b| a | b));
            } else {
                with_width!(to.width(), W => collect::<W, N>(squares, ranks, out, cross, |_, b| b));
            }
        }
    }
}

#[inline(always)]
fn deal<const W: usize, const N: usize>(
    tile: &[u64],
    order: &LaneOrder,
    squares: &mut Squares,
    cross: impl Fn([[u64; N]; N]) -> [[u64; N]; N],
) {
    let tile = tile.as_chunks::<W>().0;
    for (band, ranks) in (0..MOST_WORDS).zip(&order.0) {
        for j in 0..8 {
            each_below!(8 / N, part => {
                let mut rows = [&[0; W]; N];
                each_below!(N, i => match tile.get(usize::from(ranks[8 * (N * part + i) + j])) {
                    Some(row) => rows[i] = row,
                    None => is_rare(),
                });
                for chunk in 0..W / N {
                    let mut words = [[0; N]; N];
                    each_below!(N, i => words[i] = rows[i].as_chunks().0[chunk]);
                    let words = cross(words);
                    each_below!(N, w => squares[N * chunk + w][band].0[j].as_chunks_mut().0[part] = words[w]);
                }
                for w in W / N * N..W {
                    each_below!(N, i => squares[w][band].0[j][N * part + i] = rows[i][w]);
                }
            });
        }
    }
}

/// Keeps a branch a branch, which costs less than a choice of addresses.
#[cold]
#[inline(always)]
fn is_rare() {}

/// `join` makes a word of `out` from what it held and what comes.
#[inline(always)]
fn collect<const W: usize, const N: usize>(
    squares: &[Square; MOST_WORDS],
    ranks: &[u16; 64],
    out: &mut [u64],
    cross: impl Fn([[u64; N]; N]) -> [[u64; N]; N],
    join: impl Fn(u64, u64) -> u64,
) {
    let out = out.as_chunks_mut::<W>().0;
    for j in 0..8 {
        each_below!(8 / N, part => {
            let mut crossed = [[[0; N]; N]; MOST_WORDS / 2];
            each_below!(W / N, chunk => {
                let mut words = [[0; N]; N];
                each_below!(N, w => words[w] = squares[N * chunk + w].0[j].as_chunks().0[part]);
                crossed[chunk] = cross(words);
            });
            each_below!(N, i => match out.get_mut(usize::from(ranks[8 * (N * part + i) + j])) {
                Some(row) => {
                    each_below!(W / N, chunk => {
                        let held = &mut row.as_chunks_mut().0[chunk];
                        *held = zipped(*held, crossed[chunk][i], &join);
                    });
                    for w in W / N * N..W {
                        row[w] = join(row[w], squares[w].0[j][N * part + i]);
                    }
                }
                None => is_rare(),
            });
        });
    }
}

/// Joins words one by one, in a way that compiles to one vector operation.
#[inline(always)]
pub(super) fn zipped<const N: usize>(
    mut words: [u64; N],
    others: [u64; N],
    join: impl Fn(u64, u64) -> u64,
) -> [u64; N] {
    for w in 0..N {
        words[w] = join(words[w], others[w]);
    }
    words
}

/// Flips a square, given the way to transpose 8 by 8 bytes. What is left are the 8 by 8 bits that the same
/// byte of eight rows holds.
#[inline(always)]
pub(super) fn flip(Square(rows): &mut Square, flip_bytes: impl Fn([u64; 8]) -> [u64; 8]) {
    for eight in rows.iter_mut() {
        *eight = flip_bytes(*eight);
    }
    for i in 0..8 {
        let mut column = [0; 8];
        for (word, row) in column.iter_mut().zip(&*rows) {
            *word = row[i];
        }
        for (word, row) in flip_cells::<1>(column).iter().zip(&mut *rows) {
            row[i] = *word;
        }
    }
}

/// Transposes each 8 by 8 cells of so many `BITS` in eight words. Each stage swaps the two off-diagonal
/// quarters of all squares of one size.
#[inline(always)]
pub(super) fn flip_cells<const BITS: usize>(mut words: [u64; 8]) -> [u64; 8] {
    each_below!(3, stage => {
        let apart = 4 >> stage;
        let shift = BITS * (4 >> stage);
        let low_halves = u64::MAX / ((1 << shift) + 1);
        each_below!(8, upper => if upper & apart == 0 {
            let differ = (words[upper] >> shift ^ words[upper | apart]) & low_halves;
            words[upper] ^= differ << shift;
            words[upper | apart] ^= differ;
        });
    });
    words
}
