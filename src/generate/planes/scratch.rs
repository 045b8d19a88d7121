//! The file in which planes wait when memory has no room for them.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Mutex;

use super::machine::locked;
use super::plane::{PIECE_BYTES, Plane};
use super::solver::Solver;
use crate::generate::error::{GenerateError, Result};
use crate::generate::kernels::Word;
use crate::index::Counts;

/// It is made of slots that each hold a piece of a slab, and are used again and again.
pub(crate) struct Scratch {
    file: Mutex<File>,
    slots: Mutex<Slots>,
}

#[derive(Default)]
struct Slots {
    count: u64,
    free: BTreeSet<u64>,
}

/// A plane in the scratch file.
pub(crate) struct Spilled<'a> {
    scratch: &'a Scratch,
    men: Counts,
    slabs: Vec<SpilledSlab>,
}

struct SpilledSlab {
    slots: Vec<u64>,
    checksum: u32,
}

impl Scratch {
    pub fn new(file: File) -> Self {
        Self { file: file.into(), slots: Mutex::default() }
    }

    pub fn spill<T: Word>(&self, solver: &Solver<T>, plane: &Plane<T>) -> Result<Spilled<'_>> {
        let mut slabs = Vec::new();
        for bytes in plane.pieces() {
            solver.check_cancelled()?;
            slabs.push(self.write(bytes).map_err(GenerateError::system("write the scratch file"))?);
        }
        Ok(Spilled { scratch: self, men: plane.layout.men, slabs })
    }

    fn write(&self, bytes: &[u8]) -> io::Result<SpilledSlab> {
        let slots = locked(&self.slots).take(bytes.len() / PIECE_BYTES);
        for (place, part) in runs(&slots) {
            let mut file = locked(&self.file);
            file.seek(place)?;
            file.write_all(&bytes[part])?;
        }
        Ok(SpilledSlab { slots, checksum: crc32c::crc32c(bytes) })
    }

    fn read(&self, slab: &SpilledSlab, bytes: &mut [u8]) -> io::Result<()> {
        for (place, part) in runs(&slab.slots) {
            let mut file = locked(&self.file);
            file.seek(place)?;
            file.read_exact(&mut bytes[part])?;
        }
        if crc32c::crc32c(bytes) != slab.checksum {
            return Err(io::Error::other("it fails its checksum, so the disk may be faulty"));
        }
        Ok(())
    }
}

/// Where each run of neighbouring slots starts in the file, and which bytes of the slab it holds.
fn runs(slots: &[u64]) -> impl Iterator<Item = (SeekFrom, Range<usize>)> {
    let mut end = 0;
    slots.chunk_by(|slot, next| slot + 1 == *next).map(move |run| {
        let start = end;
        end += run.len() * PIECE_BYTES;
        (SeekFrom::Start(run[0] * PIECE_BYTES as u64), start..end)
    })
}

impl Slots {
    /// The first free ones, which keeps runs long.
    fn take(&mut self, count: usize) -> Vec<u64> {
        let mut slots = Vec::from_iter(std::iter::from_fn(|| self.free.pop_first()).take(count));
        let first_new = self.count;
        self.count += (count - slots.len()) as u64;
        slots.extend(first_new..self.count);
        slots
    }
}

impl Spilled<'_> {
    pub fn restore<T: Word>(&self, solver: &Solver<T>) -> Result<Plane<T>> {
        let mut plane = solver.plane(self.men)?;
        for (bytes, slab) in plane.pieces_mut().zip(&self.slabs) {
            solver.check_cancelled()?;
            self.scratch
                .read(slab, bytes)
                .map_err(GenerateError::system("read the scratch file"))?;
        }
        Ok(plane)
    }
}

impl Drop for Spilled<'_> {
    fn drop(&mut self) {
        locked(&self.scratch.slots).free.extend(self.slabs.iter().flat_map(|slab| &slab.slots));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::planes::CallersThread;
    use crate::rules::Rules;
    use crate::store::Kind;

    #[test]
    fn slots_are_used_again_and_a_changed_byte_is_an_error() {
        let solver = Solver::new(Kind::values(Rules::default()), &CallersThread);
        let scratch = Scratch::new(tempfile::tempfile().unwrap());
        let plane = solver.filled(Counts::new(3, 3), 7_u64).unwrap();
        drop(scratch.spill(&solver, &plane).unwrap());
        let slots = locked(&scratch.slots).count;
        let spilled = scratch.spill(&solver, &plane).unwrap();
        assert_eq!(locked(&scratch.slots).count, slots);
        assert_eq!(spilled.restore(&solver).unwrap().block(0), plane.block(0));

        locked(&scratch.file).rewind().unwrap();
        locked(&scratch.file).write_all(&[8]).unwrap();
        assert!(
            spilled.restore(&solver).is_err_and(|error| error.to_string().contains("checksum"))
        );
    }
}
