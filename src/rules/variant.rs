//! The games of the family.

use std::fmt;

/// The fewest men with which a side plays on.
pub(crate) const FEWEST_MEN: u8 = 3;

/// A game of the mill family. It prints as `nine`, `twelve`, `morabaraba` or `lasker`.
///
/// [`Rules`](crate::Rules) name one, and every [`Position`](crate::Position) belongs to one.
/// [`Position::START`](crate::Position::START) and parsing with `FromStr` mean Nine Men's Morris.
///
/// ```
/// use merels::{Position, Side, Variant};
///
/// let variant: Variant = "morabaraba".parse()?;
/// assert_eq!(Position::start(variant).hand(Side::White), 12);
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris.
    #[default]
    Nine = 0,
    /// Twelve Men's Morris, whose board has diagonals. On a full board, the side to move has lost.
    Twelve = 1,
    /// The same, except that a full board is a draw.
    Morabaraba = 2,
    /// Lasker Morris: ten men, each of which may move while others are still in hand.
    Lasker = 3,
}

/// All that sets a variant apart.
struct Traits {
    name: &'static str,
    title: &'static str,
    men: u8,
    has_diagonals: bool,
    full_board_draws: bool,
    moves_while_placing: bool,
}

const NINE: Traits = Traits {
    name: "nine",
    title: "Nine Men's Morris",
    men: 9,
    has_diagonals: false,
    full_board_draws: false,
    moves_while_placing: false,
};
const TWELVE: Traits =
    Traits { name: "twelve", title: "Twelve Men's Morris", men: 12, has_diagonals: true, ..NINE };
const MORABARABA: Traits =
    Traits { name: "morabaraba", title: "Morabaraba", full_board_draws: true, ..TWELVE };
const LASKER: Traits =
    Traits { name: "lasker", title: "Lasker Morris", men: 10, moves_while_placing: true, ..NINE };

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Nine, Self::Twelve, Self::Morabaraba, Self::Lasker];
    /// The most men that a side has in any variant.
    pub(crate) const MOST_MEN: u8 = Self::Twelve.men();

    #[inline(always)]
    const fn traits(self) -> &'static Traits {
        &[NINE, TWELVE, MORABARABA, LASKER][self as usize]
    }

    /// The game's full name, such as `Twelve Men's Morris`.
    pub const fn title(self) -> &'static str {
        self.traits().title
    }

    /// The men that each side starts with.
    pub const fn men(self) -> u8 {
        self.traits().men
    }

    /// Whether lines join the corners of the rings, as they do their midpoints.
    #[inline]
    pub const fn has_diagonals(self) -> bool {
        self.traits().has_diagonals
    }

    /// Whether a side with men in hand may move one on the board instead of placing.
    #[inline]
    pub const fn moves_while_placing(self) -> bool {
        self.traits().moves_while_placing
    }

    pub(crate) const fn full_board_draws(self) -> bool {
        self.traits().full_board_draws
    }

    /// Whether men may slide or fly while so many are in hand.
    #[inline]
    pub(crate) const fn lets_move(self, hand: u8) -> bool {
        hand == 0 || self.moves_while_placing()
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.traits().name)
    }
}
