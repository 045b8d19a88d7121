//! A game with its side lines. A record holds those as text; here they are moves.

mod read;
mod tree;
mod write;

pub(crate) use tree::{Node, Study};
