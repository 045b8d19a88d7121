//! Won positions to practise on.

use std::ops::RangeInclusive;

use super::SampleFilter;
use crate::index::{Scope, Sector};
use crate::oracle::{Oracle, RankedMove};
use crate::rules::{Position, Value};
use crate::store::TableError;

/// How many won positions are looked at before giving up.
const MOST_CANDIDATES: usize = 2_000;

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
            for sample in
                self.sample(wins.clone().with_dtz(dtz), fastrand::u64(..))?.take(MOST_CANDIDATES)
            {
                let (position, _) = sample?;
                if goal.suits(&self.ranked_moves(position)?) {
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }
}
