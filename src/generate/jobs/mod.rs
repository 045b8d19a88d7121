//! The order of the work. A [`plan`] breaks [tasks](task) into [jobs](job), and a [`run`] does those.

mod draft;
mod job;
mod plan;
mod run;
mod task;

pub(super) use job::{JobKind, Waits};
pub(super) use plan::{Agenda, Plan};
pub(super) use run::Run;
pub(super) use task::{Planes, Solved, TableStore, Task, bytes_of};
