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

/// What a front end calls the first and the second player, and how it counts their moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SideNames(pub [&'static str; 2], pub Counting);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Plies,
    /// As a record numbers them, in a game that this side began.
    Moves(Side),
}

impl SideNames {
    pub const USUAL: Self = Self(["White", "Black"], Counting::Plies);

    /// These names, counting the moves of a game that this side began.
    pub fn counting_moves(self, first: Side) -> Self {
        Self(self.0, Counting::Moves(first))
    }

    /// What a ply, counted from 1, is called: `ply 9`, or `move 5`.
    pub fn ply(self, ply: usize) -> String {
        match self.1 {
            Counting::Plies => format!("ply {ply}"),
            Counting::Moves(first) => format!("move {}", (ply + first as usize).div_ceil(2)),
        }
    }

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
