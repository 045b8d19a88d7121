//! What the front ends tell their users to do about tables.

use crate::generate::GenerateError;
use crate::index::Scope;
use crate::oracle::Oracle;
use crate::rules::Position;
use crate::store::TableError;

/// Says that Hard is not perfect from this position on, if it is not, and how to make it so.
pub(crate) fn on_hard(oracle: &Oracle, position: Position) -> Option<String> {
    let (folder, scope) = (&oracle.tables.folder, Scope::needed_for(position));
    scope.sectors().find(|&sector| !folder.is_solved(sector))?;
    let command = folder.command(scope);
    Some(format!(
        "Hard is not perfect yet: it searches where tables are missing.\nBuild them with: {command}"
    ))
}

/// How to get the distance to the end, for a position that lacks it.
pub(crate) fn on_dtm(oracle: &Oracle, position: Position) -> String {
    let scope = Scope::needed_for(position).with_placing(position.is_placing());
    format!("To see how many moves a win takes: {}", oracle.distances.folder.command(scope))
}

/// The error, and the flags that would get round it.
pub(crate) fn on_table(error: &TableError) -> String {
    let flags = "\nTo use another folder, name it with --tables DIR or MERELS_TABLES.";
    format!("{error}{}", if error.is_missing() { flags } else { "" })
}

/// The error, and the flags that would get round it.
pub(crate) fn on_build(error: &GenerateError) -> String {
    let remedy = match error {
        GenerateError::NotEnoughDisk { .. } => {
            "; make room, or choose less with --men N or another folder with --tables DIR"
        }
        GenerateError::NotEnoughMemory { .. } => {
            "; close other programs, or choose less with --men N"
        }
        GenerateError::TooLong { .. } => {
            "; choose less with --men N, or values alone with --draw-after 250 or less"
        }
        _ => "",
    };
    format!("{error}{remedy}")
}
