//! `merels.Position`

use std::hash::{Hash, Hasher};

use merels::rules::{Ending, StatedRules};
use merels::{Move, Side, Symmetry};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;
use crate::rules::{Keywords, keywords_for, stated_by, stating, unusual_keywords};

/// A position with the rules that it is played under. It is immutable and hashable.
///
/// `text` is in the native notation, which `str()` gives back, or is `start`, a Sanmill FEN or any
/// other form that the `merels` command reads. Rules that it does not state are an oracle's to choose.
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy)]
pub struct Position {
    pub inner: merels::Position,
    pub stated: StatedRules,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner && self.stated.rules() == other.stated.rules()
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.inner, self.stated.rules()).hash(hasher);
    }
}

impl Position {
    /// What the positions after this one state. Those after the empty board have its variant's men in hand.
    pub fn stated_later(&self) -> StatedRules {
        let variant = self.inner.variant();
        if self.inner == merels::Position::start(variant) {
            self.stated.with_variant(variant)
        } else {
            self.stated
        }
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = "start", **rules))]
    fn new(text: &str, rules: Option<&Keywords>) -> PyResult<Self> {
        let stated = stated_by(rules)?;
        let inner = merels::Position::parse(text, stated.rules()).map_err(bad_input)?;
        Ok(Self { inner, stated })
    }

    /// Its rules, as the keywords that everything here takes.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        keywords_for(py, self.stated.rules())
    }

    /// The side to move: `white` or `black`.
    #[getter]
    fn turn(&self) -> &'static str {
        side_name(self.inner.turn())
    }

    /// The plies since the last capture or placement.
    #[getter]
    fn counter(&self) -> u32 {
        self.inner.counter()
    }

    /// Whether the side to move has closed a mill, and has yet to take a man.
    #[getter]
    fn owes_capture(&self) -> bool {
        self.inner.owes_capture()
    }

    /// Why the game is over, or None: `two-men`, `blocked`, `counter` or `full-board`.
    #[getter]
    fn over(&self) -> Option<&'static str> {
        self.inner.ending(self.stated.rules()).map(Ending::name)
    }

    /// The names of the points that a side's men stand on.
    fn men(&self, side: &str) -> PyResult<Vec<&'static str>> {
        let men = self.inner.men(side.parse().map_err(bad_input)?);
        let mut names: Vec<_> = men.into_iter().map(merels::rules::Point::name).collect();
        names.sort_unstable();
        Ok(names)
    }

    /// How many men a side has still to place.
    fn hand(&self, side: &str) -> PyResult<u8> {
        Ok(self.inner.hand(side.parse().map_err(bad_input)?))
    }

    /// Every legal move, each with its capture, as in `d6`, `a1-a4` and `a1-a4xg7`.
    fn legal_moves(&self) -> Vec<String> {
        names(&self.inner.legal_moves(self.stated.rules()))
    }

    /// The position after a move. An illegal one raises ValueError, with the rule that it breaks.
    fn play(&self, r#move: &str) -> PyResult<Self> {
        let m = read_move(r#move)?;
        let inner = self.inner.play(m, self.stated.rules()).map_err(|rule| illegal(m, rule))?;
        Ok(Self { inner, stated: self.stated_later() })
    }

    /// This position under one of the board's symmetries, from 0, the identity, to 15.
    fn image(&self, symmetry: i64) -> PyResult<Self> {
        Ok(Self { inner: self.inner.image(numbered(symmetry)?), ..*self })
    }

    /// The one of its images that stands for them all.
    fn canonical(&self) -> Self {
        Self { inner: self.inner.canonical(), ..*self }
    }

    /// It as Sanmill writes it.
    fn fen(&self) -> String {
        merels::write_fen(self.inner)
    }

    /// A diagram.
    pub fn svg(&self) -> String {
        merels::write_svg(self.inner)
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Position('{}'{})", self.inner, unusual_keywords(py, self.stated.rules())?))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String,), Bound<'py, PyDict>)> {
        Ok(((self.__str__(),), stating(py, self.stated)?))
    }
}

/// The move that does the same in `position.image(symmetry)`.
#[pyfunction]
pub fn move_image(r#move: &str, symmetry: i64) -> PyResult<String> {
    Ok(numbered(symmetry)?.of_move(read_move(r#move)?).to_string())
}

fn numbered(symmetry: i64) -> PyResult<Symmetry> {
    let found = usize::try_from(symmetry).ok().and_then(|number| Symmetry::all().nth(number));
    found.ok_or_else(|| bad_input(format_args!("the symmetry is {symmetry}, but must be 0 to 15")))
}

pub fn read_move(text: &str) -> PyResult<Move> {
    text.parse().map_err(bad_input)
}

pub fn illegal(m: Move, rule: merels::rules::IllegalMove) -> PyErr {
    bad_input(format_args!("`{m}` is illegal: {rule}"))
}

pub fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

pub fn side_name(side: Side) -> &'static str {
    if side == Side::White { "white" } else { "black" }
}
