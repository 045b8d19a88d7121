//! Sanmill's dialect of UCI, from both ends: merels as an engine, and other engines in a match.

mod dialect;
mod go;
mod outside;
mod process;
mod session;
mod settings;
mod thinker;

pub(crate) use outside::{Engine, EngineError, EngineSetup};
pub(crate) use session::{ServeError, serve};
pub(crate) use settings::Settings;
