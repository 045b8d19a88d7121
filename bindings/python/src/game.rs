//! `merels.Game`, and reading games from records.

use merels::notation::Numbering;
use merels::rules::{Ending, StatedRules};
use merels::{Record, Records, Rules};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::bad_input;
use crate::position::{Position, illegal, names, read_move, side_name};
use crate::rules::{Keywords, stated_by};

type Tags = Vec<(String, String)>;
/// A pickled game's PGN and tags.
type State = (String, Tags);

/// A game with its history, which the repetition rule needs.
///
/// It begins at `start`, under that position's rules, and plays `moves`. `tags` are PGN's, as pairs
/// of a name and a value.
#[pyclass(module = "merels", eq, from_py_object)]
#[derive(Clone)]
pub struct Game {
    pub inner: merels::Game,
    stated: StatedRules,
    /// What it was read from, with the comments and variations.
    source: Option<Record>,
    /// The names and values of its PGN tags, in order.
    #[pyo3(get, set)]
    tags: Tags,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner && self.tags == other.tags
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None, moves = Vec::new(), tags = Vec::new()))]
    fn new(start: Option<Position>, moves: Vec<String>, tags: Tags) -> PyResult<Self> {
        let stated = start.map(|start| start.stated).unwrap_or_default();
        let start = start.map_or(merels::Position::START, |start| start.inner);
        let mut inner = merels::Game::new(start, stated.rules());
        for (index, name) in moves.iter().enumerate() {
            // A record may stop between a mill and its capture.
            let is_last = index + 1 == moves.len();
            let play = if is_last { merels::Game::play_partly } else { merels::Game::play };
            let m = read_move(name)?;
            play(&mut inner, m).map_err(|rule| illegal(m, rule))?;
        }
        Ok(Self { inner, stated, source: None, tags })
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

    /// It as PGN, with its rules and tags, and the comments and variations that it was read with.
    fn pgn(&self) -> PyResult<String> {
        self.record().to_pgn(self.inner.rules()).map_err(bad_input)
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
    ) -> PyResult<(Bound<'py, PyType>, (Position,), State)> {
        let start = Position { inner: self.inner.start(), stated: self.stated };
        Ok((py.get_type::<Self>(), (start,), (self.pgn()?, self.tags.clone())))
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let (pgn, tags) = state;
        for record in records(pgn.as_bytes(), None, self.stated)? {
            let record = record?;
            self.inner = record.replay(self.inner.rules()).map_err(bad_input)?.game;
            self.source = Some(record.with_tags(tags.clone()));
        }
        self.tags = tags;
        Ok(())
    }
}

impl Game {
    /// The rules that it states.
    pub fn stated(&self) -> StatedRules {
        let start = Position { inner: self.inner.start(), stated: self.stated };
        if self.inner.moves().is_empty() { self.stated } else { start.stated_later() }
    }

    pub fn record(&self) -> Record {
        let Some(source) = &self.source else {
            return Record::of_game(&self.inner).with_tags(self.tags.clone());
        };
        source.clone().with_tags(self.tags.clone()).with_game(&self.inner)
    }

    /// Its moves under rules that an oracle has added to.
    pub fn under(&self, rules: Rules) -> PyResult<merels::Game> {
        if rules == self.inner.rules() {
            return Ok(self.inner.clone());
        }
        Ok(Record::of_game(&self.inner).replay(rules).map_err(bad_input)?.game)
    }

    fn ruled(&self, inner: merels::Position) -> Position {
        let stated = if inner == self.inner.start() { self.stated } else { self.stated() };
        Position { inner, stated }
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
        let stated = stated.or(record.stated_rules());
        let replay = record.replay(stated.rules()).map_err(bad_input)?;
        let warnings = [record.warnings(), replay.warnings()].concat();
        // Playing on past a repetition has dropped that rule.
        let stated = StatedRules::from(replay.game.rules()).or(stated);
        let tags = record.tags().to_vec();
        Ok((Game { inner: replay.game, stated, source: Some(record), tags }, warnings))
    };
    records(text, numbering, stated)?.map(|record| game(record?)).collect()
}

pub fn records(
    text: &[u8],
    numbering: Option<&str>,
    stated: StatedRules,
) -> PyResult<impl Iterator<Item = PyResult<Record>> + use<>> {
    let numbering = numbering.map(str::parse::<Numbering>).transpose().map_err(bad_input)?;
    let records = Records::under(text, numbering, stated).map_err(bad_input)?;
    Ok(records.map(|record| record.map_err(bad_input)))
}
