//! MFEN, the position line of the Mill Interchange Format: version 1.0 and the drafts 0.3 and 0.4.
//!
//! ```text
//! version  profile         board                      side phase action hands owed quiet plies end
//! MFEN/1.0 mill24-state-v1 .W.B..../.W.B..../.W...... w    p     p      6,6   -    0     6     -
//! ```

use super::board::{Described, NATIVE, movers_hand};
use super::native::{read_counter, read_hands, read_side, side_letter};
use crate::notation::error::{ParseError, excerpt};
use crate::notation::text::after;
use crate::rules::{Point, PointSet, Setup, Side};

const PROFILE: &str = "mill24-state-v1";
/// Last mills, placements made and used lines, none of which matters under the standard rules.
const EXTENSIONS: [&str; 3] = ["lm", "pc", "ul"];
/// The ends that befall the side to move.
const LOSSES: [&str; 3] = ["fewer-than-minimum", "no-legal-move", "no-legal-primary-action"];
const OTHER_ENDS: [&str; 5] =
    ["no-progress", "repetition", "agreement", "resignation", "adjudication"];

pub(super) fn is_header(text: &str) -> bool {
    after(text, "MFEN/").is_some()
}

pub(super) fn read(fields: &[&str]) -> Result<Described, ParseError> {
    let (state, names_rules) = read_header(fields)?;
    let &[board, side, phase, action, hands, owed, counter, plies, end, ref extensions @ ..] =
        state
    else {
        let missing = 9 - state.len();
        return Err(ParseError::new(format!("the MFEN lacks the last {missing} of its fields")));
    };
    extensions.iter().try_for_each(|field| check_extension(field, names_rules))?;
    if board.contains(['w', 'b']) {
        return Err(ParseError::variant("the board has a blocked point, in lower case"));
    }
    let mut setup = NATIVE.read(board)?;
    (setup.white_hand, setup.black_hand) = read_hands(&hands.split(',').collect::<Vec<_>>())?;
    setup.counter = read_counter(counter)?;
    let plies: u64 =
        plies.parse().map_err(|_| ParseError::found("the ply count", plies, "a whole number"))?;
    setup.turn = if end == "-" { read_side(side)? } else { turn_at_end(setup, end, plies)? };
    setup.owes_capture = owed != "-" && end == "-";

    let found = [side, phase, action].join(" ");
    let expected = if end == "-" { side_phase_and_action(setup) } else { "- o o".into() };
    // The mill of a side's last placement may be written in either phase.
    let ends_placing = setup.owes_capture && movers_hand(setup) == 0;
    if found != expected && !(ends_placing && found == expected.replace('m', "p")) {
        let expected = format!("`{expected}` to fit the other fields");
        return Err(ParseError::found("the side, phase and action", &found, &expected));
    }
    let targets = (owed != "-").then(|| read_targets(setup, owed)).transpose()?;
    let hides_bans = extensions
        .iter()
        .any(|field| field.starts_with("lm=") && field.contains(|c: char| c.is_ascii_digit()));
    Ok(Described { targets, hides_bans, ..setup.into() })
}

/// The fields after the header, and whether it is the draft that names its rule set.
fn read_header<'a>(fields: &'a [&'a str]) -> Result<(&'a [&'a str], bool), ParseError> {
    match fields {
        ["MFEN/1.0" | "MFEN/0.4", PROFILE, state @ ..] => Ok((state, false)),
        ["MFEN/0.3", PROFILE, rules, state @ ..] => {
            let is_ours = rules.split(['-', '.', '@']).any(|word| matches!(word, "nmm" | "nine"));
            let expected = "one for Nine Men's Morris, such as `x-mif-fixture-nmm@2`";
            if is_ours {
                Ok((state, true))
            } else {
                Err(ParseError::found("the rule set", rules, expected))
            }
        }
        ["MFEN/1.0" | "MFEN/0.4" | "MFEN/0.3", rest @ ..] => {
            let expected = format!("`{PROFILE}`, followed by the position");
            Err(ParseError::found("the MFEN profile", rest.first().unwrap_or(&""), &expected))
        }
        _ => {
            let expected = "`MFEN/1.0`, `MFEN/0.4` or `MFEN/0.3`";
            Err(ParseError::found("the MFEN version", fields.first().unwrap_or(&""), expected))
        }
    }
}

fn check_extension(field: &str, names_rules: bool) -> Result<(), ParseError> {
    match field.split_once('=') {
        Some((key, _)) if EXTENSIONS.contains(&key) || names_rules && key == "rh" => Ok(()),
        _ => Err(ParseError::new(format!("the MFEN extension `{}` is unknown", excerpt(field)))),
    }
}

/// A finished game names no side to move, so it follows from the end, the hands or the ply count.
fn turn_at_end(setup: Setup, end: &str, plies: u64) -> Result<Side, ParseError> {
    let is_full = setup.white | setup.black == PointSet::ALL;
    let is_other = |reason: &str| {
        OTHER_ENDS.contains(&reason)
            || is_full && reason == "board-full"
            || reason.starts_with("x-")
    };
    match end.split_once(':') {
        Some((winner @ ("w" | "b"), reason)) if LOSSES.contains(&reason) => Ok(!read_side(winner)?),
        Some(("w" | "b" | "d", reason)) if is_other(reason) => {
            let is_whites_turn = match setup.black_hand {
                0 => plies.is_multiple_of(2),
                hand => hand == setup.white_hand,
            };
            Ok(if is_whites_turn { Side::White } else { Side::Black })
        }
        _ => Err(ParseError::found(
            "the outcome",
            end,
            "`-` or an end that our games have, as in `w:no-legal-move` or `d:repetition`",
        )),
    }
}

fn side_phase_and_action(setup: Setup) -> String {
    let phase = if movers_hand(setup) > 0 { 'p' } else { 'm' };
    let action = if setup.owes_capture { 'r' } else { phase };
    format!("{} {phase} {action}", side_letter(setup.turn))
}

/// The men that an owed removal may take. The field has one form in our games, with a mask of them.
fn read_targets(setup: Setup, owed: &str) -> Result<PointSet, ParseError> {
    let mover = side_letter(setup.turn);
    let opponent = side_letter(!setup.turn);
    let head = format!("{mover}:mill:b:{opponent}:1:");
    let tail = format!(":{opponent}");
    let digits = owed.strip_prefix(&head).and_then(|rest| rest.strip_suffix(&tail));
    let mask = digits.filter(|digits| digits.len() == 6 && setup.owes_capture);
    let Some(mask) = mask.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
        let expected = format!("`-`, or in a game that goes on `{head}HHHHHH{tail}`");
        return Err(ParseError::found("the owed removal", owed, &expected));
    };
    let is_target = |index: usize| mask >> index & 1 == 1;
    Ok((0..24).filter(|&index| is_target(index)).map(|index| Point::ALL[index]).collect())
}
