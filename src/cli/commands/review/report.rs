//! A review for people to read.

use std::io::{self, Write};

use crate::advice;
use crate::cli::output::{BAD, FAINT, STRONG, board, or_dash, style_of, words};
use crate::notation::NumberedMove;
use crate::oracle::Oracle;
use crate::review::{Refutation, Review, ReviewedPly};
use crate::rules::{Position, Value};

/// With `all`, every ply has a row, and every refutation goes to its end.
pub(in crate::cli) fn write(
    out: &mut impl Write,
    oracle: &Oracle,
    review: &Review,
    all: bool,
) -> io::Result<()> {
    write_heading(out, review)?;
    if all && !review.plies.is_empty() {
        write_plies(out, review)?;
    }
    for (ply, mistake, refutation) in review.mistakes() {
        write_mistake(out, review.start, ply, mistake, refutation, all)?;
    }
    if let Some((ply, &ReviewedPly { position, play, .. })) = review.decision() {
        let named = NumberedMove::new(review.start, ply, play);
        writeln!(out, "\nThe board after the deciding move, {named}:\n")?;
        let touched = [play.from(), play.to(), play.capture()].into_iter().flatten().collect();
        board::draw(out, position.after(play, review.rules), touched)?;
        writeln!(out, "\n{}", position.after(play, review.rules))?;
    }
    let is_untimed = |ply: &&ReviewedPly| ply.after.value != Value::Draw && ply.dtm.is_none();
    if let Some(ply) = review.plies.iter().filter(|ply| all || ply.is_mistake()).find(is_untimed) {
        writeln!(out, "\n{FAINT}{}{FAINT:#}", advice::on_dtm(oracle, ply.position))?;
    }
    for note in review.notes() {
        writeln!(out, "\n{}", words::paragraph(&format!("Note: {note}"), 0))?;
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
    writeln!(out, "{FAINT}Rules: {}.{FAINT:#}", review.rules)?;
    let mistakes = match review.mistakes().count() {
        0 => "no mistake".into(),
        1 => "1 mistake".into(),
        count => format!("{count} mistakes"),
    };
    writeln!(out, "{}, {mistakes}.", words::plies(review.plies.len() as u64))
}

fn write_plies(out: &mut impl Write, review: &Review) -> io::Result<()> {
    let ends = if review.plies.iter().any(|ply| ply.dtm.is_some()) { "  Won in" } else { "" };
    writeln!(out, "\n{FAINT}A move's value is for its maker, with best play after it.")?;
    writeln!(out, "  Ply  Side   Move         Value  Next capture or end within{ends}{FAINT:#}")?;
    for (ply, reviewed) in (1..).zip(&review.plies) {
        let side = reviewed.position.turn();
        let value = reviewed.after.value;
        let play = format!("{}{}", reviewed.play, reviewed.mark());
        let style = style_of(value);
        let dtz = reviewed.after.dtz.map_or(or_dash(None), words::plies);
        let distance = reviewed.dtm.map_or(dtz.clone(), |dtm| format!("{dtz:26}  {dtm}"));
        writeln!(out, "{ply:5}  {side}  {play:11}  {style}{value:5}{style:#}  {distance}")?;
    }
    Ok(())
}

fn write_mistake(
    out: &mut impl Write,
    start: Position,
    ply: usize,
    mistake: &ReviewedPly,
    refutation: &Refutation,
    is_whole: bool,
) -> io::Result<()> {
    let named = NumberedMove::new(start, ply, mistake.play);
    let mark = mistake.mark();
    let side = mistake.position.turn();
    let complaint = mistake.complaint();
    writeln!(out, "\n{BAD}{named}{mark}{BAD:#} ({side}, ply {ply}) {complaint}")?;
    let held = format!("The {} was held by:", mistake.before);
    writeln!(out, "{}", words::listed(&held, &mistake.best, 2))?;
    let line = NumberedMove::line(start, ply + 1, &refutation.line);
    let shown =
        if is_whole { line.len() } else { words::shown_part(&line, refutation.key_plies).len() };
    if !line.is_empty() {
        let rest = if shown < line.len() { format!("and {} wins", !side) } else { String::new() };
        writeln!(out, "{}", words::line("Refutation:", &line[..shown], &rest, 2))?;
    }
    refutation
        .reasons()
        .iter()
        .try_for_each(|reason| writeln!(out, "{}", words::paragraph(reason, 2)))
}
