//! The JSON that the commands and the HTTP API share. Scripts rely on it: add fields, but never
//! change or remove one.

mod answer;
mod fields;
mod review;

pub(crate) use answer::{Answer, Details};
pub(crate) use fields::{MistakesJson, Text, Worth};
pub(crate) use review::ReviewJson;
