//! Boards that are drawn in text, as merels prints them.

use super::native::read_side;
use crate::notation::error::ParseError;
use crate::notation::text::start_of;
use crate::rules::{Point, Setup, Side};

/// The points of each row, from the top.
const ROWS: [&str; 7] =
    ["a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4 e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1"];
/// No diagram takes more bytes.
const LONGEST: usize = 4096;

/// The men of the diagram that a text begins with, if it does, and the diagram's length.
pub(crate) fn split_drawn(text: &str) -> Option<(Result<Setup, ParseError>, usize)> {
    let mut lines = start_of(text, LONGEST).split_inclusive('\n');
    let mut length = 0;
    let mut marks = Vec::new();
    for (rank, row) in ["7", "6", "5", "4", "3", "2", "1"].into_iter().zip(ROWS) {
        let line = lines.by_ref().take(3).find(|line| {
            length += line.len();
            !marks_in(line).is_empty() || rank == "7"
        })?;
        let mut found = marks_in(line);
        let points = row.split(' ').count();
        if found.len() > points {
            found.retain(|&mark| mark != rank);
        }
        // Names of points may touch each other in the middle row.
        let fits = found.len() == points || rank == "4" && !found.is_empty();
        if !fits || rank == "7" && !line.contains("--") && !line.contains("──") {
            return None;
        }
        marks.extend(row.split(' ').filter_map(Point::named).zip(found));
    }
    let mut setup = Setup::default();
    for &(point, mark) in &marks {
        match read_side(mark) {
            Ok(Side::White) => setup.white = setup.white.with(point),
            Ok(Side::Black) => setup.black = setup.black.with(point),
            Err(_) if mark == "." && marks.len() == Point::ALL.len() => {}
            Err(_) => {
                let fault = ParseError::found("a point of the diagram", mark, "`W`, `B` or `.`");
                return Some((Err(fault), length));
            }
        }
    }
    Some((Ok(setup), length))
}

fn marks_in(line: &str) -> Vec<&str> {
    let is_stroke = |c: char| c.is_whitespace() || "-–—─|│/\\╱╲".contains(c);
    line.split(is_stroke).filter(|mark| !mark.is_empty()).collect()
}

/// The men with what a diagram's caption says: `w 6,6 0`, or `White to move. In hand: White 6,
/// Black 6. Quiet plies: 0 of 100.` `None` if the line does not begin with the side to move.
pub(crate) fn with_caption(mut setup: Setup, line: &str) -> Option<Setup> {
    let line = line.to_lowercase();
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let numbers_after = |label: &str| -> Vec<u32> {
        let later = words.iter().skip_while(|word| !word.starts_with(label));
        later.filter_map(|word| word.parse().ok()).collect()
    };
    let (side, hands, counter) = match words[..] {
        [side, "to", ..] | ["turn", side, ..] => {
            (side, numbers_after("hand"), numbers_after("quiet"))
        }
        [side, ref rest @ ..] if numbers_after("").len() == rest.len() => {
            (side, numbers_after(""), numbers_after("").into_iter().skip(2).collect())
        }
        _ => return None,
    };
    setup.turn = read_side(side).ok()?;
    if let [white, black, ..] = hands[..] {
        setup.white_hand = white.try_into().ok()?;
        setup.black_hand = black.try_into().ok()?;
    }
    setup.counter = counter.first().copied().unwrap_or(0);
    setup.owes_capture = words.get(2) == Some(&"take");
    Some(setup)
}
