//! One ring of the board, and numbers of men.

use std::sync::OnceLock;

use crate::rules::{Board, PointSet, RingSymmetry, Variant};

/// The number of ways to fill a ring.
pub(super) const CODES: usize = 3usize.pow(8);

/// By symmetry, the image of each set of points as a ternary number of noughts and ones. The spoke points
/// are the most significant: they matter most to a position's value, so like positions end up side by side.
static TERNARY: [[u16; 256]; 8] = {
    const WEIGHTS: [u16; 8] = [81, 1, 243, 3, 729, 9, 2187, 27];
    let mut codes = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 {
        let symmetry = i / 256;
        let points = i as u8;
        if points != 0 {
            let first = RingSymmetry::ALL[symmetry].apply(1 << points.trailing_zeros());
            codes[symmetry][points as usize] = codes[symmetry][(points & (points - 1)) as usize]
                + WEIGHTS[first.trailing_zeros() as usize];
        }
        i += 1;
    }
    codes
};

/// The men on one ring, a bit for each point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ring {
    pub mover: u8,
    pub opponent: u8,
}

impl Ring {
    /// A board's outer, middle and inner ring.
    pub fn split(board: Board) -> [Self; 3] {
        let mover = board.mover.rings();
        let opponent = board.opponent.rings();
        std::array::from_fn(|i| Self { mover: mover[i], opponent: opponent[i] })
    }

    pub fn join(rings: [Self; 3]) -> Board {
        Board {
            mover: PointSet::from_rings(rings.map(|ring| ring.mover)),
            opponent: PointSet::from_rings(rings.map(|ring| ring.opponent)),
        }
    }

    /// Every ring, in the order of their codes.
    pub(super) fn all() -> Vec<Self> {
        let mut rings = vec![Self::default(); CODES];
        for mover in 0..=u8::MAX {
            for opponent in (0..=u8::MAX).filter(|opponent| opponent & mover == 0) {
                let ring = Self { mover, opponent };
                rings[ring.code()] = ring;
            }
        }
        rings
    }

    pub fn code(self) -> usize {
        self.image_code(RingSymmetry::IDENTITY)
    }

    #[inline(always)]
    pub fn image_code(self, symmetry: RingSymmetry) -> usize {
        let digits = |men: u8| usize::from(TERNARY[symmetry.index()][usize::from(men)]);
        digits(self.mover) + 2 * digits(self.opponent)
    }

    pub fn counts(self) -> Counts {
        Counts { mover: self.mover.count_ones() as u8, opponent: self.opponent.count_ones() as u8 }
    }

    pub fn empty_points(self) -> u8 {
        !(self.mover | self.opponent)
    }

    pub fn image(self, symmetry: RingSymmetry) -> Self {
        Self { mover: symmetry.apply(self.mover), opponent: symmetry.apply(self.opponent) }
    }

    /// Whether none of its images under a set of symmetries has a lower code.
    pub(super) fn is_first_under(self, symmetries: u8) -> bool {
        RingSymmetry::each_of(symmetries).all(|symmetry| self.image_code(symmetry) >= self.code())
    }

    /// The ring as the other side sees it.
    pub fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }
}

/// How many men each side has on a ring or on the board. The rings with the same counts are a
/// *class*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Counts {
    pub mover: u8,
    pub opponent: u8,
}

impl Counts {
    /// The length of a table with a slot for the [`index`](Self::index) of each class.
    pub const SLOTS: usize = (Self::BASE as usize).pow(2);
    const BASE: u8 = 9;

    pub const fn new(mover: u8, opponent: u8) -> Self {
        Self { mover, opponent }
    }

    /// The counts of each slot of a table, in order.
    pub fn slots() -> impl Iterator<Item = Self> {
        (0..Self::SLOTS as u8).map(|index| Self::new(index / Self::BASE, index % Self::BASE))
    }

    pub const fn index(self) -> usize {
        debug_assert!(self.mover < Self::BASE && self.opponent < Self::BASE);
        self.mover as usize * Self::BASE as usize + self.opponent as usize
    }

    pub const fn swapped(self) -> Self {
        Self::new(self.opponent, self.mover)
    }

    pub const fn fits_a_ring(self) -> bool {
        self.mover + self.opponent <= 8
    }

    /// Each `(outer, inner)` way to share these men between the other rings, once `middle` are on
    /// the middle one.
    pub(super) fn shared_around(self, middle: Self) -> impl Iterator<Item = (Self, Self)> {
        let rest = self.minus(middle).filter(|_| middle.fits_a_ring());
        let shares = Self::slots().filter_map(move |outer| Some((outer, rest?.minus(outer)?)));
        shares.filter(|(outer, inner)| outer.fits_a_ring() && inner.fits_a_ring())
    }

    fn minus(self, other: Self) -> Option<Self> {
        Some(Self::new(
            self.mover.checked_sub(other.mover)?,
            self.opponent.checked_sub(other.opponent)?,
        ))
    }
}

/// Something for each number of men on the board, made when it is first needed.
pub(super) struct ByMen<T>([[OnceLock<T>; SIDE]; SIDE]);

const SIDE: usize = Variant::MOST_MEN as usize + 1;

impl<T> ByMen<T> {
    pub const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; SIDE] }; SIDE])
    }

    #[inline]
    pub fn get(&self, men: Counts, make: impl FnOnce(Counts) -> T) -> &T {
        self.0[usize::from(men.mover)][usize::from(men.opponent)].get_or_init(|| make(men))
    }
}
