//! The oracle's answers about arrays of positions.

use std::time::{Duration, Instant};

use merels::{DataSet, SampleFilter, TableError, Value};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::arrays::{Arrays, Given, Rows, arrays_of, number_of};
use crate::errors::{bad_input, of_table};
use crate::oracle::Oracle;
use crate::threads::on_all_cores;

/// Larger chunks are quicker for each row, but take memory, and Ctrl-C is noticed only between two.
const MOST_ROWS: usize = 1 << 21;
const MOST_ROWS_WITH_MOVES: usize = 1 << 19;
/// A row with men in hand may take a search, and counts as this many.
const PLACING_WEIGHT: usize = 32;
/// How long samples are drawn between two looks for Ctrl-C.
const CHUNK_TIME: Duration = Duration::from_secs(1);

type Column<'py, T> = Bound<'py, PyArray1<T>>;

fn sign(value: Value) -> i8 {
    match value {
        Value::Win => 1,
        Value::Draw => 0,
        Value::Loss => -1,
    }
}

fn plies(distance: Option<u16>) -> i16 {
    distance.map_or(-1, u16::cast_signed)
}

/// Hands the rows' positions to `answer`, in their order.
fn by_chunks(
    py: Python<'_>,
    oracle: &Oracle,
    (arrays, most_rows): (Given, usize),
    mut answer: impl FnMut(&[merels::Position]) -> Result<(), TableError> + Send,
) -> PyResult<()> {
    let rows = Rows::of(&arrays)?;
    let variant = oracle.inner.rules().variant();
    let mut done = 0;
    while done < rows.len() {
        py.check_signals()?;
        let mut weight = 0;
        let is_too_many = |&row: &usize| {
            weight += if rows.is_placing(row) { PLACING_WEIGHT } else { 1 };
            weight > most_rows
        };
        let chunk = done..(done..rows.len()).find(is_too_many).unwrap_or(rows.len());
        done = chunk.end;
        on_all_cores(py, || answer(&rows.positions(chunk, variant)?).map_err(of_table))??;
    }
    Ok(())
}

#[pyfunction]
pub fn values<'py>(py: Python<'py>, oracle: &Oracle, arrays: Given) -> PyResult<Column<'py, i8>> {
    let mut values = Vec::new();
    by_chunks(py, oracle, (arrays, MOST_ROWS), |positions| {
        values.extend(oracle.inner.values(positions)?.into_iter().map(sign));
        Ok(())
    })?;
    Ok(values.into_pyarray(py))
}

#[pyfunction]
pub fn dtms<'py>(
    py: Python<'py>,
    oracle: &Oracle,
    arrays: Given,
) -> PyResult<(Column<'py, i16>, Column<'py, bool>)> {
    let mut distances = Vec::new();
    let mut exact = Vec::new();
    by_chunks(py, oracle, (arrays, MOST_ROWS), |positions| {
        for dtm in oracle.inner.dtms(positions)? {
            distances.push(plies(dtm.map(|dtm| dtm.plies)));
            exact.push(dtm.is_some_and(|dtm| dtm.exact));
        }
        Ok(())
    })?;
    Ok((distances.into_pyarray(py), exact.into_pyarray(py)))
}

/// Where each row's moves start, and then all the moves' numbers and values.
#[pyfunction]
pub fn move_values<'py>(
    py: Python<'py>,
    oracle: &Oracle,
    arrays: Given,
) -> PyResult<(Column<'py, i64>, Column<'py, u16>, Column<'py, i8>)> {
    let mut starts = vec![0];
    let mut numbers = Vec::new();
    let mut values = Vec::new();
    by_chunks(py, oracle, (arrays, MOST_ROWS_WITH_MOVES), |positions| {
        for moves in oracle.inner.move_values(positions)? {
            let numbered = moves.into_iter().filter_map(|(m, value)| Some((number_of(m)?, value)));
            for (number, value) in numbered {
                numbers.push(number);
                values.push(sign(value));
            }
            starts.push(numbers.len() as i64);
        }
        Ok(())
    })?;
    Ok((starts.into_pyarray(py), numbers.into_pyarray(py), values.into_pyarray(py)))
}

/// What `Oracle.sample` asks for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    sectors: Vec<String>,
    value: Option<String>,
    dtz: Option<(u16, u16)>,
    dtm: Option<(u16, u16)>,
    played: bool,
    balanced: bool,
    distinct: bool,
    seed: u64,
}

/// The positions, their values and their dtz.
#[pyfunction]
pub fn data_set<'py>(
    py: Python<'py>,
    oracle: &Oracle,
    size: usize,
    wanted: Wanted,
) -> PyResult<(Arrays<'py>, Column<'py, i8>, Column<'py, i16>)> {
    let mut filter = SampleFilter::default();
    filter.sectors =
        wanted.sectors.iter().map(|name| oracle.sector(name)).collect::<PyResult<_>>()?;
    filter.value = wanted.value.map(|name| name.parse()).transpose().map_err(bad_input)?;
    [filter.dtz, filter.dtm] =
        [wanted.dtz, wanted.dtm].map(|ends| ends.map(|(low, high)| low..=high));
    let wanted = (DataSet::new(size).with_filter(filter).with_seed(wanted.seed))
        .with_played(wanted.played)
        .with_balance(wanted.balanced)
        .with_distinct(wanted.distinct);
    let mut samples = oracle.ask(py, |oracle| oracle.data_set(&wanted))?.peekable();
    let mut positions = Vec::new();
    let mut values = Vec::new();
    let mut dtz = Vec::new();
    let mut some_more = || {
        let started = Instant::now();
        while let Some((position, verdict)) =
            samples.next_if(|_| started.elapsed() < CHUNK_TIME).transpose()?
        {
            positions.push(position);
            values.push(sign(verdict.value));
            dtz.push(plies(verdict.dtz));
        }
        Ok(samples.peek().is_some())
    };
    while oracle.ask(py, |_| some_more())? {
        py.check_signals()?;
    }
    Ok((arrays_of(py, &positions)?, values.into_pyarray(py), dtz.into_pyarray(py)))
}
