//! What solving a step gives.

use std::collections::HashMap;
use std::sync::Arc;

use super::loss_log::LossLog;
use super::plane::Plane;

/// Solved planes by their names. Each leaves memory with the last job that has it.
pub(super) type Planes<Id, T = u64> = HashMap<Id, Arc<Plane<T>>>;

/// A solved plane, with the rest of what its file needs.
pub(super) struct Solution<T = u64> {
    pub plane: Arc<Plane<T>>,
    /// The distances, for the losses of a sector that has them.
    pub log: Option<LossLog>,
    pub longest: Option<u16>,
}

impl<T> From<Plane<T>> for Solution<T> {
    fn from(plane: Plane<T>) -> Self {
        Self { plane: plane.into(), log: None, longest: None }
    }
}
