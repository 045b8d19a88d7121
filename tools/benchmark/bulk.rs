//! Many answers at once: batches and samples beside the release, and the library's bulk calls.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use merels::{Oracle, Position, Rules, Scope, Sector, Variant};

use crate::harness::{Bench, MERELS, Outcome, heading, measure, random_position, row};
use crate::release;

const BATCH: usize = 2_000_000;
const SAMPLES: &str = "100000";
const IN_ONE_SECTOR: usize = 5_000_000;

pub fn run(bench: &Bench) -> Outcome {
    let folder = bench.whole_game()?;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut any = |count: usize, sectors: &[Sector]| -> Outcome<Vec<Position>> {
        (0..count).map(|_| random_position(&mut rng, sectors)).collect()
    };
    heading("In bulk");
    let file = bench.scratch("batch");
    let positions =
        any(BATCH, &Scope::whole(Variant::Nine).endgames_only().sectors().collect::<Vec<_>>())?;
    std::fs::write(&file, positions.iter().map(|p| format!("{p}\n")).collect::<String>())?;
    let batch = ["query", "--batch", "--no-moves", &file.to_string_lossy()];
    beside_release(&format!("batch of {BATCH} random moving positions"), &folder, &batch)?;
    beside_release(&format!("sample {SAMPLES}"), &folder, &["sample", SAMPLES])?;

    let oracle = Oracle::open(&folder, Rules::default());
    let positions = any(IN_ONE_SECTOR, &["8-7".parse()?])?;
    let started = Instant::now();
    std::hint::black_box(oracle.values(&positions)?);
    let rate = IN_ONE_SECTOR as f64 / started.elapsed().as_secs_f64();
    row(
        format_args!("values of {IN_ONE_SECTOR} positions of 8-7"),
        format_args!("{rate:.0} a second"),
    );
    Ok(())
}

fn beside_release(what: &str, folder: &Path, args: &[&str]) -> Outcome {
    let run =
        |program: &Path| measure(Command::new(program).args(args).env("MERELS_TABLES", folder));
    let then = run(&release::build()?)?.wall;
    let now = run(MERELS.as_ref())?.wall;
    let ratio = now.div_duration_f64(then);
    row(what, format_args!("{now:.1?}, which is {ratio:.2} of the release's {then:.1?}"));
    Ok(())
}
