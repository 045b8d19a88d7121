//! The result of a match, for people and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::output::words::grouped;
use crate::json::MistakesJson;
use crate::player::matches::Score;
use crate::rules::{DrawLimit, Rules};

pub(super) fn write_table(
    out: &mut impl Write,
    names: [&str; 2],
    rules: Rules,
    score: &Score,
) -> io::Result<()> {
    let judged = (score.tallies[0] + score.tallies[1]).total().moves;
    let width = names.map(|name| name.chars().count()).into_iter().fold("Player".len(), usize::max);
    writeln!(out, "Rules: {rules}.\n")?;
    writeln!(out, "{:width$}    Won  Drawn   Lost   Score  Wins let go  Draws let go", "Player")?;
    for (entrant, name) in names.into_iter().enumerate() {
        let won = score.wins[entrant];
        let lost = score.wins[1 - entrant];
        let mistakes = score.tallies[entrant].total();
        let drawn = score.draws();
        let percent = 100.0 * score.share(entrant);
        let [wins, draws] = [mistakes.wins_let_go, mistakes.draws_let_go]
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
    placing: MistakesJson,
    moving: MistakesJson,
}

impl<'a> MatchJson<'a> {
    pub fn new(names: [&'a str; 2], rules: Rules, score: &Score) -> Self {
        let [a, b] = [0, 1].map(|entrant| EntrantJson {
            name: names[entrant],
            won: score.wins[entrant],
            drawn: score.draws(),
            lost: score.wins[1 - entrant],
            score: score.share(entrant),
            interval: score.interval(entrant),
            placing: score.tallies[entrant].placing.into(),
            moving: score.tallies[entrant].moving.into(),
        });
        let Score { games, forfeits, .. } = *score;
        Self { games, a, b, rules, different_games: score.different_games(), forfeits }
    }
}
