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
//! the tables once, with `merels generate` or a [`Generator`].
//!
//! The default feature `cli` adds the `merels` program. A library user turns it off with
//! `default-features = false`. The feature `serde` serializes positions, moves, rules and verdicts.
//!
//! # Threads
//! - A [`Generator`] solves on threads of its own, which end with its run. So does the first
//!   question that needs the small endgames solved in memory.
//! - [`Oracle::values`] and the other bulk calls, samples, [`Oracle::verify`], [`Oracle::prove`], and
//!   [`Oracle::ranked_moves`] in the last placements use rayon's current pool, which is the global
//!   one unless you install another. So do lines and reviews, which rank moves.
//! - Everything else runs on the caller's thread.

// The front ends use some of the crate's private parts, which lie idle without them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(target_endian = "big")]
compile_error!(
    "merels reads rows of bits as both words and bytes, which takes a little-endian CPU"
);

mod generate;
mod index;
mod notation;
mod openings;
mod oracle;
mod player;
mod proof;
mod review;
pub mod rules;
mod sample;
mod search;
mod stats;
mod store;

#[cfg(feature = "cli")]
mod advice;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod uci;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use generate::{Build, GenerateError, Generator, Needs, Progress};
pub use index::{Scope, Sector};
pub use notation::{
    LONGEST_RECORD, Numbering, ParseError, Record, Records, read_moves, read_records, write_fen,
    write_pgn, write_svg,
};
pub use openings::{Lure, OpeningMove, Openings, OpeningsError, Replies};
pub use oracle::{Oracle, RankedMove, TimedMove, Trap};
pub use player::{Choice, Level, Player};
pub use review::{Decision, Mistakes, Refutation, Review, ReviewError, ReviewedPly, Tally};
pub use rules::{
    DrawLimit, Dtm, Ending, Game, IllegalMove, Move, MoveList, Point, PointSet, Points, Position,
    Rules, Setup, SetupError, Side, Symmetry, Value, Variant, Verdict, perft,
};
pub use sample::{DataSet, Phase, Puzzle, PuzzleFilter, Puzzles, SampleFilter, Samples};
/// For `tools/fit` alone, and no part of the API.
#[doc(hidden)]
pub use search::Features;
pub use stats::{Distance, Histogram};
pub use store::{SectorStats, TableError, default_folder};
