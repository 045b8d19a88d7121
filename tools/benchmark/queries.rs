//! How long single answers take, with the files in the system's cache.

use std::path::Path;
use std::time::Instant;

use merels::{Oracle, Rules, Scope, Sector, Variant};

use crate::harness::{
    Bench, Outcome, heading, measure, merels, percentile, random_position, row, variant_flag, warm,
};

const PROBES: usize = 20_000;
const QUERIES: usize = 500;

pub fn run(bench: &Bench) -> Outcome {
    let folder = bench.whole_game()?;
    let mut rng = fastrand::Rng::with_seed(1);
    heading("Queries");
    uncached_values(&folder, &mut rng)?;
    ranked_moves(&folder, Scope::whole(Variant::Nine), &[], &mut rng)
}

pub fn with_distances(bench: &Bench) -> Outcome {
    heading("Queries with the distances to the end");
    ranked_moves(&bench.with_distances()?, bench.scope, &[], &mut fastrand::Rng::with_seed(1))
}

pub fn in_variant(bench: &Bench, variant: Variant, flags: &[&str]) -> Outcome {
    heading(format_args!("Queries in {} {}", variant.title(), flags.join(" ")));
    warm(&bench.folder())?;
    let scope = bench.scope.with_variant(variant);
    ranked_moves(&bench.folder(), scope, flags, &mut fastrand::Rng::with_seed(1))
}

fn ranked_moves(folder: &Path, scope: Scope, flags: &[&str], rng: &mut fastrand::Rng) -> Outcome {
    // The moves of a position with five placements left lead into the bridged plies.
    let phase_of = |sector: Sector| match sector.mover_hand() + sector.opponent_hand() {
        // Without distance files, these solve theirs in memory.
        _ if scope.with_men(4).is_some_and(|small| small.contains(sector)) => "up to four men",
        0 => "moving phase",
        1..=4 => "last four placements",
        _ => "early placements",
    };
    for phase in ["moving phase", "last four placements", "early placements", "up to four men"] {
        let sectors: Vec<Sector> =
            scope.sectors().filter(|&sector| phase_of(sector) == phase).collect();
        let queries = if phase == "up to four men" { QUERIES / 10 } else { QUERIES };
        let mut times = Vec::new();
        for query in 0..queries {
            // Every other position takes its sector by lot, so that those with few men count too.
            let lot = rng.usize(..sectors.len());
            let position =
                random_position(rng, if query % 2 == 0 { &sectors } else { &sectors[lot..=lot] })?;
            times.push(
                1e3 * measure(
                    merels(folder)
                        .args(["query", "--json", &position.to_string()])
                        .args(variant_flag(scope))
                        .args(flags),
                )?
                .wall
                .as_secs_f64(),
            );
        }
        let [median, slow] = [50, 99].map(|percent| percentile(times.iter().copied(), percent));
        row(
            format_args!("all moves ranked, fresh process, {phase}"),
            format_args!("median {median:.1} ms, 99th percentile {slow:.1} ms"),
        );
    }
    Ok(())
}

/// The cache holds a few in a hundred of the moving phase's pages, so the median probe decodes.
fn uncached_values(folder: &Path, rng: &mut fastrand::Rng) -> Outcome {
    let oracle = Oracle::open(folder, Rules::default());
    let sectors = Scope::whole(Variant::Nine).endgames_only().sectors().collect::<Vec<_>>();
    let mut times = Vec::new();
    for _ in 0..PROBES {
        let position = random_position(rng, &sectors)?;
        let started = Instant::now();
        std::hint::black_box(oracle.value(position)?);
        times.push(1e6 * started.elapsed().as_secs_f64());
    }
    let mean = times.iter().sum::<f64>() / PROBES as f64;
    row(
        "value of a random moving position, library",
        format_args!("median {:.1} µs, mean {mean:.1} µs", percentile(times, 50)),
    );
    Ok(())
}
