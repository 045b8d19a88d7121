//! `merels play`

mod command;
mod saving;
mod screen;
mod session;

use std::ffi::OsString;

use self::saving::{Computer, Origin};
use self::session::Session;
use crate::cli::failure::Outcome;
use crate::cli::input::Reading;
use crate::cli::options::Options;
use crate::oracle::Oracle;
use crate::player::Level;
use crate::rules::{Game, Position};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The computer's strength, from 1 to 12: easy is 3, medium 7 and hard 12 [default: easy, or
    /// that of a saved game]
    #[arg(long)]
    level: Option<Level>,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Two people play each other
    #[arg(long, conflicts_with_all = ["level", "second"])]
    friend: bool,
    /// Start from a position or after some moves, or resume a saved game
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    from: Option<OsString>,
    /// The same seed gives the same replies [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let (game, origin) = match &args.from {
        None => (
            Game::new(Position::start(options.rules().variant()), options.rules()),
            Origin::default(),
        ),
        Some(from) => Origin::read(from, args.reading.under(options.stated()), options)?,
    };
    let oracle = Oracle::open(options.folder(), game.rules());
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let computer = args.computer(&game, origin.players());
    Session::new(oracle, game, origin, computer, seed).run()
}

impl Args {
    /// A saved game goes on with the same players, as far as no flag says otherwise.
    fn computer(&self, game: &Game, players: Option<Option<Computer>>) -> Option<Computer> {
        if self.friend || players == Some(None) && self.level.is_none() && !self.second {
            return None;
        }
        let saved = players.flatten();
        let level = self.level.or(saved.map(|computer| computer.level));
        let side = match saved {
            _ if self.second => game.start().turn(),
            Some(computer) => computer.side,
            None => !game.position().turn(),
        };
        Some(Computer { level: level.unwrap_or(Level::Easy), side })
    }
}
