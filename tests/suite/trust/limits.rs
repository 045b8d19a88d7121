//! A lack of memory or threads ends any command with status 1 and the cause.

use std::path::Path;

use merels::Rules;

use crate::common::{Run, contents, men, merels, no_tables, run, tables};

const SMALL: &str = "B.WWW.B./.....B../........ w";

/// Runs the program with so many megabytes of address space, on two threads.
fn within(megabytes: u32, tables: &Path, args: &[&str], input: &str) -> Run {
    Run::of(limited(megabytes, tables).args(args).write_stdin(input))
}

fn limited(megabytes: u32, tables: &Path) -> assert_cmd::Command {
    let script = format!("ulimit -v {megabytes}000 && exec \"$0\" \"$@\"");
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_merels")]);
    command.env("MERELS_TABLES", tables).env("RAYON_NUM_THREADS", "2");
    command
}

#[test]
fn generate_heeds_the_limit_on_its_address_space() {
    let folder = tempfile::tempdir().unwrap();
    let generate =
        |megabytes, men| within(megabytes, folder.path(), &["generate", "--men", men], "");
    generate(150, "5").fails(1, &["memory"]);
    generate(600, "8").fails(1, &["GB of memory, but only"]);
}

#[test]
fn generate_names_the_least_memory_and_writes_the_same_bytes_within_it() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |memory| run(folder.path(), &["generate", "--men", "5", "--memory", memory]);
    generate("lots").fails(2, &["a number of gigabytes"]);
    let refusal = generate("0,001");
    refusal.fails(2, &["needs at least", "raise --memory"]);
    let megabytes = refusal.err.split(' ').find_map(|word| word.parse::<f64>().ok()).unwrap();
    let least = ((megabytes + 1.0) / 1e3).to_string();
    let outcome = generate(&least);
    assert!(outcome.err.contains("is free again at the end"), "{outcome:?}");
    outcome.ok();
    assert!(contents(folder.path()) == contents(&tables(Rules::default(), men(5))));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2, "the tables and the lock");
}

#[test]
fn generate_can_be_made_to_start_on_a_disk_that_seems_too_small() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str| {
        // The small disk is mounted for this run alone, and goes with it.
        let script = format!(
            "mount -t tmpfs -o size=200k tmpfs \"$1\" && \"$0\" generate --tables \"$1\" --men 3 {flags}"
        );
        let mut unshare = assert_cmd::Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", &script]);
        Run::of(unshare.arg(env!("CARGO_BIN_EXE_merels")).arg(folder.path()))
    };
    generate("").fails(1, &["of disk", "--force"]);
    generate("--force").ok();
}

#[test]
fn too_little_memory_is_never_a_crash() {
    let commands: [(&[&str], &str); 4] = [
        (&["query", "--batch"], SMALL),
        (&["play", "--level", "hard", "--second", "--from", SMALL], ""),
        (&["uci"], "go depth 1"),
        (&["match", "easy", "easy", "--games", "1"], ""),
    ];
    // The system needs a few megabytes just to load the program.
    let loads = |&megabytes: &u32| limited(megabytes, &no_tables()).arg("--version").ok().is_ok();
    let (least, mut refusals) = ((20..).find(loads).unwrap(), 0);
    for (args, input) in commands {
        for megabytes in (least..least + 24).step_by(2) {
            let run = within(megabytes, &no_tables(), args, input);
            let names_the_cause = run.err.contains("memory") || run.err.contains("thread");
            assert!(run.status == 0 || run.status == 1 && names_the_cause, "{args:?}: {run:?}");
            refusals += run.status;
        }
    }
    assert!(refusals > 0);
}

#[test]
fn a_thread_that_cannot_start_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for command in
        ["generate --men 3", "query --batch", "perft 2", "uci", "match easy easy", "verify"]
    {
        // No stack of this size can be had.
        let mut merels = merels(folder.path());
        merels.args(command.split(' ')).env("RUST_MIN_STACK", (1_u64 << 60).to_string());
        Run::of(&mut merels).fails(1, &["cannot start", "thread"]);
    }
}
