//! Proving distances to the end. A loss must be one ply longer than the slowest win that it leads to,
//! and that one ply longer than its quickest loss. Distances fall along the way, so none rests on itself.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use super::claim::positions_on;
use crate::index::{Cell, FileLayout, Sector};
use crate::oracle::Oracle;
use crate::rules::{Distance, Position, Rules};
use crate::store::{Table, TableError};

/// A dtm, which is even for a loss and odd for a win; `None` for a draw.
type Plies = Option<u16>;

/// What a position's moves make it, if they make it a win. `loss` knows the losses.
fn as_win<E>(
    position: Position,
    rules: Rules,
    loss: impl Fn(Position) -> Result<Plies, E>,
) -> Result<Plies, E> {
    let mut quickest = None;
    for m in position.legal_moves(rules) {
        quickest = quickest.into_iter().chain(loss(position.after(m, rules))?).min();
    }
    Ok(quickest.map(|plies| plies + 1))
}

/// Checks what a table `claims` of a position: its dtm if it is lost. `win` knows the wins.
fn check(
    table: &Table,
    position: Position,
    claims: Plies,
    win: impl Fn(Position) -> Result<Plies, TableError>,
) -> Result<(), TableError> {
    let mut derived = (!table.sector().is_drawn_by_rule()).then_some(0);
    for m in position.legal_moves(table.kind().rules()) {
        let Some(longest) = derived else { break };
        derived = win(position.after(m, table.kind().rules()))?.map(|plies| longest.max(plies + 1));
    }
    if claims == derived {
        return Ok(());
    }
    let [claims, derived] = [claims, derived]
        .map(|loss| loss.map_or("no loss".into(), |dtm| format!("a loss with dtm {dtm}")));
    Err(table.contradicted(&format!(
        "it has {position} as {claims}, but the tables of its moves make it {derived}"
    )))
}

/// Checks one position from the files, two plies deep.
pub(super) fn check_one(
    oracle: &Oracle,
    table: &Table,
    position: Position,
) -> Result<(), TableError> {
    let claims = oracle.entry(table, position.board())?.plies;
    let loss = |position| Ok(oracle.dtm_of_loss(position)?.map(|dtm| dtm.plies));
    check(table, position, claims, |next| as_win(next, table.kind().rules(), loss))
}

/// The sectors checked so far, with a byte for each cell of each page: its dtm, or [`DRAWN`].
#[derive(Default)]
pub(super) struct Checked(HashMap<Sector, (&'static FileLayout, Vec<Vec<AtomicU8>>)>);

const DRAWN: u8 = u8::MAX;

impl Checked {
    /// Checks every position of some sectors, whose moves lead to each other or to checked ones. It
    /// finds the wins first, which the losses then need.
    pub fn add(
        &mut self,
        oracle: &Oracle,
        sectors: &[Sector],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, TableError> {
        let tables = sectors
            .iter()
            .map(|&sector| oracle.table(sector, Distance::ToEnd))
            .collect::<Result<Vec<_>, _>>()?;
        for table in &tables {
            let pages = (0..table.page_count()).into_par_iter().map(|page| losses_on(table, page));
            self.0.insert(table.sector(), (table.layout(), pages.collect::<Result<_, _>>()?));
        }
        let [loss, win] = [0, 1].map(|parity| {
            let this = &*self;
            move |position| {
                Ok::<_, TableError>(this.plies(position).filter(|plies| plies % 2 == parity))
            }
        });
        for table in &tables {
            self.each_cell(table, &|_| (), |position, cell| {
                if cell.load(Relaxed) == DRAWN
                    && let Some(plies) = as_win(position, table.kind().rules(), loss)?
                {
                    cell.store(plies.try_into().unwrap_or(DRAWN), Relaxed);
                }
                Ok(())
            })?;
        }
        let check_all = |table: &Arc<Table>| {
            self.each_cell(table, progress, |position, cell| {
                let claims = Some(cell.load(Relaxed).into()).filter(|plies| plies % 2 == 0);
                check(table, position, claims, win)
            })
        };
        tables.iter().map(check_all).sum()
    }

    /// Forgets the sectors that none of these leads to.
    pub fn keep_for(&mut self, later: impl Iterator<Item = Sector> + Clone) {
        self.0.retain(|&kept, _| {
            later.clone().any(|sector| sector.successors().any(|next| next == kept))
        });
    }

    fn plies(&self, position: Position) -> Plies {
        let Some(sector) = Sector::of(position) else { return Some(0) };
        let (layout, pages) = &self.0[&sector];
        let Cell { page, bit } = layout.locate(position.board());
        Some(pages[page][bit].load(Relaxed)).filter(|&plies| plies != DRAWN).map(u16::from)
    }

    fn each_cell(
        &self,
        table: &Table,
        progress: &(dyn Fn(u64) + Sync),
        visit: impl Fn(Position, &AtomicU8) -> Result<(), TableError> + Sync,
    ) -> Result<u64, TableError> {
        let visit_page = |(page, cells): (usize, &Vec<AtomicU8>)| {
            let visited = positions_on(table, page)
                .map(|(bit, position)| visit(position, &cells[bit]).map(|()| 1));
            visited.sum::<Result<u64, _>>().inspect(|&count| progress(count))
        };
        self.0[&table.sector()].1.par_iter().enumerate().map(visit_page).sum()
    }
}

fn losses_on(table: &Table, page: usize) -> Result<Vec<AtomicU8>, TableError> {
    Ok(table.plies_by_bit(page, DRAWN)?.into_iter().map(AtomicU8::new).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The published sums stop `verify` before this proof, so only here can it be shown to fail.
    #[test]
    fn one_wrong_cell_beneath_a_sector_fails_its_whole_proof() {
        let oracle = Oracle::open("no tables", Rules::default());
        let [moving, placing] = ["3-3", "2-3-1-0"].map(|name| name.parse::<Sector>().unwrap());
        let mut checked = Checked::default();
        checked.add(&oracle, &[moving], &|_| ()).unwrap();
        assert!(checked.add(&oracle, &[placing], &|_| ()).unwrap() > 0);

        let table = oracle.table(placing, Distance::ToEnd).unwrap();
        let mut positions = (0..table.page_count()).flat_map(|page| positions_on(&table, page));
        let (_, lost) = positions.find(|&(_, p)| oracle.dtm_of_loss(p).unwrap().is_some()).unwrap();
        let won = lost.after(lost.legal_moves(oracle.rules())[0], oracle.rules());
        let (layout, pages) = &checked.0[&moving];
        let Cell { page, bit } = layout.locate(won.board());
        pages[page][bit].store(99, Relaxed);
        let fault = checked.add(&oracle, &[placing], &|_| ()).unwrap_err().to_string();
        assert!(fault.contains("make it a loss with dtm 100"), "{fault}");
    }
}
