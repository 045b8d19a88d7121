//! The innermost loops, each in a portable form and as vector code chosen at run time. All forms
//! give the same bits.

/// Calls `$function::<W>(…)` with `$width` as a constant, so that loops over a row unroll.
macro_rules! with_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3 => $function::<3>($($argument),*),
            5 => $function::<5>($($argument),*),
            7 => $function::<7>($($argument),*),
            8 => $function::<8>($($argument),*),
            9 => $function::<9>($($argument),*),
            10 => $function::<10>($($argument),*),
            other => unreachable!("no class of rings takes {other} words"),
        }
    };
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

pub(super) use dispatch::Kernels;
pub(super) use prefetch::{Prefetcher, prefetch};
pub(super) use rows::{Lanes, RowMoves, RowPair};
pub(super) use transpose::Transposer;
