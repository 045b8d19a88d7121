//! All tests that use merels from outside. They are one program, so that they share their tables.

mod bulk;
mod coaching;
mod commands;
mod common;
mod exhaustive;
mod imports;
mod plain_solver;
mod players;
mod properties;
mod records;
mod reference;
mod released;
mod repetition;
mod rules;
mod rules_asked;
mod sampling;
mod server;
mod switches;
mod to_end;
mod tournament;
mod trust;
mod variants;
mod whole_games;
