//! Reviews, and batches of queries.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use merels::{Game, Move, Oracle, Position, Rules, Scope, Value, Variant, write_pgn};

use crate::harness::{Bench, Outcome, heading, measure, merels, percentile, random_position, row};

const REVIEWS: usize = 20;
const PLIES: usize = 100;
const PLACING_GAMES: usize = 1000;
const PLACEMENTS: usize = 18;
/// Enough positions to fill the cache of decoded pages, which is most of the heap.
const MOVING_POSITIONS: usize = 50_000;

pub fn run(bench: &Bench) -> Outcome {
    let folder = bench.whole_game()?;
    let oracle = Oracle::open(&folder, Rules::default());
    let mut rng = fastrand::Rng::with_seed(1);
    heading("Reviews and batches");
    reviews(bench, &oracle, &mut rng)?;

    let mut placing = Vec::new();
    for _ in 0..PLACING_GAMES {
        let mut game = Game::new(Position::START, oracle.rules());
        while game.moves().len() < PLACEMENTS && game.ending().is_none() {
            placing.push(game.position());
            // One move in ten is blind, so that won and lost games are among them.
            let least =
                if rng.u8(..10) == 0 { Value::Loss } else { oracle.value(game.position())? };
            game.play(
                random_move(&oracle, &game, &mut rng, |value| value >= least)?.ok_or("no move")?,
            )?;
        }
    }
    batch(bench, &folder, "placing positions of played games", &placing)?;

    let sectors: Vec<_> = Scope::whole(Variant::Nine).endgames_only().sectors().collect();
    let moving = (0..10 * MOVING_POSITIONS).map(|_| random_position(&mut rng, &sectors));
    let moving = moving.collect::<Outcome<Vec<_>>>()?;
    let once = batch(bench, &folder, "random moving positions", &moving[..MOVING_POSITIONS])?;
    let tenfold = batch(bench, &folder, "random moving positions", &moving)?;
    row(
        "time for ten times the input",
        format_args!("{:.1} times", tenfold.seconds / once.seconds),
    );
    let heaps = [once, tenfold].map(|run| peak_heap(&mut batch_command(&folder, &run.file)));
    match heaps {
        [Ok(once), Ok(tenfold)] => row(
            "peak heap, mapped pages aside",
            format_args!("{once:.1} MB, and {tenfold:.1} MB for ten times the input"),
        ),
        [Err(cause), _] | [_, Err(cause)] => {
            row("peak heap", format_args!("not measured: {cause}"))
        }
    }
    Ok(())
}

fn reviews(bench: &Bench, oracle: &Oracle, rng: &mut fastrand::Rng) -> Outcome {
    let file = bench.scratch("game.pgn");
    let mut times = Vec::new();
    while times.len() < REVIEWS {
        let Some(game) = game_lost_at_the_end(oracle, rng)? else { continue };
        std::fs::write(&file, write_pgn(&game, &[]))?;
        let usage = measure(merels(oracle.folder()).arg("review").arg(&file))?;
        times.push(1e3 * usage.wall.as_secs_f64());
    }
    let [median, slowest] = [50, 100].map(|percent| percentile(times.iter().copied(), percent));
    row(
        format_args!("review of a {PLIES}-ply game, fresh process"),
        format_args!("median {median:.0} ms, slowest of {REVIEWS} {slowest:.0} ms"),
    );
    Ok(())
}

/// A game that is drawn until its last ply, so that its review has a winning line to find too.
fn game_lost_at_the_end(oracle: &Oracle, rng: &mut fastrand::Rng) -> Outcome<Option<Game>> {
    let mut game = Game::new(Position::START, oracle.rules());
    for ply in 1..=PLIES {
        let wanted = if ply < PLIES { Value::Draw } else { Value::Loss };
        let Some(m) = random_move(oracle, &game, rng, |value| value == wanted)? else {
            return Ok(None);
        };
        game.play(m)?;
    }
    Ok(Some(game))
}

/// A random one of the moves whose value to their maker will do.
fn random_move(
    oracle: &Oracle,
    game: &Game,
    rng: &mut fastrand::Rng,
    will_do: impl Fn(Value) -> bool,
) -> Outcome<Option<Move>> {
    let mut moves = game.legal_moves();
    rng.shuffle(&mut moves);
    for m in moves {
        if will_do(-oracle.value(game.position().play(m, game.rules())?)?) {
            return Ok(Some(m));
        }
    }
    Ok(None)
}

struct BatchRun {
    file: PathBuf,
    seconds: f64,
}

fn batch(bench: &Bench, folder: &Path, what: &str, positions: &[Position]) -> Outcome<BatchRun> {
    let file = bench.scratch(&format!("{} positions", positions.len()));
    std::fs::write(&file, positions.iter().map(|p| format!("{p}\n")).collect::<String>())?;
    let usage = measure(&mut batch_command(folder, &file))?;
    let seconds = usage.wall.as_secs_f64();
    let rate = positions.len() as f64 / seconds;
    let cores = usage.cpu.as_secs_f64() / seconds;
    row(
        format_args!("batch of {} {what}", positions.len()),
        format_args!("{rate:.0} a second, {cores:.1} cores busy"),
    );
    Ok(BatchRun { file, seconds })
}

fn batch_command(folder: &Path, file: &Path) -> Command {
    let mut command = merels(folder);
    command.args(["query", "--batch", "--no-moves"]).arg(file);
    command
}

/// The most megabytes that a command holds outside mapped files. Only Linux tells them apart.
fn peak_heap(command: &mut Command) -> Outcome<f64> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let kibibytes = status.ok().and_then(|status| {
            status.split_once("RssAnon:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        });
        peak = peak.max(kibibytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(peak.ok_or("this system has no /proc")? as f64 * 1024.0 / 1e6)
}
