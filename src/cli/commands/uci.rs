//! `merels uci`

use std::io;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::Options;
use crate::player::Level;
use crate::uci::{self, ServeError, Settings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// 1 to 12, easy, medium or hard, until the option Level says otherwise
    #[arg(long, default_value = "hard")]
    level: Level,
    /// The same seed gives the same moves [default: a new one for each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let settings = Settings::new(options.folder(), options.rules(), args.level, args.seed);
    uci::serve(io::stdin().lock(), io::stdout(), settings).map_err(|error| match error {
        ServeError::Thread(cause) => Failure::no_thread(cause),
        ServeError::Output(cause) => cause.into(),
    })
}
