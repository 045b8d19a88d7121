//! Tables are the same on any machine, and work in any folder.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use merels::{Oracle, Rules, TableError};

use super::{contents, own_copy};
use crate::common::{Run, men, merels, no_tables, oracle, random_position, rules, run, tables};

#[test]
fn files_are_the_same_for_any_threads_and_instructions() {
    let generate = |simd: &str, threads: &str| {
        let folder = tempfile::tempdir().unwrap();
        let args = ["generate", "--men", "5", "--threads", threads];
        (Run::of(merels(folder.path()).args(args).env("MERELS_SIMD", simd)), folder)
    };
    let (refusal, _) = generate("mmx", "1");
    refusal.fails(2, &["MERELS_SIMD is `mmx`", "portable"]);
    let available = refusal.err.trim().rsplit(": ").next().unwrap().split(", ");
    for (simd, threads) in available.zip(["7", "1", "3"]) {
        let (run, folder) = generate(simd, threads);
        run.ok();
        assert!(contents(folder.path()) == contents(&tables(Rules::default(), men(5))), "{simd}");
    }
}

#[test]
fn tables_in_memory_answer_as_those_on_disk() {
    let on_disk = oracle(Rules::default(), men(5));
    let names = men(5).sectors().map(|sector| format!("flying-100/{sector}.table"));
    let read = |name| Arc::from(fs::read(on_disk.folder().join(name)).unwrap());
    let mut files: HashMap<String, Arc<[u8]>> =
        names.map(|name| (name.clone(), read(name))).collect();
    let in_memory = Oracle::from_source(Arc::new(files.clone()), Rules::default());
    let mut rng = fastrand::Rng::with_seed(1);
    for position in std::iter::repeat_with(|| random_position(&mut rng, men(5))).take(300) {
        assert_eq!(in_memory.verdict(position).unwrap(), on_disk.verdict(position).unwrap());
    }

    files.insert("flying-100/5-5-0-0.table".into(), Arc::from(*b"not a table"));
    let damaged = Oracle::from_source(Arc::new(files), Rules::default());
    let answer = damaged.value("WW.W.B../..B..BW./W...B..B w".parse().unwrap());
    assert!(matches!(answer, Err(TableError::Damaged { .. })), "{answer:?}");
}

#[test]
fn a_trace_lists_every_job_after_those_that_it_waits_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trace");
    Run::of(merels(folder.path()).args(["generate", "--men", "4"]).env("MERELS_TRACE", &file)).ok();
    let trace = fs::read_to_string(file).unwrap();
    let mut rows = trace.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    assert_eq!(rows.next().unwrap(), ["job", "chore", "sector", "work", "span", "gate", "after"]);
    let (mut written, mut shared) = (0, 0.0);
    for (job, row) in rows.enumerate() {
        let [work, span] = [3, 4].map(|column| row[column].parse::<f64>().unwrap());
        let number = |text: &str| text.parse::<usize>().unwrap();
        assert!(number(row[0]) == job && number(row[5]) <= job && span <= work, "{row:?}");
        assert!(row[6].split_whitespace().all(|earlier| number(earlier) < job), "{row:?}");
        written += usize::from(row[1] == "write");
        shared += work - span;
    }
    assert!(written == men(4).sectors().count() && shared > 0.0);
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_read_and_left_alone() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    const NOBODY: u32 = 65534;

    let (folder, program) = (own_copy(Rules::default(), men(5)), env!("CARGO_BIN_EXE_merels"));
    let shell = |script: &str| {
        let mut command = Command::new("sh");
        assert!(
            command.args(["-c", script, program]).current_dir(&folder).status().unwrap().success()
        );
    };
    // The superuser may write anywhere. Another user may not reach the build, so it gets a copy.
    shell("cp \"$0\" merels && chmod -R a=rX .");
    let run = |args: &[&str]| {
        let mut command = Command::new(folder.path().join("merels"));
        command.args(args).env("MERELS_TABLES", folder.path());
        if folder.path().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        Run::of(&mut command.into())
    };
    for args in
        [&["query", "WW.W.W.W/B.B.B.B./........ w"][..], &["stats"], &["sample"], &["verify"]]
    {
        run(args).ok();
    }
    assert!(run(&["generate", "--men", "5"]).ok().contains("0 solved"));
    run(&["generate", "--men", "6"]).fails(1, &["cannot write", "Permission denied"]);
    shell("chmod -R u+w .");
}

#[test]
#[cfg(unix)]
fn few_open_files_and_an_odd_path_are_enough() {
    let scratch = tempfile::tempdir().unwrap();
    let script = "set -e; ulimit -n 24; \"$0\" generate --men 5; \"$0\" verify --deep --samples 500; \"$0\" sample 500; \"$0\" stats";
    let mut command = assert_cmd::Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_merels")])
        .env("MERELS_TABLES", scratch.path().join("Mühle d'été"));
    assert!(
        men(5).sectors().count() > 24 && Run::of(&mut command).ok().contains("a sample of 500")
    );
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(&file.path().join("tables"), &["generate", "--men", "3"])
        .fails(1, &["cannot create", file.path().to_str().unwrap()]);
}

#[test]
fn tables_are_found_by_flag_then_variable_then_working_folder() {
    let working = tempfile::tempdir().unwrap();
    let searched = |flag: &[&str], variable: &str| {
        let mut command = merels(variable.as_ref());
        Run::of(
            command
                .current_dir(&working)
                .env("HOME", "/nobody")
                .env_remove("XDG_DATA_HOME")
                .args(["query", "start"])
                .args(flag),
        )
    };
    searched(&["--tables", "by flag"], "by variable").fails(3, &["in by flag\n"]);
    searched(&[], "by variable").fails(3, &["in by variable\n"]);
    searched(&[], "").fails(3, &["merels\n"]);
    fs::create_dir(working.path().join("tables")).unwrap();
    searched(&[], "").fails(3, &["in tables\n"]);
}

#[test]
fn the_rule_sets_on_disk_are_listed_with_a_way_to_remove_one() {
    let folder = own_copy(rules(false, "never"), men(4));
    run(folder.path(), &["generate", "--men", "3", "--endgames-only"]).ok();
    let text = run(folder.path(), &["tables"]).ok();
    let has_row = |start: &[&str]| {
        text.lines().any(|line| {
            line.split_whitespace().take(3).eq(start.iter().copied()) && line.ends_with('B')
        })
    };
    assert!(
        has_row(&["flying-100", "1/49", "0/449"])
            && text.contains("noflying-never")
            && text.contains("delete its folder"),
        "{text}"
    );
    assert!(run(&no_tables(), &["tables"]).ok().contains("merels generate"));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&no_tables(), &["completions", shell]).ok().contains("endgames-only"));
    }
}

#[test]
fn a_trace_replaces_no_file_but_an_earlier_trace() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("trace.tsv");
    let generate = |tables: &str| {
        let mut program = merels(&folder.path().join(tables));
        Run::of(program.args(["generate", "--men", "3"]).env("MERELS_TRACE", &trace))
    };
    generate("first").ok();
    generate("second").ok();
    fs::write(&trace, "my notes").unwrap();
    generate("third").fails(1, &["no earlier trace"]);
    assert_eq!(fs::read_to_string(&trace).unwrap(), "my notes");
}
