//! The men on the board as the side to move sees them, and the steps they can take.

use std::hint::select_unpredictable;

use super::{FEWEST_MEN, Point, PointSet, Rules, Symmetry, Variant};

/// How a side's men move: along the lines of a variant's board, or by flying.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub variant: Variant,
    pub flies: bool,
}

impl Rules {
    /// How a side with these men on the board and in hand moves them.
    #[inline]
    pub(crate) const fn gait(self, men: u8, hand: u8) -> Gait {
        let variant = self.variant();
        let may_fly = hand == 0 || variant.moves_while_placing() && !self.fly_after_placing();
        let is_last_three = men + hand == FEWEST_MEN && men > 0 && may_fly;
        Gait { variant, flies: self.flying() && is_last_three }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub mover: PointSet,
    pub opponent: PointSet,
}

impl Board {
    pub fn empty_points(self) -> PointSet {
        !(self.mover | self.opponent)
    }

    pub fn image(self, symmetry: Symmetry) -> Self {
        Self { mover: symmetry.of_points(self.mover), opponent: symmetry.of_points(self.opponent) }
    }

    /// The board under each of its 16 symmetries, the identity first.
    pub fn images(self) -> [Self; 16] {
        std::array::from_fn(|number| self.image(Symmetry::numbered(number)))
    }

    /// The one of its images that stands for them all.
    pub fn canonical(self) -> Self {
        self.images().into_iter().min_by_key(|image| image.sort_key()).unwrap_or(self)
    }

    pub fn sort_key(self) -> u64 {
        u64::from(self.mover.bits()) << 32 | u64::from(self.opponent.bits())
    }

    /// The mover's slides or flights.
    #[inline]
    pub fn steps(self, gait: Gait) -> Steps {
        Steps::new(self.mover, self.empty_points(), gait)
    }

    /// The board that the opponent faces after a step, unless that closes a mill.
    #[inline]
    pub fn after_quiet_step(self, (from, to): (Point, Point), variant: Variant) -> Option<Self> {
        let men = self.mover.without(from).with(to);
        (!variant.in_mills(men).contains(to))
            .then_some(Self { mover: self.opponent, opponent: men })
    }

    /// The same for the next of its `untried` steps that closes none.
    #[inline(always)]
    pub fn next_quiet(self, untried: &mut Steps) -> Option<Self> {
        loop {
            if let Some(next) = self.after_quiet_step(untried.next()?, untried.gait.variant) {
                return Some(next);
            }
        }
    }

    /// The boards from which the opponent got here by a step that closed no mill.
    #[inline]
    pub fn quiet_predecessors(self, gait: Gait) -> impl Iterator<Item = Self> {
        let men = self.opponent;
        Steps::new(men - gait.variant.in_mills(men), self.empty_points(), gait)
            .map(move |(to, from)| Self { mover: men.without(to).with(from), opponent: self.mover })
    }
}

/// Each `(from, to)` by which one of some men reaches an empty point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    /// Those that have a step left. The first one takes the next.
    men: PointSet,
    empty: PointSet,
    /// Where that one has been.
    tried: PointSet,
    gait: Gait,
}

impl Steps {
    #[inline]
    fn new(men: PointSet, empty: PointSet, gait: Gait) -> Self {
        let men = if gait.flies { men } else { men & gait.variant.next_to(empty) };
        Self { men, empty, tried: PointSet::EMPTY, gait }
    }
}

impl Iterator for Steps {
    type Item = (Point, Point);

    #[inline(always)]
    fn next(&mut self) -> Option<(Point, Point)> {
        let Gait { variant, flies } = self.gait;
        let from = self.men.into_iter().next()?;
        let reach = if flies { PointSet::ALL } else { variant.neighbours(from) };
        let targets = (reach & self.empty) - self.tried;
        let to = targets.into_iter().next()?;
        let is_last = targets.without(to).is_empty();
        self.men = select_unpredictable(is_last, self.men.without(from), self.men);
        self.tried = select_unpredictable(is_last, PointSet::EMPTY, self.tried.with(to));
        Some((from, to))
    }
}
