//! The time, memory and disk that `generate` takes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use merels::Scope;

use crate::harness::{Bench, Outcome, Usage, heading, measure, merels, percentile, row};

/// The yardstick: a sketch of the same method that keeps no distances and writes no files. It is
/// not part of the project, so the ratios are left out where it is absent.
const BASELINE_SOURCE: &str = "../shared/baseline/baseline.cpp";
/// The positions in a sector, as a share of its boards.
const SYMMETRIES: f64 = 16.0;

pub fn beside_baseline(bench: &Bench, scope: Scope) -> Outcome {
    heading(format_args!(
        "{}, median of {}",
        if scope.has_placing() { "Whole game" } else { "Moving phase" },
        bench.runs
    ));
    let baseline = build_baseline(bench)?;
    let (mut yardstick, mut avx2, mut single, mut standard) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..bench.runs {
        if let Some(program) = &baseline {
            let placing = if scope.has_placing() { "1" } else { "0" };
            yardstick.push(measure(
                Command::new(program).args(["9", "1", "100", placing]).env("OMP_NUM_THREADS", "2"),
            )?);
        }
        standard.push(generate(bench, scope, "2", "")?);
        single.push(generate(bench, scope, "1", "")?);
        if scope.has_placing() && has_avx2() {
            avx2.push(generate(bench, scope, "2", "avx2")?);
        }
    }
    let runs = [
        ("baseline, two threads", &yardstick),
        ("merels, two threads", &standard),
        ("merels, one thread", &single),
        ("merels, AVX2 only", &avx2),
    ];
    for (name, usages) in runs.into_iter().filter(|(_, usages)| !usages.is_empty()) {
        let median = |figure: fn(&Usage) -> f64| percentile(usages.iter().map(figure), 50);
        let (wall, cpu) =
            (median(|usage| usage.wall.as_secs_f64()), median(|usage| usage.cpu.as_secs_f64()));
        row(
            name,
            format_args!(
                "{wall:.1} s wall, {cpu:.1} s CPU, {:.2} GB peak memory",
                median(|usage| usage.peak_memory as f64) / 1e9
            ),
        );
    }
    ratio("wall time over the baseline's", &standard, &yardstick);
    ratio("the same with AVX2 only", &avx2, &yardstick);
    ratio("speed-up from one thread to two", &single, &standard);
    row(
        "size on disk",
        format_args!(
            "{:.3} GB",
            bytes_in(&bench.scratch("tables").join("flying-100"))? as f64 / 1e9
        ),
    );
    Ok(())
}

pub fn by_men(bench: &Bench) -> Outcome {
    heading("Both phases, by --men");
    for scope in (5..=9).filter_map(Scope::up_to) {
        let seconds = generate(bench, scope, "2", "")?.wall.as_secs_f64();
        let positions =
            scope.sectors().map(|sector| sector.boards() as f64).sum::<f64>() / SYMMETRIES;
        let figures = format!("{seconds:.1} s, {:.2} ns a position", 1e9 * seconds / positions);
        row(format_args!("{} men, {:.0} million positions", scope.men(), positions / 1e6), figures);
    }
    Ok(())
}

/// Each run is set against the one made in the same round.
fn ratio(name: &str, runs: &[Usage], others: &[Usage]) {
    let ratios: Vec<f64> =
        runs.iter().zip(others).map(|(run, other)| run.wall.div_duration_f64(other.wall)).collect();
    if !ratios.is_empty() {
        row(
            name,
            format_args!(
                "{:.2}   (each run: {ratios:.2?})",
                percentile(ratios.iter().copied(), 50)
            ),
        );
    }
}

fn generate(bench: &Bench, scope: Scope, threads: &str, simd: &str) -> Outcome<Usage> {
    let folder = bench.scratch("tables");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut command = merels(&folder);
    command
        .args(["generate", "--men", &scope.men().to_string(), "--threads", threads])
        .env("MERELS_SIMD", simd);
    measure(command.args((!scope.has_placing()).then_some("--endgames-only")))
}

fn build_baseline(bench: &Bench) -> Outcome<Option<PathBuf>> {
    if !Path::new(BASELINE_SOURCE).exists() {
        row("baseline", format_args!("not found at {BASELINE_SOURCE}"));
        return Ok(None);
    }
    let program = bench.scratch("baseline");
    measure(
        Command::new("g++")
            .args(["-std=c++20", "-O3", "-march=native", "-fopenmp", BASELINE_SOURCE, "-o"])
            .arg(&program),
    )?;
    Ok(Some(program))
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn bytes_in(folder: &Path) -> Outcome<u64> {
    fs::read_dir(folder)?.map(|file| Ok(file?.metadata()?.len())).sum()
}
