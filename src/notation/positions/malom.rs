//! The line that Malom puts on the clipboard.
//!
//! ```text
//! 24 points   side  unused  phase  placed  on board  owes   moves  quiet  players, program
//! 1,-1,0,…,1, 0,    0,0,    2,     9,9,    9,8,      False, 25,    6,     0,0,malom2
//! ```

use super::board::{Described, MALOM};
use super::native::read_counter;
use crate::notation::error::ParseError;
use crate::rules::Side;

fn mark(field: &str) -> Option<char> {
    match field {
        "-1" => Some('.'),
        "0" => Some('W'),
        "1" => Some('B'),
        _ => None,
    }
}

pub(super) fn is_board<'a>(fields: impl IntoIterator<Item = &'a str>) -> bool {
    fields.into_iter().take(24).map_while(mark).count() == 24
}

pub(super) fn read(fields: &[&str]) -> Result<Described, ParseError> {
    debug_assert!(is_board(fields.iter().copied()));
    let (points, state) = fields.split_at(24);
    let &[side, _, _, _, white_placed, black_placed, white, black, owes, _, quiet, ..] = state
    else {
        let length = fields.len();
        return Err(ParseError::new(format!(
            "a position from Malom has at least 35 fields, but this one has {length}"
        )));
    };
    let rings = points.chunks(8).map(|ring| ring.iter().filter_map(|field| mark(field)).collect());
    let mut setup = MALOM.read(&rings.collect::<Vec<String>>().join("/"))?;
    let seen = [setup.white.len().to_string(), setup.black.len().to_string()];
    if [white, black] != seen {
        let expected = format!("`{}` to fit the board", seen.join(","));
        return Err(ParseError::found("the count of men", &[white, black].join(","), &expected));
    }
    setup.turn = match side {
        "0" => Side::White,
        "1" => Side::Black,
        _ => return Err(ParseError::found("the side to move", side, "`0` or `1`")),
    };
    setup.white_hand = count(white_placed)?;
    setup.black_hand = count(black_placed)?;
    setup.owes_capture = (owes.to_ascii_lowercase().parse())
        .map_err(|_| ParseError::found("the owed capture", owes, "`True` or `False`"))?;
    // Old versions wrote a negative count.
    setup.counter = read_counter(if quiet.starts_with('-') { "0" } else { quiet })?;
    Ok(Described { counts_placed: true, ..setup.into() })
}

fn count(placed: &str) -> Result<u8, ParseError> {
    let fault = || ParseError::found("the number of men placed", placed, "a number of men");
    placed.parse().map_err(|_| fault())
}
