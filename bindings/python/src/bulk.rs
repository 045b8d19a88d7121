//! The oracle's answers about arrays of positions.

use merels::rules::StatedRules;
use merels::{DataSet, SampleFilter, TableError, Value};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::arrays::{Arrays, Given, Rows, arrays_of, number_of};
use crate::errors::{bad_input, of_table};
use crate::oracle::Oracle;
use crate::threads::on_all_cores;

/// Larger chunks are quicker for each row, but take memory.
const MOST_ROWS: usize = 1 << 23;
const MOST_ROWS_WITH_MOVES: usize = 1 << 19;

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
    mut answer: impl FnMut(&merels::Oracle, &[merels::Position]) -> Result<(), TableError> + Send,
) -> PyResult<()> {
    let rows = Rows::of(&arrays)?;
    let variant = oracle.inner.rules().variant();
    on_all_cores(py, |stop| {
        let oracle = oracle.inner.until(stop);
        (0..rows.len()).step_by(most_rows).try_for_each(|first| {
            let positions = rows.positions(first..rows.len().min(first + most_rows), variant)?;
            answer(&oracle, &positions).map_err(of_table)
        })
    })?
}

#[pyfunction]
pub fn values<'py>(py: Python<'py>, oracle: &Oracle, arrays: Given) -> PyResult<Column<'py, i8>> {
    let mut values = Vec::new();
    by_chunks(py, oracle, (arrays, MOST_ROWS), |oracle, positions| {
        values.extend(oracle.values(positions)?.into_iter().map(sign));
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
    by_chunks(py, oracle, (arrays, MOST_ROWS), |oracle, positions| {
        for dtm in oracle.dtms(positions)? {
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
    by_chunks(py, oracle, (arrays, MOST_ROWS_WITH_MOVES), |oracle, positions| {
        for moves in oracle.move_values(positions)? {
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
    let samples: Vec<_> =
        oracle.ask(py, StatedRules::default(), |oracle| oracle.data_set(&wanted)?.collect())?;
    let positions = Vec::from_iter(samples.iter().map(|&(position, _)| position));
    let values = Vec::from_iter(samples.iter().map(|(_, verdict)| sign(verdict.value)));
    let dtz = Vec::from_iter(samples.iter().map(|(_, verdict)| plies(verdict.dtz)));
    Ok((arrays_of(py, &positions)?, values.into_pyarray(py), dtz.into_pyarray(py)))
}
