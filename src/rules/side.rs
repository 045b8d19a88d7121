//! The two players.

use std::fmt;
use std::ops::Not;

/// A player. `!side` is the other one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Side {
    /// The first player.
    #[default]
    White,
    /// The second player.
    Black,
}

impl Not for Side {
    type Output = Self;
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(SideNames::USUAL.of(*self))
    }
}

/// What a front end calls the first and the second player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SideNames(pub [&'static str; 2]);

impl SideNames {
    pub const USUAL: Self = Self(["White", "Black"]);

    pub fn of(self, side: Side) -> &'static str {
        self.0[side as usize]
    }
}

/// Something that speaks of the sides, by whatever names it is given.
pub(crate) trait Worded {
    fn worded(&self, names: SideNames) -> String;
}

pub(crate) fn all_worded(items: &[impl Worded], names: SideNames) -> Vec<String> {
    items.iter().map(|item| item.worded(names)).collect()
}
