//! The native notation: `WW....../BB....../........ w 7,7 0` and `a1-a4xg7`.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::ParseError;
use crate::rules::{Move, Point, Position, Setup, Side};

pub(super) fn read(fields: &[&str]) -> Result<Setup, ParseError> {
    let mut setup = Setup::default();
    let [board, side, rest @ ..] = fields else {
        read_board(fields.first().unwrap_or(&""), &mut setup)?;
        return Err(ParseError::new("the side to move is missing: add `w` or `b` after the board"));
    };
    read_board(board, &mut setup)?;
    setup.turn = read_side(side)?;
    let rest = match rest {
        [before @ .., "x" | "X"] => {
            setup.owes_capture = true;
            before
        }
        _ => rest,
    };
    if let Some(hands) = rest.first() {
        (setup.white_hand, setup.black_hand) = read_hands(hands)?;
    }
    if let Some(counter) = rest.get(1) {
        setup.counter = read_counter(counter)?;
    }
    match rest.get(2) {
        Some(extra) => Err(ParseError::found(
            "the fifth field",
            extra,
            "a final `x` for an owed capture, or absent",
        )),
        None => Ok(setup),
    }
}

fn read_board(text: &str, setup: &mut Setup) -> Result<(), ParseError> {
    let rings: Vec<&str> = text.split('/').collect();
    if rings.len() != 3 {
        return Err(ParseError::found(
            "the board",
            text,
            "three rings of eight points, as in `WW....../BB....../........`",
        ));
    }
    for ((ring, name), points) in
        rings.iter().zip(["outer", "middle", "inner"]).zip(Point::ALL.chunks(8))
    {
        let bad_ring =
            || ParseError::found(&format!("the {name} ring"), ring, "eight of `W`, `B` and `.`");
        if ring.len() != points.len() {
            return Err(bad_ring());
        }
        for (mark, &point) in ring.bytes().zip(points) {
            match mark.to_ascii_uppercase() {
                b'W' => setup.white = setup.white.with(point),
                b'B' => setup.black = setup.black.with(point),
                b'.' => {}
                _ => return Err(bad_ring()),
            }
        }
    }
    Ok(())
}

pub(super) fn read_side(text: &str) -> Result<Side, ParseError> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Side::White),
        "b" | "black" => Ok(Side::Black),
        _ => Err(ParseError::found("the side to move", text, "`w` or `b`")),
    }
}

pub(super) fn read_hands(text: &str) -> Result<(u8, u8), ParseError> {
    text.split_once(',')
        .and_then(|(white, black)| white.parse().ok().zip(black.parse().ok()))
        .ok_or_else(|| {
            ParseError::found(
                "the hands field",
                text,
                "White's and Black's men in hand, as in `7,8`",
            )
        })
}

pub(super) fn read_counter(text: &str) -> Result<u32, ParseError> {
    text.parse().map_err(|_| {
        ParseError::found("the counter", text, "a whole number of plies from 0 to 4294967295")
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, point) in Point::ALL.into_iter().enumerate() {
            if i > 0 && i % 8 == 0 {
                f.write_char('/')?;
            }
            f.write_char(match self.man_at(point) {
                Some(Side::White) => 'W',
                Some(Side::Black) => 'B',
                None => '.',
            })?;
        }
        let side = if self.turn() == Side::White { 'w' } else { 'b' };
        write!(
            f,
            " {side} {},{} {}",
            self.hand(Side::White),
            self.hand(Side::Black),
            self.counter()
        )?;
        if self.owes_capture() { f.write_str(" x") } else { Ok(()) }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::named(text).ok_or_else(|| {
            ParseError::new(format!(
                "`{}` is not a point of the board",
                super::error::excerpt(text)
            ))
        })
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = || -> Option<Self> {
            let (step, capture) = match text.split_once(['x', 'X']) {
                Some(("", man)) => return Point::named(man).map(Self::removal),
                Some((step, man)) => (step, Some(Point::named(man)?)),
                None => (text, None),
            };
            let start = match step.split_once('-') {
                Some((from, to)) => Self::step(Point::named(from)?, Point::named(to)?),
                None => Self::place(Point::named(step)?),
            };
            Some(capture.map_or(start, |man| start.taking(man)))
        };
        read().ok_or_else(|| {
            ParseError::found(
                "the move",
                text,
                "made of the board's points, as in `d6`, `d6xb4`, `a1-a4` or `a1-a4xg7`",
            )
        })
    }
}
