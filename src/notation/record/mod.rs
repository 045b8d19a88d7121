//! The one tree that every game is read into, and written from.

pub(super) mod game;
pub(super) mod pgn;
pub(super) mod settings;
pub(super) mod tree;
