//! The men on the board as the side to move sees them, and the steps they can take.

use super::{Point, PointSet, Points, Rules, Symmetry};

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

    /// The slides or flights of a mover whose hand is empty.
    pub fn steps(self, rules: Rules) -> Steps {
        Steps::new(self.mover, self.empty_points(), rules.flies(self.mover.len(), 0))
    }

    /// The board that the opponent faces after a step, before any capture.
    pub fn after_step(self, from: Point, to: Point) -> Self {
        Self { mover: self.opponent, opponent: self.mover.without(from).with(to) }
    }

    /// The same, unless the step closes a mill.
    pub fn after_quiet_step(self, from: Point, to: Point) -> Option<Self> {
        Some(self.after_step(from, to)).filter(|next| !next.opponent.in_mills().contains(to))
    }

    /// The boards from which the opponent got here by a step that closed no mill.
    pub fn quiet_predecessors(self, rules: Rules) -> impl Iterator<Item = Self> {
        let men = self.opponent;
        Steps::new(men - men.in_mills(), self.empty_points(), rules.flies(men.len(), 0))
            .map(move |(to, from)| Self { mover: men.without(to).with(from), opponent: self.mover })
    }
}

/// Each `(from, to)` by which one of some men reaches an empty point.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    waiting: Points,
    empty: PointSet,
    flies: bool,
    from: Point,
    targets: Points,
}

impl Steps {
    fn new(men: PointSet, empty: PointSet, flies: bool) -> Self {
        let waiting = if flies { men } else { men & empty.neighbours() }.into_iter();
        Self { waiting, empty, flies, from: Point::ALL[0], targets: PointSet::EMPTY.into_iter() }
    }
}

impl Iterator for Steps {
    type Item = (Point, Point);

    #[inline]
    fn next(&mut self) -> Option<(Point, Point)> {
        let to = self.targets.next().or_else(|| {
            self.from = self.waiting.next()?;
            let reach = if self.flies { PointSet::ALL } else { self.from.neighbours() };
            self.targets = (reach & self.empty).into_iter();
            self.targets.next()
        })?;
        Some((self.from, to))
    }
}
