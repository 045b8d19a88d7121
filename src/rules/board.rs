//! The men on the board as the side to move sees them, and the steps they can take.

use super::{FEWEST_MEN, Point, PointSet, Symmetry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub mover: PointSet,
    pub opponent: PointSet,
}

impl Board {
    pub fn empty_points(self) -> PointSet {
        !(self.mover | self.opponent)
    }

    /// The board under each of its 16 symmetries, the identity first.
    pub fn images(self) -> [Self; 16] {
        std::array::from_fn(|i| {
            let image = |men: PointSet| {
                let [outer, middle, inner] =
                    men.rings().map(|ring| Symmetry::ALL[i % 8].apply(ring));
                PointSet::from_rings(if i < 8 {
                    [outer, middle, inner]
                } else {
                    [inner, middle, outer]
                })
            };
            Self { mover: image(self.mover), opponent: image(self.opponent) }
        })
    }

    /// The one of its images that stands for them all.
    pub fn canonical(self) -> Self {
        self.images().into_iter().min_by_key(|image| image.sort_key()).unwrap_or(self)
    }

    pub fn sort_key(self) -> u64 {
        u64::from(self.mover.bits()) << 32 | u64::from(self.opponent.bits())
    }

    /// The mover's slides, or its flights if `flying` is allowed and it has three men.
    pub fn steps(self, flying: bool) -> Steps {
        Steps::new(self.mover, self.empty_points(), flying && self.mover.len() == FEWEST_MEN)
    }

    /// The board that the opponent faces after a step, unless the step closes a mill.
    pub fn after_quiet_step(self, from: Point, to: Point) -> Option<Self> {
        let men = self.mover.without(from).with(to);
        (!men.in_mills().contains(to)).then_some(Self { mover: self.opponent, opponent: men })
    }

    /// The boards from which the opponent got here by a step that closed no mill.
    pub fn quiet_predecessors(self, flying: bool) -> impl Iterator<Item = Self> {
        let men = self.opponent;
        Steps::new(men - men.in_mills(), self.empty_points(), flying && men.len() == FEWEST_MEN)
            .map(move |(to, from)| Self { mover: men.without(to).with(from), opponent: self.mover })
    }
}

/// Each `(from, to)` by which one of some men reaches an empty point.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    waiting: PointSet,
    empty: PointSet,
    flies: bool,
    from: Point,
    targets: PointSet,
}

impl Steps {
    fn new(men: PointSet, empty: PointSet, flies: bool) -> Self {
        let waiting = if flies { men } else { men & empty.neighbours() };
        Self { waiting, empty, flies, from: Point::ALL[0], targets: PointSet::EMPTY }
    }
}

impl Iterator for Steps {
    type Item = (Point, Point);

    #[inline]
    fn next(&mut self) -> Option<(Point, Point)> {
        if self.targets.is_empty() {
            self.from = self.waiting.pop()?;
            self.targets =
                if self.flies { self.empty } else { self.from.neighbours() & self.empty };
        }
        Some((self.from, self.targets.pop()?))
    }
}
