//! The time that Hard's moves take in games against Medium.

use std::path::{Path, PathBuf};
use std::time::Instant;

use merels::{Game, Level, Oracle, Player, Position, Rules, Scope};

use crate::harness::{Bench, Outcome, heading, percentile, row};

pub fn run(bench: &Bench) -> Outcome {
    let whole = bench.whole_game()?;
    heading("Hard's moves, in games against Medium");
    for (tables, folder, games) in [
        ("all tables", whole.clone(), 100),
        ("only the endgames", endgames_of(&whole, bench)?, 10),
        ("no tables", bench.scratch("no tables"), 6),
    ] {
        let oracle = Oracle::open(folder, Rules::default());
        let mut times = Vec::new();
        (0..games).try_for_each(|round| play(&oracle, round, &mut times))?;
        let [median, slow, slowest] =
            [50, 99, 100].map(|percent| percentile(times.iter().copied(), percent));
        row(
            format_args!("{tables}, {} moves", times.len()),
            format_args!(
                "median {median:.1} ms, 99th percentile {slow:.0} ms, slowest {slowest:.0} ms"
            ),
        );
    }
    Ok(())
}

/// Adds the milliseconds of each of Hard's moves. It has White in the even rounds.
fn play(oracle: &Oracle, round: usize, times: &mut Vec<f64>) -> Outcome {
    let mut players = [Level::Hard, Level::Medium].map(|level| Player::new(level, round as u64));
    let mut game = Game::new(Position::START, oracle.rules());
    loop {
        let (mover, started) = ((round + game.moves().len()) % 2, Instant::now());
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
    for sector in Scope::ENDGAMES.sectors() {
        let [from, to] =
            [whole, &folder].map(|root| root.join(RULE_SET).join(format!("{sector}.table")));
        std::fs::hard_link(&from, &to).or_else(|_| std::fs::copy(&from, &to).map(drop))?;
    }
    Ok(folder)
}
