//! Which positions to sample.

use std::ops::RangeInclusive;

use crate::index::Sector;
use crate::oracle::{Oracle, Probe};
use crate::rules::{Position, Value, Verdict};
use crate::store::TableError;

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
    /// Only positions whose [dtm](crate::Dtm) has so many plies, exact or not, so no draws.
    pub dtm: Option<RangeInclusive<u16>>,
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

    /// This filter, for only such a distance to the end.
    #[must_use]
    pub fn with_dtm(self, dtm: RangeInclusive<u16>) -> Self {
        Self { dtm: Some(dtm), ..self }
    }

    /// A position's verdict, if it passes. The quickest questions come first.
    pub(super) fn judge(
        &self,
        oracle: &Oracle,
        probe: &mut Probe,
        position: Position,
    ) -> Result<Option<Verdict>, TableError> {
        let holds = |range: &Option<RangeInclusive<u16>>, plies: Option<u16>| {
            range.as_ref().is_none_or(|range| plies.is_some_and(|plies| range.contains(&plies)))
        };

        let value = probe.value(position)?;
        if self.value.is_some_and(|wanted| wanted != value) {
            return Ok(None);
        }
        let dtm = if self.dtm.is_some() { oracle.dtm_given(position, value)? } else { None };
        if !holds(&self.dtm, dtm.map(|dtm| dtm.plies)) {
            return Ok(None);
        }
        Ok(Some(probe.verdict(position)?).filter(|verdict| holds(&self.dtz, verdict.dtz)))
    }

    /// The values with which some of a sector's boards may pass, as far as its counts tell.
    pub(super) fn values_in(
        &self,
        oracle: &Oracle,
        sector: Sector,
    ) -> Result<Vec<Value>, TableError> {
        let stats = oracle.tables.require(sector)?.stats();
        let mut values = vec![Value::Win, Value::Draw, Value::Loss];
        values.retain(|&value| {
            stats.boards_with(value) > 0 && self.value.is_none_or(|wanted| wanted == value)
        });
        for (range, tables) in [(&self.dtz, &oracle.tables), (&self.dtm, &oracle.distances)] {
            let Some(range) = range else { continue };
            let stats = tables.require(sector)?.stats();
            values
                .retain(|&value| !range.is_empty() && stats.longest(value) >= Some(*range.start()));
        }
        Ok(values)
    }
}
