//! Which puzzles are wanted.

use std::ops::RangeInclusive;

use crate::review::Theme;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Phase {
    /// While men are in hand.
    Placing,
    /// Once all are placed.
    Moving,
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Goal {
    /// Win the game.
    Win,
    /// Hold the draw.
    Hold,
}

/// Which puzzles to make. The default is wins in two to five moves, in either phase, with mixed themes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleFilter {
    /// The winner's moves to the end of the game. More than four take the distances to the end.
    pub win_in: RangeInclusive<u16>,
    /// Only puzzles that begin in this phase.
    pub phase: Option<Phase>,
    /// The men that each side of the games starts with. By default it is as many as there are tables
    /// for. Up to four need none.
    pub men: Option<u8>,
    /// Without one, made puzzles are wins, and those from games may be either.
    pub goal: Option<Goal>,
    /// Without one, no theme has more than a third of a set, as far as the rest of the filter allows.
    pub theme: Option<Theme>,
    /// How many puzzles make a set.
    pub set_size: usize,
}

impl Default for PuzzleFilter {
    fn default() -> Self {
        Self { win_in: 2..=5, phase: None, men: None, goal: None, theme: None, set_size: 6 }
    }
}

impl PuzzleFilter {
    /// This filter, for wins in so many moves.
    #[must_use]
    pub fn with_win_in(self, win_in: RangeInclusive<u16>) -> Self {
        Self { win_in, ..self }
    }

    /// This filter, for only this phase.
    #[must_use]
    pub fn with_phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }

    /// This filter, for games with so many men a side.
    #[must_use]
    pub fn with_men(self, men: u8) -> Self {
        Self { men: Some(men), ..self }
    }

    /// This filter, for only this goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// This filter, for only this theme.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }
}

pub(super) fn is_in(phase: Option<Phase>, is_placing: bool) -> bool {
    phase.is_none_or(|phase| is_placing == (phase == Phase::Placing))
}
