//! A position's value and dtm in one byte, ordered so that a side picks the highest.
//!
//! ```text
//! score   0   1   2  …  127 | 128  | 129  …  254  255
//! worth   loses in 0, 2, 4… | draw |  …wins in 3,   1
//! ```
//!
//! A plane holds what each position is worth to the side that *moves into it*, that move counted. So
//! a position's own score is the highest among its successors, and with no move it is lost in 0.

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
pub(super) fn plies(held: u8) -> u16 {
    if held > DRAW { 2 * u16::from(!held) } else { 2 * u16::from(held) - 1 }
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
