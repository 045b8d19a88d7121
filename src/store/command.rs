//! The command that builds a folder's tables. It is spelt out below the front ends only because
//! [`TableError`](super::TableError) carries it.

use std::path::Path;

use super::Kind;
use crate::index::Scope;
use crate::rules::{DrawLimit, Rules, Variant};

/// The command that generates a scope, ready for a shell.
pub(super) fn generate_command(root: &Path, rules: Rules, kind: Kind, scope: Scope) -> String {
    let limit = rules.draw_limit();
    let flags = [
        (rules.variant() != Variant::Nine).then(|| format!(" --variant {}", rules.variant())),
        kind.is_to_end().then(|| " --to-end".into()),
        (scope.men() != rules.variant().men()).then(|| format!(" --men {}", scope.men())),
        (!scope.has_placing()).then(|| " --endgames-only".into()),
        rules.take_from_mills().then(|| " --take-from-mills".into()),
        (!rules.flying()).then(|| " --no-flying".into()),
        (limit != DrawLimit::default()).then(|| format!(" --draw-after {limit}")),
    ];
    let flags: String = flags.into_iter().flatten().collect();
    format!("merels generate{flags} --tables {}", shell_word(root))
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
