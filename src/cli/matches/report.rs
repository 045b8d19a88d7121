//! The result of a match, for people and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::words::grouped;
use crate::player::matches::{Score, Slips};
use crate::rules::{DrawLimit, Rules};

pub(super) fn write_table(
    out: &mut impl Write,
    names: [&str; 2],
    rules: Rules,
    score: &Score,
) -> io::Result<()> {
    let judged = score.all_slips(0).judged + score.all_slips(1).judged;
    let width = names.map(|name| name.chars().count()).into_iter().fold("Player".len(), usize::max);
    writeln!(out, "Rules: {rules}.\n")?;
    writeln!(out, "{:width$}    Won  Drawn   Lost   Score  Wins let go  Draws let go", "Player")?;
    for (entrant, name) in names.into_iter().enumerate() {
        let (won, lost, slips) =
            (score.wins[entrant], score.wins[1 - entrant], score.all_slips(entrant));
        let (drawn, percent) = (score.draws(), 100.0 * score.share(entrant));
        let [wins, draws] = [slips.wins, slips.draws]
            .map(|count| if judged == 0 { "-".into() } else { count.to_string() });
        writeln!(
            out,
            "{name:width$} {won:6} {drawn:6} {lost:6} {percent:6.1}% {wins:>12} {draws:>13}"
        )?;
    }
    writeln!(out, "\nDifferent games: {} of {}.", score.different_games(), score.games)?;
    let [judged, moves] = [judged, score.moves as u64].map(grouped);
    writeln!(out, "Moves judged by the tables: {judged} of {moves}.")?;
    if score.forfeits > 0 {
        writeln!(out, "Games lost by forfeit: {}.", score.forfeits)?;
    }
    if score.endless > 0 {
        let plies = DrawLimit::MOST_PLIES;
        writeln!(out, "Games called a draw after {plies} quiet plies: {}.", score.endless)?;
    }
    Ok(())
}

#[derive(Serialize)]
pub(super) struct MatchJson<'a> {
    games: u32,
    a: EntrantJson<'a>,
    b: EntrantJson<'a>,
    rules: Rules,
    different_games: usize,
    forfeits: u32,
}

#[derive(Serialize)]
struct EntrantJson<'a> {
    name: &'a str,
    won: u32,
    drawn: u32,
    lost: u32,
    score: f64,
    interval: [f64; 2],
    placing: PhaseJson,
    moving: PhaseJson,
}

#[derive(Serialize)]
struct PhaseJson {
    moves: u64,
    mistakes: u64,
    wins_let_go: u64,
    draws_let_go: u64,
}

impl<'a> MatchJson<'a> {
    pub fn new(names: [&'a str; 2], rules: Rules, score: &Score) -> Self {
        let [a, b] = [0, 1].map(|entrant| {
            let [placing, moving] =
                score.slips[entrant].map(|Slips { wins, draws, judged }| PhaseJson {
                    moves: judged,
                    mistakes: wins + draws,
                    wins_let_go: wins,
                    draws_let_go: draws,
                });
            EntrantJson {
                name: names[entrant],
                won: score.wins[entrant],
                drawn: score.draws(),
                lost: score.wins[1 - entrant],
                score: score.share(entrant),
                interval: score.interval(entrant),
                placing,
                moving,
            }
        });
        let (games, forfeits, different_games) =
            (score.games, score.forfeits, score.different_games());
        Self { games, a, b, rules, different_games, forfeits }
    }
}
