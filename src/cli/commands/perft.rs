//! `merels perft`

use std::ffi::OsString;
use std::io::Write;

use rayon::prelude::*;

use crate::cli::failure::Outcome;
use crate::cli::games::{self, Layout};
use crate::cli::input::Reading;
use crate::cli::options::Options;
use crate::rules::{Position, Rules, perft};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The length of the sequences, in plies. Each one more takes about twenty times as long
    #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
    depth: u8,
    /// Where they begin: a position, some moves, a file, or `-` for standard input
    #[arg(value_name = "INPUT", default_value = "start", allow_negative_numbers = true)]
    words: Vec<OsString>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    games::for_each(args.reading, options, &args.words, Layout::Lines, |record, out| {
        let rules = options.stated().over(record.rules());
        let position = args.reading.game(record, rules, "")?.position();
        Ok(writeln!(out, "{}", count(position, rules, args.depth))?)
    })
}

fn count(position: Position, rules: Rules, depth: u8) -> u64 {
    let Some(rest) = depth.checked_sub(1) else { return perft(position, rules, 0) };
    position
        .legal_moves(rules)
        .par_iter()
        .map(|&m| perft(position.after(m, rules), rules, rest))
        .sum()
}
