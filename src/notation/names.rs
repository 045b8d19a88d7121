//! Sectors, values, sides, numberings and rules by their names.

use std::fmt::Display;
use std::str::FromStr;

use super::error::ParseError;
use super::moves::spelling::Numbering;
use crate::index::Sector;
use crate::rules::{
    DrawLimit, Field, Limit, Rules, Side, StatedRules, Switch, TOURNAMENT, Value, Variant,
};

const GAMES: &str = "nine, twelve, morabaraba, morabaraba-tournament or lasker";

/// The one of `all` that prints as `text`, in any case.
pub(crate) fn named<T: Display>(all: impl IntoIterator<Item = T>, text: &str) -> Option<T> {
    all.into_iter().find(|one| one.to_string().eq_ignore_ascii_case(text))
}

/// Lets a type be parsed from what one of `$all` prints as.
macro_rules! by_name {
    ($type:ty, $all:expr, $what:literal, $names:literal) => {
        impl FromStr for $type {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                named($all, text).ok_or_else(|| ParseError::found($what, text, $names))
            }
        }
    };
}

by_name!(Value, [Self::Win, Self::Draw, Self::Loss], "the value", "win, draw or loss");
by_name!(Variant, Self::ALL.to_vec(), "the variant", "nine, twelve, morabaraba or lasker");
by_name!(Side, [Self::White, Self::Black], "the side", "white or black");
by_name!(Numbering, Self::ALL, "the numbering", "playok, openspiel, mssa or triples");

/// As [`Sector::parse`], for Nine Men's Morris.
impl FromStr for Sector {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, Variant::Nine)
    }
}

impl Sector {
    /// Reads a sector of a variant: `3-3-2-2`, or `5-4` where the hands are empty.
    ///
    /// ```
    /// use merels::{Sector, Variant};
    ///
    /// assert!(Sector::parse("12-11", Variant::Twelve).is_ok());
    /// assert!(Sector::parse("12-11", Variant::Nine).is_err());
    /// ```
    ///
    /// # Errors
    /// The text is not two or four numbers, or the variant has no such sector.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, ParseError> {
        let numbers: Result<Vec<_>, _> = text.split(['-', ',']).map(str::parse::<u8>).collect();
        let numbers = match numbers.as_deref() {
            Ok(&[mover, opponent]) => [mover, opponent, 0, 0],
            Ok(&[mover, opponent, hand, other_hand]) => [mover, opponent, hand, other_hand],
            _ => {
                return Err(ParseError::new(
                    "a sector is two or four numbers, as in 5-4 or 3-3-2-2",
                ));
            }
        };
        Self::new(variant, numbers).ok_or_else(|| {
            let hands = if variant.moves_while_placing() {
                "the opponent has one on the board"
            } else {
                "the mover's hand equals the other's or is one more"
            };
            let men = variant.men();
            ParseError::new(format!(
                "there is no such sector: each side has 3 to {men} men, and {hands}"
            ))
        })
    }
}

impl FromStr for DrawLimit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_limit("the draw limit", text, 1)
    }
}

fn read_limit(name: &str, text: &str, least: u16) -> Result<DrawLimit, ParseError> {
    if text.eq_ignore_ascii_case("never") {
        return Ok(DrawLimit::NEVER);
    }
    let expected = format!("a number of plies from {least} to 1000, or `never`");
    // Data frames write whole numbers with a point.
    let limit =
        text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(|&plies| plies >= least);
    limit.and_then(DrawLimit::after).ok_or_else(|| ParseError::found(name, text, &expected))
}

/// Reads the value of a setting that is on or off.
pub(crate) fn read_toggle(name: &str, text: &str) -> Result<bool, ParseError> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(ParseError::found(name, text, "`true` or `false`")),
    }
}

impl StatedRules {
    /// States one rule by any of its [names](Switch::named), as in `flying` and `false`. The variant
    /// `morabaraba-tournament` also states those of its rules that are still open, and another variant leaves
    /// them open again.
    ///
    /// # Errors
    /// No rule has that name, or the text is none of its settings. Nothing has changed then.
    pub fn state(&mut self, name: &str, text: &str) -> Result<(), ParseError> {
        let Some(switch) = Switch::named(name) else {
            let names: Vec<&str> = Switch::ALL.iter().map(|switch| switch.name).collect();
            let expected = format!("one of {}", names.join(", "));
            return Err(ParseError::found("the rule", name, &expected));
        };
        let is_sanmills = name.eq_ignore_ascii_case(switch.sanmill);
        let mut rules = Rules::default();
        match switch.field {
            Field::Variant(_) if text.eq_ignore_ascii_case(TOURNAMENT) => {
                self.state_preset(Rules::morabaraba_tournament());
                return Ok(());
            }
            Field::Variant(field) => {
                let unknown = |_| ParseError::found("the variant", text, GAMES);
                *field(&mut rules) = text.parse().map_err(unknown)?;
                self.forget_preset(Rules::morabaraba_tournament());
            }
            Field::Limit(field, _) if is_sanmills && text == "0" => {
                *field(&mut rules) = DrawLimit::NEVER
            }
            Field::Limit(field, Limit { least, .. }) => {
                *field(&mut rules) = read_limit(name, text, least)?
            }
            Field::Toggle(field, _) => *field(&mut rules) = read_toggle(name, text)?,
        }
        self.adopt(switch, rules);
        Ok(())
    }
}
