//! Moves in every spelling, and the tokens that stand among them.

pub(super) mod brackets;
pub(super) mod list;
pub(super) mod spelling;
pub(super) mod tokens;
