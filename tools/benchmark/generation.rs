//! The time, memory and disk that `generate` takes.

use std::fs;
use std::path::Path;
use std::process::Command;

use merels::{Scope, Variant};

use crate::harness::{
    Bench, MERELS, Outcome, TOURNAMENT, Usage, heading, measure, percentile, row, scope_flags,
};
use crate::release;

/// The positions in a sector, as a share of its boards.
const SYMMETRIES: f64 = 16.0;

/// What one run of `generate` used, and the bytes that it wrote.
type Run = (Usage, u64);

/// One way to run `generate`.
#[derive(Clone, Copy)]
struct Way<'a> {
    name: &'a str,
    program: &'a Path,
    flags: &'a [&'a str],
    /// In gigabytes. The release has no such limit.
    memory: Option<u8>,
    /// Without these, the environment's `MERELS_SIMD` holds.
    simd: Option<&'a str>,
    variant: Variant,
}

fn today() -> Way<'static> {
    Way {
        name: "today, two threads",
        program: MERELS.as_ref(),
        flags: &["--threads=2"],
        memory: None,
        simd: None,
        variant: Variant::Nine,
    }
}

pub fn beside_release(bench: &Bench, scope: Scope) -> Outcome {
    compare(bench, scope, &[today()]).map(drop)
}

pub fn on_small_machines(bench: &Bench) -> Outcome {
    let alone = Way { name: "today, one thread", flags: &["--threads=1"], ..today() };
    let small = Way { name: "today, within 2 GB", memory: Some(2), ..today() };
    let runs = compare(bench, bench.scope, &[today(), alone, small])?;
    ratio("speed-up from one thread to two", &runs[2], &runs[1]);
    Ok(())
}

/// The kernels that this CPU would not choose, each beside the release's own.
pub fn by_kernels(bench: &Bench) -> Outcome {
    let avx2 = has_avx2().then_some(Way { name: "today, AVX2", simd: Some("avx2"), ..today() });
    let portable = Way { name: "today, portable", simd: Some("portable"), ..today() };
    avx2.into_iter()
        .chain([portable])
        .try_for_each(|way| compare(bench, bench.scope, &[way]).map(drop))
}

pub fn to_end(bench: &Bench) -> Outcome {
    let flags = &["--threads=2", "--to-end"];
    let free = Way { name: "today, --to-end", flags, ..today() };
    let small = Way { name: "today, --to-end within 4 GB", memory: Some(4), ..free };
    compare(bench, bench.scope, &[free, small]).map(drop)
}

/// Another game, on a small machine. Its tables stay in the scratch folder.
pub fn of_variant(bench: &Bench, variant: Variant) -> Outcome {
    let name = &format!("today, {} within 4 GB", variant.title());
    compare(bench, bench.scope, &[Way { name, variant, memory: Some(4), ..today() }]).map(drop)
}

/// Tournament Morabaraba, which the release lacks, beside its plain Morabaraba. The tables stay.
pub fn of_tournament(bench: &Bench) -> Outcome {
    let plain = Way { name: "today, Morabaraba", variant: Variant::Morabaraba, ..today() };
    let flags = &["--threads=2", TOURNAMENT[0], TOURNAMENT[1]];
    let tournament = Way { name: "today, tournament rules", flags, ..plain };
    compare(bench, bench.scope, &[plain, tournament]).map(drop)
}

/// Runs the release in the first way, and then each way, round after round. Returns their runs in that
/// order.
fn compare(bench: &Bench, scope: Scope, ways: &[Way]) -> Outcome<Vec<Vec<Run>>> {
    heading(format_args!("generate {}, median of {}", scope_flags(scope).join(" "), bench.runs));
    let program = &release::build()?;
    let ways = [&[Way { name: "the release", program, memory: None, ..ways[0] }], ways].concat();
    let mut runs = vec![Vec::new(); ways.len()];
    for _ in 0..bench.runs {
        for (way, runs) in ways.iter().zip(&mut runs) {
            runs.push(generate(bench, scope, way)?);
        }
    }
    for (way, runs) in ways.iter().zip(&runs) {
        let median = |figure: fn(&Run) -> f64| percentile(runs.iter().map(figure), 50);
        let wall = median(|run| run.0.wall.as_secs_f64());
        let cpu = median(|run| run.0.cpu.as_secs_f64());
        let memory = median(|run| run.0.peak_memory as f64 / 1e9);
        let disk = median(|run| run.1 as f64 / 1e9);
        row(
            way.name,
            format_args!(
                "{wall:.1} s wall, {cpu:.1} s CPU, {memory:.2} GB peak memory, {disk:.3} GB disk"
            ),
        );
    }
    for (way, own) in ways.iter().zip(&runs).skip(1) {
        ratio(&format!("wall time over the release's: {}", way.name), own, &runs[0]);
    }
    Ok(runs)
}

pub fn by_men(bench: &Bench) -> Outcome {
    heading("Both phases, by --men");
    for scope in (5..=bench.scope.men()).filter_map(Scope::up_to) {
        let seconds = generate(bench, scope, &today())?.0.wall.as_secs_f64();
        let positions =
            scope.sectors().map(|sector| sector.boards() as f64).sum::<f64>() / SYMMETRIES;
        let figures = format!("{seconds:.1} s, {:.2} ns a position", 1e9 * seconds / positions);
        row(format_args!("{} men, {:.0} million positions", scope.men(), positions / 1e6), figures);
    }
    Ok(())
}

/// Each run is set against the one made in the same round.
fn ratio(name: &str, runs: &[Run], others: &[Run]) {
    let ratios: Vec<f64> = runs
        .iter()
        .zip(others)
        .map(|(run, other)| run.0.wall.div_duration_f64(other.0.wall))
        .collect();
    let median = percentile(ratios.iter().copied(), 50);
    row(name, format_args!("{median:.2}   (each run: {ratios:.2?})"));
}

fn generate(bench: &Bench, scope: Scope, way: &Way) -> Outcome<Run> {
    let folder = bench.emptied()?;
    let mut command = Command::new(way.program);
    command.arg("generate").args(scope_flags(scope.with_variant(way.variant))).args(way.flags);
    command.args(way.memory.map(|gigabytes| format!("--memory={gigabytes}")));
    command.envs(way.simd.map(|kernels| ("MERELS_SIMD", kernels)));
    let usage = measure(command.env("MERELS_TABLES", &folder))?;
    Ok((usage, bytes_in(&folder)?))
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn bytes_in(path: &Path) -> Outcome<u64> {
    if path.is_dir() {
        fs::read_dir(path)?.map(|entry| bytes_in(&entry?.path())).sum()
    } else {
        Ok(path.metadata()?.len())
    }
}
