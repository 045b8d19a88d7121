//! A histogram as text, CSV, JSON and SVG.

use std::io::{self, Write};

use serde_json::json;

use super::counts::Part;
use crate::cli::output::words::{grouped, percent};
use crate::cli::output::{self, STRONG, style_of};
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
    pub part: Part,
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
        let place = match &sectors[..] {
            [] if self.part.is_whole() => String::new(),
            [] => format!(" in {}", self.part),
            named => format!(" in {}", named.join(", ")),
        };
        format!("Boards{place} by plies to {goal}")
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let counts = || self.bars().map(|(.., boards)| boards);
        let total = counts().sum();
        let most = counts().max().unwrap_or(1);
        writeln!(out, "{}, for the side to move.\nRules: {}.", self.title(), self.rules)?;
        writeln!(out, "Shares are of the boards won or lost. The bars' scale is logarithmic.\n")?;
        writeln!(out, "{STRONG}plies value {:>15} {:>7}{STRONG:#}", "boards", "%")?;
        for (plies, value, boards) in self.bars() {
            let columns = 1.0 + (WIDTH - 1.0) * (boards as f64).ln() / (most.max(2) as f64).ln();
            let bar = "#".repeat(columns.round() as usize);
            let style = style_of(value);
            let count = grouped(boards);
            let share = percent(boards, total, 2);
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
        let Self { rules, histogram: Histogram { wins, losses }, .. } = self;
        output::write_json(
            out,
            &json!({"rules": rules, "whole_game": self.part.is_whole(), "distance": self.name(), "wins": wins, "losses": losses}),
        )
    }

    fn name(&self) -> &'static str {
        if self.distance == Distance::ToEnd { "dtm" } else { "dtz" }
    }
}

/// The edges of the area that the bars fill.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 780.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 340.0;
const WON: &str = "#1f6fb2";
const LOST: &str = "#e08a1e";

/// The scale is logarithmic.
pub(super) fn write_svg(out: &mut impl Write, chart: &Chart) -> io::Result<()> {
    let distances = chart.histogram.wins.len();
    let most = chart.bars().map(|(.., boards)| boards).max();
    let decades = most.unwrap_or(1).ilog10() + 1;
    let step = (RIGHT - LEFT) / distances as f64;
    let x = |plies: usize| LEFT + step * plies as f64;
    let y = |decade: f64| BOTTOM - (BOTTOM - TOP) * decade / f64::from(decades);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="390" viewBox="0 0 800 390" font-family="sans-serif" font-size="12">
<rect width="800" height="390" fill="#fff"/>
<text x="{LEFT}" y="24" font-size="16">{}</text>
<text x="{LEFT}" y="44"><tspan fill="{WON}">■</tspan> won and <tspan fill="{LOST}">■</tspan> lost by the side to move ({})</text>
<text x="{RIGHT}" y="378" text-anchor="end">plies</text>"##,
        chart.title(),
        chart.rules
    )?;
    for decade in 0..=decades {
        let y = y(decade.into());
        writeln!(
            out,
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/><text x="24" y="{y:.1}" dy="4">10<tspan dy="-5" font-size="9">{decade}</tspan></text>"##
        )?;
    }
    for plies in (0..distances).step_by(if distances > 50 { 20 } else { 5 }) {
        writeln!(
            out,
            r#"<text x="{:.1}" y="358" text-anchor="middle">{plies}</text>"#,
            x(plies) + step / 2.0
        )?;
    }
    for (plies, value, boards) in chart.bars() {
        let top = y((boards as f64).log10());
        let fill = if value == Value::Win { WON } else { LOST };
        writeln!(
            out,
            r#"<rect x="{:.1}" y="{top:.1}" width="{:.1}" height="{:.1}" fill="{fill}"/>"#,
            x(plies),
            0.9 * step,
            BOTTOM - top + 1.0
        )?;
    }
    writeln!(out, "</svg>")
}
