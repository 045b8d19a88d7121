//! `merels stats`

use std::io::{self, Write};

use serde::Serialize;

use super::failure::Outcome;
use super::options::Options;
use super::output::{STRONG, note, or_dash, results, write_json};
use super::words::grouped;

use crate::json::RulesJson;
use crate::store::SectorStats;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Count with no draw limit, and give the longest distances to the end of the game
    #[arg(long)]
    to_end: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Stats {
    rules: RulesJson,
    sectors: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    mover: u8,
    opponent: u8,
    mover_hand: u8,
    opponent_hand: u8,
    wins: u64,
    draws: u64,
    losses: u64,
    longest_win: Option<u16>,
    longest_loss: Option<u16>,
}

impl From<SectorStats> for Row {
    fn from(
        SectorStats { sector, wins, draws, losses, longest_win, longest_loss }: SectorStats,
    ) -> Self {
        let (mover, opponent, mover_hand, opponent_hand) =
            (sector.mover(), sector.opponent(), sector.mover_hand(), sector.opponent_hand());
        Self {
            mover,
            opponent,
            mover_hand,
            opponent_hand,
            wins,
            draws,
            losses,
            longest_win,
            longest_loss,
        }
    }
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let tables = if args.to_end { &oracle.distances } else { &oracle.tables };
    let rules = tables.folder.kind().rules().with_repetition(oracle.rules().repetition());
    let sectors: Vec<Row> = tables.stats()?.into_iter().map(Row::from).collect();
    if sectors.is_empty() {
        let command = tables.folder.command(options.scope(None)?);
        note(format_args!(
            "{} has no tables for these rules. Build them with: {command}",
            oracle.folder().display()
        ));
    }
    let mut out = results();
    if args.json {
        write_json(&mut out, &Stats { rules: rules.into(), sectors })?;
    } else if !sectors.is_empty() {
        writeln!(out, "Boards won, drawn and lost by the side to move ({rules}).")?;
        let goal = if args.to_end { "the end of the game" } else { "the next capture" };
        writeln!(out, "The longest are in plies to {goal}.\n")?;
        write_table(&mut out, &sectors)?;
    }
    Ok(out.flush()?)
}

fn write_table(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let line = |[men, hands, wins, draws, losses, longest_win, longest_loss]: [String; 7]| {
        format!(
            "{men:>5} {hands:>5} {wins:>16} {draws:>16} {losses:>16} {longest_win:>11} {longest_loss:>12}"
        )
    };
    let headings = ["men", "hands", "wins", "draws", "losses", "longest win", "longest loss"];
    writeln!(out, "{STRONG}{}{STRONG:#}", line(headings.map(String::from)))?;
    for row in rows {
        let (men, hands) = (
            format!("{}-{}", row.mover, row.opponent),
            format!("{}-{}", row.mover_hand, row.opponent_hand),
        );
        let [wins, draws, losses] = [row.wins, row.draws, row.losses].map(grouped);
        writeln!(
            out,
            "{}",
            line([
                men,
                hands,
                wins,
                draws,
                losses,
                or_dash(row.longest_win),
                or_dash(row.longest_loss)
            ])
        )?;
    }
    let total = |count: fn(&Row) -> u64| grouped(rows.iter().map(count).sum());
    let longest = |dtz: fn(&Row) -> Option<u16>| or_dash(rows.iter().filter_map(dtz).max());
    let (wins, draws, losses) =
        (total(|row| row.wins), total(|row| row.draws), total(|row| row.losses));
    let totals = [
        "all".into(),
        String::new(),
        wins,
        draws,
        losses,
        longest(|row| row.longest_win),
        longest(|row| row.longest_loss),
    ];
    writeln!(out, "{STRONG}{}{STRONG:#}", line(totals))
}
