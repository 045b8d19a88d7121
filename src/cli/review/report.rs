//! A review for people to read.

use std::io::{self, Write};

use crate::advice;
use crate::cli::output::{BAD, FAINT, STRONG, or_dash, style_of};
use crate::cli::{board, words};
use crate::oracle::Oracle;
use crate::review::{Decision, Review, ReviewedPly};
use crate::rules::{Position, Value};

pub(super) fn write(out: &mut impl Write, oracle: &Oracle, review: &Review) -> io::Result<()> {
    write_heading(out, review)?;
    let has_dtm = review.plies.iter().any(|ply| ply.dtm.is_some());
    if !review.plies.is_empty() {
        let ends = if has_dtm { "  Won in" } else { "" };
        writeln!(
            out,
            "\n{FAINT}  Ply  Side   Move         Value  Next capture or end within{ends}{FAINT:#}"
        )?;
    }
    for (ply, reviewed) in (1..).zip(&review.plies) {
        write_ply(out, ply, reviewed)?;
    }
    if let Some(untimed) =
        review.plies.iter().find(|ply| ply.after.value != Value::Draw && ply.dtm.is_none())
    {
        writeln!(out, "\n{FAINT}{}{FAINT:#}", advice::on_dtm(oracle, untimed.position))?;
    }
    for note in &review.notes {
        writeln!(out, "\n{}", words::paragraph(&format!("Note: {note}"), 0))?;
    }
    if let Some(decision) = &review.decision {
        write_decision(out, decision, &review.plies[decision.ply - 1])?;
    }
    writeln!(out, "\n{STRONG}{}{STRONG:#}", words::paragraph(&review.summary(), 0))
}

fn write_heading(out: &mut impl Write, review: &Review) -> io::Result<()> {
    for (name, value) in &review.tags {
        if ["Event", "Date", "White", "Black"].contains(&name.as_str()) && value != "?" {
            writeln!(out, "{name}: {value}")?;
        }
    }
    if review.start != Position::start(review.start.variant()) {
        writeln!(out, "Start: {}", review.start)?;
    }
    writeln!(out, "{FAINT}Rules: {}.", review.rules)?;
    writeln!(out, "A move's value is for its maker, with best play after it.{FAINT:#}")
}

fn write_ply(out: &mut impl Write, ply: usize, reviewed: &ReviewedPly) -> io::Result<()> {
    let (side, value) = (reviewed.position.turn(), reviewed.after.value);
    let (play, style) = (format!("{}{}", reviewed.play, reviewed.mark()), style_of(value));
    let dtz = reviewed.after.dtz.map_or(or_dash(None), words::plies);
    let distance = reviewed.dtm.map_or(dtz.clone(), |dtm| format!("{dtz:26}  {dtm}"));
    writeln!(out, "{ply:5}  {side}  {play:11}  {style}{value:5}{style:#}  {distance}")?;
    match reviewed.complaint() {
        Some(complaint) => writeln!(out, "{BAD}{}{BAD:#}", words::paragraph(&complaint, 7)),
        None => Ok(()),
    }
}

fn write_decision(
    out: &mut impl Write,
    decision: &Decision,
    mistake: &ReviewedPly,
) -> io::Result<()> {
    let (side, play) = (mistake.position.turn(), mistake.play);
    writeln!(
        out,
        "\nThe board after the deciding move, {side}'s {play} at ply {}:\n",
        decision.ply
    )?;
    let touched = [play.from(), play.to(), play.capture()].into_iter().flatten().collect();
    board::draw(out, decision.position, touched)?;
    writeln!(out, "\n{}", decision.position)?;
    if !decision.line.is_empty() {
        writeln!(out, "\n{}'s winning line:\n{}", !side, words::wrapped(&decision.line))?;
    }
    decision
        .reasons
        .iter()
        .try_for_each(|reason| writeln!(out, "\n{}", words::paragraph(reason, 0)))
}
