//! The command that builds a folder's tables. It is spelt out below the front ends only because
//! [`TableError`](super::TableError) carries it.

use std::path::Path;

use super::Kind;
use crate::index::Scope;
use crate::rules::{Rules, Switch};

/// The command that generates a scope, ready for a shell.
pub(super) fn generate_command(root: &Path, rules: Rules, kind: Kind, scope: Scope) -> String {
    let mut flags: Vec<String> = Vec::new();
    if kind.is_to_end() {
        flags.push("--to-end".into());
    }
    if scope.men() != rules.variant().men() {
        flags.push(format!("--men {}", scope.men()));
    }
    if !scope.has_placing() {
        flags.push("--endgames-only".into());
    }
    let solved = Kind::values(rules).rules();
    let unusual = Switch::ALL.iter().filter(|switch| !switch.is_default(solved));
    flags.extend(unusual.map(|switch| switch.flag(solved)));
    flags.push(format!("--tables {}", shell_word(root)));
    format!("merels generate {}", flags.join(" "))
}

/// A path as one word of a shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "/._-+:".contains(c)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
