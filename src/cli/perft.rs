//! `merels perft`

use std::io::Write;

use rayon::prelude::*;

use super::failure::Outcome;
use super::options::Options;
use super::output::results;
use crate::rules::{Position, perft};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The length of the sequences, in plies. Each one more takes about twenty times as long
    #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
    depth: u8,
    /// Where they begin
    #[arg(value_name = "POSITION", default_value = "start")]
    words: Vec<String>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let (position, rules): (Position, _) = (args.words.join(" ").parse()?, options.rules());
    let count = match args.depth.checked_sub(1) {
        Some(rest) => position
            .legal_moves(rules)
            .par_iter()
            .map(|&m| perft(position.after(m), rules, rest))
            .sum(),
        None => perft(position, rules, 0),
    };
    let mut out = results();
    writeln!(out, "{count}")?;
    Ok(out.flush()?)
}
