//! Looking up single boards in the tables that are written already. Pages are decoded once, when first needed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::TableStore;
use crate::generate::planes::locked;
use crate::index::{Cell, FileLayout, Sector, Way};
use crate::rules::{Board, Gait, Rules, Value};
use crate::store::{Part, Table, has_value, place_of_distance};

/// A sector's tables, and those of all that it leads to.
pub(super) struct Solved<'a> {
    tables: &'a dyn TableStore,
    /// The first is the one that they were gathered for.
    stages: Vec<Stage>,
    /// A search is too hot to pass errors on, so the first one waits here, and spoils all answers.
    failure: Mutex<Option<GenerateError>>,
}

/// A sector, with all that a search needs of it.
pub(super) struct Stage {
    pub sector: Sector,
    pub gait: Gait,
    /// The counter that draws.
    pub limit: u32,
    /// The stages after a step and after a placement, without a capture and with one. A capture that ends the
    /// game has none.
    next: [[Option<usize>; 2]; 2],
    pages: OnceLock<Option<Pages>>,
}

struct Pages {
    table: Arc<Table>,
    layout: &'static FileLayout,
    /// For a win and for a loss, the highest counter at which even the longest is in time.
    safe_counters: [u32; 2],
    /// By part and page.
    parts: [Vec<Decoded>; 3],
}

/// A part of a page, once it has been needed. It holds `None` if that could not be read.
type Decoded = OnceLock<Option<Arc<[u8]>>>;

impl<'a> Solved<'a> {
    pub fn new(tables: &'a dyn TableStore, sector: Sector, rules: Rules) -> Self {
        let mut sectors = vec![sector];
        let mut numbers = HashMap::from([(sector, 0)]);
        let mut stages = Vec::new();
        while let Some(&sector) = sectors.get(stages.len()) {
            let mut next = [[None; 2]; 2];
            for way in sector.ways() {
                next[way as usize] =
                    [Some(sector.after(way)), sector.after_capture(way)].map(|own| {
                        Some(*numbers.entry(own?).or_insert_with_key(|&own| {
                            sectors.push(own);
                            sectors.len() - 1
                        }))
                    });
            }
            let limit = sector.draw_limit(rules).plies().map_or(u32::MAX, u32::from);
            stages.push(Stage {
                sector,
                gait: sector.gait(rules),
                limit,
                next,
                pages: OnceLock::new(),
            });
        }
        Self { tables, stages, failure: Mutex::default() }
    }

    /// Whether all that was looked up could be read.
    pub fn finish(self) -> Result<()> {
        locked(&self.failure).take().map_or(Ok(()), Err)
    }

    pub fn first(&self) -> &Stage {
        &self.stages[0]
    }

    /// Where a move leads; `None` if it takes the third last man.
    #[inline(always)]
    pub fn after(&self, stage: &Stage, way: Way, takes: bool) -> Option<&Stage> {
        self.stages.get(stage.next[way as usize][usize::from(takes)]?)
    }

    /// Whether a board with no ban is won, or whether it is lost. `None` for a win that the counter may
    /// have spoilt, since wins have no stored distance.
    #[inline(always)]
    pub fn has_value(
        &self,
        stage: &Stage,
        board: Board,
        counter: u32,
        value: Value,
    ) -> Option<bool> {
        let Some(pages) = self.pages(stage) else { return Some(false) };
        let Cell { page, bit } = pages.layout.locate(board);
        let part = self.part(pages, Part::telling(value), page);
        let is_so = part.is_some_and(|part| has_value(part, bit, value));
        if counter <= pages.safe_counters[usize::from(value == Value::Loss)] || !is_so {
            Some(is_so)
        } else if value == Value::Loss {
            self.loss_distance(stage, board).map(|dtz| counter + u32::from(dtz) <= stage.limit)
        } else {
            None
        }
    }

    /// The dtz of a board with no ban, if it is lost.
    pub fn loss_distance(&self, stage: &Stage, board: Board) -> Option<u16> {
        let pages = self.pages(stage)?;
        let Cell { page, bit } = pages.layout.locate(board);
        let lost =
            self.part(pages, Part::Lost, page).filter(|lost| has_value(lost, bit, Value::Loss))?;
        let distances = self.part(pages, Part::Distances, page)?;
        distances.get(place_of_distance(lost, bit)).map(|&dtz| dtz.into())
    }

    #[inline(always)]
    fn pages<'s>(&self, stage: &'s Stage) -> Option<&'s Pages> {
        stage.pages.get_or_init(|| self.open(stage)).as_ref()
    }

    fn open(&self, stage: &Stage) -> Option<Pages> {
        let table = self.noting(self.tables.get(stage.sector))?;
        let longest = |value| u32::from(table.stats().longest(value).unwrap_or(0));
        Some(Pages {
            layout: table.layout(),
            safe_counters: [Value::Win, Value::Loss]
                .map(|value| stage.limit.saturating_sub(longest(value))),
            parts: std::array::from_fn(|_| {
                (0..table.page_count()).map(|_| OnceLock::new()).collect()
            }),
            table,
        })
    }

    #[inline(always)]
    fn part<'p>(&self, pages: &'p Pages, part: Part, page: usize) -> Option<&'p [u8]> {
        let decode = || self.noting(pages.table.read(page, part).map_err(GenerateError::from));
        pages.parts[part as usize][page].get_or_init(decode).as_deref()
    }

    fn noting<T>(&self, outcome: Result<T>) -> Option<T> {
        let note = |error| {
            locked(&self.failure).get_or_insert(error);
        };
        outcome.map_err(note).ok()
    }
}
