//! The boards won, drawn and lost in each sector.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::cli::output::words::{grouped, percent};
use crate::cli::output::{self, STRONG, or_dash};
use crate::json::Text;
use crate::rules::{Distance, Position, Rules};
use crate::store::SectorStats;

/// How much of the game has been counted.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub sectors: usize,
    pub of: usize,
}

impl Part {
    pub fn is_whole(self) -> bool {
        self.sectors == self.of
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of the game's {} sectors", self.sectors, self.of)
    }
}

#[derive(Serialize)]
pub(super) struct Row {
    mover: u8,
    opponent: u8,
    mover_hand: u8,
    opponent_hand: u8,
    #[serde(flatten)]
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    longest_win_position: Option<Text<Position>>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    wins: u64,
    draws: u64,
    losses: u64,
    longest_win: Option<u16>,
    longest_loss: Option<u16>,
}

impl Row {
    pub fn new(stats: SectorStats, longest: Option<Position>) -> Self {
        let SectorStats { sector, wins, draws, losses, longest_win, longest_loss } = stats;
        Self {
            mover: sector.mover(),
            opponent: sector.opponent(),
            mover_hand: sector.mover_hand(),
            opponent_hand: sector.opponent_hand(),
            counts: Counts { wins, draws, losses, longest_win, longest_loss },
            longest_win_position: longest.map(Text),
        }
    }

    fn is_placing(&self) -> bool {
        self.mover_hand + self.opponent_hand > 0
    }
}

impl Counts {
    fn of<'a>(rows: impl Iterator<Item = &'a Row>) -> Self {
        rows.fold(Self::default(), |sum, Row { counts, .. }| Self {
            wins: sum.wins + counts.wins,
            draws: sum.draws + counts.draws,
            losses: sum.losses + counts.losses,
            longest_win: sum.longest_win.max(counts.longest_win),
            longest_loss: sum.longest_loss.max(counts.longest_loss),
        })
    }

    fn boards(self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

/// The moving phase, the placing phase, and both.
fn subtotals(rows: &[Row]) -> [(&'static str, Counts); 3] {
    let phase = |is_placing| Counts::of(rows.iter().filter(|row| row.is_placing() == is_placing));
    [("moving", phase(false)), ("placing", phase(true)), ("all", Counts::of(rows.iter()))]
}

pub(super) fn write_json(
    out: &mut impl Write,
    rules: Rules,
    part: Part,
    rows: &[Row],
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Stats<'a> {
        rules: Rules,
        whole_game: bool,
        sectors: &'a [Row],
        totals: serde_json::Value,
    }
    let totals = subtotals(rows).into_iter().map(|(name, counts)| (name, json!(counts))).collect();
    output::write_json(out, &Stats { rules, whole_game: part.is_whole(), sectors: rows, totals })
}

pub(super) fn write_csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    writeln!(
        out,
        "mover,opponent,mover_hand,opponent_hand,wins,draws,losses,\
         win_percent,draw_percent,loss_percent,longest_win,longest_loss,longest_win_position"
    )?;
    for Row { mover, opponent, mover_hand, opponent_hand, counts, longest_win_position } in rows {
        let Counts { wins, draws, losses, longest_win, longest_loss } = *counts;
        write!(out, "{mover},{opponent},{mover_hand},{opponent_hand},{wins},{draws},{losses},")?;
        for boards in [wins, draws, losses] {
            write!(out, "{:.6},", 100.0 * boards as f64 / counts.boards() as f64)?;
        }
        for plies in [longest_win, longest_loss] {
            write!(out, "{},", plies.map_or(String::new(), |plies| plies.to_string()))?;
        }
        writeln!(
            out,
            "{}",
            longest_win_position.map_or(String::new(), |Text(at)| format!("\"{at}\""))
        )?;
    }
    Ok(())
}

pub(super) fn write_text(
    out: &mut impl Write,
    rules: Rules,
    distance: Distance,
    part: Part,
    rows: &[Row],
) -> io::Result<()> {
    let goal = if distance == Distance::ToEnd { "the end of the game" } else { "the next capture" };
    writeln!(out, "Boards won, drawn and lost by the side to move ({rules}).")?;
    writeln!(out, "The longest win and loss are in plies to {goal}.\n")?;
    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|name| format!("{name:>15} {:>7}", "%"));
    writeln!(out, "{STRONG}    men hands {wins} {draws} {losses}  win loss{STRONG:#}")?;
    for row in rows {
        let men = format!("{}-{}", row.mover, row.opponent);
        let hands = format!("{}-{}", row.mover_hand, row.opponent_hand);
        let position = row.longest_win_position.map_or(String::new(), |Text(at)| format!("  {at}"));
        writeln!(out, "{men:>7} {hands:>5} {}{position}", columns(row.counts))?;
    }
    let totals = subtotals(rows);
    let has_both = totals.iter().all(|(_, counts)| counts.boards() > 0);
    for (name, counts) in
        totals.into_iter().skip(if has_both { 0 } else { 2 }).filter(|_| rows.len() > 1)
    {
        writeln!(out, "{STRONG}{name:>7} {:5} {}{STRONG:#}", "", columns(counts))?;
    }
    if rows.len() > 1 && !part.is_whole() {
        writeln!(out, "\nThese totals are not the whole game's: they cover {part}.")?;
    }
    Ok(())
}

fn columns(counts: Counts) -> String {
    let [wins, draws, losses] = [counts.wins, counts.draws, counts.losses].map(|boards| {
        format!("{:>15} {:>7}", grouped(boards), percent(boards, counts.boards(), 2))
    });
    let [win, loss] = [counts.longest_win, counts.longest_loss].map(or_dash);
    format!("{wins} {draws} {losses} {win:>4} {loss:>4}")
}
