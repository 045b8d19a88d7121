//! Reviews, and batches of queries.

use crate::harness::{Bench, Outcome};

pub fn run(_: &Bench) -> Outcome {
    Err("this part is not built yet".into())
}
