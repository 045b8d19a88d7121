//! The HTTP API under fifty clients.

use crate::harness::{Bench, Outcome};

pub fn run(_: &Bench) -> Outcome {
    Err("this part is not built yet".into())
}
