//! Parts of the game that can be solved on their own.

use super::Sector;
use crate::rules::{FEWEST_MEN, MEN, Position};

/// A part of the game that holds every sector that its own sectors lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    men: u8,
    placing: bool,
}

impl Scope {
    /// All 498 sectors.
    pub const WHOLE_GAME: Self = Self { men: MEN, placing: true };
    /// The 49 moving sectors.
    pub const ENDGAMES: Self = Self::WHOLE_GAME.endgames_only();
    /// What is solved in memory when its tables are missing.
    pub(crate) const ON_DEMAND: Self = Self { men: 4, placing: true };

    /// The sectors where neither side has more than `men`, hand included; `None` unless that is
    /// from 3 to 9.
    pub const fn up_to(men: u8) -> Option<Self> {
        if men >= FEWEST_MEN && men <= MEN { Some(Self { men, placing: true }) } else { None }
    }

    /// The moving sectors of this scope.
    #[must_use]
    pub const fn endgames_only(self) -> Self {
        Self { placing: false, ..self }
    }

    /// The smallest scope whose tables answer a position and all its moves.
    pub fn needed_for(position: Position) -> Self {
        let men = position.men_left(position.turn()).max(position.men_left(!position.turn()));
        let own_table = Sector::of(position)
            .map_or(position.is_placing(), |sector| sector.is_placing() && sector.is_stored());
        Self { men, placing: own_table }
    }

    /// The smallest scope that holds a sector.
    pub(crate) fn around(sector: Sector) -> Self {
        Self { men: sector.most_men(), placing: sector.is_placing() }
    }

    /// The smallest scope that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self { men: self.men.max(other.men), placing: self.placing || other.placing }
    }

    /// The most men that a side has.
    pub const fn men(self) -> u8 {
        self.men
    }

    /// Whether the placing phase is included.
    pub const fn has_placing(self) -> bool {
        self.placing
    }

    /// Whether a sector is included.
    pub fn contains(self, sector: Sector) -> bool {
        sector.most_men() <= self.men && (self.placing || !sector.is_placing())
    }

    /// The included sectors, in order.
    pub fn sectors(self) -> impl Iterator<Item = Sector> {
        Sector::all().filter(move |&sector| self.contains(sector))
    }
}
