//! The numbering of rings as rows, as lanes and as blocks.
//!
//! Rows follow the rings' codes. Lanes follow orbits: each word of a row holds the images of eight
//! rings, byte `s` those under symmetry `s`. A symmetry of the inner rings of a whole row then only
//! permutes the bytes within each word, which is one vector instruction. A symmetric ring fills
//! several lanes, and the last ring is repeated to the end of its word, so that every bit of a
//! plane is a position and no operation needs to mask out padding.

use std::ops::Range;
use std::sync::LazyLock;

use super::ring::{CODES, Counts, Ring};
use crate::rules::RingSymmetry;

/// The number of middle rings that differ under the square's symmetries.
pub(crate) const BLOCKS: usize = 954;
/// The words in the widest row: the largest class has 76 orbits.
pub(crate) const MOST_WORDS: usize = 10;

pub(crate) static RINGS: LazyLock<RingTable> = LazyLock::new(RingTable::new);

pub(crate) struct RingTable {
    facts: Vec<RingFacts>,
    classes: Vec<Class>,
    /// Each block's middle ring.
    pub blocks: Vec<Ring>,
    /// By block, all those in which the opponent's men form the same pattern.
    pub kin: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RingFacts {
    /// The ring's row, which is its place in its class.
    pub rank: u16,
    /// The first of its lanes.
    pub lane: u16,
    /// Its block, when it is the middle ring.
    pub block: u16,
    /// The set of symmetries that map it to its block's ring.
    pub to_block: u8,
    /// The index of its counts.
    pub class: u8,
}

/// The rings with the same counts.
#[derive(Clone, Default)]
pub(crate) struct Class {
    /// By rank.
    pub rings: Vec<Ring>,
    /// By lane; a whole number of words.
    pub lanes: Vec<Ring>,
    /// By rank, all of the ring's lanes within their word.
    pub lane_bits: Vec<u64>,
}

impl Class {
    /// The words in a row whose lanes are of this class.
    pub fn width(&self) -> usize {
        self.lanes.len() / 64
    }
}

impl RingTable {
    fn new() -> Self {
        let mut table = Self {
            facts: vec![RingFacts::default(); CODES],
            classes: vec![Class::default(); Counts::SLOTS],
            blocks: Vec::with_capacity(BLOCKS),
            kin: Vec::with_capacity(BLOCKS),
        };
        let mut orbits = vec![Vec::new(); Counts::SLOTS];
        for ring in Ring::all() {
            let class = &mut table.classes[ring.counts().index()];
            table.facts[ring.code()].rank = class.rings.len() as u16;
            table.facts[ring.code()].class = ring.counts().index() as u8;
            class.rings.push(ring);
            if ring.is_first_under(u8::MAX) {
                table.blocks.push(ring);
                orbits[ring.counts().index()].push(ring);
            }
        }
        for counts in Counts::slots().filter(|counts| counts.fits_a_ring()) {
            table.number_lanes(counts, &orbits);
        }
        table.number_blocks();
        table
    }

    /// A class and the one with the colours swapped list their orbits alike, so that seeing a row from
    /// the other side moves no lane, unless both sides have as many men on the ring.
    fn number_lanes(&mut self, counts: Counts, orbits: &[Vec<Ring>]) {
        let class = &mut self.classes[counts.index()];
        let swap = |ring: Ring| if counts.mover < counts.opponent { ring.swapped() } else { ring };
        let orbits: Vec<Ring> =
            orbits[swap(class.rings[0]).counts().index()].iter().map(|&ring| swap(ring)).collect();
        let ring_in = |lane: usize| {
            let orbit = (lane / 64 * 8 + lane % 8).min(orbits.len() - 1);
            orbits[orbit].image(RingSymmetry::ALL[lane / 8 % 8])
        };
        class.lanes = (0..64 * orbits.len().div_ceil(8)).map(ring_in).collect();
        class.lane_bits = vec![0; class.rings.len()];
        for (lane, ring) in class.lanes.iter().enumerate().rev() {
            let facts = &mut self.facts[ring.code()];
            facts.lane = lane as u16;
            class.lane_bits[usize::from(facts.rank)] |= 1 << (lane % 64);
        }
    }

    /// A move leaves the opponent's men where they are. Blocks with the same pattern of them go
    /// together, so that a pass finds the blocks that it reads still in the cache.
    fn number_blocks(&mut self) {
        let pattern = |ring: &Ring| {
            RingSymmetry::ALL.map(|symmetry| symmetry.apply(ring.opponent)).into_iter().min()
        };
        self.blocks.sort_by_cached_key(pattern);
        for kin in self.blocks.chunk_by(|ring, next| pattern(ring) == pattern(next)) {
            let first = self.kin.len();
            self.kin.resize(first + kin.len(), first..first + kin.len());
        }
        for (block, ring) in self.blocks.iter().enumerate() {
            for symmetry in RingSymmetry::ALL {
                let facts = &mut self.facts[ring.image(symmetry).code()];
                facts.block = block as u16;
                facts.to_block |= 1 << symmetry.inverse().index();
            }
        }
    }

    pub fn facts(&self, ring: Ring) -> RingFacts {
        self.facts[ring.code()]
    }

    /// The same for the ring's image.
    #[inline(always)]
    pub fn image_facts(&self, ring: Ring, symmetry: RingSymmetry) -> RingFacts {
        self.facts[ring.image_code(symmetry)]
    }

    pub fn class(&self, counts: Counts) -> &Class {
        &self.classes[counts.index()]
    }

    /// The set of symmetries that leave a block's middle ring as it is.
    pub fn symmetries_of(&self, block: usize) -> u8 {
        self.facts(self.blocks[block]).to_block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_match_the_table() {
        assert_eq!(RINGS.blocks.len(), BLOCKS);
        assert_eq!(RINGS.classes.iter().map(Class::width).max(), Some(MOST_WORDS));
    }

    #[test]
    fn all_lanes_of_a_ring_share_a_word() {
        for class in &RINGS.classes {
            for (lane, &ring) in class.lanes.iter().enumerate() {
                assert_eq!(usize::from(RINGS.facts(ring).lane) / 64, lane / 64);
            }
        }
    }
}
