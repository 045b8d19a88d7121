//! The games of the family.

/// The fewest men with which a side plays on.
pub(crate) const FEWEST_MEN: u8 = 3;

/// A game of the mill family.
///
/// [`Rules`](crate::Rules) name one, and every [`Position`](crate::Position),
/// [`Sector`](crate::Sector) and [`Scope`](crate::Scope) belongs to one. Constants and functions
/// that are told no variant, such as [`Position::START`](crate::Position::START) and parsing with
/// `FromStr`, mean Nine Men's Morris, and always will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris.
    #[default]
    Nine,
}

impl Variant {
    /// The most men that a side has in any variant.
    pub(crate) const MOST_MEN: u8 = Self::Nine.men();

    /// The men that each side starts with.
    pub const fn men(self) -> u8 {
        match self {
            Self::Nine => 9,
        }
    }
}
