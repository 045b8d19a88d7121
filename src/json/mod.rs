//! The JSON that the commands and the HTTP API share. Scripts rely on it: add fields, but never
//! change or remove one.

mod answer;
mod fields;
mod messages;
mod preparation;
mod review;

pub(crate) use answer::{Answer, Details};
pub(crate) use fields::{MistakesJson, Text, Worth};
pub(crate) use messages::{Said, Wording};
pub(crate) use preparation::{openings_json, player_json, puzzle_json, repertoire_json};
pub(crate) use review::ReviewJson;
