//! What only a large run does by itself, made to happen in a small one.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::crew::thread_pool;
use super::follow::{Method, Run};
use super::kernels::Kernels;
use super::moving;
use super::pass::Source;
use super::plan::{Bits, PlaneId};
use super::schedule::{Chore, Plan, Task};
use super::solver::Solver;
use crate::index::{BLOCKS, Scope, Sector};
use crate::rules::{Board, Position, Rules, Variant};
use crate::store::{self, Folder};

fn planes_read_back<T>(plan: &Plan<T>) -> usize {
    plan.jobs.iter().filter(|job| matches!(job.chore, Chore::ReadBack(_))).count()
}

fn assert_gives_published_tables<T: Method>(plan: &Plan<T>, folder: &Folder, threads: usize) {
    let (pool, cancel) = (thread_pool(threads).unwrap(), AtomicBool::new(false));
    std::fs::create_dir(folder.path()).unwrap();
    let solver = Solver::new(folder.rules(), Kernels::fastest(), &pool, &cancel);
    Run::new(plan, folder).finish(&solver).unwrap();
    let faults = store::faults(folder, plan.wanted.iter().copied().collect(), |_| ());
    assert!(store::published_sums(folder).is_some() && faults.is_empty(), "{faults:?}");
}

#[test]
fn planes_that_are_evicted_and_read_back_give_the_published_tables() {
    let plan = |budget| Plan::writing_within(Scope::up_to(5).unwrap().sectors().collect(), budget);
    assert!(planes_read_back(&plan(u64::MAX)) == 0 && planes_read_back(&plan(0)) > 10);
    let root = tempfile::tempdir().unwrap();
    assert_gives_published_tables(&plan(0), &Folder::new(root.path(), Rules::default()), 2);
}

#[test]
fn steps_that_overlap_on_many_threads_give_the_published_tables() {
    let plan = Plan::writing(Scope::up_to(5).unwrap().sectors().collect()).with_more(4 << 30);
    assert!(plan.jobs.iter().enumerate().any(|(turn, job)| job.waits.gate + 50 < turn));
    let root = tempfile::tempdir().unwrap();
    assert_gives_published_tables(&plan, &Folder::new(root.path(), Rules::default()), 16);
}

#[test]
fn scores_that_are_read_back_from_their_losses_give_the_published_distances() {
    let plan = Plan::to_end_within(Scope::up_to(4).unwrap().sectors().collect(), 0);
    assert!(planes_read_back(&plan) > plan.wanted.len());
    let root = tempfile::tempdir().unwrap();
    assert_gives_published_tables(
        &plan,
        &Folder::new(root.path(), Rules::default()).distances(),
        2,
    );
}

/// No small scope reaches these sectors, so their successors are a few boards chosen by lot.
#[test]
fn sweeps_with_ten_to_twelve_men_find_the_legal_moves() {
    let (pool, cancel) = (thread_pool(2).unwrap(), AtomicBool::new(false));
    let mut rng = fastrand::Rng::with_seed(1);
    for (variant, numbers) in [
        (Variant::Twelve, [12, 11, 0, 0]),
        (Variant::Twelve, [11, 12, 1, 0]),
        (Variant::Twelve, [10, 12, 0, 0]),
        (Variant::Twelve, [3, 12, 0, 0]),
        (Variant::Lasker, [2, 10, 1, 0]),
        (Variant::Lasker, [9, 3, 1, 4]),
    ] {
        let rules = Rules::default().with_variant(variant);
        let solver = Solver::new(rules, Kernels::fastest(), &pool, &cancel);
        let sector = Sector::new(variant, numbers).unwrap();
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
            let mut plane = solver.filled(next.men(), 0).unwrap();
            let boards = chosen.iter().filter(|(own, _)| *own == Some(next));
            let boards: Vec<Board> = boards.map(|&(_, board)| board).collect();
            solver.mark(vec![boards], &mut plane, true, drop);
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
    let (pool, cancel) = (thread_pool(2).unwrap(), AtomicBool::new(false));
    for (variant, is_lost) in [(Variant::Twelve, true), (Variant::Morabaraba, false)] {
        let solver =
            Solver::new(Rules::default().with_variant(variant), Kernels::fastest(), &pool, &cancel);
        let sector = Sector::new(variant, [12, 12, 0, 0]).unwrap();
        let id = PlaneId { sector, bits: Bits::NotWon };
        let any_plane =
            |input: PlaneId| (input, solver.filled(input.sector.men(), u64::MAX).unwrap().into());
        let solutions = moving::solve(&solver, id, &id.inputs().map(any_plane).collect()).unwrap();
        let counts = solutions.map(|solution| {
            (0..BLOCKS).map(|block| solution.plane.count_boards(solver.kernels, block)).sum::<u64>()
        });
        assert_eq!(counts, [sector.boards(), if is_lost { sector.boards() } else { 0 }]);
    }
}
