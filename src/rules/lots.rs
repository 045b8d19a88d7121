//! Drawing lots alike on every machine. `fastrand` draws other indices where they have 32 bits, as in a browser.

use fastrand::Rng;

pub(crate) trait Lots {
    fn index(&mut self, len: usize) -> usize;

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.index(items.len())])
    }

    fn mix<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.index(i + 1));
        }
    }
}

impl Lots for Rng {
    fn index(&mut self, len: usize) -> usize {
        self.u64(..len as u64) as usize
    }
}
