//! What a question has worked out so far. With tables that are fetched piece by piece, it is asked again
//! and again, and goes straight past the steps that it has finished.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;
use std::panic::Location;
use std::sync::{Mutex, PoisonError};

use crate::store::{Chunks, TableError};

/// A step is known by the place in the code that takes it.
pub(super) type Step = &'static Location<'static>;

pub(crate) struct Notes {
    chunks: Chunks,
    /// Each is a map from the step's inputs to its results.
    by_step: Mutex<HashMap<Step, Box<dyn Any + Send>>>,
}

impl Notes {
    pub fn new(chunks: Chunks) -> Self {
        Self { chunks, by_step: Mutex::default() }
    }

    pub(super) fn once<K: Hash + Eq + Send + 'static, T: Clone + Send + 'static>(
        &self,
        step: Step,
        key: K,
        work: impl FnOnce() -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        if let Some(known) = self.of_step::<K, T, _>(step, |results| results.get(&key).cloned()) {
            return Ok(known);
        }
        let misses = self.chunks.misses();
        let result = work()?;
        // A step may take a file for absent that has only not been heard of yet.
        if self.chunks.misses() != misses {
            return Err(TableError::Pending);
        }
        self.of_step(step, |results| results.insert(key, result.clone()));
        Ok(result)
    }

    fn of_step<K: Send + 'static, T: Send + 'static, R>(
        &self,
        step: Step,
        use_results: impl FnOnce(&mut HashMap<K, T>) -> R,
    ) -> R {
        let mut by_step = self.by_step.lock().unwrap_or_else(PoisonError::into_inner);
        let results = by_step.entry(step).or_insert_with(|| Box::new(HashMap::<K, T>::new()));
        use_results(results.downcast_mut().expect("a step has one type"))
    }
}
