//! `verify --deep` passes right tables, and catches wrong ones whose checksums are right.

use std::fs;
use std::path::Path;

use merels::Rules;

use super::own_copy;
use super::readers::TableFile;
use crate::common::{Run, men, rules, run, tables};

fn verify(folder: &Path, args: &str) -> Run {
    run(folder, &format!("verify {args}").split_whitespace().collect::<Vec<_>>())
}

/// Changes one part of the first `pages` pages on which it has content.
fn falsify(path: &Path, part: usize, pages: usize, change: fn(&mut Vec<u8>)) {
    let mut table = TableFile::read(&fs::read(path).unwrap());
    let frames = part * table.pages()..(part + 1) * table.pages();
    let filled: Vec<usize> =
        frames.filter(|&frame| !table.frames[frame].is_empty()).take(pages).collect();
    filled.into_iter().for_each(|frame| table.edit(frame, change));
    fs::write(path, table.to_bytes()).unwrap();
}

#[test]
fn right_tables_are_proved() {
    let everything =
        verify(&tables(rules(false, "5"), men(4)), "--deep --men 4 --no-flying --draw-after 5")
            .ok();
    assert!(everything.contains("none are published"), "{everything}");
    let proved: u64 = everything
        .rsplit(": all ")
        .next()
        .unwrap()
        .replace(|c: char| !c.is_ascii_digit(), "")
        .parse()
        .unwrap();
    assert!(
        16 * proved >= men(4).endgames_only().sectors().map(merels::Sector::boards).sum(),
        "{everything}"
    );
    let sample = verify(&tables(Rules::default(), men(6)), "--deep --samples 3000 --seed 1").ok();
    assert!(sample.contains("a sample of 3,000 stored positions"), "{sample}");
}

#[test]
fn one_wrong_cell_is_caught() {
    let flip: fn(&mut Vec<u8>) = |content| content[0] ^= 1;
    let lengthen: fn(&mut Vec<u8>) = |distances| distances[0] += 2;
    for (sector, part, change) in
        [("3-3-0-0", 0, flip), ("3-3-0-0", 2, lengthen), ("0-1-3-2", 0, flip), ("0-1-3-2", 1, flip)]
    {
        let folder = own_copy(rules(true, "99"), men(3));
        falsify(&folder.path().join(format!("flying-99/{sector}.table")), part, 1, change);
        verify(folder.path(), "--draw-after 99").ok();
        verify(folder.path(), "--draw-after 99 --deep --men 3")
            .fails(4, &[&format!("{sector}.table"), "but the tables of its moves make it a"]);
    }
}

#[test]
fn a_sample_catches_a_widespread_fault() {
    let folder = own_copy(rules(true, "99"), men(3));
    falsify(&folder.path().join("flying-99/3-3-0-0.table"), 2, usize::MAX, |distances| {
        distances.iter_mut().for_each(|dtz| *dtz += 2)
    });
    verify(folder.path(), "--draw-after 99 --deep --samples 500").fails(4, &["3-3-0-0.table"]);
}

#[test]
fn the_published_sums_catch_a_wrong_table_without_a_proof() {
    let folder = own_copy(Rules::default(), men(3));
    falsify(&folder.path().join("flying-100/3-3-0-0.table"), 0, 1, |content| content[0] ^= 1);
    verify(folder.path(), "")
        .fails(4, &["3-3-0-0.table is damaged: its content differs from the published checksum"]);
    run(folder.path(), &["generate", "--men", "3"]).ok();
    verify(folder.path(), "").ok();
}

#[test]
fn all_six_published_rule_sets_match_their_sums() {
    for (flying, flag) in [(true, "--flying"), (false, "--no-flying")] {
        for limit in ["100", "50", "never"] {
            let report = verify(
                &tables(rules(flying, limit), men(4)),
                &format!("{flag} --draw-after {limit}"),
            )
            .ok();
            assert!(report.contains("match the published checksums"), "{report}");
        }
    }
}
