//! `merels.Game`, and reading games from records.

use merels::notation::Numbering;
use merels::rules::Ending;
use merels::rules::StatedRules;
use merels::{Record, Records};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::bad_input;
use crate::position::{Position, illegal, names, read_move, side_name};
use crate::rules::{Keywords, stated_by};

type Tags = Vec<(String, String)>;

/// A game with its history, which the repetition rule needs.
///
/// It begins at `start`, under that position's rules, and plays `moves`. `tags` are PGN's, as pairs
/// of a name and a value.
#[pyclass(module = "merels", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Game {
    pub inner: merels::Game,
    /// The names and values of its PGN tags, in order.
    #[pyo3(get, set)]
    tags: Tags,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None, moves = Vec::new(), tags = Vec::new()))]
    fn new(start: Option<Position>, moves: Vec<String>, tags: Tags) -> PyResult<Self> {
        let (start, rules) =
            start.map_or((merels::Position::START, Default::default()), |at| (at.inner, at.rules));
        let mut inner = merels::Game::new(start, rules);
        for (index, name) in moves.iter().enumerate() {
            // A record may stop between a mill and its capture.
            let is_last = index + 1 == moves.len();
            let play = if is_last { merels::Game::play_partly } else { merels::Game::play };
            let m = read_move(name)?;
            play(&mut inner, m).map_err(|rule| illegal(m, rule))?;
        }
        Ok(Self { inner, tags })
    }

    /// Where it stands now.
    #[getter]
    fn position(&self) -> Position {
        self.ruled(self.inner.position())
    }

    /// The start, then the position after each move.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.inner.positions().iter().map(|&position| self.ruled(position)).collect()
    }

    /// The moves played so far.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.inner.moves())
    }

    /// Why it is over, or None: as `Position.over`, or `repetition`.
    #[getter]
    fn over(&self) -> Option<&'static str> {
        self.inner.ending().map(Ending::name)
    }

    /// `white` or `black`, if it is over and not drawn.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.inner.winner().map(side_name)
    }

    /// Every legal move. A finished game has none.
    fn legal_moves(&self) -> Vec<String> {
        names(&self.inner.legal_moves())
    }

    /// Plays a move. An illegal one raises ValueError, and changes nothing.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        let m = read_move(r#move)?;
        self.inner.play(m).map_err(|rule| illegal(m, rule))
    }

    /// Takes back the last move and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let last =
            self.inner.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"));
        Ok(last?.to_string())
    }

    /// It as PGN, with its rules and tags.
    fn pgn(&self) -> String {
        let tags: Vec<_> = self.tags.iter().map(|(name, value)| (&**name, &**value)).collect();
        merels::write_pgn(&self.inner, &tags)
    }

    fn _repr_svg_(&self) -> String {
        self.position().svg()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let arguments = (self.ruled(self.inner.start()), self.moves()).into_pyobject(py)?;
        Ok(format!("Game{}", arguments.repr()?))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (Position, Vec<String>, Tags)) {
        (py.get_type::<Self>(), (self.ruled(self.inner.start()), self.moves(), self.tags.clone()))
    }
}

impl Game {
    fn ruled(&self, inner: merels::Position) -> Position {
        Position { inner, rules: self.inner.rules() }
    }
}

/// Each game of a file, with what the reader passed over or assumed.
#[pyfunction]
#[pyo3(signature = (text, numbering, **rules))]
pub fn read_games(
    text: &[u8],
    numbering: Option<&str>,
    rules: Option<&Keywords>,
) -> PyResult<Vec<(Game, Vec<String>)>> {
    let stated = stated_by(rules)?;
    let game = |record: Record| {
        let inner = record.game(stated.over(record.rules())).map_err(bad_input)?;
        Ok((Game { inner, tags: record.tags().to_vec() }, record.warnings()))
    };
    records(text, numbering, stated)?.map(|record| game(record?)).collect()
}

pub fn records(
    text: &[u8],
    numbering: Option<&str>,
    stated: StatedRules,
) -> PyResult<impl Iterator<Item = PyResult<Record>> + use<>> {
    let numbering = numbering.map(str::parse::<Numbering>).transpose().map_err(bad_input)?;
    let records = Records::with(text, numbering, stated.variant()).map_err(bad_input)?;
    Ok(records.map(|record| record.map_err(bad_input)))
}
