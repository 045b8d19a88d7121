//! What solving a step gives.

use std::collections::HashMap;

use super::loss_log::LossLog;
use super::plan::PlaneId;
use super::plane::Plane;

/// The solved planes that are in memory.
pub(super) type SolvedPlanes = HashMap<PlaneId, Plane>;

/// A solved plane, with the rest of what its file needs.
pub(super) struct Solution {
    pub id: PlaneId,
    pub plane: Plane,
    /// The distances, for the losses of a sector that has them.
    pub log: Option<LossLog>,
    pub longest: Option<u16>,
}
