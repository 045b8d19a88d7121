//! The files of the last four placements change no answer, and have the promises of all others.

use std::fs;

use merels::{Oracle, Rules, Variant};

use super::readers::TableFile;
use super::{contents, own_copy};
use crate::common::{cases, men, oracle, random_position, run, tables};

const GENERATE: [&str; 4] = ["generate", "--every-ply", "--men", "4"];
const LAST_PLACEMENT: &str = "WW.W.W../B.B.B.../........ b 0 1";

#[test]
fn they_give_what_a_search_gives() {
    let morabaraba = Rules::default().with_variant(Variant::Morabaraba);
    for (rules, flags) in [
        (Rules::default(), &[][..]),
        (morabaraba.with_return_ban(true), &["--variant", "morabaraba", "--return-ban"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        run(folder.path(), &[&GENERATE, flags].concat()).ok();
        let stored = Oracle::open(folder.path(), rules);
        let searching = oracle(rules, men(4));
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..cases(2000) {
            let position = random_position(&mut rng, men(4).with_variant(rules.variant()));
            let [found, expected] =
                [&stored, &searching].map(|oracle| oracle.move_values(&[position]).unwrap());
            assert_eq!(found, expected, "{position}");
        }
        let mut ordinary = contents(folder.path());
        ordinary.retain(|(path, _)| !path.to_string_lossy().contains("every-ply"));
        assert!(ordinary == contents(&tables(rules, men(4))));
    }
}

#[test]
fn they_are_listed_verified_and_repaired_and_can_be_deleted() {
    let folder = own_copy(Rules::default(), men(4));
    let query = || run(folder.path(), &["query", LAST_PLACEMENT]);
    let answer = query().ok();
    run(folder.path(), &GENERATE).ok();
    let sound = contents(folder.path());
    assert!(run(folder.path(), &["tables"]).ok().contains("flying-100-every-ply"));
    let report = run(folder.path(), &["verify", "--deep", "--samples", "2000"]).ok();
    assert_eq!(report.matches("match the published").count(), 2, "{report}");

    let subfolder = folder.path().join("flying-100-every-ply");
    fs::write(subfolder.join("3-4-1-0.table"), "no table").unwrap();
    query().fails(4, &["3-4-1-0", "merels generate --every-ply"]);
    run(folder.path(), &["verify"]).fails(4, &["3-4-1-0", "merels generate --every-ply"]);
    assert!(run(folder.path(), &GENERATE).ok().contains("1 solved"));
    assert!(contents(folder.path()) == sound);
    assert_eq!(query().ok(), answer);

    fs::remove_dir_all(subfolder).unwrap();
    assert_eq!(query().ok(), answer);
    run(folder.path(), &["verify"]).ok();
}

#[test]
fn wrong_content_with_right_checksums_is_replaced_once_verify_has_found_it() {
    let folder = own_copy(Rules::default(), men(4));
    run(folder.path(), &GENERATE).ok();
    let sound = contents(folder.path());
    let path = folder.path().join("flying-100-every-ply/3-4-1-0.table");
    let mut table = TableFile::read(&fs::read(&path).unwrap());
    table.edit(0, |bits| bits[0] ^= 1);
    fs::write(&path, table.to_bytes()).unwrap();

    run(folder.path(), &["verify"]).fails(4, &["differs from the published checksum"]);
    assert!(run(folder.path(), &GENERATE).ok().contains("1 solved"));
    assert!(contents(folder.path()) == sound);
}

#[test]
fn lasker_morris_stores_every_ply_already() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &["generate", "--every-ply", "--men", "3", "--variant", "lasker"]).ok();
    let lasker = Rules::default().with_variant(Variant::Lasker);
    assert!(contents(folder.path()) == contents(&tables(lasker, men(3))));
}
