//! However generation is stopped, the next run goes on and ends with the same bytes.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use merels::generate::GenerateError;
use merels::{Generator, Rules};

use super::contents;
use crate::common::{men, run, tables};

fn finishes_with_the_same_bytes(folder: &Path) {
    run(folder, &["generate", "--men", "5"]).ok();
    assert!(contents(folder) == contents(&tables(Rules::default(), men(5))));
}

#[cfg(unix)]
fn tables_written(folder: &Path) -> usize {
    let file = |sector| folder.join(format!("flying-100/{sector}.table"));
    men(5).sectors().filter(|&sector| file(sector).exists()).count()
}

/// Each run is stopped once it has added some tables, so that the machine's speed does not matter.
#[test]
#[cfg(unix)]
fn kills_all_along_the_way() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let folder = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(8);
    let all = men(5).sectors().count();
    let mut cut_short = 0;
    while tables_written(folder.path()) < all {
        let enough = all.min(tables_written(folder.path()) + rng.usize(1..5));
        let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
        command.args(["generate", "--men", "5", "--tables"]).arg(folder.path());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() && tables_written(folder.path()) < enough {
            std::thread::sleep(Duration::from_millis(1));
        }
        // A shell's background jobs ignore Ctrl-C, so that comes after the kills that must count.
        if cut_short >= 3 && rng.bool() && child.try_wait().unwrap().is_none() {
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        } else {
            child.kill().unwrap();
        }
        child.wait().unwrap();

        let written = tables_written(folder.path());
        assert!(written >= enough, "a run ended by itself with {written} of {all} tables");
        let check = run(folder.path(), &["verify", "--men", "5"]);
        assert_eq!(check.status, if written < all { 3 } else { 0 }, "{check:?}");
        cut_short += usize::from(written < all);
    }
    assert!(cut_short >= 3, "only {cut_short} runs were stopped part of the way");
    finishes_with_the_same_bytes(folder.path());
}

#[test]
#[cfg(unix)]
fn a_kill_in_the_middle_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    // The system kills a program whose file outgrows this limit.
    let script = "ulimit -c 0; ulimit -f 140; exec \"$0\" generate --men 5 --tables \"$1\"";
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_merels")]).arg(folder.path());
    assert_eq!(command.output().unwrap().status.code(), None);
    assert!(contents(folder.path()).len() > tables_written(folder.path()), "no file was cut short");
    run(folder.path(), &["verify", "--men", "5"]).fails(3, &["is missing"]);
    finishes_with_the_same_bytes(folder.path());
}

#[test]
#[cfg(unix)]
fn a_disk_that_takes_no_more() {
    let folder = tempfile::tempdir().unwrap();
    // A limit on the size of files fails a write half way, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 140; exec \"$0\" generate --men 5 --tables \"$1\"";
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_merels")]).arg(folder.path());
    crate::common::Run::of(&mut command).fails(1, &["cannot write", ".table", "too large"]);
    let left = contents(folder.path());
    assert!(!left.is_empty() && left.iter().all(|(path, _)| path.extension().unwrap() == "table"));
    finishes_with_the_same_bytes(folder.path());
}

#[test]
fn a_cancelled_run_and_its_leftovers() {
    let (folder, cancel) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let build = Generator::new(folder.path(), Rules::default()).scope(men(5)).prepare().unwrap();
    let outcome =
        build.run(&cancel, |progress| cancel.store(progress.done > 0.3, Ordering::Relaxed));
    assert!(matches!(outcome, Err(GenerateError::Cancelled)));
    std::fs::write(folder.path().join("flying-100/9-9-0-0.unfinished"), "half a table").unwrap();
    finishes_with_the_same_bytes(folder.path());
}

#[test]
fn a_second_run_is_refused_while_readers_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let build = Generator::new(folder.path(), Rules::default()).scope(men(5)).prepare().unwrap();
    let is_written = |sector| folder.path().join(format!("flying-100/{sector}.table")).exists();
    let mut looked = false;
    let look_in = |progress: merels::generate::Progress| {
        let has_endgames = men(5).endgames_only().sectors().all(is_written);
        if has_endgames && progress.sector.is_some() && !std::mem::replace(&mut looked, true) {
            run(folder.path(), &["generate", "--men", "3"])
                .fails(1, &["another `merels generate`", "generate.lock"]);
            assert_eq!(
                run(folder.path(), &["query", "--json", "WW.W.W.W/B.B.B.B./........ w"]).json()["over"],
                serde_json::Value::Null
            );
        }
    };
    build.run(&AtomicBool::new(false), look_in).unwrap();
    assert!(looked);
    finishes_with_the_same_bytes(folder.path());
}
