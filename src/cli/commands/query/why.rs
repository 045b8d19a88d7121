//! `merels query --why` for people to read.

use std::io::{self, Write};

use crate::cli::output::{style_of, words};
use crate::notation::NumberedMove;
use crate::review::{Explained, Why, next_ply};
use crate::rules::{Game, Value};

pub(super) fn write(out: &mut impl Write, game: &Game, why: &Why) -> io::Result<()> {
    write_move(out, game, &format!("Why {}? It", why.best.play), &why.best)?;
    for other in &why.alternatives {
        let only = if other.verdict.value == Value::Draw { " only" } else { "" };
        write_move(out, game, &format!("Why not {}? It{only}", other.play), other)?;
    }
    Ok(())
}

fn write_move(
    out: &mut impl Write,
    game: &Game,
    question: &str,
    explained: &Explained,
) -> io::Result<()> {
    let value = explained.verdict.value;
    let verb = match value {
        Value::Win => "wins",
        Value::Draw => "draws",
        Value::Loss => "loses",
    };
    let length = explained.dtm.map_or(String::new(), |dtm| format!(" in {dtm}"));
    let style = style_of(value);
    writeln!(out, "\n{question} {style}{verb}{length}{style:#}.")?;
    let line = NumberedMove::line(game.start(), next_ply(game), &explained.line);
    let shown = words::shown_part(&line, explained.key_plies);
    if line.len() > 1 {
        let winner = value.winner(game.position().turn()).filter(|_| shown.len() < line.len());
        let rest = winner.map_or(String::new(), |winner| format!("and {winner} wins"));
        writeln!(out, "{}", words::line("Best play:", shown, &rest, 2))?;
    }
    explained
        .reasons()
        .iter()
        .try_for_each(|reason| writeln!(out, "{}", words::paragraph(reason, 2)))
}
