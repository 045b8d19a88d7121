//! `merels match`

mod entrant;
mod report;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{ErrorKind, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use self::entrant::{Entrant, Kind, entrant};
use self::report::{MatchJson, write_table};
use crate::advice;
use crate::cli::failure::{Failure, Outcome, Status, refuse_to_replace};
use crate::cli::options::Options;
use crate::cli::output::{note, progress_bar, results, write_json};
use crate::notation::{write_pgn, write_result};
use crate::oracle::Oracle;
use crate::player::Player;
use crate::player::matches::{Played, Score, goes_on, play_opening};
use crate::rules::{Game, Position, Side};
use crate::uci::{Engine, EngineError, EngineSetup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Who has White first: a level from 1 to 12, easy, medium, hard, random, plain (Hard without
    /// its traps), or the command that starts a UCI engine, such as "merels uci --level easy"
    #[arg(value_name = "A", value_parser = entrant)]
    a: Entrant,
    /// Who has Black first
    #[arg(value_name = "B", value_parser = entrant)]
    b: Entrant,
    /// How many games; the colours alternate
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start each pair of games from N random plies, which keep the value where there are tables
    #[arg(long, value_name = "N", default_value_t = 0)]
    openings: u8,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write the games to a new file, as PGN
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play N games at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    threads: Option<u16>,
    #[command(flatten)]
    engines: Box<EngineFlags>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "UCI engines")]
struct EngineFlags {
    /// Set a UCI option of engine A. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option_a: Vec<(String, String)>,
    /// Set a UCI option of engine B. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option_b: Vec<(String, String)>,
    /// What engines are sent after `go`, such as "movetime 100"
    #[arg(long, value_name = "LIMITS")]
    go: Option<String>,
    /// An engine that takes longer than this to answer loses the game
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

/// An entrant, ready for one game.
enum Seat {
    Ours(Player),
    Engine(Engine),
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    warn_if_imperfect(args, &oracle);
    let names = [args.a.name.as_str(), &args.b.name];
    // An engine that cannot start should not leave an empty file behind.
    for (seat, name) in args.seats(&oracle, [0; 2])?.into_iter().zip(names) {
        let Seat::Engine(engine) = seat else { continue };
        for objection in &engine.objections {
            note(format_args!("`{name}` may not have taken {objection}."));
        }
    }
    let mut saved = args.save.as_deref().map(SavedGames::create).transpose()?;
    let mut score = Score::default();
    let bar = progress_bar(args.games.into());
    args.play_all(&oracle, |round, played| {
        score.add(played);
        bar.inc(1);
        if let Some((side, why)) = &played.forfeit {
            let name = args.name_of(*side, played);
            bar.suspend(|| note(format_args!("{name} forfeits game {round}: it {why}.")));
        }
        saved.as_mut().map_or(Ok(()), |saved| saved.add(args, round, played))
    })?;
    drop(bar);
    let mut out = results();
    if args.json {
        write_json(&mut out, &MatchJson::new(names, oracle.rules(), &score))?
    } else {
        write_table(&mut out, names, oracle.rules(), &score)?
    }
    Ok(out.flush()?)
}

impl Args {
    /// Plays several games at a time, and hands each on as soon as those before it have ended too.
    fn play_all(&self, oracle: &Oracle, mut take: impl FnMut(u32, &Played) -> Outcome) -> Outcome {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let rounds =
            &Mutex::new((1..=self.games).map(move |round| (round, [rng.u64(..), rng.u64(..)])));
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        thread::scope(|threads| {
            let (sender, ended) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.threads.map_or(cores, usize::from)) {
                let next = || rounds.lock().unwrap_or_else(PoisonError::into_inner).next();
                let work = move || {
                    while let Some((round, seeds)) = next()
                        && sender.send((round, self.play(oracle, round, seeds))).is_ok()
                    {
                    }
                };
                thread::Builder::new().spawn_scoped(threads, work).map_err(Failure::no_thread)?;
            }
            let mut waiting = BTreeMap::new();
            let mut due = 1;
            for (round, played) in ended {
                waiting.insert(round, played);
                while let Some(played) = waiting.remove(&due) {
                    take(due, &played?)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn play(&self, oracle: &Oracle, round: u32, seeds: [u64; 2]) -> Outcome<Played> {
        let first_plays = if round % 2 == 1 { Side::White } else { Side::Black };
        let mut seats = self.seats(oracle, seeds)?;
        let pair = u64::from(round.div_ceil(2));
        let mut rng = fastrand::Rng::with_seed(self.seed.wrapping_add(pair << 32));
        let mut game = Game::new(Position::start(oracle.rules().variant()), oracle.rules());
        play_opening(&mut game, oracle, self.openings.into(), &mut rng)?;
        let opening_plies = game.moves().len();
        let mut forfeit = None;
        while goes_on(&game) && forfeit.is_none() {
            let side = game.position().turn();
            match &mut seats[usize::from(side != first_plays)] {
                Seat::Ours(player) => {
                    let choice = player.choose(oracle, &game)?.expect("the game goes on");
                    game.play(choice.play).expect("a player's move is legal");
                }
                Seat::Engine(engine) => {
                    forfeit = engine.play(&mut game).err().map(|why| (side, why.to_string()));
                }
            }
        }
        Ok(Played::new(oracle, game, opening_plies, first_plays, forfeit)?)
    }

    /// An engine is started anew for each game, so that no game depends on another.
    fn seats(&self, oracle: &Oracle, seeds: [u64; 2]) -> Outcome<[Seat; 2]> {
        let EngineFlags { option_a, option_b, go, timeout } = &*self.engines;
        let seat = |Entrant { name, kind }: &Entrant, options: &[(String, String)], seed| match kind
        {
            Kind::Ours(_) if !options.is_empty() => {
                Err(Failure::bad_input(format!("{name} is not a UCI engine, so it has no options")))
            }
            Kind::Ours(style) => Ok(Seat::Ours(Player::with_style(*style, seed))),
            Kind::Engine { program, arguments } => {
                let go = go.as_deref().unwrap_or_default();
                let patience = Duration::from_secs(u64::from(*timeout));
                let setup = EngineSetup { program, arguments, options, go, patience };
                let engine = Engine::start(&setup, oracle.rules(), seed);
                engine.map(Seat::Engine).map_err(|error| not_a_player(name, &error))
            }
        };
        Ok([seat(&self.a, option_a, seeds[0])?, seat(&self.b, option_b, seeds[1])?])
    }

    fn name_of(&self, side: Side, played: &Played) -> &str {
        if side == played.first_plays { &self.a.name } else { &self.b.name }
    }
}

fn not_a_player(name: &str, error: &EngineError) -> Failure {
    let is_wrong = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::PermissionDenied);
    match error {
        EngineError::NotStarted(cause) if !is_wrong(cause.kind()) => {
            Failure::new(Status::System, format!("`{name}` {error}"))
        }
        EngineError::RefusedRule(_) => Failure::bad_input(format!(
            "`{name}` {error}\nChoose other rules or, to play all the same, set that option \
             yourself with --option-a or --option-b."
        )),
        _ => Failure::bad_input(format!(
            "`{name}` {error}\nA player is a level from 1 to 12, easy, medium, hard, plain, \
             random, or the command that starts a UCI engine."
        )),
    }
}

fn warn_if_imperfect(args: &Args, oracle: &Oracle) {
    let reads_tables =
        |entrant: &Entrant| matches!(entrant.kind, Kind::Ours(style) if style.reads_tables());
    if [&args.a, &args.b].into_iter().any(reads_tables)
        && let Some(advice) = advice::on_hard(oracle, Position::start(oracle.rules().variant()))
    {
        note(advice);
    }
}

struct SavedGames<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> SavedGames<'a> {
    fn create(path: &'a Path) -> Outcome<Self> {
        let file = File::options().create(true).write(true).truncate(false).open(path);
        let file = file.map_err(|cause| Failure::unwritable(path, &cause))?;
        // Another match may have the file, and be at its first game.
        if path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            let path = path.display();
            return Err(Failure::bad_input(format!(
                "another match saves to {path}; name another file"
            )));
        }
        refuse_to_replace(path)?;
        Ok(Self { path, file })
    }

    fn add(&mut self, args: &Args, round: u32, played: &Played) -> Outcome {
        let round = round.to_string();
        let mut tags = vec![
            ("Event", "merels match"),
            ("Round", &round),
            ("White", args.name_of(Side::White, played)),
            ("Black", args.name_of(Side::Black, played)),
            ("Result", write_result(played.winner())),
        ];
        tags.extend(played.forfeit.as_ref().map(|_| ("Termination", "forfeit")));
        // In one piece, so that Ctrl-C leaves only whole games.
        (self.file.write_all((write_pgn(&played.game, &tags) + "\n").as_bytes()))
            .map_err(|cause| Failure::unwritable(self.path, &cause))
    }
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is NAME=VALUE, as in Level=Easy")?;
    Ok((name.into(), value.into()))
}
