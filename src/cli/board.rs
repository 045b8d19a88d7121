//! The board, drawn in text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::output::FAINT;
use crate::rules::{Point, PointSet, Position, Side};

/// Each `o` is a point: files are four columns apart, and ranks two lines.
const DIAGRAM: &str = "\
o-----------o-----------o
|           |           |
|   o-------o-------o   |
|   |       |       |   |
|   |   o---o---o   |   |
|   |   |       |   |   |
o---o---o       o---o---o
|   |   |       |   |   |
|   |   o---o---o   |   |
|   |       |       |   |
|   o-------o-------o   |
|           |           |
o-----------o-----------o";

/// Draws a position with its coordinates. The `marked` points stand out where there is colour.
pub(super) fn draw(out: &mut impl Write, position: Position, marked: PointSet) -> io::Result<()> {
    for (line, text) in DIAGRAM.lines().enumerate() {
        let rank = 7 - line / 2;
        write!(out, "{}  ", if line % 2 == 0 { rank.to_string() } else { " ".into() })?;
        for (column, mark) in text.char_indices() {
            let file = char::from(b'a' + column as u8 / 4);
            let (mark, style) = match Point::named(&format!("{file}{rank}")).filter(|_| mark == 'o')
            {
                Some(point) => look_of(position.man_at(point), marked.contains(point)),
                None => (mark, FAINT),
            };
            write!(out, "{style}{mark}{style:#}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "   a   b   c   d   e   f   g")
}

fn look_of(man: Option<Side>, marked: bool) -> (char, Style) {
    let (mark, style) = match man {
        Some(Side::White) => ('W', AnsiColor::Yellow.on_default().bold()),
        Some(Side::Black) => ('B', AnsiColor::Cyan.on_default().bold()),
        None => ('.', Style::new()),
    };
    (mark, if marked { style.invert() } else { style })
}
