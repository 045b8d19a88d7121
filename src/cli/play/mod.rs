//! `merels play`

mod command;
mod prompt;
mod saving;
mod screen;
mod session;

use std::path::Path;

use self::saving::{Computer, Saved};
use self::session::Session;
use super::failure::Outcome;
use super::options::Options;
use crate::oracle::Oracle;
use crate::player::Level;
use crate::rules::{Game, Position};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The computer's strength: easy, medium or hard [default: easy, or that of a saved game]
    #[arg(long)]
    level: Option<Level>,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Two people play each other
    #[arg(long, conflicts_with_all = ["level", "second"])]
    friend: bool,
    /// Start from a position, or resume a saved game
    #[arg(long, value_name = "POSITION_OR_FILE")]
    from: Option<String>,
    /// The same seed gives the same replies [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let saved = match args.from.as_deref() {
        None => Saved::unplayed(Game::new(Position::START, options.rules())),
        Some(from) => Saved::read(Path::new(from), options)?,
    };
    let oracle = Oracle::open(options.folder(), saved.game.rules());
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let computer = args.computer(&saved);
    Session::new(oracle, saved, computer, seed).run()
}

impl Args {
    /// A saved game goes on with the same players, as far as no flag says otherwise.
    fn computer(&self, saved: &Saved) -> Option<Computer> {
        if self.friend || saved.is_between_friends && self.level.is_none() && !self.second {
            return None;
        }
        let level = self.level.or(saved.computer.map(|computer| computer.level));
        let side = match saved.computer {
            _ if self.second => saved.game.start().turn(),
            Some(computer) => computer.side,
            None => !saved.game.position().turn(),
        };
        Some(Computer { level: level.unwrap_or(Level::Easy), side })
    }
}
