//! What a coach or a student prepares with: puzzles, openings, statistics and summaries.

mod openings;
mod puzzles;
mod repertoire;
mod stats;
mod summaries;
mod why;

use std::path::PathBuf;

use merels::{Oracle, Rules};

use crate::common::{men, timed_tables};

/// The tables and distances of up to five men.
fn folder() -> PathBuf {
    timed_tables(Rules::default(), men(5))
}

fn oracle() -> Oracle {
    Oracle::open(folder(), Rules::default())
}
