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
    take_from_mills: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            variant: Variant::Nine,
            flying: true,
            draw_limit: DrawLimit::default(),
            repetition: true,
            take_from_mills: false,
        }
    }
}

impl Rules {
    /// The game that is played.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether a side that is down to three men may move to any empty point.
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

    /// Whether a man in a mill may be taken like any other.
    pub const fn take_from_mills(self) -> bool {
        self.take_from_mills
    }

    /// How a side with these men on the board and in hand moves them.
    #[inline]
    pub(crate) const fn gait(self, men: u8, hand: u8) -> Gait {
        let is_last_three = men + hand == FEWEST_MEN && men > 0 && self.variant.lets_move(hand);
        Gait { variant: self.variant, flies: self.flying && is_last_three }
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

    /// These rules with the men in mills open to capture, or protected as usual.
    #[must_use]
    pub const fn with_take_from_mills(self, take_from_mills: bool) -> Self {
        Self { take_from_mills, ..self }
    }
}

/// How a side's men move: along the lines of a variant's board, or by flying.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub variant: Variant,
    pub flies: bool,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.variant != Variant::Nine {
            write!(f, "{}, ", self.variant.title())?;
        }
        f.write_str(if self.flying { "flying" } else { "no flying" })?;
        if self.take_from_mills {
            f.write_str(", men in mills may be taken")?;
        }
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
