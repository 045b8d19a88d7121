//! The plans of a run, fitted to the memory that it may take.

use std::collections::BTreeSet;
use std::time::Duration;

use super::needs::{Needs, file_bytes};
use crate::generate::dtm::ScoresOf;
use crate::generate::jobs::{Agenda, Plan, Task};
use crate::generate::values::PlaneId;
use crate::index::Sector;
use crate::rules::Rules;
use crate::store::Kind;

/// Unless it is told how much to take, a run takes so much more than it must for each thread.
const COMFORT_PER_THREAD: u64 = 250_000_000;
const WORKSPACE_SHARE: f64 = 0.03;
const COST_PER_SECOND: f64 = 3.3e10;

/// The sectors whose files of each kind are to be written.
pub(super) type Wanted = Vec<(Kind, BTreeSet<Sector>)>;

/// What a run has to work with.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub threads: usize,
    /// The bytes of memory that it has been told to keep within.
    pub allowed: Option<u64>,
    /// The bytes of memory that the machine has left, if that is known.
    pub available: Option<u64>,
    /// The same for the disk.
    pub disk: Option<u64>,
}

/// The two plans of a run, one after the other.
pub(super) struct Plans {
    pub values: Plan<PlaneId>,
    pub dtm: Plan<ScoresOf>,
    pub cost: f64,
    /// Fewer than were asked for, where memory is short.
    pub threads: usize,
    pub needs: Needs,
}

impl Plans {
    /// Where the memory is too small, they take the least that they can. Where the disk is, they keep as many
    /// planes in memory as they may.
    pub fn new(wanted: &Wanted, rules: Rules, room: Room) -> Self {
        let plans = Self::within(wanted, rules, room);
        if room.allowed.is_none() && room.disk.is_some_and(|free| free < plans.needs.disk) {
            return Self::within(wanted, rules, Room { allowed: room.available, ..room });
        }
        plans
    }

    fn within(wanted: &Wanted, rules: Rules, room: Room) -> Self {
        let sectors = |of_dtm: bool| {
            let kinds = wanted.iter().filter(|(kind, _)| kind.is_dtm() == of_dtm);
            kinds.flat_map(|(_, sectors)| sectors).copied().collect()
        };
        let values = Agenda::values(sectors(false), rules);
        let dtm = Agenda::dtm(sectors(true));
        let cost = values.cost() + dtm.cost();
        // The heap keeps what the search for bans has used.
        let share = if values.has_bans { 2.6 } else { 1.2 };
        let demands = [Demand::of(&values, share), Demand::of(&dtm, 0.15)];
        let threads = room.threads_for(demands);
        let room = Room { threads, ..room };
        let (values, for_values) = room.fit(&values, demands[0]);
        let (dtm, for_dtm) = room.fit(&dtm, demands[1]);

        let files = wanted.iter().flat_map(|(kind, sectors)| {
            sectors.iter().map(move |&sector| file_bytes(*kind, sector))
        });
        let scratch = values.peak_scratch().max(dtm.peak_scratch());
        let needs = Needs {
            sectors: files.clone().count(),
            disk: files.sum::<u64>() + scratch,
            scratch,
            memory: for_values.max(for_dtm),
            time: Duration::from_secs_f64(cost / COST_PER_SECOND),
        };
        Self { values, dtm, cost, threads, needs }
    }
}

/// The memory that an agenda cannot do without.
#[derive(Clone, Copy)]
struct Demand {
    /// The bytes in the planes of its largest job.
    planes: u64,
    /// Lists, logs and files on their way to the disk come on top, as a measured share of those.
    share: f64,
}

impl Demand {
    fn of<T: Task>(agenda: &Agenda<T>, share: f64) -> Self {
        Self { planes: agenda.least_memory(), share }
    }

    /// All but the planes. Each thread has a workspace, for the mirrors of one family.
    fn besides(self, threads: usize) -> u64 {
        (self.planes as f64 * (self.share + threads as f64 * WORKSPACE_SHARE)) as u64
    }
}

impl Room {
    /// The bytes of memory that a run can count on, if that is known.
    fn limit(self) -> Option<u64> {
        self.allowed.into_iter().chain(self.available).min()
    }

    fn threads_for(self, demands: [Demand; 2]) -> usize {
        let limit = self.limit().unwrap_or(u64::MAX);
        let fits =
            |&threads: &usize| demands.iter().all(|own| own.planes + own.besides(threads) <= limit);
        (1..=self.threads).rev().find(fits).unwrap_or(1)
    }

    /// The plan for an agenda, and all the memory that it takes.
    fn fit<T: Task>(self, agenda: &Agenda<T>, demand: Demand) -> (Plan<T>, u64) {
        let threads = self.threads as u64;
        let least = demand.planes;
        let besides = demand.besides(self.threads);
        let free = self.limit().map_or(0, |bytes| bytes.saturating_sub(least + besides));
        let more = match self.allowed {
            Some(_) => free,
            // The search keeps the threads busy, and takes enough as it is.
            None if agenda.has_bans => 0,
            // What is free is shared with other programs, and with the system's cache.
            None => (threads * COMFORT_PER_THREAD).min(free / 2),
        };
        let plan = agenda.within(least + more, (more / 4).min(least / 8 * threads));
        let memory = plan.peak_memory + besides;
        (plan, memory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::Scope;
    use crate::rules::Variant;

    const GB: u64 = 1_000_000_000;

    fn needs(kind: Kind, room: Room) -> Needs {
        let sectors = Scope::whole(kind.rules().variant()).sectors().collect();
        Plans::new(&vec![(kind, sectors)], kind.rules(), room).needs
    }

    #[test]
    fn more_threads_get_more_memory_only_if_it_is_free() {
        let memory = |threads, free| {
            let room = Room { threads, allowed: None, available: Some(free), disk: None };
            needs(Kind::values(Rules::default()), room).memory
        };
        let least = memory(1, 0);
        assert_eq!(memory(16, least), least);
        assert!(least < memory(2, 64 * GB) && memory(2, 64 * GB) < memory(16, 64 * GB));
        for free in [2 * GB, 4 * GB, 64 * GB] {
            assert!((least + 1..free).contains(&memory(1024, free)), "{free}");
        }
    }

    #[test]
    fn memory_makes_up_for_a_small_disk() {
        let scratch = |disk| {
            let room = Room { threads: 2, allowed: None, available: Some(16 * GB), disk };
            needs(Kind::values(Rules::default()), room).scratch
        };
        assert!(scratch(Some(100 * GB)) > 0);
        assert_eq!(scratch(Some(2 * GB)), 0);
    }

    #[test]
    fn every_game_fits_a_small_machine_and_the_disk_counts_the_scratch_file() {
        let values = |variant| Kind::values(Rules::default().with_variant(variant));
        for (kind, allowed) in [
            (values(Variant::Nine), 2 * GB),
            (values(Variant::Morabaraba), 4 * GB),
            (values(Variant::Lasker), 4 * GB),
            (Kind::dtm(Rules::default()), 4 * GB),
        ] {
            let room =
                |allowed| Room { threads: 16, allowed: Some(allowed), available: None, disk: None };
            let [small, large] = [allowed, 1000 * GB].map(|allowed| needs(kind, room(allowed)));
            assert!(small.memory <= allowed, "{kind:?}: {small:?}");
            assert!(small.scratch > 0 && large.scratch == 0, "{kind:?}");
            assert_eq!(small.disk, large.disk + small.scratch);
        }
    }
}
