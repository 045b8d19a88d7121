//! The time that Hard's moves take.

use crate::harness::{Bench, Outcome};

pub fn run(_: &Bench) -> Outcome {
    Err("this part is not built yet".into())
}
