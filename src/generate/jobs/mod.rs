//! The order of the work. A [`plan`] breaks [tasks](task) into jobs, and a [`run`] does those.

mod plan;
mod run;
mod task;

pub(super) use plan::{JobKind, Plan, Waits};
pub(super) use run::Run;
pub(super) use task::{Planes, Solved, TableStore, Task, bytes_of};
