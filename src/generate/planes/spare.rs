//! Memory that planes have given back. Fresh pages would have to be cleared by the system, which costs as
//! much as a sweep over them.

use std::io;
use std::sync::Mutex;

use super::machine::{Machine, Slab, locked};

#[derive(Default)]
pub(super) struct SpareSlabs(Mutex<Stock>);

#[derive(Default)]
struct Stock {
    slabs: Vec<Slab>,
    /// The bytes that the system has got back, and has not been asked for again.
    freed: usize,
}

impl SpareSlabs {
    pub fn take(&self, bytes: usize, machine: &dyn Machine) -> io::Result<Slab> {
        let Stock { slabs, freed } = &mut *locked(&self.0);
        if let Some(i) = slabs.iter().rposition(|slab| slab.len() == bytes) {
            return Ok(slabs.swap_remove(i));
        }
        // Slabs of one size must not add to the peak that those of another make.
        while *freed < bytes
            && let Some(slab) = slabs.pop()
        {
            *freed += slab.len();
        }
        *freed = freed.saturating_sub(bytes);
        machine.slab(bytes)
    }

    pub fn give_back(&self, slabs: &mut Vec<Slab>) {
        locked(&self.0).slabs.append(slabs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::planes::CallersThread;

    #[test]
    fn a_large_slab_makes_way_for_as_many_small_ones_as_it_holds() {
        let spare = SpareSlabs::default();
        let take = |bytes| spare.take(bytes, &CallersThread).unwrap();
        spare.give_back(&mut vec![take(4096), take(4096)]);
        let left = [1024; 5].map(|bytes| {
            take(bytes);
            locked(&spare.0).slabs.len()
        });
        assert_eq!(left, [1, 1, 1, 1, 0]);
    }
}
