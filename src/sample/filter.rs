//! Which positions to sample.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::index::{Scope, Sector};
use crate::oracle::{Oracle, Probe};
use crate::rules::{Distance, Position, Value, Verdict};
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
    /// Only positions whose [dtm](crate::rules::Dtm) has so many plies, exact or not, so no draws.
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

    /// The sectors that it names, or else those that have been generated.
    pub(super) fn sectors_in(&self, oracle: &Oracle) -> Result<BTreeSet<Sector>, TableError> {
        if !self.sectors.is_empty() {
            return Ok(self.sectors.iter().copied().collect());
        }
        let generated = |distance, wanted: BTreeSet<Sector>| {
            let folder = oracle.table_folder(distance);
            let found: BTreeSet<Sector> =
                wanted.iter().copied().filter(|&sector| folder.has(sector)).collect();
            let scope = wanted.iter().copied().map(Scope::around).reduce(Scope::joined);
            match wanted.first().zip(scope) {
                Some((&first, scope)) if found.is_empty() => Err(folder.missing(first, scope)),
                _ => Ok(found),
            }
        };
        let sectors =
            generated(Distance::ToCapture, Sector::all_of(oracle.rules().variant()).collect())?;
        let needs_files = sectors.iter().any(|sector| !sector.is_small());
        if self.dtm.is_some() && needs_files {
            generated(Distance::ToEnd, sectors)
        } else {
            Ok(sectors)
        }
    }

    /// The values with which some of a sector's boards may pass, as far as its counts tell.
    pub(super) fn values_in(
        &self,
        oracle: &Oracle,
        sector: Sector,
    ) -> Result<Vec<Value>, TableError> {
        let stats = oracle.table(sector, Distance::ToCapture)?.stats();
        let mut values = vec![Value::Win, Value::Draw, Value::Loss];
        values.retain(|&value| {
            stats.boards_with(value) > 0 && self.value.is_none_or(|wanted| wanted == value)
        });
        for (range, distance) in [(&self.dtz, Distance::ToCapture), (&self.dtm, Distance::ToEnd)] {
            let Some(range) = range else { continue };
            let stats = oracle.table(sector, distance)?.stats();
            values.retain(|&value| {
                // The winner makes the last move, so its dtm is odd. No win is over already.
                let is_possible = |&plies: &u16| match (distance, value) {
                    (Distance::ToEnd, _) => plies % 2 == u16::from(value == Value::Win),
                    (_, Value::Win) => plies > 0,
                    _ => true,
                };
                range
                    .clone()
                    .find(is_possible)
                    .is_some_and(|least| stats.longest(value) >= Some(least))
            });
        }
        // The game cannot end before its next capture.
        if self
            .dtz
            .as_ref()
            .zip(self.dtm.as_ref())
            .is_some_and(|(dtz, dtm)| dtz.start() > dtm.end())
        {
            values.clear();
        }
        Ok(values)
    }
}
