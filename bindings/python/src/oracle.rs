//! The oracle, and its answers about single positions, as tuples.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use merels::openings::TrapKind;
use merels::rules::{Dtm, StatedRules, Verdict};
use merels::{Distance, Rules, Sector, TableError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_input, of_openings, of_table};
use crate::game::Game;
use crate::position::{Position, names};
use crate::rules::{Keywords, keywords_for, stated_by};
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
    pub stated: StatedRules,
    /// Those for the rules that questions have added, with their open tables.
    others: Mutex<HashMap<Rules, merels::Oracle>>,
}

#[pymethods]
impl Oracle {
    #[new]
    #[pyo3(signature = (tables, **rules))]
    fn new(tables: Option<PathBuf>, rules: Option<&Keywords>) -> PyResult<Self> {
        // Tables are opened when they are needed, which may be after a change of directory.
        let folder = std::path::absolute(tables.unwrap_or_else(merels::default_folder))?;
        let stated = stated_by(rules)?;
        Ok(Self {
            inner: merels::Oracle::open(folder, stated.rules()),
            stated,
            others: Mutex::default(),
        })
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
        let oracle = self.for_rules(position.stated)?;
        let value = py.detach(|| oracle.value(position.inner.under(oracle.rules())));
        Ok(value.map_err(of_table)?.name())
    }

    fn verdict<'py>(&self, py: Python<'py>, game: Game) -> PyResult<(Worth, Keywords<'py>)> {
        let oracle = self.for_rules(game.stated())?;
        let game = game.under(oracle.rules())?;
        let found = py.detach(|| Ok(worth(oracle.verdict_in(&game)?, oracle.dtm_in(&game)?)));
        Ok((found.map_err(of_table)?, keywords_for(py, game.rules())?))
    }

    fn moves(&self, py: Python<'_>, game: Game) -> PyResult<Vec<(String, Worth)>> {
        let moves = self.ask_about(py, &game, merels::Oracle::ranked_moves_in)?;
        Ok(moves.into_iter().map(|m| (m.play.to_string(), worth(m.verdict, m.dtm))).collect())
    }

    fn best(&self, py: Python<'_>, game: Game) -> PyResult<Option<String>> {
        Ok(self.ask_about(py, &game, merels::Oracle::best_move)?.map(|best| best.play.to_string()))
    }

    fn line(&self, py: Python<'_>, game: Game) -> PyResult<Vec<String>> {
        Ok(names(&self.ask_about(py, &game, merels::Oracle::line_in)?))
    }

    fn traps(&self, py: Python<'_>, game: Game) -> PyResult<Vec<Trap>> {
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
        Ok(self.ask_about(py, &game, merels::Oracle::replies_in)?.into_iter().map(trap).collect())
    }

    fn openings(&self, py: Python<'_>, game: Game, depth: u8) -> PyResult<String> {
        let openings =
            self.ask_about(py, &game, |oracle, game| Ok(oracle.openings(game, depth.into())))?;
        Ok(openings.map_err(of_openings)?.to_pgn())
    }

    fn stats(&self, py: Python<'_>) -> PyResult<Vec<(String, [u64; 3])>> {
        let counts = |of: merels::tables::SectorStats| {
            (of.sector.to_string(), [of.wins, of.draws, of.losses])
        };
        Ok(self
            .ask(py, self.stated, |oracle| merels::stats::counts(oracle, Distance::ToCapture))?
            .into_iter()
            .map(counts)
            .collect())
    }

    fn histogram(&self, py: Python<'_>, sector: &str, to_end: bool) -> PyResult<[Vec<u64>; 2]> {
        let distance = if to_end { Distance::ToEnd } else { Distance::ToCapture };
        let sector = self.sector(sector)?;
        let histogram = self.ask(py, self.stated, |oracle| oracle.histogram(sector, distance))?;
        Ok([histogram.wins, histogram.losses])
    }
}

impl Oracle {
    /// Asks under its own rules and the `stated` ones, until Ctrl-C.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        stated: StatedRules,
        question: impl FnOnce(&merels::Oracle) -> Result<T, TableError> + Send,
    ) -> PyResult<T> {
        let oracle = self.for_rules(stated)?;
        on_all_cores(py, |stop| question(&oracle.until(stop)))?.map_err(of_table)
    }

    pub fn ask_about<T: Send>(
        &self,
        py: Python<'_>,
        game: &Game,
        question: impl FnOnce(&merels::Oracle, &merels::Game) -> Result<T, TableError> + Send,
    ) -> PyResult<T> {
        let ruled = game.under(self.for_rules(game.stated())?.rules())?;
        self.ask(py, game.stated(), |oracle| question(oracle, &ruled))
    }

    fn for_rules(&self, asked: StatedRules) -> PyResult<merels::Oracle> {
        let rules = self.stated.and(asked).map_err(bad_input)?.rules();
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(others.entry(rules).or_insert_with(|| self.inner.with_rules(rules)).clone())
    }

    pub fn sector(&self, name: &str) -> PyResult<Sector> {
        Sector::parse(name, self.inner.rules().variant())
            .map_err(|fault| bad_input(format_args!("the sector is `{name}`, but {fault}")))
    }
}
