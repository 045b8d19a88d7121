//! The order of work, and which planes stay in memory meanwhile.
//!
//! Whether one side can force a win does not depend on whether the other can. A plane of wins
//! follows from the planes of losses that its moves lead to, and the other way round, so the plan
//! deals in single planes and holds half of what whole sectors would take.

use std::collections::{BTreeSet, HashMap};

use super::plane::Plane;
use crate::index::Sector;
use crate::store::Part;

/// Beyond this, moving planes leave memory and are read back from their files when needed.
const PLANE_BUDGET: u64 = 1_000 << 20;

/// What a plane's bits say of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Bits {
    NotWon,
    Lost,
}

impl Bits {
    pub fn part(self) -> Part {
        if self == Self::NotWon { Part::NotWon } else { Part::Lost }
    }

    fn opposite(self) -> Self {
        if self == Self::NotWon { Self::Lost } else { Self::NotWon }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PlaneId {
    pub sector: Sector,
    pub bits: Bits,
}

impl PlaneId {
    pub fn both(sector: Sector) -> [Self; 2] {
        [Bits::NotWon, Bits::Lost].map(|bits| Self { sector, bits })
    }

    /// The plane in which this one's quiet moves are looked up.
    pub fn after_quiet_move(self) -> Self {
        Self { sector: self.sector.after_quiet_move(), bits: self.bits.opposite() }
    }

    /// The plane in which its captures are looked up, if any needs to be.
    pub fn after_capture(self) -> Option<Self> {
        Some(Self { sector: self.sector.after_capture()?, bits: self.bits.opposite() })
    }

    /// The plane that names the step which solves this one.
    fn step(self) -> Self {
        if self.sector.is_placing() || self.bits == Bits::NotWon {
            self
        } else {
            self.after_quiet_move()
        }
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain((!self.sector.is_placing()).then(|| self.after_quiet_move()))
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        self.outputs()
            .filter_map(Self::after_capture)
            .chain(self.sector.is_placing().then(|| self.after_quiet_move()))
    }

    /// The moving phase comes first, with both steps of a pair of sectors together. While placing,
    /// White's wins come before Black's, and one pair of totals is followed through all its plies
    /// before the next, so that few planes wait to be used.
    fn turn(self) -> [u8; 5] {
        let (sector, men) = (self.sector, self.sector.men_left());
        if !sector.is_placing() {
            return [0, 0, sector.most_men(), men.mover.min(men.opponent), men.opponent];
        }
        let white_to_move = sector.mover_hand() == sector.opponent_hand();
        let (white, black) =
            if white_to_move { (men.mover, men.opponent) } else { (men.opponent, men.mover) };
        [
            1,
            u8::from(white_to_move == (self.bits == Bits::Lost)),
            white,
            black,
            sector.placements_left(),
        ]
    }
}

pub(super) struct Plan {
    /// The sectors whose files are to be written.
    pub wanted: BTreeSet<Sector>,
    pub steps: Vec<Step>,
    /// The most bytes in planes at any time.
    pub peak_memory: u64,
}

pub(super) struct Step {
    /// A placing plane, or a moving plane of wins, which is solved with the other side's losses.
    pub plane: PlaneId,
    /// The inputs that must first be read from their files.
    pub read_back: Vec<PlaneId>,
    /// The planes that leave memory afterwards.
    pub release: Vec<PlaneId>,
}

impl Plan {
    /// Plans to write these sectors. All that they lead to must be among them, or be stored already.
    pub fn writing(wanted: BTreeSet<Sector>) -> Self {
        Self::writing_within(wanted, PLANE_BUDGET)
    }

    pub fn writing_within(wanted: BTreeSet<Sector>, budget: u64) -> Self {
        let (steps, peak_memory) = schedule(&steps_for(&wanted), budget);
        Self { wanted, steps, peak_memory }
    }

    /// Plans to write nothing, and to end with a sector's planes in memory.
    pub fn keeping(sector: Sector) -> Self {
        let (mut steps, peak_memory) = schedule(&steps_for(&[sector].into()), PLANE_BUDGET);
        steps.iter_mut().for_each(|step| step.release.retain(|plane| plane.sector != sector));
        Self { wanted: BTreeSet::new(), steps, peak_memory }
    }

    pub fn work(&self) -> f64 {
        self.steps.iter().map(Step::work).sum()
    }
}

impl Step {
    /// The expected time, in units of one board of a bridged plane. A side that attacks with about
    /// even forces takes the most levels.
    pub fn work(&self) -> f64 {
        const FIXED_COST: f64 = 2e7;
        let sector = self.plane.sector;
        let per_board = match i16::from(sector.mover()) - i16::from(sector.opponent()) {
            _ if sector.is_placing() => {
                if sector.is_stored() {
                    2.0
                } else {
                    1.0
                }
            }
            _ if sector.mover() == 3 => 6.0,
            0 | 1 if sector.mover() >= 6 => 18.0,
            -1..=2 if sector.mover() >= 7 => 11.0,
            1.. => 7.0,
            _ => 3.0,
        };
        FIXED_COST + per_board * sector.boards() as f64
    }
}

fn steps_for(sectors: &BTreeSet<Sector>) -> Vec<PlaneId> {
    let mut steps = BTreeSet::new();
    let mut pending: Vec<PlaneId> =
        sectors.iter().flat_map(|&sector| PlaneId::both(sector)).collect();
    while let Some(plane) = pending.pop() {
        if steps.insert(plane.step()) {
            // The file of a sector that is not stored has no values to read back.
            pending.extend(plane.inputs().filter(|input| !input.sector.is_stored()));
        }
    }
    let mut steps: Vec<PlaneId> = steps.into_iter().collect();
    steps.sort_by_key(|plane| plane.turn());
    steps
}

fn bytes_of<'a>(planes: impl IntoIterator<Item = &'a PlaneId>) -> u64 {
    planes.into_iter().map(|plane| Plane::bytes_for(plane.sector.men())).sum()
}

/// Decides what to hold in memory, and finds the peak.
fn schedule(order: &[PlaneId], budget: u64) -> (Vec<Step>, u64) {
    let mut uses: HashMap<PlaneId, Vec<usize>> = HashMap::new();
    for (turn, plane) in order.iter().enumerate() {
        plane.inputs().for_each(|input| uses.entry(input).or_default().push(turn));
    }
    let (mut steps, mut held, mut peak) = (Vec::new(), BTreeSet::new(), 0);
    for (turn, &plane) in order.iter().enumerate() {
        let read_back = plane.inputs().filter(|&input| held.insert(input)).collect();
        held.extend(plane.outputs());
        let scratch_planes = if plane.sector.is_placing() { 1 } else { 2 };
        peak = peak.max(bytes_of(&held) + scratch_planes * bytes_of([&plane.after_quiet_move()]));

        let next_use =
            |plane: &PlaneId| uses.get(plane)?.iter().copied().find(|&later| later > turn);
        let mut release: Vec<PlaneId> =
            held.iter().copied().filter(|plane| next_use(plane).is_none()).collect();
        held.retain(|plane| !release.contains(plane));
        while bytes_of(&held) > budget {
            // A moving sector's file is complete within two steps, so by then it can be read back.
            let can_wait =
                |plane: &&PlaneId| !plane.sector.is_placing() && next_use(plane) > Some(turn + 2);
            let Some(&latest) = held.iter().filter(can_wait).max_by_key(|plane| next_use(plane))
            else {
                break;
            };
            held.remove(&latest);
            release.push(latest);
        }
        steps.push(Step { plane, read_back, release });
    }
    (steps, peak)
}
