//! What only a large run does by itself, made to happen in a small one.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::follow::follow;
use super::kernels::Kernels;
use super::links::Source;
use super::moving;
use super::plan::{Bits, PlaneId};
use super::schedule::{Plan, Task};
use super::solver::Solver;
use super::table_store::DiskStore;
use super::to_end;
use crate::index::{Scope, Sector};
use crate::rules::{Board, Position, Rules, Variant};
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

/// No small scope reaches these sectors, so their successors are a few boards chosen by lot.
#[test]
fn sweeps_with_ten_to_twelve_men_find_the_legal_moves() {
    let (cancel, mut rng) = (AtomicBool::new(false), fastrand::Rng::with_seed(1));
    for (variant, numbers) in [
        (Variant::Twelve, [12, 11, 0, 0]),
        (Variant::Twelve, [11, 12, 1, 0]),
        (Variant::Twelve, [10, 12, 0, 0]),
        (Variant::Twelve, [3, 12, 0, 0]),
        (Variant::Lasker, [2, 10, 1, 0]),
        (Variant::Lasker, [9, 3, 1, 4]),
    ] {
        let rules = Rules::default().with_variant(variant);
        let solver = Solver::new(rules, Kernels::fastest(), &cancel);
        let sector = Sector::in_variant(variant, numbers).unwrap();
        let positions: Vec<_> = (0..4000).map(|_| sector.any_position(&mut rng)).collect();
        let after = |position: Position| {
            position.legal_moves(rules).into_iter().map(move |m| position.after(m))
        };
        let class = |position: Position| (Sector::of(position), position.board().canonical());
        let chosen: HashSet<_> = positions
            .iter()
            .flat_map(|&p| after(p))
            .filter(|_| rng.u8(..8) == 0)
            .map(class)
            .collect();
        let plane_of = |next: Sector| {
            let mut plane = solver.plane(next.men()).unwrap().filled(0);
            let boards = chosen.iter().filter(|(own, _)| *own == Some(next));
            solver.mark(boards.map(|&(_, board)| board).collect::<Vec<Board>>(), &mut plane, true);
            plane
        };
        let quiet: Vec<_> = sector.ways().map(|way| (way, plane_of(sector.after(way)))).collect();
        let moves = solver.moves(sector, |smaller| Ok(plane_of(smaller))).unwrap();
        let passes =
            moves.passes(|way| Source::Plane(&quiet.iter().find(|own| own.0 == way).unwrap().1));
        let found = solver.movers(&passes, sector.men()).unwrap();

        let mut answers = HashSet::new();
        for position in positions {
            let expected =
                after(position).map(class).any(|next| next.0.is_none() || chosen.contains(&next));
            assert_eq!(found.reader().request(position.board()).is_set(), expected, "{position}");
            answers.insert(expected);
        }
        assert_eq!(answers.len(), 2, "{sector}");
    }
}

#[test]
fn full_boards_are_all_lost_or_all_drawn() {
    let cancel = AtomicBool::new(false);
    for (variant, is_lost) in [(Variant::Twelve, true), (Variant::Morabaraba, false)] {
        let solver =
            Solver::new(Rules::default().with_variant(variant), Kernels::fastest(), &cancel);
        let sector = Sector::in_variant(variant, [12, 12, 0, 0]).unwrap();
        let id = PlaneId { sector, bits: Bits::NotWon };
        let any_plane =
            |input: PlaneId| (input, solver.plane(input.sector.men()).unwrap().filled(u64::MAX));
        let solutions = moving::solve(&solver, id, &id.inputs().map(any_plane).collect()).unwrap();
        let counts = solutions.map(|solution| solution.plane.count_boards(solver.kernels));
        assert_eq!(counts, [sector.boards(), if is_lost { sector.boards() } else { 0 }]);
    }
}
