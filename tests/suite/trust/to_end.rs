//! The same promises, for the distances to the end.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use merels::generate::GenerateError;
use merels::{Generator, Oracle, Rules, TableError, proof};

use super::readers::TableFile;
use super::{contents, copy_of};
use crate::common::{Run, men, merels, random_position, rules, run, run_with_input, timed_tables};

const GENERATE: [&str; 4] = ["generate", "--to-end", "--men", "4"];
const THREE_A_SIDE: &str = "B.WWW.B./.....B../........ w";

#[test]
fn threads_and_instructions_change_no_byte() {
    let expected = contents(&timed_tables(Rules::default(), men(4)));
    for (simd, threads) in [("portable", "3"), ("avx2", "1")] {
        let folder = tempfile::tempdir().unwrap();
        let outcome = Run::of(
            merels(folder.path())
                .args(GENERATE)
                .args(["--threads", threads])
                .env("MERELS_SIMD", simd),
        );
        if simd == "avx2" && outcome.err.contains("this CPU can run") {
            eprintln!("skipped: this CPU lacks {simd}");
            continue;
        }
        outcome.ok();
        assert!(contents(folder.path()) == expected, "{simd}");
    }
}

#[test]
fn a_run_that_is_stopped_goes_on_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let generator = Generator::new(folder.path(), Rules::default()).scope(men(4)).with_dtm(true);
    let mut left = generator.estimate().sectors;
    while left > 0 {
        let (cancel, mut steps) = (AtomicBool::new(false), 0..);
        let is_last = |step| step == Some(if left > men(4).sectors().count() { 70 } else { 9 });
        let outcome = generator
            .prepare()
            .unwrap()
            .run(&cancel, |_| cancel.store(is_last(steps.next()), Ordering::Relaxed));
        assert!(matches!(outcome, Ok(()) | Err(GenerateError::Cancelled)));
        assert!(std::mem::replace(&mut left, generator.estimate().sectors) > left);
        fs::write(folder.path().join("flying-to-end/4-4-0-0.unfinished"), "half a table").unwrap();
    }
    run(folder.path(), &GENERATE).ok();
    assert!(contents(folder.path()) == contents(&timed_tables(Rules::default(), men(4))));
}

#[test]
fn damage_is_reported_where_distances_are_read_and_is_repaired() {
    let sound = timed_tables(Rules::default(), men(4));
    let folder = copy_of(&sound);
    let path = |kind: &str| folder.path().join(format!("flying-{kind}/3-3-0-0.table"));
    fs::copy(path("100"), path("to-end")).unwrap();

    let repair = "merels generate --to-end --men 3 --endgames-only";
    run(folder.path(), &["query", THREE_A_SIDE])
        .fails(4, &["flying-to-end", "another kind of table", repair]);
    run(folder.path(), &["verify"]).fails(4, &["flying-to-end", repair]);
    let values = run_with_input(folder.path(), &["query", "--batch", "--no-moves"], THREE_A_SIDE);
    assert!(values.ok().ends_with("\twin\t23\n"));
    let faults = proof::verify(&Oracle::open(folder.path(), Rules::default()), men(4));
    assert!(
        matches!(&faults[..], [(_, TableError::Damaged { path: found, .. })] if *found == path("to-end"))
    );

    fs::remove_file(folder.path().join("flying-to-end/2-3-2-1.table")).unwrap();
    assert!(run(folder.path(), &GENERATE).ok().contains("2 solved"));
    assert!(contents(folder.path()) == contents(&sound));
    let listing = run(folder.path(), &["tables"]).ok();
    assert!(listing.contains("flying-to-end"), "{listing}");
}

#[test]
fn a_flipped_bit_never_gives_a_wrong_distance() {
    let sound = Oracle::open(timed_tables(Rules::default(), men(3)), Rules::default());
    let (folder, mut rng, mut refusals) = (copy_of(sound.folder()), fastrand::Rng::with_seed(4), 0);
    let path = folder.path().join("flying-to-end/3-3-0-0.table");
    let bytes = fs::read(&path).unwrap();
    for _ in 0..100 {
        let mut flipped = bytes.clone();
        flipped[rng.usize(..bytes.len())] ^= 1 << rng.u8(..8);
        fs::write(&path, flipped).unwrap();
        let oracle = Oracle::open(folder.path(), Rules::default());
        for position in (0..20).map(|_| random_position(&mut rng, men(3).endgames_only())) {
            match oracle.dtm(position) {
                Err(TableError::Damaged { .. }) => refusals += 1,
                dtm => assert_eq!(dtm.unwrap(), sound.dtm(position).unwrap(), "{position}"),
            }
        }
    }
    assert!(refusals > 0);
}

#[test]
fn right_distances_are_proved_and_match_their_sums() {
    let args = ["verify", "--deep", "--to-end", "--men", "4", "--no-flying"];
    let everything = run(&timed_tables(rules(false, "100"), men(4)), &args).ok();
    assert!(
        everything.contains("none are published") && everything.contains(": all "),
        "{everything}"
    );
    let folder = timed_tables(Rules::default(), men(5));
    let sample = run(&folder, &["verify", "--deep", "--samples", "20000"]).ok();
    assert!(sample.contains("a sample of 1,000 distances to the end"), "{sample}");
    assert_eq!(sample.matches("match the published").count(), 2, "{sample}");
}

#[test]
fn a_wrong_distance_with_right_checksums_fails_its_proof() {
    for sector in ["3-3-0-0", "2-3-1-0"] {
        let folder = copy_of(&timed_tables(Rules::default(), men(3)));
        let path = folder.path().join(format!("flying-to-end/{sector}.table"));
        let mut table = TableFile::read(&fs::read(&path).unwrap());
        let filled =
            (table.pages()..2 * table.pages()).filter(|&frame| !table.frames[frame].is_empty());
        for frame in filled.collect::<Vec<_>>() {
            table.edit(frame, |distances| distances.iter_mut().for_each(|half| *half += 1));
        }
        fs::write(&path, table.to_bytes()).unwrap();
        run(folder.path(), &["verify"]).fails(4, &[sector, "differs from the published checksum"]);
        let fault = proof::prove(&Oracle::open(folder.path(), Rules::default()), men(3), 4_000, 1)
            .unwrap_err();
        assert!(fault.to_string().contains("a loss with dtm"), "{fault}");
    }
}
