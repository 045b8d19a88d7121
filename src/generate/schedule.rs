//! Which planes stay in memory between the steps of a plan.

use std::borrow::Borrow;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use crate::index::Sector;

/// What names a plane, and the step that solves it.
pub(super) trait Task: Copy + Ord + Hash {
    fn bytes(self) -> u64;
    fn inputs(self) -> impl Iterator<Item = Self>;
    fn outputs(self) -> impl Iterator<Item = Self>;

    /// The most bytes that the step takes besides the planes that wait for others.
    fn peak_bytes(self) -> u64;

    /// Whether the plane can be read back this many steps from now.
    fn can_be_read_back(self, steps_ahead: usize) -> bool;

    /// The expected time, in units of one board of a bridged plane.
    fn work(self) -> f64;
}

pub(super) struct Plan<T> {
    /// The sectors whose files are to be written.
    pub wanted: BTreeSet<Sector>,
    pub steps: Vec<Step<T>>,
    /// The most bytes in planes at any time.
    pub peak_memory: u64,
}

pub(super) struct Step<T> {
    pub plane: T,
    /// The inputs that must first be read from their files.
    pub read_back: Vec<T>,
    /// The planes that leave memory afterwards.
    pub release: Vec<T>,
}

impl<T: Task> Plan<T> {
    /// Takes the steps in this order. Over budget, the plane that is needed last leaves first.
    pub fn new(wanted: BTreeSet<Sector>, order: &[T], budget: u64) -> Self {
        let mut uses: HashMap<T, Vec<usize>> = HashMap::new();
        for (turn, plane) in order.iter().enumerate() {
            plane.inputs().for_each(|input| uses.entry(input).or_default().push(turn));
        }
        let (mut steps, mut held, mut peak_memory) = (Vec::new(), BTreeSet::<T>::new(), 0);
        for (turn, &plane) in order.iter().enumerate() {
            let next_use = |plane: &T| uses.get(plane)?.iter().copied().find(|&later| later > turn);
            let waiting = held.iter().filter(|&&held| plane.inputs().all(|input| input != held));
            peak_memory = peak_memory.max(bytes_of::<T>(waiting) + plane.peak_bytes());
            let read_back = plane.inputs().filter(|&input| held.insert(input)).collect();
            held.extend(plane.outputs());

            let mut release: Vec<T> =
                held.iter().copied().filter(|plane| next_use(plane).is_none()).collect();
            held.retain(|plane| !release.contains(plane));
            while bytes_of::<T>(&held) > budget {
                let can_wait = |plane: &&T| {
                    next_use(plane).is_some_and(|later| plane.can_be_read_back(later - turn))
                };
                let Some(&latest) =
                    held.iter().filter(can_wait).max_by_key(|plane| next_use(plane))
                else {
                    break;
                };
                held.remove(&latest);
                release.push(latest);
            }
            steps.push(Step { plane, read_back, release });
        }
        Self { wanted, steps, peak_memory }
    }

    pub fn work(&self) -> f64 {
        self.steps.iter().map(|step| step.plane.work()).sum()
    }
}

pub(super) fn bytes_of<T: Task>(planes: impl IntoIterator<Item = impl Borrow<T>>) -> u64 {
    planes.into_iter().map(|plane| plane.borrow().bytes()).sum()
}
