//! Finding the positions that have a move into a plane: by a [`dense`] sweep over a whole sector, or
//! from [`lists`] of boards. A sweep goes [`family`] by family, and adds up [passes](pass), whose [`links`]
//! are the rules as row operations.

mod dense;
mod family;
mod links;
mod lists;
mod moves;
mod pass;
mod sweeper;
mod tiles;

pub(super) use links::{Link, links};
pub(super) use lists::{Found, Frontier, FrontierBuilder, SHARE, each_filled_word, keep};
pub(super) use pass::{Pass, Source};
pub(super) use sweeper::Swept;
