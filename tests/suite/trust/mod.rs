//! The promises of `docs/trust.md`.

mod damage;
mod every_ply;
mod folders;
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod noise;
mod proof;
mod readers;
mod to_end;

use merels::{Rules, Scope};
use tempfile::TempDir;

use crate::common::{contents, copy_of, tables};

/// Tables that a test may spoil.
fn own_copy(rules: Rules, scope: Scope) -> TempDir {
    copy_of(&tables(rules, scope))
}
