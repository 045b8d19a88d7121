//! The rules on which rule books differ.

use std::fmt;

use super::{FEWEST_MEN, Variant};

/// The rules in force. The default is Nine Men's Morris with flying, a draw after 100 quiet plies,
/// and a draw when a position occurs for the third time.
///
/// ```
/// use merels::{DrawLimit, Rules};
///
/// let rules = Rules::default().with_flying(false).with_draw_limit(DrawLimit::NEVER);
/// assert_eq!(rules.draw_limit().plies(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
pub struct Rules {
    variant: Variant,
    flying: bool,
    #[cfg_attr(feature = "serde", serde(rename = "draw_after"))]
    draw_limit: DrawLimit,
    repetition: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            variant: Variant::Nine,
            flying: true,
            draw_limit: DrawLimit::default(),
            repetition: true,
        }
    }
}

impl Rules {
    /// The game that is played.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether a side with three men and none in hand may move to any empty point.
    pub const fn flying(self) -> bool {
        self.flying
    }

    /// How many quiet plies in a row draw the game.
    pub const fn draw_limit(self) -> DrawLimit {
        self.draw_limit
    }

    /// Whether a position's third occurrence draws the game. Values do not depend on this.
    pub const fn repetition(self) -> bool {
        self.repetition
    }

    /// Whether a side with these men on the board and in hand moves by flying.
    pub(crate) const fn flies(self, men: u8, hand: u8) -> bool {
        self.flying && men == FEWEST_MEN && hand == 0
    }

    /// These rules for another game of the family.
    #[must_use]
    pub const fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// These rules with flying on or off.
    #[must_use]
    pub const fn with_flying(self, flying: bool) -> Self {
        Self { flying, ..self }
    }

    /// These rules with another draw limit.
    #[must_use]
    pub const fn with_draw_limit(self, draw_limit: DrawLimit) -> Self {
        Self { draw_limit, ..self }
    }

    /// These rules with the draw by repetition on or off.
    #[must_use]
    pub const fn with_repetition(self, repetition: bool) -> Self {
        Self { repetition, ..self }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.flying { "flying" } else { "no flying" })?;
        match self.draw_limit.plies() {
            Some(1) => f.write_str(", draw after 1 quiet ply")?,
            Some(plies) => write!(f, ", draw after {plies} quiet plies")?,
            None => f.write_str(", no limit on quiet plies")?,
        }
        f.write_str(if self.repetition {
            ", draw by repetition"
        } else {
            ", no draw by repetition"
        })
    }
}

/// The number of slides and flights in a row, none of them a capture, that draws the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawLimit(Option<u16>);

impl Default for DrawLimit {
    fn default() -> Self {
        Self(Some(100))
    }
}

impl DrawLimit {
    /// Quiet play may go on for ever.
    pub const NEVER: Self = Self(None);
    pub(crate) const MOST_PLIES: u16 = 1000;

    /// A draw after 1 to 1,000 quiet plies; `None` for any other number.
    pub const fn after(plies: u16) -> Option<Self> {
        if plies >= 1 && plies <= Self::MOST_PLIES { Some(Self(Some(plies))) } else { None }
    }

    /// The limit, or `None` if there is none.
    pub const fn plies(self) -> Option<u16> {
        self.0
    }

    /// Whether a capture or the end of the game `dtz` plies away still comes in time.
    pub(crate) fn allows(self, counter: u32, dtz: u16) -> bool {
        self.0.is_none_or(|limit| counter.saturating_add(dtz.into()) <= limit.into())
    }
}

impl fmt::Display for DrawLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(plies) => plies.fmt(f),
            None => f.pad("never"),
        }
    }
}
