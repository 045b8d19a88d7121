//! The `serde` feature, for the types that go as their text.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::index::Sector;
use crate::rules::{DrawLimit, Move, Point, Position};

macro_rules! as_text {
    ($($type:ty: $read:expr),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(deserializer)?).map_err(Error::custom)
            }
        }
    )*};
}

as_text!(Position: str::parse, Move: str::parse, Sector: str::parse, Point: point);

fn point(name: &str) -> Result<Point, String> {
    Point::named(name).ok_or_else(|| format!("the board has no point `{name}`"))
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
