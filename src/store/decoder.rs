//! What the bytes of a page mean: for one position, for a whole page, or for a block.

use std::ops::RangeInclusive;

use super::{Part, Table, TableError};
use crate::index::Cell;
use crate::rules::{Board, Value, count_ones, each_bit};

impl Part {
    /// The part that tells whether a position is won, or whether it is lost.
    pub fn telling(value: Value) -> Self {
        debug_assert!(value != Value::Draw);
        if value == Value::Win { Self::NotWon } else { Self::Lost }
    }
}

/// Whether the position at a bit has a value, by the part of its page that [tells](Part::telling).
#[inline]
pub(crate) fn has_value(part: &[u8], bit: usize, value: Value) -> bool {
    let is_set = part[bit / 8] >> (bit % 8) & 1 == 1;
    if value == Value::Win { !is_set } else { is_set }
}

/// Where a lost position's distance is. It has as many before it as its page has losses.
pub(crate) fn place_of_distance(lost: &[u8], bit: usize) -> usize {
    let earlier_bits = lost[bit / 8] & ((1 << (bit % 8)) - 1);
    count_ones(&lost[..bit / 8]) + earlier_bits.count_ones() as usize
}

impl Table {
    /// For each bit of a page, the plies of its loss, or `other` if it is not lost.
    pub fn plies_by_bit(&self, page: usize, other: u8) -> Result<Vec<u8>, TableError> {
        let lost = self.read(page, Part::Lost)?;
        let distances = self.read(page, Part::Distances)?;
        let mut plies = vec![other; 8 * lost.len()];
        for (bit, &distance) in set_bits(lost.iter().copied()).zip(&*distances) {
            plies[bit] = self.kind().plies(distance).try_into().unwrap_or(u8::MAX);
        }
        Ok(plies)
    }

    /// Replaces `content` with one part of a block's pages, end to end.
    pub fn read_block(
        &self,
        block: usize,
        part: Part,
        content: &mut Vec<u8>,
    ) -> Result<(), TableError> {
        content.clear();
        for page in self.layout().pages(block) {
            content.extend_from_slice(&self.read(page, part)?);
        }
        Ok(())
    }

    /// The boards of a page that have a value.
    pub fn boards_with_value(&self, page: usize, value: Value) -> Result<Vec<Board>, TableError> {
        let not_won = self.read(page, Part::NotWon)?;
        let lost = self.read(page, Part::Lost)?;
        let bytes = not_won.iter().zip(&*lost).map(|(&not_won, &lost)| value.select(not_won, lost));
        Ok(self.boards_at(page, set_bits(bytes)))
    }

    /// The boards of a page that are lost in so many plies.
    pub fn boards_lost_in(
        &self,
        page: usize,
        plies: &RangeInclusive<u16>,
    ) -> Result<Vec<Board>, TableError> {
        let distances = self.read(page, Part::Distances)?;
        let kind = self.kind();
        let is_wanted = |distance: u8| plies.contains(&kind.plies(distance));
        // Most pages have none. Without an early exit, the test for that is vectorised.
        if !distances.iter().fold(false, |any, &distance| any | is_wanted(distance)) {
            return Ok(Vec::new());
        }
        let lost = self.read(page, Part::Lost)?;
        let losses = set_bits(lost.iter().copied()).zip(&*distances);
        let wanted = losses.filter(|&(_, &distance)| is_wanted(distance));
        Ok(self.boards_at(page, wanted.map(|(bit, _)| bit)))
    }

    fn boards_at(&self, page: usize, bits: impl Iterator<Item = usize>) -> Vec<Board> {
        bits.filter_map(|bit| self.layout().board_at(Cell { page, bit })).collect()
    }
}

fn set_bits(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = usize> {
    bytes.enumerate().flat_map(|(at, byte)| each_bit(byte).map(move |bit| 8 * at + bit))
}
