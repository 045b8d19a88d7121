//! Puzzles as one HTML file to print.

use std::io::{self, Write};

use crate::notation::numbered::written;
use crate::notation::{NumberedMove, write_svg};
use crate::puzzles::Puzzle;
use crate::rules::Rules;

const STYLE: &str = include_str!("sheet.css");

pub(super) fn write(
    out: &mut impl Write,
    puzzles: &[Puzzle],
    rules: Rules,
    seed: u64,
) -> io::Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Puzzles</title>\n<style>\n{STYLE}</style>\n<h1>Puzzles</h1>\n\
         <p>Exactly one first move wins this fast. You win by leaving your opponent two men, or no \
         move. Rules: {rules}.</p>\n<main>"
    )?;
    for (number, Puzzle { position, dtm, .. }) in (1..).zip(puzzles) {
        let (side, svg) = (position.turn(), write_svg(*position));
        writeln!(
            out,
            "<figure><figcaption><b>{number}.</b> {side} wins in {dtm}</figcaption>{svg}</figure>"
        )?;
    }
    writeln!(out, "</main>\n<section>\n<h1>Solutions</h1>\n<ol>")?;
    for Puzzle { position, line, .. } in puzzles {
        let moves = written(&NumberedMove::line(*position, 1, line));
        let moves: Vec<String> = moves.iter().map(|m| format!("<span>{m}</span>")).collect();
        writeln!(out, "<li>{}<code>{position}</code></li>", moves.join(" "))?;
    }
    writeln!(
        out,
        "</ol>\n<p>Each line has the longest defence. Made by merels, with the seed {seed}.</p>\n\
         </section>\n</html>"
    )
}
