//! Files that have a row for each position, game or pair of moves. Their cells go by their names.

mod csv;
pub(super) mod row;
pub(super) mod table;
