//! Proving tables without the generator.
//!
//! Each position's value and dtz must follow from its successors', found with the plain move
//! generator. If that holds throughout a sector and the sectors beneath it, the values are right,
//! because distances fall along every win and so no claim can rest on itself.

mod claim;
mod dtm;
mod sectors;
mod verify;
mod whole;

pub(crate) use sectors::Proof;
pub(crate) use verify::to_verify;
pub use verify::{prove, verify};
