//! A position's value and dtm in one byte, ordered so that a side picks the highest.
//!
//! ```text
//! score   0   1   2  …  127 | 128  | 129  …  254  255
//! worth   loses in 0, 2, 4… | draw |  …wins in 3,   1
//! ```
//!
//! A plane holds what each position is worth to the side that *moves into it*, that move counted. So
//! a position's own score is the highest among its successors, and with no move it is lost in 0.

use crate::generate::kernels::Scores;
use crate::generate::planes::Tally;

pub(super) const DRAW: u8 = 128;
/// Longer distances would pass for draws.
pub(super) const MOST_PLIES: u16 = 252;

/// What a position is worth to the side that moves into it, given its own score.
#[inline(always)]
pub(super) fn for_opponent(own: u8) -> u8 {
    !own + u8::from(own >= DRAW)
}

/// The inverse of [`for_opponent`].
#[inline(always)]
pub(super) fn for_mover(held: u8) -> u8 {
    (!held).wrapping_add(u8::from(held <= DRAW))
}

/// The dtm of a position that is no draw, from what its plane holds.
fn plies(held: u8) -> u16 {
    debug_assert!(held != 0 && held != DRAW);
    if held > DRAW { 2 * u16::from(!held) } else { 2 * u16::from(held) - 1 }
}

/// Counts what a plane holds. Each score stands for so many `images`, and 0 is padding.
#[inline(always)]
pub(super) fn tally(scores: &[Scores], images: u64) -> Tally {
    let mut tally = Tally::default();
    // Each lane counts in a byte of its own, which is what lets this be vectorised.
    for scores in scores.chunks(u8::MAX.into()) {
        let mut wins = [0_u8; 64];
        let mut losses = [0_u8; 64];
        let mut slowest_win = [0; 64];
        let mut slowest_loss = [u8::MAX; 64];
        for scores in scores {
            for (lane, &score) in scores.0.iter().enumerate() {
                let is_won = (1..DRAW).contains(&score);
                let is_lost = score > DRAW;
                wins[lane] += u8::from(is_won);
                losses[lane] += u8::from(is_lost);
                slowest_win[lane] = slowest_win[lane].max(if is_won { score } else { 0 });
                slowest_loss[lane] = slowest_loss[lane].min(if is_lost { score } else { u8::MAX });
            }
        }
        let wins = images * wins.into_iter().map(u64::from).sum::<u64>();
        let losses = images * losses.into_iter().map(u64::from).sum::<u64>();
        let longest_win = (wins > 0).then(|| plies(slowest_win.into_iter().fold(0, u8::max)));
        let longest_loss =
            (losses > 0).then(|| plies(slowest_loss.into_iter().fold(u8::MAX, u8::min)));
        tally += Tally { wins, losses, longest_win, longest_loss };
    }
    tally
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ply_back_from_the_end_adds_one_until_the_byte_is_full() {
        let mut held = for_opponent(0);
        for dtm in 0..=MOST_PLIES + 1 {
            assert_eq!((plies(held), held > DRAW), (dtm, dtm % 2 == 0));
            assert_eq!(for_opponent(for_mover(held)), held);
            held = for_opponent(held);
        }
        assert_eq!([held, for_opponent(DRAW), for_mover(DRAW)], [DRAW; 3]);
    }
}
