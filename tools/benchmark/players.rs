//! The time that each level's moves take.

use std::path::{Path, PathBuf};
use std::time::Instant;

use merels::{Game, Level, Oracle, Player, Position, Rules, Scope, Variant};

use crate::harness::{Bench, Outcome, heading, percentile, row};

pub fn run(bench: &Bench) -> Outcome {
    let whole = bench.whole_game()?;
    heading("Each level's moves, in games against the level below");
    let oracle = Oracle::open(&whole, Rules::default());
    for (&level, &below) in Level::ALL.iter().zip([Level::One].iter().chain(Level::ALL)) {
        time(&level.to_string(), &oracle, [level, below], 20)?;
    }
    for (name, folder) in [
        ("Hard, with only the endgames", endgames_of(&whole, bench)?),
        ("Hard, with no tables", bench.scratch("no tables")),
    ] {
        time(name, &Oracle::open(folder, Rules::default()), [Level::Hard, Level::Eleven], 10)?;
    }
    Ok(())
}

fn time(name: &str, oracle: &Oracle, levels: [Level; 2], games: usize) -> Outcome {
    let mut times = Vec::new();
    (0..games).try_for_each(|round| play(oracle, levels, round, &mut times))?;
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let [slow, slowest] = [99, 100].map(|percent| percentile(times.iter().copied(), percent));
    row(
        format_args!("{name}, {} moves", times.len()),
        format_args!("mean {mean:.2} ms, 99th percentile {slow:.1} ms, slowest {slowest:.1} ms"),
    );
    Ok(())
}

/// Adds the milliseconds of each of the first level's moves. It has White in the even rounds.
fn play(oracle: &Oracle, levels: [Level; 2], round: usize, times: &mut Vec<f64>) -> Outcome {
    let mut players = levels.map(|level| Player::new(level, round as u64));
    let mut game = Game::new(Position::START, oracle.rules());
    loop {
        let mover = (round + game.moves().len()) % 2;
        let started = Instant::now();
        let Some(choice) = players[mover].choose(oracle, &game)? else { return Ok(()) };
        times.extend((mover == 0).then(|| 1e3 * started.elapsed().as_secs_f64()));
        game.play(choice.play)?;
    }
}

/// A folder with just the moving phase's files.
fn endgames_of(whole: &Path, bench: &Bench) -> Outcome<PathBuf> {
    const RULE_SET: &str = "flying-100";
    let folder = bench.scratch("endgames for Hard");
    std::fs::create_dir_all(folder.join(RULE_SET))?;
    for sector in Scope::whole(Variant::Nine).endgames_only().sectors() {
        let [from, to] =
            [whole, &folder].map(|root| root.join(RULE_SET).join(format!("{sector}.table")));
        std::fs::hard_link(&from, &to).or_else(|_| std::fs::copy(&from, &to).map(drop))?;
    }
    Ok(folder)
}
