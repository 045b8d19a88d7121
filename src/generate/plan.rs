//! The order of work, and which planes stay in memory meanwhile.

use std::collections::{BTreeSet, HashMap};

use super::plane::Plane;
use crate::index::Sector;

/// Beyond this, moving sectors leave memory and are read back from their files when needed.
const STOCK_BUDGET: u64 = 1_500 << 20;

pub(super) struct Plan {
    /// The sectors whose files are to be written.
    pub wanted: BTreeSet<Sector>,
    pub steps: Vec<Step>,
    /// The most bytes in planes at any time.
    pub peak_memory: u64,
}

pub(super) struct Step {
    /// A placing sector, or the one of a moving pair whose mover has more men.
    pub sector: Sector,
    /// The inputs that must first be read from their files.
    pub read_back: Vec<Sector>,
    /// The sectors that leave memory afterwards.
    pub release: Vec<Sector>,
}

impl Plan {
    /// Plans for the wanted sectors. All that they lead to must be wanted too, or on the shelf.
    pub fn new(wanted: BTreeSet<Sector>) -> Self {
        let mut to_solve = BTreeSet::new();
        let mut pending: Vec<Sector> = wanted.iter().copied().collect();
        while let Some(sector) = pending.pop() {
            let other = sector.after_quiet_move();
            if to_solve.insert(if sector.is_placing() { sector } else { sector.max(other) }) {
                // The file of a sector that is not stored has no values to read back.
                pending.extend(inputs(sector).filter(|input| !input.is_stored()));
            }
        }
        let mut order: Vec<Sector> = to_solve.into_iter().collect();
        order.sort_by_key(|&sector| turn_to_solve(sector));
        let (steps, peak_memory) = schedule(&order);
        Self { wanted, steps, peak_memory }
    }

    pub fn work(&self) -> f64 {
        self.steps.iter().map(Step::work).sum()
    }
}

impl Step {
    /// The expected time, in units of a placing board. Even moving pairs take the most levels.
    pub fn work(&self) -> f64 {
        const FIXED_COST: f64 = 2e7;
        let sector = self.sector;
        let per_board = match sector.mover().abs_diff(sector.opponent()) {
            _ if sector.is_placing() => {
                if sector.is_stored() {
                    2.0
                } else {
                    1.0
                }
            }
            0 | 1 if sector.opponent() >= 7 => 10.0,
            0..=2 if sector.opponent() >= 6 => 6.0,
            _ => 3.0,
        };
        FIXED_COST + per_board * outputs(sector).map(|sector| sector.boards() as f64).sum::<f64>()
    }
}

/// The moving phase comes first. While placing, one pair of totals, White's and Black's, is
/// followed through all its plies before the next, so that few sectors wait to be used.
fn turn_to_solve(sector: Sector) -> (bool, u8, u8, u8) {
    let white_to_move = sector.mover_hand() == sector.opponent_hand();
    let men = if white_to_move { sector.men_left() } else { sector.men_left().swapped() };
    (sector.is_placing(), men.mover, men.opponent, sector.placements_left())
}

fn outputs(sector: Sector) -> impl Iterator<Item = Sector> {
    let other = sector.after_quiet_move();
    std::iter::once(sector).chain((!sector.is_placing() && other != sector).then_some(other))
}

fn inputs(sector: Sector) -> impl Iterator<Item = Sector> {
    outputs(sector)
        .filter_map(Sector::after_capture)
        .chain(sector.is_placing().then(|| sector.after_quiet_move()))
}

fn bytes_of<'a>(sectors: impl IntoIterator<Item = &'a Sector>) -> u64 {
    sectors.into_iter().map(|sector| 2 * Plane::bytes_for(sector.men())).sum()
}

/// Decides what to hold in memory, and finds the peak.
fn schedule(order: &[Sector]) -> (Vec<Step>, u64) {
    let mut uses: HashMap<Sector, Vec<usize>> = HashMap::new();
    for (turn, &sector) in order.iter().enumerate() {
        inputs(sector).for_each(|input| uses.entry(input).or_default().push(turn));
    }
    let (mut steps, mut held, mut peak) = (Vec::new(), BTreeSet::new(), 0);
    for (turn, &sector) in order.iter().enumerate() {
        let read_back = inputs(sector).filter(|&input| held.insert(input)).collect();
        held.extend(outputs(sector));
        // A step works with one more plane while placing, and with two more after that.
        let scratch =
            bytes_of([&sector.after_quiet_move()]) / if sector.is_placing() { 2 } else { 1 };
        peak = peak.max(bytes_of(&held) + scratch);

        let next_use =
            |sector: &Sector| uses.get(sector)?.iter().copied().find(|&later| later > turn);
        let mut release: Vec<Sector> =
            held.iter().copied().filter(|sector| next_use(sector).is_none()).collect();
        held.retain(|sector| !release.contains(sector));
        while bytes_of(&held) > STOCK_BUDGET {
            let can_wait =
                |sector: &&Sector| !sector.is_placing() && next_use(sector) > Some(turn + 1);
            let Some(&latest) = held.iter().filter(can_wait).max_by_key(|sector| next_use(sector))
            else {
                break;
            };
            held.remove(&latest);
            release.push(latest);
        }
        steps.push(Step { sector, read_back, release });
    }
    (steps, peak)
}
