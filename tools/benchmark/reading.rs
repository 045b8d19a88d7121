//! Reading the largest files: ordinary games, and the worst that is known.

use merels::notation::LONGEST_RECORD;
use merels::{Game, Position, Rules, write_pgn};

use crate::harness::{Bench, Outcome, heading, measure_any, merels, row};

/// What each file begins with, and what it repeats.
const WORST: &[(&str, &str)] = &[
    ("", "}*"),
    ("", "}* d6 * "),
    ("", "d6 * "),
    ("", "d9\n1. "),
    ("d6 ", "{"),
    ("d6 ", "("),
    ("d6 ", "{}"),
    ("d6 ", "(a1)"),
    ("d6 ", "{\n[A \"b\"]\n"),
    ("d6 ", "!"),
    ("d6 ", ";"),
    ("d6 ", "."),
    ("d6 ", "×"),
    ("d6\n", "a\n"),
    ("d6\n", "#\n"),
    ("d6\n", "1\n"),
    ("d6\n", "a: "),
    ("d6\n", "[a"),
    ("d6\n", "{\"a\":\n"),
    ("d6\n", "7 W--.--.\n"),
    ("d6\n", "MayFly=1\n"),
    ("", "start\n"),
    ("", "position startpos\n"),
    ("", "{\"moves\":\"d6\"}\n"),
    ("name,moves\n", "a,d6\n"),
    ("name,moves\na,d6\n", "\"\n"),
    ("name,moves\na,d6\n", ","),
    ("White,Black\nd6,f4\n", ",,a\n"),
];

pub fn run(bench: &Bench) -> Outcome {
    heading("Converting 8 MiB");
    let file = bench.scratch("games.txt");
    let seconds = |head: &str, unit: &str| -> Outcome<f64> {
        std::fs::write(
            &file,
            head.to_owned() + &unit.repeat((LONGEST_RECORD - head.len()) / unit.len()),
        )?;
        let mut command = merels(&bench.generated());
        let (usage, _) = measure_any(command.arg("convert").arg(&file).args(["--to", "pgn"]))?;
        Ok(usage.cpu.as_secs_f64())
    };
    let ordinary = seconds("", &ordinary_games()?)?;
    row("ordinary games", format_args!("{ordinary:.2} s"));
    for (head, unit) in WORST {
        let ratio = seconds(head, unit)? / ordinary;
        row(format_args!("{head:?}, and {unit:?} repeated"), format_args!("{ratio:.1} times that"));
    }
    Ok(())
}

/// A hundred random games of up to 60 plies, as merels saves them.
fn ordinary_games() -> Outcome<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for _ in 0..100 {
        let mut game = Game::new(Position::START, Rules::default());
        while let Some(m) = rng.choice(game.legal_moves()).filter(|_| game.moves().len() < 60) {
            game.play(m)?;
        }
        text += &write_pgn(&game, &[("White", "Ada"), ("Black", "Ben")]);
    }
    Ok(text)
}
