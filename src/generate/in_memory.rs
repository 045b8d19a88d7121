//! Solving for the oracle, without writing anything.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;

use super::error::{GenerateError, Result};
use super::frontier::FrontierBuilder;
use super::kernels::Kernels;
use super::pack;
use super::plan::Plan;
use super::shelf::Shelf;
use super::solver::{self, Solution, Solved};
use super::workshop::{Workshop, thread_pool};
use crate::index::{BLOCKS, Scope, Sector};
use crate::rules::{Board, Value};
use crate::store::{Folder, Table, TableError};

/// The tables of a small scope under a folder's rules.
pub(crate) fn solve_in_memory(
    folder: &Folder,
    scope: Scope,
) -> Result<HashMap<Sector, Arc<Table>>, TableError> {
    let mut shelf = MemoryShelf { folder, tables: HashMap::new() };
    follow_aside(folder, &Plan::new(scope.sectors().collect()), &mut shelf)?;
    Ok(shelf.tables)
}

/// Solves a sector that is not stored from the `tables` beneath it, and lists its boards that have
/// a value, at least one of each symmetry class.
pub(crate) fn boards_with_value(
    folder: &Folder,
    tables: &(dyn Fn(Sector) -> Result<Arc<Table>, TableError> + Sync),
    sector: Sector,
    value: Value,
) -> Result<Vec<Board>, TableError> {
    let mut lister = Lister { tables, value, found: FrontierBuilder::new(usize::MAX) };
    follow_aside(folder, &Plan::new([sector].into()), &mut lister)?;
    Ok(lister.found.into_boards())
}

/// Works on threads of its own. A caller that waited inside a shared pool would pick up other
/// tasks meanwhile, and one of those might wait for this very result.
fn follow_aside(
    folder: &Folder,
    plan: &Plan,
    shelf: &mut (impl Shelf + Send),
) -> Result<(), TableError> {
    let never_cancelled = AtomicBool::new(false);
    let shop = Workshop::new(folder.rules(), Kernels::fastest(), &never_cancelled);
    let solve = || thread_pool(0)?.install(|| solver::follow(plan, &shop, shelf, |_| ()));
    let outcome = thread::scope(|threads| {
        let solver = thread::Builder::new()
            .spawn_scoped(threads, solve)
            .map_err(GenerateError::system("start a thread"))?;
        solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    outcome.map_err(|error| match error {
        GenerateError::Table(error) => error,
        other => TableError::Io { path: folder.path(), cause: io::Error::other(other).into() },
    })
}

struct MemoryShelf<'a> {
    folder: &'a Folder,
    tables: HashMap<Sector, Arc<Table>>,
}

impl Shelf for MemoryShelf<'_> {
    fn put(&mut self, shop: &Workshop, solution: &Solution) -> Result<()> {
        let mut bytes = Vec::new();
        pack::table(shop, solution)?
            .write_to(&mut bytes)
            .map_err(GenerateError::system("get more memory"))?;
        self.tables
            .insert(solution.sector, Arc::new(Table::new(bytes, self.folder, solution.sector)?));
        Ok(())
    }

    fn get(&mut self, sector: Sector) -> Result<Arc<Table>> {
        Ok(self.tables[&sector].clone())
    }
}

struct Lister<'a> {
    tables: &'a (dyn Fn(Sector) -> Result<Arc<Table>, TableError> + Sync),
    value: Value,
    found: FrontierBuilder,
}

impl Shelf for Lister<'_> {
    fn put(&mut self, _: &Workshop, solution: &Solution) -> Result<()> {
        let Solved { not_won, lost } = &solution.planes;
        for block in 0..BLOCKS {
            for &tile in lost.layout.tiles(block) {
                let both = not_won.tile(block, tile).iter().zip(lost.tile(block, tile));
                let words: Vec<u64> =
                    both.map(|(&not_won, &lost)| self.value.select(not_won, lost)).collect();
                self.found.add(
                    block,
                    tile,
                    &words,
                    words.iter().map(|word| word.count_ones() as usize).sum(),
                );
            }
        }
        Ok(())
    }

    fn get(&mut self, sector: Sector) -> Result<Arc<Table>> {
        Ok((self.tables)(sector)?)
    }
}
