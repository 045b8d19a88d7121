//! A solver and perfect-play oracle for Nine Men's Morris and its [relatives](Variant).
//!
//! ```
//! use merels::{Oracle, Position, Rules, Value};
//!
//! let oracle = Oracle::open("tables", Rules::default());
//! let position: Position = "B.WWW.B./.....B../........ w".parse()?;
//! let verdict = oracle.verdict(position)?;
//! let moves = oracle.ranked_moves(position)?;
//! assert_eq!((verdict.value, verdict.dtz, moves[0].verdict), (Value::Win, Some(23), verdict));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Positions with up to four men a side, like this one, are solved in memory. For the rest, build
//! the tables once with `merels generate`. Each module covers one topic, and the names that most
//! programs need are here at the root too. `docs/library.md` is a guide.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli`, the default | The `merels` program, and all of the following |
//! | `generate` | Writing and verifying tables |
//! | `service` | The HTTP API's answers, without HTTP |
//! | `serde` | `Serialize` and `Deserialize` for positions, moves, rules and verdicts |

// The front ends use some of the crate's private parts, which lie idle without them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(target_endian = "big")]
compile_error!(
    "merels reads rows of bits as both words and bytes, which takes a little-endian CPU"
);

pub mod generate;
pub mod notation;
pub mod openings;
pub mod oracle;
pub mod player;
#[cfg(feature = "generate")]
pub mod proof;
pub mod puzzles;
pub mod repertoire;
pub mod review;
pub mod rules;
pub mod sample;
#[cfg(feature = "service")]
pub mod service;
pub mod stats;

/// The tables: their parts, where they are kept, and why one may fail.
pub mod tables {
    pub use crate::index::{Scope, Sector};
    pub use crate::store::{Bytes, SectorStats, Source, TableError, TableSet, default_folder};
}

mod index;
mod questions;
mod search;
mod store;

// The hidden modules are for the program and the Python package, and are no part of the API.
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod advice;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "service")]
mod json;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod uci;

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;

#[cfg(feature = "generate")]
pub use generate::Generator;
pub use notation::{
    ParseError, Record, Records, read_moves, read_records, write_fen, write_pgn, write_svg,
};
pub use oracle::Oracle;
pub use player::{Level, Player};
pub use puzzles::PuzzleFilter;
pub use repertoire::RepertoireWish;
pub use rules::{
    Distance, DrawLimit, Game, Move, Position, Rules, Setup, Side, Symmetry, Value, Variant, perft,
};
pub use sample::{DataSet, SampleFilter};
/// For `tools/fit` alone, and no part of the API.
#[doc(hidden)]
pub use search::Features;
pub use tables::{Scope, Sector, TableError, default_folder};
