//! `merels verify` for programs.

use super::Proof;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::rules::Distance;
use crate::store::{Folder, TableError, faults};

/// Reads a scope's tables from end to end, and compares them with the published sums if their
/// rules have any. The optional files are included as far as they have been generated. Returns
/// what is wrong with each one that is missing or damaged.
///
/// ```
/// use merels::{Oracle, Rules, Scope, proof};
///
/// let oracle = Oracle::open("no tables", Rules::default());
/// let faults = proof::verify(&oracle, Scope::up_to(3).unwrap());
/// assert!(faults.len() == 6 && faults.iter().all(|(_, fault)| fault.is_missing()));
/// ```
pub fn verify(oracle: &Oracle, scope: Scope) -> Vec<(Sector, TableError)> {
    to_verify(oracle, Some(scope))
        .into_iter()
        .flat_map(|(folder, sectors)| faults(&folder, sectors, |_| ()))
        .collect()
}

/// Proves a random sample of a scope's stored positions from their successors, without the
/// generator, and returns how many it proved.
///
/// # Errors
/// [`TableError::Damaged`] for the first that does not follow from them.
///
/// ```
/// use merels::{Oracle, Rules, Scope, proof};
///
/// let oracle = Oracle::open("tables", Rules::default());
/// assert!(proof::prove(&oracle, Scope::up_to(3).unwrap(), 100, 0)? >= 100);
/// # Ok::<(), merels::TableError>(())
/// ```
pub fn prove(oracle: &Oracle, scope: Scope, samples: u64, seed: u64) -> Result<u64, TableError> {
    let prove = |(folder, sectors): (Folder, Vec<_>)| {
        Proof::of_sample(folder.kind(), &sectors, samples, seed).run(oracle, &|_| ())
    };
    to_verify(oracle, Some(scope)).into_iter().map(prove).sum()
}

/// The values of a scope, or else all that the folder should hold. Then the optional files that it should
/// hold among those, if there are any.
pub(crate) fn to_verify(oracle: &Oracle, scope: Option<Scope>) -> Vec<(Folder, Vec<Sector>)> {
    let [values, optional @ ..] = oracle.table_folder(Distance::ToCapture).of_each_kind();
    let scope = scope.map(|scope| scope.with_variant(oracle.rules().variant()));
    let mut sectors = scope.map_or_else(|| values.expected(), |scope| scope.sectors().collect());
    if sectors.is_empty() {
        sectors.extend(values.sectors());
    }
    let mut folders = vec![(values, sectors)];
    for folder in optional {
        let mut sectors = folder.expected();
        sectors.retain(|&sector| scope.is_none_or(|scope| scope.contains(sector)));
        if !sectors.is_empty() {
            folders.push((folder, sectors));
        }
    }
    folders
}
