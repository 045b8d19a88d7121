//! However generation is stopped, the next run goes on and ends with the same bytes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use merels::generate::GenerateError;
use merels::{Generator, Rules};

use super::contents;
use crate::common::{men, run, tables};

fn finishes_with_the_same_bytes(folder: &Path) {
    run(folder, &["generate", "--men", "5"]).ok();
    assert!(contents(folder) == contents(&tables(Rules::default(), men(5))));
}

#[test]
#[cfg(unix)]
fn kills_at_random_moments() {
    let (folder, mut rng, mut cut_short) =
        (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(8), 0);
    for round in 0..16 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
        command.args(["generate", "--men", "5", "--tables"]).arg(folder.path());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(rng.u64(..20 + 40 * round)));
        let signal = if rng.bool() { "KILL" } else { "INT" };
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        cut_short += usize::from(!child.wait().unwrap().success());
        let check = run(folder.path(), &["verify"]);
        assert!(matches!(check.status, 0 | 3), "{check:?}");
    }
    assert!(cut_short > 0);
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
    let mut looked = false;
    let look_in = |progress: merels::generate::Progress| {
        if progress.sector.is_some_and(merels::Sector::is_placing)
            && !std::mem::replace(&mut looked, true)
        {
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
