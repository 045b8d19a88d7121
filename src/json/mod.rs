//! The JSON that the commands and the HTTP API share. Scripts rely on it: add fields, but never
//! change or remove one.

mod answer;
mod fields;
pub(crate) mod review;

pub(crate) use answer::{Answer, AnsweredMove, Details, list};
pub(crate) use fields::{Text, VerdictJson};
