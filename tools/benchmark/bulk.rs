//! Many answers at once: batches and samples beside the release, and the library's bulk calls.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use merels::{Oracle, Position, Rules, Scope, Sector, Variant};

use crate::harness::{
    Bench, MERELS, Outcome, heading, measure, merels, random_position, row, warm,
};
use crate::release;

const BATCH: usize = 2_000_000;
const BATCH_OF_ALL_PLIES: usize = 200_000;
const SAMPLES: &str = "100000";
const IN_ONE_SECTOR: usize = 5_000_000;

pub fn run(bench: &Bench) -> Outcome {
    let folder = bench.whole_game()?;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut any = |count: usize, sectors: &[Sector]| -> Outcome<Vec<Position>> {
        (0..count).map(|_| random_position(&mut rng, sectors)).collect()
    };
    heading("In bulk");
    let batch = |what: &str, positions: &[Position]| {
        let file = bench.scratch("batch");
        std::fs::write(&file, positions.iter().map(|p| format!("{p}\n")).collect::<String>())?;
        let args = ["query", "--batch", "--no-moves", &file.to_string_lossy()];
        beside_release(&format!("batch of {} {what}", positions.len()), &folder, &args)
    };
    let game = Scope::whole(Variant::Nine);
    batch("moving positions", &any(BATCH, &Vec::from_iter(game.endgames_only().sectors()))?)?;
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

    measure(merels(&folder).args(["generate", "--every-ply"]))?;
    warm(&folder)?;
    let positions = any(BATCH_OF_ALL_PLIES, &Vec::from_iter(game.sectors()))?;
    batch("positions, with --every-ply", &positions)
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
