//! Won positions to practise on.

use std::ops::RangeInclusive;

use super::SampleFilter;
use crate::index::{Scope, Sector};
use crate::oracle::{Oracle, RankedMove};
use crate::rules::{Position, Value, Verdict};
use crate::store::TableError;

/// How many won positions are looked at before giving up.
const MOST_CANDIDATES: usize = 2_000;
/// The same for positions from played games, which are slower to come by.
const MOST_PLAYED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Goal {
    OnlyMove,
    Win,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// How far ahead one must see, and what will do where few men allow no win so long. A capture
    /// at once is no puzzle.
    fn distances(self) -> impl Iterator<Item = RangeInclusive<u16>> {
        let longest_first = [14..=u16::MAX, 6..=13, 2..=5].into_iter();
        longest_first.skip(match self {
            Self::Hard => 0,
            Self::Medium => 1,
            Self::Easy => 2,
        })
    }

    /// Placing puzzles are the harder, the more men are still to come.
    fn placements_left(self) -> RangeInclusive<u8> {
        match self {
            Self::Easy => 1..=3,
            Self::Medium => 4..=7,
            Self::Hard => 8..=13,
        }
    }
}

impl Goal {
    /// Whether a won position with these moves, best first, is a puzzle.
    fn suits(self, moves: &[RankedMove]) -> bool {
        let wins = moves.iter().filter(|ranked| ranked.verdict.value == Value::Win).count();
        wins < moves.len() && (wins == 1 || self == Self::Win)
    }
}

impl Oracle {
    /// A random one, in which the side that has more men has as many as the scope allows.
    pub(crate) fn practice_position(
        &self,
        scope: Scope,
        goal: Goal,
        difficulty: Difficulty,
    ) -> Result<Option<Position>, TableError> {
        // With more than a man between the sides, the win is seldom in doubt.
        let is_close = |sector: &Sector| {
            sector.most_men() == scope.men() && sector.mover().abs_diff(sector.opponent()) <= 1
        };
        let sectors = scope.endgames_only().sectors().filter(is_close);
        let wins = SampleFilter::default().with_sectors(sectors).with_value(Value::Win);
        for dtz in difficulty.distances() {
            let samples = self.sample(wins.clone().with_dtz(dtz), fastrand::u64(..))?;
            if let Some(position) = self.first_puzzle(samples.take(MOST_CANDIDATES), goal)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// One with men still in hand. It comes from a played game, as random boards look like none.
    pub(crate) fn placing_puzzle(
        &self,
        goal: Goal,
        difficulty: Difficulty,
    ) -> Result<Option<Position>, TableError> {
        let fits = |sector: &Sector| {
            difficulty.placements_left().contains(&(sector.mover_hand() + sector.opponent_hand()))
        };
        let sectors = Scope::whole(self.rules().variant()).sectors().filter(fits);
        let wins = SampleFilter::default().with_sectors(sectors).with_value(Value::Win);
        self.first_puzzle(self.sample_played(wins, fastrand::u64(..))?.take(MOST_PLAYED), goal)
    }

    fn first_puzzle(
        &self,
        samples: impl Iterator<Item = Result<(Position, Verdict), TableError>>,
        goal: Goal,
    ) -> Result<Option<Position>, TableError> {
        for sample in samples {
            let (position, _) = sample?;
            if goal.suits(&self.ranked_moves(position)?) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
