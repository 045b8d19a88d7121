//! Which positions to sample.

use std::ops::RangeInclusive;

use crate::index::Sector;
use crate::rules::{Value, Verdict};
use crate::store::SectorStats;

/// Which positions to sample. The default is all that have been generated.
///
/// ```
/// use merels::{SampleFilter, Value};
///
/// let wins = SampleFilter::default().with_sectors(["4-3".parse()?]).with_value(Value::Win);
/// assert_eq!(wins.with_dtz(5..=9).dtz, Some(5..=9));
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SampleFilter {
    /// Only these sectors, unless it is empty.
    pub sectors: Vec<Sector>,
    /// Only positions with this value.
    pub value: Option<Value>,
    /// Only positions with such a dtz, so no draws and none with men in hand.
    pub dtz: Option<RangeInclusive<u16>>,
}

impl SampleFilter {
    /// This filter, for only these sectors.
    #[must_use]
    pub fn with_sectors(self, sectors: impl IntoIterator<Item = Sector>) -> Self {
        Self { sectors: sectors.into_iter().collect(), ..self }
    }

    /// This filter, for only this value.
    #[must_use]
    pub fn with_value(self, value: Value) -> Self {
        Self { value: Some(value), ..self }
    }

    /// This filter, for only such a dtz.
    #[must_use]
    pub fn with_dtz(self, dtz: RangeInclusive<u16>) -> Self {
        Self { dtz: Some(dtz), ..self }
    }

    pub(crate) fn passes(&self, verdict: Verdict) -> bool {
        let in_range =
            |range: &RangeInclusive<u16>| verdict.dtz.is_some_and(|dtz| range.contains(&dtz));
        self.value.is_none_or(|value| value == verdict.value)
            && self.dtz.as_ref().is_none_or(in_range)
    }

    /// The values with which some of a sector's boards may pass, as far as its counts tell.
    pub(super) fn values_in(&self, stats: SectorStats) -> impl Iterator<Item = Value> {
        let values = [
            (Value::Win, stats.longest_win),
            (Value::Draw, None),
            (Value::Loss, stats.longest_loss),
        ];
        let may_pass = move |&(value, longest): &(Value, Option<u16>)| {
            let reaches =
                |range: &RangeInclusive<u16>| !range.is_empty() && longest >= Some(*range.start());
            stats.boards_with(value) > 0
                && self.value.is_none_or(|wanted| wanted == value)
                && self.dtz.as_ref().is_none_or(reaches)
        };
        values.into_iter().filter(may_pass).map(|(value, _)| value)
    }
}
