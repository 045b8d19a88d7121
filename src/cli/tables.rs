//! `merels tables`

use std::io::{ErrorKind, Write};

use super::failure::{Failure, Outcome};
use super::options::Options;
use super::output::{STRONG, results};
use crate::index::{Scope, Sector};
use crate::store::{Folder, Size, shell_word};

pub(super) fn run(options: &Options) -> Outcome {
    let root = options.folder();
    let folders = match Folder::all_in(&root) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            return Err(Failure::unreadable(root.display(), &cause));
        }
        found => found.unwrap_or_default(),
    };
    let mut out = results();
    let Some(example) = folders.last() else {
        let command = options.oracle().tables.folder.command(Scope::WHOLE_GAME);
        writeln!(out, "{} has no tables. Build them with: {command}", root.display())?;
        return Ok(out.flush()?);
    };
    writeln!(out, "Tables in {}\n", root.display())?;
    writeln!(
        out,
        "{STRONG}{:16} {:>8} {:>8} {:>9}{STRONG:#}",
        "rule set", "moving", "placing", "size"
    )?;
    for folder in &folders {
        let [moving, placing] = [false, true].map(|placing| {
            let phase = || Sector::all().filter(|sector| sector.is_placing() == placing);
            format!("{}/{}", phase().filter(|&sector| folder.has(sector)).count(), phase().count())
        });
        writeln!(
            out,
            "{:16} {moving:>8} {placing:>8} {:>9}",
            folder.name(),
            Size(folder.bytes(Sector::all()))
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
