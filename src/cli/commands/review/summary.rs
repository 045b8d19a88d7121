//! `merels review --summary` for people to read: in the terminal, and as a report to print.

use std::io::{self, Write};

use html_escape::encode_text;

use crate::cli::output::words::{self, percent};
use crate::cli::output::{BAD, FAINT, STRONG, sheet};
use crate::notation::{NumberedMove, write_svg, written};
use crate::review::{Mistakes, OpeningResults, PlayerSummary, RecurringMistake, Summary, next_ply};
use crate::rules::{Move, Position};

/// The rest of a player's openings share a row.
const MOST_OPENINGS: usize = 8;
/// A longer way to a position tells less than its diagram.
const MOST_PLIES_SHOWN: usize = 18;
const PLAYER_HEADINGS: [&str; 6] =
    ["Player", "Games", "Placing", "Moving", "Wins let go", "Draws let go"];
const OPENING_HEADINGS: [&str; 6] = ["Opening", "As", "Games", "Won", "Drawn", "Lost"];

pub(super) fn write_text(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    summary.rules.iter().try_for_each(|rules| writeln!(out, "{FAINT}Rules: {rules}.{FAINT:#}"))?;
    writeln!(out, "Mistakes over moves, by phase.\n")?;
    write_table(out, PLAYER_HEADINGS, summary.players.iter().map(player_row).collect())?;
    for player in summary.players.iter().filter(|player| has_details(player)) {
        writeln!(out, "\n{STRONG}{}{STRONG:#}\n", player.name)?;
        for mistake in &player.recurring {
            writeln!(out, "{BAD}{}{BAD:#}", words::paragraph(&heading(mistake), 0))?;
            writeln!(out, "  {}", mistake.game.position())?;
            for sentence in explanation(mistake) {
                writeln!(out, "{}", words::paragraph(&sentence, 2))?;
            }
            writeln!(out)?;
        }
        if player.recurring.is_empty() {
            writeln!(out, "{NOTHING_RECURS}\n")?;
        }
        write_table(out, OPENING_HEADINGS, opening_rows(&player.openings))?;
    }
    Ok(())
}

pub(super) fn write_sheet(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    sheet::begin(out, "Report on the games")?;
    summary.rules.iter().try_for_each(|rules| writeln!(out, "<p>Rules: {rules}.</p>"))?;
    writeln!(
        out,
        "<p>A mistake turns a win into a draw or a loss, or a draw into a loss. They are counted over the moves of each phase.</p>"
    )?;
    write_html_table(out, PLAYER_HEADINGS, summary.players.iter().map(player_row).collect())?;
    for player in summary.players.iter().filter(|player| has_details(player)) {
        writeln!(out, "<h2>{}</h2>", encode_text(&player.name))?;
        write_html_table(out, OPENING_HEADINGS, opening_rows(&player.openings))?;
        for mistake in &player.recurring {
            let position = mistake.game.position();
            writeln!(out, "<article>{}<div><h3>{}</h3>", write_svg(position), heading(mistake))?;
            explanation(mistake)
                .iter()
                .try_for_each(|sentence| writeln!(out, "<p>{sentence}</p>"))?;
            writeln!(out, "<code>{position}</code></div></article>")?;
        }
        if player.recurring.is_empty() {
            writeln!(out, "<p>{NOTHING_RECURS}</p>")?;
        }
    }
    sheet::end(out)
}

const NOTHING_RECURS: &str = "No position saw a mistake more than once.";

/// One game shows no habit.
fn has_details(player: &PlayerSummary) -> bool {
    player.tally.games > 1 || !player.recurring.is_empty()
}

fn player_row(PlayerSummary { name, tally, .. }: &PlayerSummary) -> [String; 6] {
    let share = |phase: Mistakes| {
        format!("{}/{} {:>6}", phase.count(), phase.moves, percent(phase.count(), phase.moves, 1))
    };
    let both = tally.total();
    let [games, wins, draws] =
        [tally.games, both.wins_let_go, both.draws_let_go].map(|count| count.to_string());
    [name.clone(), games, share(tally.placing), share(tally.moving), wins, draws]
}

fn opening_rows(openings: &[OpeningResults]) -> Vec<[String; 6]> {
    let row = |name: String, side: String, alike: &[OpeningResults]| {
        let sum =
            |count: fn(&OpeningResults) -> u64| alike.iter().map(count).sum::<u64>().to_string();
        [
            name,
            side,
            sum(|own| own.games),
            sum(|own| own.won),
            sum(|own| own.drawn),
            sum(|own| own.lost),
        ]
    };
    let (shown, rest) = openings.split_at(openings.len().min(MOST_OPENINGS));
    let own_row = |own: &OpeningResults| {
        row(way(own.start, &own.moves), own.side.to_string(), std::slice::from_ref(own))
    };
    let others =
        (!rest.is_empty()).then(|| row(format!("{} more", rest.len()), String::new(), rest));
    shown.iter().map(own_row).chain(others).collect()
}

/// Some moves, after their start unless that is the empty board.
fn way(start: Position, moves: &[Move]) -> String {
    let start_text = (start != Position::start(start.variant())).then(|| start.to_string());
    Vec::from_iter(start_text.into_iter().chain(written(&NumberedMove::line(start, 1, moves))))
        .join(" ")
}

fn heading(RecurringMistake { game, times, played, review }: &RecurringMistake) -> String {
    let first = NumberedMove::new(game.start(), next_ply(game), review.play);
    let others = Vec::from_iter(played[1..].iter().map(Move::to_string)).join(", ");
    let others = if others.is_empty() { others } else { format!(" (also {others})") };
    format!("{times} times as {}: {first}{}{others}", game.position().turn(), review.mark())
}

fn explanation(RecurringMistake { game, review, .. }: &RecurringMistake) -> Vec<String> {
    let is_opening = (1..=MOST_PLIES_SHOWN).contains(&game.moves().len());
    let way = is_opening.then(|| format!("After {}.", way(game.start(), game.moves())));
    let best = Vec::from_iter(review.best.iter().map(Move::to_string)).join(" ");
    let mut sentences = Vec::from_iter(way);
    sentences.push(format!("{} The {} is held by: {best}", review.complaint(), review.before));
    if let Some(refutation) = &review.refutation {
        sentences.extend(refutation.in_words(game.start(), next_ply(game) + 1));
    }
    sentences
}

/// The first column is to the left, and the others to the right.
fn write_table(
    out: &mut impl Write,
    headings: [&str; 6],
    rows: Vec<[String; 6]>,
) -> io::Result<()> {
    let headings = headings.map(String::from);
    let width =
        |column: usize| rows.iter().chain([&headings]).map(|row| row[column].chars().count()).max();
    let widths: [usize; 6] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; 6]| {
        let rest = row.iter().zip(widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:1$}{2}", row[0], widths[0].min(40), String::from_iter(rest))
    };
    writeln!(out, "{STRONG}{}{STRONG:#}", line(&headings))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}

fn write_html_table(
    out: &mut impl Write,
    headings: [&str; 6],
    rows: Vec<[String; 6]>,
) -> io::Result<()> {
    writeln!(
        out,
        "<table><tr>{}</tr>",
        headings.map(|heading| format!("<th>{heading}</th>")).concat()
    )?;
    for row in rows {
        writeln!(
            out,
            "<tr>{}</tr>",
            row.map(|cell| format!("<td>{}</td>", encode_text(&cell))).concat()
        )?;
    }
    writeln!(out, "</table>")
}
