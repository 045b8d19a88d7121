//! `merels tables`

use std::io::{ErrorKind, Write};

use crate::advice::{command, shell_word};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::Options;
use crate::cli::output::{STRONG, results, shown};
use crate::store::{Folder, Size};

pub(super) fn run(options: &Options) -> Outcome {
    let root = options.folder();
    let folders = match Folder::all_in(&root) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            return Err(Failure::unreadable(shown(&root), &cause));
        }
        found => found.unwrap_or_default(),
    };
    let mut out = results();
    let Some(example) = folders.last() else {
        let command = command(&Folder::new(&root, options.rules()).within(options.scope(None)?));
        writeln!(out, "{} has no tables. Build them with: {command}", shown(&root))?;
        return Ok(out.flush()?);
    };
    writeln!(out, "Tables in {}\n", shown(&root))?;
    let width = folders.iter().map(|folder| folder.name().len()).fold(16, usize::max);
    writeln!(
        out,
        "{STRONG}{:width$} {:>8} {:>9} {:>9}{STRONG:#}",
        "rule set", "moving", "placing", "size"
    )?;
    for folder in &folders {
        let [moving, placing] = [false, true].map(|placing| {
            let phase = || folder.sectors().filter(|sector| sector.is_placing() == placing);
            match phase().count() {
                0 => "-".into(),
                all => format!("{}/{all}", phase().filter(|&sector| folder.has(sector)).count()),
            }
        });
        writeln!(
            out,
            "{:width$} {moving:>8} {placing:>9} {:>9}",
            folder.name(),
            Size(folder.bytes(folder.sectors()))
        )?;
    }
    let remove = if cfg!(windows) { "rmdir /s" } else { "rm -r" };
    writeln!(
        out,
        "\nTo remove a rule set, delete its folder, as in: {remove} {}",
        shell_word(&example.path())
    )?;
    Ok(out.flush()?)
}
