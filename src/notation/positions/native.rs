//! merels' own notations of a position: by rings, and as a list of men.
//!
//! ```text
//! WW....../BB....../........ w 7,7 0
//! white a7 d7 black b6 d6 turn white hands 7,7 counter 0
//! ```

use std::fmt;
use std::str::FromStr;

use super::board::NATIVE;
use crate::notation::error::{Flaw, ParseError, excerpt};
use crate::notation::text::after;
use crate::rules::{Move, Point, PointSet, Position, Setup, Side};

pub(crate) const BAN: &str = "ban:";

pub(super) fn read(fields: &[&str]) -> Result<Setup, ParseError> {
    let mut setup = NATIVE.read(fields.first().unwrap_or(&""))?;
    let [_, side, rest @ ..] = fields else {
        return Err(Flaw::NoSideToMove
            .saying("the side to move is missing: add `w` or `b` after the board"));
    };
    setup.turn = read_side(side)?;
    let (rest, bans) = rest
        .split_at(rest.iter().position(|field| after(field, BAN).is_some()).unwrap_or(rest.len()));
    bans.iter().try_for_each(|field| add_ban(&mut setup, field))?;
    let rest = match rest {
        [before @ .., "x" | "X"] => {
            setup.owes_capture = true;
            before
        }
        _ => rest,
    };
    let (hands, rest) = rest.split_at(rest.len().min(2));
    if !hands.is_empty() {
        (setup.white_hand, setup.black_hand) = read_hands(hands)?;
    }
    if let Some(counter) = rest.first() {
        setup.counter = read_counter(counter)?;
    }
    let expected = "a final `x` for an owed capture, or absent";
    match rest.get(1) {
        Some(extra) => Err(ParseError::found("the fifth field", extra, expected)),
        None => Ok(setup),
    }
}

/// Whose ban it is shows by the man that may not move.
fn add_ban(setup: &mut Setup, field: &str) -> Result<(), ParseError> {
    let text = after(field, BAN).unwrap_or(field);
    let step = text.split_once('-').and_then(|(from, to)| Point::named(from).zip(Point::named(to)));
    let (from, to) =
        step.ok_or_else(|| ParseError::found("the ban", text, "a slide, as in `ban:a1-b2`"))?;
    let own = match (setup.white.contains(from), setup.black.contains(from)) {
        (true, _) => &mut setup.white_ban,
        (_, true) => &mut setup.black_ban,
        _ => return Ok(()),
    };
    match own.replace(Move::step(from, to)) {
        Some(_) => Err(ParseError::new("a side can be under only one ban")),
        None => Ok(()),
    }
}

pub(crate) fn read_side(text: &str) -> Result<Side, ParseError> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Side::White),
        "b" | "black" => Ok(Side::Black),
        _ => Err(ParseError::found("the side to move", text, "`w` or `b`")),
    }
}

pub(super) fn side_letter(side: Side) -> char {
    if side == Side::White { 'w' } else { 'b' }
}

pub(super) fn read_hands(counts: &[&str]) -> Result<(u8, u8), ParseError> {
    let hands = match counts {
        [white, black] => white.parse().ok().zip(black.parse().ok()),
        _ => None,
    };
    let expected = "White's and Black's men in hand, as in `7,8`";
    hands.ok_or_else(|| ParseError::found("the hands field", &counts.join(","), expected))
}

pub(super) fn read_counter(text: &str) -> Result<u32, ParseError> {
    text.parse().map_err(|_| {
        ParseError::found("the counter", text, "a whole number of plies from 0 to 4294967295")
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let board = NATIVE.write(*self);
        let side = side_letter(self.turn());
        let white = self.hand(Side::White);
        let black = self.hand(Side::Black);
        write!(f, "{board} {side} {white},{black} {}", self.counter())?;
        if self.owes_capture() {
            f.write_str(" x")?;
        }
        match [Side::White, Side::Black].map(|side| self.ban(side)) {
            [Some(white), Some(black)] => write!(f, " {BAN}{white},{black}"),
            [Some(one), None] | [None, Some(one)] => write!(f, " {BAN}{one}"),
            [None, None] => Ok(()),
        }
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
        let fault = || format!("`{}` is not a point of the board", excerpt(text));
        Self::named(text).ok_or_else(|| Flaw::NoPoint(excerpt(text).into()).saying(fault()))
    }
}

const KEYWORDS: [&str; 6] = ["white", "black", "turn", "hands", "counter", "x"];

pub(crate) fn is_keyword(word: &str) -> bool {
    let word = word.trim_end_matches(':');
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub(super) fn read_list(fields: &[&str]) -> Result<Setup, ParseError> {
    let mut setup = Setup::default();
    let mut turn = None;
    let mut words = fields.iter().map(|field| field.trim_end_matches(':')).peekable();
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_lowercase();
        let mut argument =
            || words.next().ok_or_else(|| ParseError::new(format!("nothing follows `{keyword}`")));
        match keyword.as_str() {
            "turn" => turn = Some(read_side(argument()?)?),
            "hands" => {
                let counts: Vec<&str> = words.by_ref().take(2).collect();
                (setup.white_hand, setup.black_hand) = read_hands(&counts)?;
            }
            "counter" => setup.counter = read_counter(argument()?)?,
            "x" => setup.owes_capture = true,
            "white" | "black" => {
                let men = if keyword == "white" { &mut setup.white } else { &mut setup.black };
                while let Some(name) = words.next_if(|word| !is_keyword(word)) {
                    add_man(men, name.parse()?)?;
                }
            }
            _ => {
                let expected = "`white`, `black`, `turn`, `hands` or `counter`";
                return Err(ParseError::found("a keyword", word, expected));
            }
        }
    }
    setup.turn = turn.ok_or_else(|| {
        Flaw::NoSideToMove.saying("the side to move is missing: add `turn white` or `turn black`")
    })?;
    Ok(setup)
}

fn add_man(men: &mut PointSet, point: Point) -> Result<(), ParseError> {
    if men.contains(point) {
        return Err(ParseError::new(format!("{point} is listed twice")));
    }
    *men = men.with(point);
    Ok(())
}
