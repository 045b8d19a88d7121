//! The innermost loops, each in a portable form and as vector code chosen at run time. All forms
//! give the same bits.

/// Evaluates `$body` with the words in a row as the constant `$w`, so that loops over a row unroll.
macro_rules! with_width {
    ($width:expr, $w:ident => $body:expr) => {
        with_width!($width, $w => $body; 1 2 3 5 7 8 9 10)
    };
    ($width:expr, $w:ident => $body:expr; $($n:literal)*) => {
        match $width {
            $($n => { const $w: usize = $n; $body })*
            other => unreachable!("no class of rings takes {other} words"),
        }
    };
}

/// A loop to at most 8, written out so that what it indexes can stay in registers.
macro_rules! each_below {
    ($end:expr, $i:ident => $body:expr) => {
        each_below!($end, $i => $body; 0 1 2 3 4 5 6 7)
    };
    ($end:expr, $i:ident => $body:expr; $($n:literal)*) => {
        // The rounds that a constant rules out are never compiled. Nested, they would take minutes.
        $(if const { $n < $end } {
            let $i: usize = std::convert::identity($n);
            $body
        })*
    };
}

/// An array of `$element` for each `$i` below 16, written out so that it can stay in registers.
#[cfg(target_arch = "x86_64")]
macro_rules! sixteen {
    ($i:ident => $element:expr) => {
        sixteen!($i => $element; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($i:ident => $element:expr; $($n:literal)*) => {
        [$({ let $i: usize = $n; $element }),*]
    };
}

/// Riffling 16 rows of 16 bytes four times transposes them, in each 16 bytes of the vectors.
#[cfg(target_arch = "x86_64")]
macro_rules! riffled {
    ($rows:expr, $low:ident, $high:ident) => {{
        let mut rows = $rows;
        for _ in 0..4 {
            rows = sixteen!(i => match (i % 2, rows[i / 2], rows[i / 2 + 8]) {
                (0, upper, lower) => $low(upper, lower),
                (_, upper, lower) => $high(upper, lower),
            });
        }
        rows
    }};
}

/// Compiles plain code for the chosen instructions, along with all that it calls inline.
macro_rules! vectorised {
    ($kernels:expr, $work:expr) => {
        $kernels.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use vectorised;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod portable;
mod prefetch;
mod rows;
#[cfg(test)]
mod tests;
mod transpose;

pub(super) use dispatch::{Kernels, Sum, Transposer, Word};
pub(super) use prefetch::{Prefetcher, load, prefetch};
pub(super) use rows::{ALL_LANES, LaneOrder, Lanes, RowMoves, RowPair, Scores, Stroke};
