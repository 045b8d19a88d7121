//! The oracle, and its answers about single positions, as tuples.

use std::path::PathBuf;

use merels::Sector;
use merels::openings::TrapKind;
use merels::puzzles::Phase;
use merels::rules::StatedRules;
use merels::rules::{Dtm, Verdict};
use merels::{Distance, PuzzleFilter, TableError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_input, of_openings, of_table};
use crate::game::Game;
use crate::position::{Position, names};
use crate::rules::{Keywords, keywords_for, scope, stated_by};
use crate::threads::on_all_cores;

/// A value, its dtz and dtm, and whether that is exact.
pub type Worth = (&'static str, Option<u16>, Option<u16>, Option<bool>);
/// A drawing move, its kind, and the replies that lose and that hold.
type Trap = (String, &'static str, Vec<String>, Vec<String>, u16);

pub fn worth(verdict: Verdict, dtm: Option<Dtm>) -> Worth {
    (verdict.value.name(), verdict.dtz, dtm.map(|dtm| dtm.plies), dtm.map(|dtm| dtm.exact))
}

#[pyclass(module = "merels._native", frozen)]
pub struct Oracle {
    pub inner: merels::Oracle,
    /// These win over a record's own rules, as flags do.
    pub stated: StatedRules,
}

#[pymethods]
impl Oracle {
    #[new]
    #[pyo3(signature = (tables, **rules))]
    fn new(tables: Option<PathBuf>, rules: Option<&Keywords>) -> PyResult<Self> {
        // Tables are opened when they are needed, which may be after a change of directory.
        let folder = std::path::absolute(tables.unwrap_or_else(merels::default_folder))?;
        let stated = stated_by(rules)?;
        Ok(Self { inner: merels::Oracle::open(folder, stated.rules()), stated })
    }

    #[getter]
    fn tables(&self) -> PathBuf {
        self.inner.folder().into()
    }

    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        keywords_for(py, self.inner.rules())
    }

    fn value(&self, py: Python<'_>, position: Position) -> PyResult<&'static str> {
        let at = self.own(position.inner)?;
        Ok(py.detach(|| self.inner.value(at)).map_err(of_table)?.name())
    }

    fn verdict(&self, py: Python<'_>, position: Position) -> PyResult<Worth> {
        let at = self.own(position.inner)?;
        py.detach(|| Ok(worth(self.inner.verdict(at)?, self.inner.dtm(at)?))).map_err(of_table)
    }

    fn moves(&self, py: Python<'_>, position: Position) -> PyResult<Vec<(String, Worth)>> {
        let at = self.own(position.inner)?;
        let moves = self.ask(py, |oracle| oracle.ranked_moves(at))?;
        Ok(moves.into_iter().map(|m| (m.play.to_string(), worth(m.verdict, m.dtm))).collect())
    }

    fn line(&self, py: Python<'_>, position: Position) -> PyResult<Vec<String>> {
        let at = self.own(position.inner)?;
        Ok(names(&self.ask(py, |oracle| oracle.line(at))?))
    }

    fn traps(&self, py: Python<'_>, position: Position) -> PyResult<Vec<Trap>> {
        let at = self.own(position.inner)?;
        let trap = |replies: merels::openings::Replies| {
            let kind = match replies.kind() {
                TrapKind::Trap => "trap",
                TrapKind::Threat => "threat",
                TrapKind::Quiet => "quiet",
                _ => "harmless",
            };
            let losing = names(&replies.losing);
            let holding = names(&replies.holding);
            (replies.play.to_string(), kind, losing, holding, replies.grade)
        };
        Ok(self.ask(py, |oracle| oracle.replies(at))?.into_iter().map(trap).collect())
    }

    fn openings(&self, py: Python<'_>, game: Game, depth: u8) -> PyResult<String> {
        self.own(game.inner.start())?;
        let openings = on_all_cores(py, || self.inner.openings(&game.inner, depth.into()))?;
        Ok(openings.map_err(of_openings)?.to_pgn())
    }

    fn puzzles(
        &self,
        py: Python<'_>,
        count: usize,
        kind: ((u16, u16), Option<String>, Option<i64>),
        seed: u64,
    ) -> PyResult<Vec<(Position, u16, Vec<String>)>> {
        let (win_in, phase, men) = kind;
        let rules = self.inner.rules();
        let mut filter = PuzzleFilter::default().with_win_in(win_in.0..=win_in.1);
        filter.men = men.map(|_| scope(rules.variant(), men)).transpose()?.map(|scope| scope.men());
        filter.phase = match phase.as_deref() {
            None => None,
            Some("placing") => Some(Phase::Placing),
            Some("moving") => Some(Phase::Moving),
            Some(_) => return Err(bad_input("the phase must be placing or moving")),
        };
        let mut puzzles = self.ask(py, |oracle| oracle.puzzles(filter, seed))?.take(count);
        let mut found = Vec::new();
        while let Some(puzzle) = self.ask(py, |_| puzzles.next().transpose())? {
            py.check_signals()?;
            let position = Position { inner: puzzle.position, rules };
            found.push((position, puzzle.dtm.plies, names(&puzzle.line)));
        }
        Ok(found)
    }

    fn stats(&self, py: Python<'_>) -> PyResult<Vec<(String, [u64; 3])>> {
        let counts = |of: merels::tables::SectorStats| {
            (of.sector.to_string(), [of.wins, of.draws, of.losses])
        };
        Ok(self
            .ask(py, |oracle| merels::stats::counts(oracle, Distance::ToCapture))?
            .into_iter()
            .map(counts)
            .collect())
    }

    fn histogram(&self, py: Python<'_>, sector: &str, to_end: bool) -> PyResult<[Vec<u64>; 2]> {
        let distance = if to_end { Distance::ToEnd } else { Distance::ToCapture };
        let sector = self.sector(sector)?;
        let histogram = self.ask(py, |oracle| oracle.histogram(sector, distance))?;
        Ok([histogram.wins, histogram.losses])
    }
}

impl Oracle {
    pub fn ask<'a, T: Send>(
        &'a self,
        py: Python<'_>,
        question: impl FnOnce(&'a merels::Oracle) -> Result<T, TableError> + Send,
    ) -> PyResult<T> {
        on_all_cores(py, || question(&self.inner))?.map_err(of_table)
    }

    pub fn sector(&self, name: &str) -> PyResult<Sector> {
        Sector::parse(name, self.inner.rules().variant())
            .map_err(|fault| bad_input(format_args!("the sector is `{name}`, but {fault}")))
    }

    /// The library would answer for a finished position of another game, as that takes no table.
    pub fn own(&self, position: merels::Position) -> PyResult<merels::Position> {
        let asked = position.variant();
        let solved = self.inner.rules().variant();
        if asked == solved {
            Ok(position)
        } else {
            Err(bad_input(format_args!(
                "the position is of {}, but the oracle is for {}",
                asked.title(),
                solved.title()
            )))
        }
    }
}
