//! How far a search may go.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// When a search ends. The first ply is searched whatever they say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits<'a> {
    pub depth: u8,
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    pub const NONE: Self = Self::depth(60);

    pub const fn depth(depth: u8) -> Self {
        Self { depth, nodes: u64::MAX, deadline: None, stop: None }
    }

    /// These limits, as far as they are within a depth and a number of nodes.
    pub fn at_most(self, depth: u8, nodes: u64) -> Self {
        Self { depth: self.depth.min(depth), nodes: self.nodes.min(nodes), ..self }
    }

    /// Whether the time is up, or the search has been told to stop.
    pub fn are_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
