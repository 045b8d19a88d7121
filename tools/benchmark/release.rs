//! The last release, which is the yardstick.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::Outcome;

const COMMIT: &str = "8a4f8f5";

/// Builds it from this repository's history, in the target folder, and returns its program.
pub fn build() -> Outcome<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
    if !folder.exists() {
        let repository = env!("CARGO_MANIFEST_DIR");
        run(Command::new("git")
            .args(["clone", "--quiet", "--no-checkout", repository])
            .arg(&folder))?;
    }
    run(Command::new("git").args(["checkout", "--quiet", COMMIT]).current_dir(&folder))?;
    let args = ["build", "--quiet", "--locked", "--release", "--target-dir", "target"];
    run(Command::new(env!("CARGO")).args(args).current_dir(&folder))?;
    Ok(folder.join(format!("target/release/merels{EXE_SUFFIX}")))
}

fn run(command: &mut Command) -> Outcome {
    if command.status()?.success() {
        Ok(())
    } else {
        Err(format!("cannot build commit {COMMIT}: {command:?} failed").into())
    }
}
