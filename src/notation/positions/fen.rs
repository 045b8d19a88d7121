//! Sanmill's FEN, in its current length and its three older ones.
//!
//! ```text
//! board                      side phase action  men      removals  last mills     quiet move
//! O*******/O*@*****/O*@***** w    p     p       3 6 2 6  0 0       -1 -1 -1 -1 0  0     4
//! ```

use super::board::{Described, SANMILL, movers_hand};
use super::native::{read_counter, read_side, side_letter};
use crate::notation::error::{ParseError, excerpt};
use crate::rules::{FEWEST_MEN, Move, Position, Setup, Side};

/// The numbers of fields that Sanmill has written, without the trailing `name:value` ones.
const LENGTHS: [usize; 4] = [11, 12, 16, 17];
/// Without `ids:nodes`, the points are numbered from this one on.
const FIRST_SQUARE: i128 = 8;

/// The position as a FEN that Sanmill reads.
///
/// ```
/// assert_eq!(
///     merels::write_fen(merels::Position::START),
///     "********/********/******** w p p 0 9 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes",
/// );
/// ```
pub fn write_fen(position: Position) -> String {
    let places = position.must_place() || position.hand(position.turn()) > 0;
    let (phase, action) = if places { ('p', 'p') } else { ('m', 's') };
    let action = if position.owes_capture() { 'r' } else { action };
    let men = |side| format!("{} {}", position.men(side).len(), position.hand(side));
    let removals = |side| u8::from(position.owes_capture() && position.turn() == side);
    let move_number = if position.is_placing() {
        position.variant().men() + 1 - position.hand(Side::Black)
    } else {
        1
    };
    // A ban is on the way back, so the last move went the other way.
    let last_mill = |side| {
        let ban = position.ban(side).and_then(|ban| ban.to().zip(ban.from()));
        ban.map_or("-1 -1".into(), |(from, to)| {
            format!("{} {}", SANMILL.index(from), SANMILL.index(to))
        })
    };
    format!(
        "{} {} {phase} {action} {} {} {} {} {} {} 0 {} {move_number} ids:nodes",
        SANMILL.write(position),
        side_letter(position.turn()),
        men(Side::White),
        men(Side::Black),
        removals(Side::White),
        removals(Side::Black),
        last_mill(Side::White),
        last_mill(Side::Black),
        position.counter(),
    )
}

pub(super) fn is_board(field: &str) -> bool {
    field.contains(['*', '@'])
}

pub(super) fn read(fields: &[&str]) -> Result<Described, ParseError> {
    let length = fields.iter().take_while(|field| !field.contains(':')).count();
    let (fields, extensions) = fields.split_at(length);
    let [board, side, phase, action, numbers @ .., counter, move_number] = fields else {
        return Err(wrong_length(length));
    };
    if !LENGTHS.contains(&length) {
        return Err(wrong_length(length));
    }
    if board.contains(['X', 'x']) {
        return Err(ParseError::variant("the board has a blocked point, `X`"));
    }
    extensions.iter().try_for_each(|field| check_extension(field))?;
    let mut setup = SANMILL.read(board)?;
    setup.turn = read_side(side)?;
    let phase = read_letter("the phase", phase, "pmorn")?;
    let action = read_letter("the action", action, "psr?")?;
    let numbers = (5..).zip(numbers).map(read_number).collect::<Result<Vec<_>, _>>()?;
    let (men, rest) = numbers.split_at(4);
    setup.white_hand = read_men(Side::White, setup.white.len(), men[0], men[1])?;
    setup.black_hand = read_men(Side::Black, setup.black.len(), men[2], men[3])?;
    setup.counter = read_counter(counter)?;
    read_number((length, move_number))?;
    if let [_, _, white_from, white_to, black_from, black_to, ..] = *rest {
        let has_nodes = extensions.iter().any(|field| field.eq_ignore_ascii_case("ids:nodes"));
        let point = |number: i128| {
            let node =
                usize::try_from(number.checked_sub(if has_nodes { 0 } else { FIRST_SQUARE })?)
                    .ok()?;
            SANMILL.point(node / 8 + 1, node % 8 + 1)
        };
        let way_back = |from, to| Some(Move::step(point(to)?, point(from)?));
        setup.white_ban = way_back(white_from, white_to);
        setup.black_ban = way_back(black_from, black_to);
    }
    if phase == 'o' {
        return Ok(finished(setup).into());
    }
    setup.owes_capture = action == 'r';
    check_removals(setup, rest)?;
    if phase == 'm' && !setup.owes_capture && movers_hand(setup) > 0 {
        return Err(ParseError::new("the phase is `m` for moving, but men are still in hand"));
    }
    Ok(setup.into())
}

fn wrong_length(length: usize) -> ParseError {
    ParseError::new(format!(
        "a Sanmill FEN has 17 fields, or 11, 12 or 16 in its older forms, but this one has {length}"
    ))
}

fn check_extension(field: &str) -> Result<(), ParseError> {
    match field.to_ascii_lowercase().split_once(':') {
        Some(("ids", "nodes")) => Ok(()),
        Some(("c" | "i" | "l" | "p" | "s", state))
            if state.contains(|c| matches!(c, '1'..='9')) =>
        {
            Err(ParseError::variant(format_args!("the FEN has the field `{}`", excerpt(field))))
        }
        Some(("c" | "i" | "l" | "p" | "s", _)) => Ok(()),
        _ => Err(ParseError::found("a field after the move number", field, "`ids:nodes`")),
    }
}

fn read_letter(place: &str, text: &str, letters: &str) -> Result<char, ParseError> {
    let letter = text.parse::<char>().ok().map(|letter| letter.to_ascii_lowercase());
    letter.filter(|&letter| letters.contains(letter)).ok_or_else(|| {
        let letters: Vec<String> = letters.chars().map(|letter| format!("`{letter}`")).collect();
        ParseError::found(place, text, &format!("one of {}", letters.join(", ")))
    })
}

/// The mask of formed mills takes 64 bits, and is written both with and without a sign.
fn read_number((field, text): (usize, &&str)) -> Result<i128, ParseError> {
    text.parse().map_err(|_| ParseError::found(&format!("field {field}"), text, "a whole number"))
}

/// Checks a side's counts against the board, and returns its hand.
fn read_men(side: Side, seen: u8, on_board: i128, in_hand: i128) -> Result<u8, ParseError> {
    if on_board != seen.into() {
        return Err(ParseError::new(format!(
            "the FEN counts {on_board} of {side}'s men on the board, but its board shows {seen}"
        )));
    }
    let fault = || format!("{side}'s hand is `{in_hand}`, but must be a number of men");
    u8::try_from(in_hand).map_err(|_| ParseError::new(fault()))
}

/// The oldest form has one count of removals, and the others begin with White's and Black's.
fn check_removals(setup: Setup, counts: &[i128]) -> Result<(), ParseError> {
    let (mover, opponent) = match (counts, setup.turn) {
        (&[white, black, ..], Side::White) => (white, black),
        (&[white, black, ..], Side::Black) => (black, white),
        _ => (counts.iter().sum(), 0),
    };
    let owes = |side: Side, what: String| ParseError::variant(format!("{side} owes {what}"));
    match (mover, opponent) {
        (0, 0) => Ok(()),
        (1, 0) if setup.owes_capture => Ok(()),
        (1, 0) => Err(ParseError::new("a removal is owed, but the action is not `r`")),
        (_, 0) => Err(owes(setup.turn, format!("{mover} removals"))),
        _ => Err(owes(!setup.turn, "a removal out of turn".into())),
    }
}

/// A game that ends with a capture may still name the winner as the side to act.
fn finished(setup: Setup) -> Setup {
    let (men, hand) = match setup.turn {
        Side::White => (setup.black, setup.black_hand),
        Side::Black => (setup.white, setup.white_hand),
    };
    let has_won = men.len().saturating_add(hand) == FEWEST_MEN - 1;
    Setup { turn: if has_won { !setup.turn } else { setup.turn }, ..setup }
}
