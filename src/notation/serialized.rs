//! The `serde` feature, for the types that go as their text.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::ParseError;
use super::positions::native::BAN;
use crate::index::Sector;
use crate::rules::{DrawLimit, Move, Point, Position, Rules, Variant};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

as_text!(Move, Point);

/// Outside Nine Men's Morris the variant comes first, as in `twelve: 4-3-0-0`.
macro_rules! as_text_of_variant {
    ($($type:ty: $parse:expr),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.variant() {
                    Variant::Nine => serializer.collect_str(self),
                    variant => serializer.collect_str(&format_args!("{variant}: {self}")),
                }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                let named = text.split_once(": ").and_then(|(name, rest)| Some((name.parse().ok()?, rest)));
                let (variant, text) = named.unwrap_or((Variant::Nine, &text));
                $parse(text, variant).map_err(Error::custom)
            }
        }
    )*};
}

as_text_of_variant!(Position: with_any_bans, Sector: Sector::parse);

fn with_any_bans(text: &str, variant: Variant) -> Result<Position, ParseError> {
    Position::parse(text, Rules::from(variant).with_return_ban(text.contains(BAN)))
}

/// A number of plies, or none.
impl Serialize for DrawLimit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plies().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DrawLimit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let limit = Option::deserialize(deserializer)?.map_or(Some(Self::NEVER), Self::after);
        limit.ok_or_else(|| Error::custom("a draw limit is from 1 to 1000 plies"))
    }
}
