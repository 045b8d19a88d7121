//! The computer as a player.

use pyo3::prelude::*;

use crate::game::Game;
use crate::oracle::Oracle;
use crate::rules::parsed;

#[pyclass(module = "merels._native")]
pub struct Player(merels::Player);

#[pymethods]
impl Player {
    #[new]
    fn new(level: &Bound<'_, PyAny>, seed: u64) -> PyResult<Self> {
        Ok(Self(merels::Player::new(parsed(level)?, seed)))
    }

    fn choose(
        &mut self,
        py: Python<'_>,
        oracle: &Oracle,
        game: Game,
    ) -> PyResult<Option<(String, bool)>> {
        let choice = oracle.ask_about(py, &game, |oracle, game| self.0.choose(oracle, game))?;
        Ok(choice.map(|choice| (choice.play.to_string(), choice.exact)))
    }
}
