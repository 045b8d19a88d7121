//! `merels verify` for programs.

use super::Proof;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::store::{TableError, faults};

impl Oracle {
    /// Reads a scope's tables from end to end, and compares them with the published sums if their
    /// rules have any. Returns what is wrong with each one that is missing or damaged.
    pub fn verify(&self, scope: Scope) -> Vec<(Sector, TableError)> {
        faults(&self.tables.folder, scope.sectors().collect(), |_| ())
    }

    /// Proves a random sample of a scope's stored positions from their successors, without the
    /// generator, and returns how many it proved.
    ///
    /// # Errors
    /// [`TableError::Damaged`] for the first that does not follow from them.
    pub fn prove(&self, scope: Scope, samples: u64, seed: u64) -> Result<u64, TableError> {
        Proof::of_sample(&scope.sectors().collect::<Vec<_>>(), samples, seed).run(self, &|_| ())
    }
}
