//! `merels._native`: the library's public API, in types that Python can hold. The package in `python/`
//! gives the oracle's answers their names.

mod arrays;
mod bulk;
mod errors;
mod game;
mod generate;
mod oracle;
mod player;
mod position;
mod preparation;
mod review;
mod rules;
mod threads;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{from_arrays, move_name, move_number, symmetries, to_arrays},
        bulk::{data_set, dtms, move_values, values},
        errors::{DamagedTable, MissingTables},
        game::{Game, read_games},
        generate::generate,
        oracle::Oracle,
        player::Player,
        position::{Position, move_image},
        preparation::{puzzles, repertoire, summary, why},
        review::{review_of_game, reviews},
    };

    /// NumPy's C interface loads when it is first used, and panics if Ctrl-C comes just then.
    #[pymodule_init]
    fn load_numpy(module: &Bound<'_, PyModule>) -> PyResult<()> {
        use numpy::{PyArray1, PyArrayMethods};
        PyArray1::<i8>::zeros(module.py(), 0, false).try_readonly()?;
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const POINTS: [&str; 24] = crate::arrays::POINTS;
    #[pymodule_export]
    const STEPS: u16 = crate::arrays::STEPS;

    /// Runs the `merels` program, and returns its exit status.
    #[pyfunction]
    fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| merels::cli::main_with(arguments))
    }
}
