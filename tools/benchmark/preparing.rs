//! What a coach waits for: a report on a season, a repertoire, and a sheet of puzzles.

use crate::harness::{Bench, Outcome, heading, measure, merels, row};

pub fn run(bench: &Bench) -> Outcome {
    let folder = bench.whole_game()?;
    heading("Preparing for games");
    let season = bench.scratch("season.pgn");
    measure(merels(&folder).args(["match", "5", "7", "--games=1000", "--save"]).arg(&season))?;
    let season = season.to_string_lossy();
    for (name, args) in [
        ("report on 1,000 games", &["review", &season, "--summary"][..]),
        ("repertoire for White", &["openings", "--for=white"]),
        ("repertoire for Black", &["openings", "--for=black"]),
        ("twelve puzzles", &["puzzles", "12", "--seed=1"]),
        ("twelve draws to hold", &["puzzles", "12", "--seed=1", "--task=hold"]),
        ("twelve puzzles from those games", &["puzzles", "--games", &season]),
    ] {
        row(name, format_args!("{:.1?}", measure(merels(&folder).args(args))?.wall));
    }
    Ok(())
}
