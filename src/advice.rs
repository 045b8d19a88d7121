//! What the front ends tell their users to do about tables.

use std::path::Path;

use crate::index::Scope;
use crate::oracle::Oracle;
use crate::rules::{Distance, Position, Rules, Switch};
use crate::store::{TableError, TableSet};

/// The error, and the command that mends it.
pub fn on_table(error: &TableError) -> String {
    let (remedy, needed) = match error {
        TableError::Missing { needed, .. } => ("Build it with", needed),
        TableError::Damaged { needed, .. } => ("Repair it with", needed),
        TableError::NewerFormat { needed, .. } => {
            ("Upgrade merels, or delete the file and run", needed)
        }
        _ => {
            return error.to_string();
        }
    };
    format!("{error}\n{remedy}: {}", command(needed))
}

/// Says that Hard is not perfect from this position on, if it is not, and how to make it so.
pub(crate) fn on_hard(oracle: &Oracle, position: Position) -> Option<String> {
    let folder = oracle.table_folder(Distance::ToCapture);
    let scope = Scope::needed_for(position);
    scope.sectors().find(|&sector| !oracle.is_solved(sector))?;
    let command = command(&folder.within(scope));
    Some(format!(
        "Hard is not perfect yet: it searches where tables are missing.\nBuild them with: {command}"
    ))
}

/// How to get the dtm of a position that lacks it.
pub(crate) fn on_dtm(oracle: &Oracle, position: Position) -> String {
    let scope = Scope::needed_for(position).with_placing(position.is_placing());
    if !scope.can_have_dtm(oracle.rules()) {
        return "Under the return ban, the moves to the end are known only for up to four men a side.".into();
    }
    let command = command(&oracle.table_folder(Distance::ToEnd).within(scope));
    format!("To see how many moves a win takes: {command}")
}

/// The command that generates some tables, ready for a shell.
pub(crate) fn command(TableSet { folder, rules, scope, distance, every_ply }: &TableSet) -> String {
    let mut flags: Vec<String> = Vec::new();
    if *distance == Distance::ToEnd {
        flags.push("--to-end".into());
    }
    if *every_ply {
        flags.push("--every-ply".into());
    }
    if scope.men() != rules.variant().men() {
        flags.push(format!("--men {}", scope.men()));
    }
    if !scope.has_placing() {
        flags.push("--endgames-only".into());
    }
    flags.extend(rule_flags(*rules));
    if folder != Path::new("") {
        flags.push(format!("--tables {}", shell_word(folder)));
    }
    flags.iter().fold("merels generate".into(), |command, flag| command + " " + flag)
}

/// The flags that choose the tables for some rules.
pub(crate) fn rule_flags(rules: Rules) -> impl Iterator<Item = String> {
    let switches = Switch::ALL.iter().filter(|switch| switch.changes_values());
    switches.filter(move |switch| !switch.is_default(rules)).map(move |switch| switch.flag(rules))
}

/// A path as one word of a shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy().replace(char::is_control, "?");
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    if text.chars().all(|c| c.is_alphanumeric() || "/._-+:".contains(c)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The error, and the flags that would get round it.
#[cfg(feature = "generate")]
pub fn on_build(error: &crate::generate::GenerateError) -> String {
    use crate::generate::GenerateError::{
        DtmUnderBan, MemoryLimit, NotEnoughDisk, NotEnoughMemory, Table, TooLong,
    };
    let remedy = match error {
        Table(error) => return on_table(error),
        NotEnoughDisk { .. } => {
            "; make room, or choose less with --men N or another folder with --tables DIR. If that figure is wrong, add --force"
        }
        NotEnoughMemory { .. } => {
            "; close other programs, or choose less with --men N. If that figure is wrong, add --force"
        }
        MemoryLimit { .. } => "; raise --memory, or choose less with --men N",
        DtmUnderBan => "; those need no tables, so leave out --to-end",
        TooLong { .. } => {
            "; choose less with --men N, or values alone with --draw-after 250 or less"
        }
        _ => "",
    };
    format!("{error}{remedy}")
}
