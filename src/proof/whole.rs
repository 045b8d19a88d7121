//! Proving every position of a pair of sectors in which men move, from tables decoded whole.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use super::claim::{Successors, check, derive, positions_on};
use crate::index::{BLOCKS, Cell, FileLayout, RINGS, Sector};
use crate::oracle::{Entry, Oracle, Probe};
use crate::rules::{Board, Distance, Position, Value};
use crate::store::{Part, Table, TableError, has_value};

/// The positions in a sector's file.
pub(super) fn cells(sector: Sector) -> u64 {
    let tiles = (0..BLOCKS).flat_map(|block| &FileLayout::of(sector.men()).shape(block).tiles);
    tiles.map(|tile| (tile.rows.len() * RINGS.class(tile.inner).rings.len()) as u64).sum()
}

/// Checks the wins first. That finds their distances, which the losses and draws then need.
pub(super) fn check_pair(
    oracle: &Oracle,
    sector: Sector,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<u64, TableError> {
    let pair: Vec<Sector> = sector.solved_with().collect();
    let exits = pair.iter().flat_map(|sector| sector.exits());
    let decode = |(sector, with_distances)| {
        Decoded::new(oracle.table(sector, Distance::ToCapture)?, with_distances)
    };
    let tables =
        pair.iter().map(|&sector| (sector, true)).chain(exits.map(|sector| (sector, false)));
    let tables: Vec<Decoded> = tables.map(decode).collect::<Result<_, _>>()?;

    let mut checked = 0;
    for (wins, own) in [true, false]
        .into_iter()
        .flat_map(|wins| tables[..pair.len()].iter().map(move |own| (wins, own)))
    {
        let check_page = |(number, page): (usize, &Page)| {
            let mut count = 0;
            let any = own.table.sector().position(Board::default());
            let mut successors = DecodedOrSearched { tables: &tables, probe: oracle.probe(any) };
            for (bit, position) in positions_on(&own.table, number)
                .filter(|&(bit, _)| page.has_value(bit, Value::Win) == wins)
            {
                let derived = derive(position, oracle.rules(), &mut successors)?;
                let lost = page.has_value(bit, Value::Loss);
                let plies = lost.then(|| page.distances[bit].load(Relaxed).into());
                check(&own.table, position, Entry { won: wins, lost, plies }, derived)?;
                if let Some(dtz) = derived.dtz.filter(|_| wins) {
                    page.distances[bit].store(dtz.try_into().unwrap_or(u8::MAX), Relaxed);
                }
                count += 1;
            }
            progress(count);
            Ok(count)
        };
        checked +=
            own.pages.par_iter().enumerate().map(check_page).sum::<Result<u64, TableError>>()?;
    }
    Ok(checked)
}

struct Decoded {
    table: Arc<Table>,
    layout: &'static FileLayout,
    pages: Vec<Page>,
}

struct Page {
    not_won: Arc<[u8]>,
    lost: Arc<[u8]>,
    /// A byte for each bit, unless only captures and placements lead into the sector.
    distances: Vec<AtomicU8>,
}

impl Page {
    fn has_value(&self, bit: usize, value: Value) -> bool {
        has_value(if value == Value::Win { &self.not_won } else { &self.lost }, bit, value)
    }
}

impl Decoded {
    fn new(table: Arc<Table>, with_distances: bool) -> Result<Self, TableError> {
        let decode = |page| {
            let not_won = table.read(page, Part::NotWon)?;
            let lost = table.read(page, Part::Lost)?;
            let plies = if with_distances { table.plies_by_bit(page, 0)? } else { Vec::new() };
            Ok(Page { not_won, lost, distances: plies.into_iter().map(AtomicU8::new).collect() })
        };
        let pages = (0..table.page_count())
            .into_par_iter()
            .map(decode)
            .collect::<Result<_, TableError>>()?;
        Ok(Self { layout: table.layout(), table, pages })
    }
}

/// A position's page and bit; `None` if its mover is down to two men.
#[inline]
fn find(tables: &[Decoded], position: Position) -> Option<(&Page, usize)> {
    let sector = Sector::of(position)?;
    let own = tables.iter().find(|own| own.table.sector() == sector);
    let own = own.expect("all successors are decoded");
    let Cell { page, bit } = own.layout.locate(position.board());
    Some((&own.pages[page], bit))
}

/// No table holds a position under a ban. The probe searches those, in sectors that are proved already.
struct DecodedOrSearched<'a> {
    tables: &'a [Decoded],
    probe: Probe<'a>,
}

impl Successors for DecodedOrSearched<'_> {
    fn has_value(&mut self, position: Position, value: Value) -> Result<bool, TableError> {
        if position.has_ban() {
            return self.probe.proves(position, value);
        }
        Ok(find(self.tables, position)
            .map_or(value == Value::Loss, |(page, bit)| page.has_value(bit, value)))
    }

    fn distance(&mut self, position: Position) -> Result<u16, TableError> {
        Ok(find(self.tables, position)
            .map_or(0, |(page, bit)| page.distances[bit].load(Relaxed).into()))
    }
}
