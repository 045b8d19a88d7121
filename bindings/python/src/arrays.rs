//! Positions and moves as numbers. A row of `boards` has 1 for each of the mover's men and -1 for the
//! opponent's, in the native order of the points.

use merels::rules::{Point, PointSet, Switch};
use merels::{Move, Setup, Side, Symmetry, Variant};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors::bad_input;
use crate::position::{Position, read_move};
use crate::rules::{Keywords, stated_by};
use crate::threads::on_all_cores;

/// The points' names, in the order of a row.
pub const POINTS: [&str; 24] = {
    let mut names = [""; 24];
    let mut index = 0;
    while index < 24 {
        names[index] = Point::ALL[index].name();
        index += 1;
    }
    names
};
/// The numbers of moves that take nothing: 24 placements, and a step between any two points.
pub const STEPS: u16 = 24 + 24 * 24;

/// Boards, hands and counters, whose shapes and cells Python has checked.
pub type Given<'py> =
    (PyReadonlyArray2<'py, i8>, PyReadonlyArray2<'py, i8>, PyReadonlyArray1<'py, u32>);
pub type Arrays<'py> =
    (Bound<'py, PyArray2<i8>>, Bound<'py, PyArray2<i8>>, Bound<'py, PyArray1<u32>>);

/// The same, in a form that needs no GIL.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    boards: &'a [[i8; 24]],
    hands: &'a [[i8; 2]],
    counters: &'a [u32],
}

impl<'a> Rows<'a> {
    pub fn of((boards, hands, counters): &'a Given) -> PyResult<Self> {
        let boards = boards.as_slice()?.as_chunks().0;
        let hands = hands.as_slice()?.as_chunks().0;
        Ok(Self { boards, hands, counters: counters.as_slice()? })
    }

    pub fn len(self) -> usize {
        self.boards.len()
    }

    /// The positions of some rows, or the fault of the first that is none.
    pub fn positions(
        self,
        rows: std::ops::Range<usize>,
        variant: Variant,
    ) -> PyResult<Vec<merels::Position>> {
        let read = |row| merels::Position::from_setup(self.setup(row), variant);
        let positions: Vec<_> = rows.clone().into_par_iter().map(read).collect();
        let placed = |row, fault| {
            bad_input(format_args!(
                "row {row}, with {} as the mover: {fault}",
                self.setup(row).turn
            ))
        };
        let numbered = positions.into_iter().zip(rows);
        numbered.map(|(position, row)| position.map_err(|fault| placed(row, fault))).collect()
    }

    /// The mover is White, unless it has more men in hand.
    fn setup(self, row: usize) -> Setup {
        let side = |index: usize, mark: i8| {
            let add = |men: PointSet, (at, cell)| if cell == mark { men.with(at) } else { men };
            let men = Point::ALL.into_iter().zip(self.boards[row]).fold(PointSet::EMPTY, add);
            (men, self.hands[row][index].unsigned_abs())
        };
        let mover = side(0, 1);
        let opponent = side(1, -1);
        let mut setup = Setup::default();
        setup.turn = if mover.1 > opponent.1 { Side::Black } else { Side::White };
        ((setup.white, setup.white_hand), (setup.black, setup.black_hand)) =
            if setup.turn == Side::White { (mover, opponent) } else { (opponent, mover) };
        setup.counter = self.counters[row];
        setup
    }
}

pub fn arrays_of<'py>(py: Python<'py>, positions: &[merels::Position]) -> PyResult<Arrays<'py>> {
    let mut boards = Vec::new();
    let mut hands = Vec::new();
    let mut counters = Vec::new();
    for (row, at) in positions.iter().enumerate() {
        if at.owes_capture() {
            return Err(bad_input(format_args!(
                "row {row} owes a capture, which no array can say"
            )));
        }
        let mark = |side| if side == at.turn() { 1 } else { -1 };
        boards.extend(Point::ALL.map(|point| at.man_at(point).map_or(0, mark)));
        hands.extend([at.turn(), !at.turn()].map(|side| at.hand(side).cast_signed()));
        counters.push(at.counter());
    }
    Ok((
        boards.into_pyarray(py).reshape([positions.len(), 24])?,
        hands.into_pyarray(py).reshape([positions.len(), 2])?,
        counters.into_pyarray(py),
    ))
}

/// Arrays have no room for rules, so the positions may state none but those that are given.
#[pyfunction]
#[pyo3(signature = (positions, **rules))]
pub fn to_arrays<'py>(
    py: Python<'py>,
    positions: Vec<Position>,
    rules: Option<&Keywords>,
) -> PyResult<Arrays<'py>> {
    let rules = stated_by(rules)?.rules();
    for (row, Position { inner, stated }) in positions.iter().enumerate() {
        if inner.has_ban() {
            return Err(bad_input(format_args!(
                "row {row} is under a ban, which no array can say"
            )));
        }
        let differs = |switch: &&Switch| {
            switch.changes_values() && switch.setting(stated.rules()) != switch.setting(rules)
        };
        if let Some(Switch { name, .. }) = stated.switches().find(differs) {
            return Err(bad_input(format_args!(
                "row {row} has its own `{name}`, which no array can say: give that rule to to_arrays too, \
                 and ask an oracle that has it"
            )));
        }
    }
    arrays_of(py, &positions.iter().map(|position| position.inner.under(rules)).collect::<Vec<_>>())
}

#[pyfunction]
#[pyo3(signature = (arrays, **rules))]
pub fn from_arrays(
    py: Python<'_>,
    arrays: Given,
    rules: Option<&Keywords>,
) -> PyResult<Vec<Position>> {
    let rows = Rows::of(&arrays)?;
    let stated = stated_by(rules)?;
    let positions = on_all_cores(py, |_| rows.positions(0..rows.len(), stated.rules().variant()))??;
    Ok(positions.into_iter().map(|inner| Position { inner, stated }).collect())
}

/// For each symmetry, the column that each column of the image comes from.
#[pyfunction]
pub fn symmetries() -> Vec<Vec<u16>> {
    let sources = |symmetry: Symmetry| {
        let source = |to| symmetry.inverse().of_points(PointSet::EMPTY.with(to));
        Point::ALL.into_iter().flat_map(source).map(column).collect()
    };
    Symmetry::all().map(sources).collect()
}

fn column(point: Point) -> u16 {
    const fn square(name: &str) -> usize {
        let name = name.as_bytes();
        7 * (name[0] - b'a') as usize + (name[1] - b'1') as usize
    }
    const BY_SQUARE: [u16; 49] = {
        let mut columns = [0; 49];
        let mut column = 0;
        while column < 24 {
            columns[square(POINTS[column])] = column as u16;
            column += 1;
        }
        columns
    };
    BY_SQUARE[square(point.name())]
}

/// `None` for a bare capture.
pub fn number_of(m: Move) -> Option<u16> {
    let one_up = |point: Option<Point>| point.map_or(0, |point| column(point) + 1);
    Some(STEPS * one_up(m.capture()) + 24 * one_up(m.from()) + column(m.to()?))
}

/// A move's number: `to`, plus `24 * (from + 1)` unless it is a placement, plus `600 * (taken + 1)`
/// if it takes a man. Points are numbered as the columns of a board.
#[pyfunction]
pub fn move_number(r#move: &str) -> PyResult<u16> {
    number_of(read_move(r#move)?).ok_or_else(|| bad_input("a capture alone has no number"))
}

/// The move that has this number.
#[pyfunction]
pub fn move_name(number: i64) -> PyResult<String> {
    let most = 25 * STEPS - 1;
    let number = u16::try_from(number).ok().filter(|&number| number <= most).ok_or_else(|| {
        bad_input(format_args!("the move's number is {number}, but must be 0 to {most}"))
    })?;
    let one_down = |number: u16| Some(Point::ALL[usize::from(number.checked_sub(1)?)]);
    let to = Point::ALL[usize::from(number % 24)];
    let m = one_down(number % STEPS / 24).map_or(Move::place(to), |from| Move::step(from, to));
    Ok(one_down(number / STEPS).map_or(m, |man| m.taking(man)).to_string())
}
