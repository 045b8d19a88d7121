//! `merels verify` for programs.

use super::Proof;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::store::{Folder, TableError, faults};

impl Oracle {
    /// Reads a scope's tables from end to end, and compares them with the published sums if their
    /// rules have any. Distances to the end are included as far as they have been generated. Returns
    /// what is wrong with each one that is missing or damaged.
    pub fn verify(&self, scope: Scope) -> Vec<(Sector, TableError)> {
        self.to_verify(Some(scope))
            .flat_map(|(folder, sectors)| faults(folder, sectors, |_| ()))
            .collect()
    }

    /// Proves a random sample of a scope's stored positions from their successors, without the
    /// generator, and returns how many it proved.
    ///
    /// # Errors
    /// [`TableError::Damaged`] for the first that does not follow from them.
    pub fn prove(&self, scope: Scope, samples: u64, seed: u64) -> Result<u64, TableError> {
        let prove = |(folder, sectors): (&Folder, Vec<_>)| {
            Proof::of_sample(folder.kind(), &sectors, samples, seed).run(self, &|_| ())
        };
        self.to_verify(Some(scope)).map(prove).sum()
    }

    /// The values of a scope, or else all that the folder should hold. Then the distances that it should
    /// hold among those, if there are any.
    pub(crate) fn to_verify(
        &self,
        scope: Option<Scope>,
    ) -> impl Iterator<Item = (&Folder, Vec<Sector>)> {
        let (values, distances) = (&self.tables.folder, &self.distances.folder);
        let scope = scope.map(|scope| scope.with_variant(self.rules().variant()));
        let mut sectors =
            scope.map_or_else(|| values.expected(), |scope| scope.sectors().collect());
        if sectors.is_empty() {
            sectors.extend(values.sectors());
        }
        let mut timed = distances.expected();
        timed.retain(|&sector| scope.is_none_or(|scope| scope.contains(sector)));
        [(values, sectors), (distances, timed)]
            .into_iter()
            .filter(|(_, sectors)| !sectors.is_empty())
    }
}
