//! What only a large run does by itself, made to happen in a small one.

use std::sync::atomic::AtomicBool;

use super::follow::follow;
use super::kernels::Kernels;
use super::schedule::{Plan, Task};
use super::solver::Solver;
use super::table_store::DiskStore;
use super::to_end;
use crate::index::Scope;
use crate::rules::Rules;
use crate::store::{self, Folder};

#[test]
fn planes_that_are_evicted_and_read_back_give_the_published_tables() {
    let scope = Scope::up_to(5).unwrap();
    let plan = |budget| Plan::writing_within(scope.sectors().collect(), budget);
    let read_back = |plan: &Plan<_>| plan.steps.iter().flat_map(|step| &step.read_back).count();
    assert!(read_back(&plan(u64::MAX)) == 0 && read_back(&plan(0)) > 10);

    let (root, cancel) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let folder = Folder::new(root.path(), Rules::default());
    std::fs::create_dir(folder.path()).unwrap();
    let solver = Solver::new(folder.rules(), Kernels::fastest(), &cancel);
    std::thread::scope(|threads| {
        follow(&plan(0), &solver, &mut DiskStore::new(&folder, threads).unwrap(), |_, _| ())
            .unwrap();
    });
    let faults = store::faults(&folder, scope.sectors().collect(), |_| ());
    assert!(store::published_sums(&folder).is_some() && faults.is_empty(), "{faults:?}");
}

#[test]
fn scores_that_are_read_back_from_their_losses_give_the_published_distances() {
    let scope = Scope::up_to(4).unwrap();
    let plan = Plan::to_end_within(scope.sectors().collect(), 0);
    assert!(plan.steps.iter().all(|step| step.read_back.len() == step.plane.inputs().count()));

    let (root, cancel) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let folder = Folder::new(root.path(), Rules::default()).distances();
    std::fs::create_dir(folder.path()).unwrap();
    let solver = Solver::new(folder.rules(), Kernels::fastest(), &cancel);
    std::thread::scope(|threads| {
        to_end::follow(&plan, &solver, &mut DiskStore::new(&folder, threads).unwrap(), |_, _| ())
            .unwrap();
    });
    let faults = store::faults(&folder, scope.sectors().collect(), |_| ());
    assert!(store::published_sums(&folder).is_some() && faults.is_empty(), "{faults:?}");
}
