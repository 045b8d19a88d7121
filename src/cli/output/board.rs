//! The board, drawn in text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::FAINT;
use crate::notation::{column_and_row, segments};
use crate::rules::{Point, PointSet, Position, Side};

/// Files are four columns apart, and ranks two lines.
const COLUMNS: usize = 6 * 4 + 1;
const LINES: usize = 6 * 2 + 1;

/// Draws a position with its coordinates. The `marked` points stand out where there is colour.
pub(crate) fn draw(out: &mut impl Write, position: Position, marked: PointSet) -> io::Result<()> {
    let mut cells = [[(' ', FAINT); COLUMNS]; LINES];
    for [from, to] in segments(position.variant()) {
        let (x, y) = cell(from);
        let (to_x, to_y) = cell(to);
        match (x == to_x, y == to_y) {
            (true, _) => (y.min(to_y)..y.max(to_y)).for_each(|y| cells[y][x].0 = '|'),
            (_, true) => (x.min(to_x)..x.max(to_x)).for_each(|x| cells[y][x].0 = '-'),
            _ => {
                let slant = if (x < to_x) == (y < to_y) { '\\' } else { '/' };
                cells[y.midpoint(to_y)][x.midpoint(to_x)].0 = slant;
            }
        }
    }
    for point in Point::ALL {
        let (x, y) = cell(point);
        cells[y][x] = look_of(position.man_at(point), marked.contains(point));
    }
    for (y, line) in cells.iter().enumerate() {
        write!(out, "{}  ", if y % 2 == 0 { (7 - y / 2).to_string() } else { " ".into() })?;
        line.iter().try_for_each(|(mark, style)| write!(out, "{style}{mark}{style:#}"))?;
        writeln!(out)?;
    }
    writeln!(out, "   a   b   c   d   e   f   g")
}

fn cell(point: Point) -> (usize, usize) {
    let (column, row) = column_and_row(point);
    (4 * usize::from(column), 2 * usize::from(row))
}

fn look_of(man: Option<Side>, marked: bool) -> (char, Style) {
    let (mark, style) = match man {
        Some(Side::White) => ('W', AnsiColor::Yellow.on_default().bold()),
        Some(Side::Black) => ('B', AnsiColor::Cyan.on_default().bold()),
        None => ('.', Style::new()),
    };
    (mark, if marked { style.invert() } else { style })
}
