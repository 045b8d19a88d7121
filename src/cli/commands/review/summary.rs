//! `merels review --summary`: each player's mistakes over many games.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::words::percent;
use crate::cli::output::{FAINT, STRONG, write_json};
use crate::json::MistakesJson;
use crate::notation::Record;
use crate::review::Tally;
use crate::rules::{Rules, Side};

/// How many names a message lists.
const MOST_NAMES: usize = 20;

pub(super) struct Summary {
    /// The one player who is counted, in lower case.
    only: Option<String>,
    /// By the name in lower case, the name as it first came.
    players: BTreeMap<String, (String, Tally)>,
    /// Those of the games that were counted.
    rules: Vec<Rules>,
}

impl Summary {
    pub fn new(only: Option<&str>) -> Self {
        Self { only: only.map(key), players: BTreeMap::new(), rules: Vec::new() }
    }

    /// Adds a game. Its `tallies` are asked for only if one of its players counts.
    pub fn add(
        &mut self,
        record: &Record,
        rules: Rules,
        tallies: impl FnOnce() -> Outcome<[Tally; 2]>,
    ) -> Outcome {
        let names = [Side::White, Side::Black].map(|side| {
            let tag = record.tag(&side.to_string()).map(str::trim);
            tag.filter(|name| !["", "?"].contains(name)).map_or(side.to_string(), String::from)
        });
        let counts = names.iter().any(|name| self.counts(name));
        let mut tallies = if counts { tallies()? } else { Default::default() };
        if counts && !self.rules.contains(&rules) {
            self.rules.push(rules);
        }
        // Whoever has both sides has played one game.
        tallies[1].games *= u64::from(key(&names[0]) != key(&names[1]));
        for (name, tally) in names.into_iter().zip(tallies) {
            let (_, sum) = self.players.entry(key(&name)).or_insert((name, Tally::default()));
            *sum = *sum + tally;
        }
        Ok(())
    }

    fn counts(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|only| *only == key(name))
    }

    pub fn write(&self, out: &mut impl Write, json: bool) -> Outcome {
        let rows: Vec<_> = self.players.values().filter(|(name, _)| self.counts(name)).collect();
        if rows.is_empty() && !self.players.is_empty() {
            let names = self.players.values().map(|(name, _)| name.as_str());
            let names: Vec<&str> = names.take(MOST_NAMES).collect();
            let more = if self.players.len() > MOST_NAMES { "; and more" } else { "" };
            return Err(Failure::bad_input(format_args!(
                "--player names nobody in these games; their players are: {}{more}",
                names.join("; ")
            )));
        }
        Ok(if json {
            write_lines(out, &rows, &self.rules)
        } else {
            write_table(out, &rows, &self.rules)
        }?)
    }
}

fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
}

fn write_lines(out: &mut impl Write, rows: &[&(String, Tally)], rules: &[Rules]) -> io::Result<()> {
    rows.iter().try_for_each(|(name, Tally { games, placing, moving })| {
        let [placing, moving] = [*placing, *moving].map(MistakesJson::from);
        write_json(
            out,
            &json!({"name": name, "games": games, "placing": placing, "moving": moving, "rules": rules}),
        )
    })
}

fn write_table(out: &mut impl Write, rows: &[&(String, Tally)], rules: &[Rules]) -> io::Result<()> {
    let Some(longest) = rows.iter().map(|(name, _)| name.chars().count()).max() else {
        return Ok(());
    };
    let width = longest.clamp("Player".len(), 30);
    let row = |[name, games, placing, moving, wins, draws]: [String; 6]| {
        format!("{name:width$} {games:>6} {placing:>17} {moving:>17} {wins:>12} {draws:>13}")
    };
    let headings = ["Player", "Games", "Placing", "Moving", "Wins let go", "Draws let go"];
    rules.iter().try_for_each(|rules| writeln!(out, "{FAINT}Rules: {rules}.{FAINT:#}"))?;
    writeln!(
        out,
        "Mistakes over moves, by phase.\n\n{STRONG}{}{STRONG:#}",
        row(headings.map(String::from))
    )?;
    for (name, tally) in rows {
        let [placing, moving] = [tally.placing, tally.moving].map(|phase| {
            format!(
                "{}/{} {:>6}",
                phase.count(),
                phase.moves,
                percent(phase.count(), phase.moves, 1)
            )
        });
        let both = tally.total();
        let [games, wins, draws] =
            [tally.games, both.wins_let_go, both.draws_let_go].map(|count| count.to_string());
        writeln!(out, "{}", row([name.clone(), games, placing, moving, wins, draws]))?;
    }
    Ok(())
}
