//! All tests that use merels from outside. They are one program, so that they share their tables.

mod commands;
mod common;
mod exhaustive;
mod plain_solver;
mod properties;
mod reference;
mod rules;
mod sampling;
