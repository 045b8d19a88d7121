//! A histogram as text, CSV and JSON.

use std::io::{self, Write};

use serde_json::json;

use crate::cli::output::{self, STRONG, style_of};
use crate::cli::words::{grouped, percent};
use crate::index::Sector;
use crate::rules::{Distance, Rules, Value};
use crate::stats::Histogram;

/// The columns of the longest bar.
const WIDTH: f64 = 40.0;

pub(super) struct Chart {
    pub histogram: Histogram,
    pub distance: Distance,
    pub rules: Rules,
    /// Those that were asked for, or none for all.
    pub sectors: Vec<Sector>,
}

impl Chart {
    /// Each distance that some boards have, with their value and their number.
    pub fn bars(&self) -> impl Iterator<Item = (usize, Value, u64)> {
        let both = self.histogram.wins.iter().zip(&self.histogram.losses).enumerate();
        both.flat_map(|(plies, (&wins, &losses))| {
            [(plies, Value::Win, wins), (plies, Value::Loss, losses)]
        })
        .filter(|&(.., boards)| boards > 0)
    }

    pub fn title(&self) -> String {
        let goal = match self.distance {
            Distance::ToCapture => "the next capture (dtz)",
            Distance::ToEnd => "the end of the game (dtm)",
        };
        let sectors: Vec<String> = self.sectors.iter().map(Sector::to_string).collect();
        let place =
            if sectors.is_empty() { String::new() } else { format!(" in {}", sectors.join(", ")) };
        format!("Boards{place} by plies to {goal}")
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let counts = || self.bars().map(|(.., boards)| boards);
        let (total, most) = (counts().sum(), counts().max().unwrap_or(1));
        writeln!(out, "{}, for the side to move.\nRules: {}.", self.title(), self.rules)?;
        writeln!(out, "Shares are of the boards won or lost. The bars' scale is logarithmic.\n")?;
        writeln!(out, "{STRONG}plies value {:>15} {:>7}{STRONG:#}", "boards", "%")?;
        for (plies, value, boards) in self.bars() {
            let columns = 1.0 + (WIDTH - 1.0) * (boards as f64).ln() / (most.max(2) as f64).ln();
            let (bar, style) = ("#".repeat(columns.round() as usize), style_of(value));
            let (count, share) = (grouped(boards), percent(boards, total, 2));
            writeln!(out, "{plies:5} {value:5} {count:>15} {share:>7} {style}{bar}{style:#}")?;
        }
        Ok(())
    }

    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{},wins,losses", self.name())?;
        let mut rows = self.histogram.wins.iter().zip(&self.histogram.losses).enumerate();
        rows.try_for_each(|(plies, (wins, losses))| writeln!(out, "{plies},{wins},{losses}"))
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (rules, Histogram { wins, losses }) = (self.rules, &self.histogram);
        output::write_json(
            out,
            &json!({"rules": rules, "distance": self.name(), "wins": wins, "losses": losses}),
        )
    }

    fn name(&self) -> &'static str {
        if self.distance == Distance::ToEnd { "dtm" } else { "dtz" }
    }
}
