//! Parts of the game that can be solved on their own.

use super::Sector;
use crate::rules::{Ban, FEWEST_MEN, Position, Rules, Variant};

/// A part of the game that holds every sector that its own sectors lead to.
///
/// ```
/// use merels::{Scope, Variant};
///
/// assert_eq!(Scope::whole(Variant::Nine).sectors().count(), 498);
/// assert_eq!(Scope::whole(Variant::Nine).endgames_only().sectors().count(), 49);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    variant: Variant,
    men: u8,
    placing: bool,
}

impl Scope {
    /// All sectors of a variant.
    pub const fn whole(variant: Variant) -> Self {
        Self { variant, men: variant.men(), placing: true }
    }

    /// The sectors of Nine Men's Morris where neither side has more than `men`, hand included;
    /// `None` unless that is from 3 to 9.
    pub const fn up_to(men: u8) -> Option<Self> {
        Self::whole(Variant::Nine).with_men(men)
    }

    /// This scope for up to `men` a side; `None` unless that is from 3 to the variant's men.
    pub const fn with_men(self, men: u8) -> Option<Self> {
        if men >= FEWEST_MEN && men <= self.variant.men() {
            Some(Self { men, ..self })
        } else {
            None
        }
    }

    /// This scope in another variant: with the same men as far as that has them, or with all if this
    /// has all.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        let has_all = self.men == self.variant.men();
        let men = if has_all { variant.men() } else { self.men.min(variant.men()) };
        Self { variant, men, ..self }
    }

    /// The moving sectors of this scope.
    #[must_use]
    pub const fn endgames_only(self) -> Self {
        self.with_placing(false)
    }

    pub(crate) const fn with_placing(self, placing: bool) -> Self {
        Self { placing, ..self }
    }

    /// The smallest scope whose tables answer a position and all its moves.
    pub fn needed_for(position: Position) -> Self {
        let men = position.men_left(position.turn()).max(position.men_left(!position.turn()));
        let own_table = Sector::of(position)
            .map_or(position.is_placing(), |sector| sector.is_placing() && sector.is_stored());
        Self { variant: position.variant(), men, placing: own_table }
    }

    /// The smallest scope that holds a sector.
    pub(crate) fn around(sector: Sector) -> Self {
        Self { variant: sector.variant(), men: sector.most_men(), placing: sector.is_placing() }
    }

    /// Whether its distances to the end can be solved, which they cannot where a ban may come.
    pub(crate) const fn can_have_dtm(self, rules: Rules) -> bool {
        !rules.return_ban() || self.men < Ban::FEWEST_MEN
    }

    /// The smallest scope that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self { men: self.men.max(other.men), placing: self.placing || other.placing, ..self }
    }

    /// The game that this is a part of.
    pub const fn variant(self) -> Variant {
        self.variant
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
        sector.variant() == self.variant
            && sector.most_men() <= self.men
            && (self.placing || !sector.is_placing())
    }

    /// The included sectors, in order.
    pub fn sectors(self) -> impl Iterator<Item = Sector> {
        Sector::all_of(self.variant).filter(move |&sector| self.contains(sector))
    }
}
