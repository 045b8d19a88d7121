//! What only a large run does by itself, made to happen in a small one.

use std::collections::{BTreeSet, HashSet};

use super::generator::Pool;
use super::jobs::{Agenda, JobKind, Plan, Run, TableStore, Task};
use super::planes::{CallersThread, Scratch, Solver};
use super::sweep::Source;
use super::values::PlaneId;
use super::{BySector, solve_in_memory};
use crate::index::{Scope, Sector};
use crate::rules::{Lots, Position, Rules, Variant};
use crate::store::{self, Folder, Kind};

fn up_to_four_men() -> BTreeSet<Sector> {
    Scope::up_to(4).unwrap().sectors().collect()
}

fn count<T>(plan: &Plan<T>, is_counted: fn(&JobKind<T>) -> bool) -> usize {
    plan.jobs.iter().filter(|job| is_counted(&job.kind)).count()
}

fn restored<T>(plan: &Plan<T>) -> usize {
    count(plan, |job| matches!(job, JobKind::Restore(_)))
}

fn write_tables<T: Task>(plan: &Plan<T>, folder: &Folder, threads: usize) {
    std::fs::create_dir_all(folder.path()).unwrap();
    let pool = Pool::new(threads).unwrap();
    let solver = Solver::new(folder.kind(), &pool);
    let scratch = Scratch::new(tempfile::tempfile().unwrap());
    let run = Run::new(plan, folder, Some(&scratch));
    pool.run_jobs(plan, drop, &|job| run.do_job(&solver, job)).unwrap();
}

fn assert_gives_published_tables<T: Task>(plan: &Plan<T>, folder: &Folder, threads: usize) {
    write_tables(plan, folder, threads);
    let faults = store::faults(folder, plan.wanted.iter().copied().collect(), |_| ());
    assert!(store::published_sums(folder).is_some() && faults.is_empty(), "{faults:?}");
}

#[test]
fn planes_that_wait_in_the_scratch_file_give_the_published_tables() {
    let root = tempfile::tempdir().unwrap();
    let agenda = Agenda::values(up_to_four_men(), Rules::default());
    assert_eq!(restored(&agenda.in_memory()), 0);
    let plan = agenda.within(0, 0);
    assert!(restored(&plan) >= 4 && plan.peak_memory == agenda.least_memory());
    assert_gives_published_tables(&plan, &Folder::new(root.path(), Rules::default()), 2);
}

#[test]
fn tasks_that_overlap_on_many_threads_give_the_published_tables() {
    let root = tempfile::tempdir().unwrap();
    let plan = Agenda::values(up_to_four_men(), Rules::default()).within(4 << 30, 2 << 30);
    assert!(plan.jobs.iter().enumerate().any(|(number, job)| job.waits.gate + 50 < number));
    assert_gives_published_tables(&plan, &Folder::new(root.path(), Rules::default()), 16);
}

#[test]
fn scores_that_are_spilled_or_read_back_from_their_losses_give_the_published_distances() {
    let root = tempfile::tempdir().unwrap();
    let folder = Folder::new(root.path(), Rules::default()).for_dtm();
    let (earlier, later) = up_to_four_men().iter().partition(|own| own.placements_left() < 4);
    let plan = Agenda::dtm(earlier).within(0, 0);
    assert!(restored(&plan) >= 2);
    assert_gives_published_tables(&plan, &folder, 2);
    let plan = Agenda::dtm(later).within(0, 0);
    assert!(count(&plan, |job| matches!(job, JobKind::Read(_))) >= 4);
    assert_gives_published_tables(&plan, &folder, 2);
}

#[test]
fn small_sectors_are_solved_once_and_come_out_as_their_files_in_any_order() {
    for variant in [Variant::Nine, Variant::Lasker] {
        let root = tempfile::tempdir().unwrap();
        let values = Folder::new(root.path(), Rules::default().with_variant(variant));
        let small = BTreeSet::from_iter(Sector::all_of(variant).filter(|sector| sector.is_small()));
        write_tables(&Agenda::values(small.clone(), values.rules()).in_memory(), &values, 2);
        write_tables(&Agenda::dtm(small.clone()).in_memory(), &values.for_dtm(), 2);

        let mut sectors = Vec::from_iter(small);
        fastrand::Rng::with_seed(1).mix(&mut sectors);
        for folder in [values.for_dtm(), values] {
            let first = Sector::new(variant, [4, 3, 0, 0]).unwrap();
            let mut solved = solve_in_memory(&folder, &BySector::new(), first).unwrap();
            assert_eq!(solved.len(), 3, "four against three do not wait for four against four");
            for &sector in &sectors {
                let more = solve_in_memory(&folder, &solved, sector).unwrap();
                assert!(more.keys().all(|later| !solved.contains_key(later)), "{sector}");
                solved.extend(more);
                let file = folder.get(sector).unwrap();
                assert_eq!(solved[&sector].identity(), file.identity(), "{sector}");
            }
        }
    }
}

/// No small scope reaches these sectors, so their successors are a few boards chosen by lot.
#[test]
fn sweeps_with_ten_to_twelve_men_find_the_legal_moves() {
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
        let solver = Solver::new(Kind::values(rules), &CallersThread);
        let sector = Sector::new(variant, numbers).unwrap();
        let positions: Vec<_> = (0..4000).map(|_| sector.any_position(&mut rng)).collect();
        let class = |position: Position| (Sector::of(position), position.board().canonical());
        let successors = |position: &Position| -> Vec<_> {
            position
                .legal_moves(rules)
                .into_iter()
                .map(|m| class(position.after(m, rules)))
                .collect()
        };
        let successors: Vec<_> = positions.iter().map(successors).collect();
        let chosen: HashSet<_> = successors.iter().flatten().filter(|_| rng.u8(..8) == 0).collect();
        let plane_of = |next: Sector| {
            let mut plane = solver.filled(next.men(), 0).unwrap();
            let boards =
                chosen.iter().filter(|(own, _)| *own == Some(next)).map(|(_, board)| *board);
            solver.mark(vec![boards.collect()], &mut plane, true, drop);
            plane
        };
        let quiet: Vec<_> = sector.ways().map(|way| (way, plane_of(sector.after(way)))).collect();
        let moves = solver.moves(sector, |smaller| Ok(plane_of(smaller))).unwrap();
        let passes =
            moves.passes(|way| Source::Plane(&quiet.iter().find(|own| own.0 == way).unwrap().1));
        let found = solver.movers(&passes, sector.men()).unwrap();

        let found = found.reader();
        let mut answers = HashSet::new();
        for (position, successors) in positions.iter().zip(&successors) {
            let expected = successors.iter().any(|next| next.0.is_none() || chosen.contains(next));
            assert_eq!(found.request(position.board()).is_set(), expected, "{position}");
            answers.insert(expected);
        }
        assert_eq!(answers.len(), 2, "{sector}");
    }
}

#[test]
fn full_boards_are_all_lost_or_all_drawn() {
    for (variant, is_lost) in [(Variant::Twelve, true), (Variant::Morabaraba, false)] {
        let kind = Kind::values(Rules::default().with_variant(variant));
        let solver = Solver::new(kind, &CallersThread);
        let sector = Sector::new(variant, [12, 12, 0, 0]).unwrap();
        let [not_won, lost] = PlaneId::both(sector);
        let any_plane =
            |input: PlaneId| (input, solver.filled(input.sector.men(), u64::MAX).unwrap());
        let inputs = not_won.inputs().map(any_plane).collect();
        let solved = not_won
            .solve(&solver, inputs, &Folder::new("no tables".as_ref(), kind.rules()))
            .unwrap();
        assert_eq!(not_won.pack(&solver, &solved[0]).unwrap().tally.wins, 0);
        let losses = lost.pack(&solver, &solved[1]).unwrap().tally.losses;
        assert_eq!(losses, if is_lost { sector.boards() } else { 0 });
    }
}
