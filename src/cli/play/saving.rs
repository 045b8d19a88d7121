//! Games to and from files, with their rules and players.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, Outcome, refuse_to_replace};
use crate::cli::games;
use crate::cli::options::Options;
use crate::cli::output::note;
use crate::notation::{write_pgn, write_result};
use crate::player::Level;
use crate::rules::{Game, Side};

const EVENT: &str = "merels play";
const HUMAN: &str = "Human";
/// The computer's name is this and its level.
const COMPUTER: &str = "merels ";

#[derive(Clone, Copy)]
pub(super) struct Computer {
    pub level: Level,
    pub side: Side,
}

/// A game, and what its file says of it.
pub(super) struct Saved {
    pub game: Game,
    pub computer: Option<Computer>,
    pub is_between_friends: bool,
    /// The file, if we wrote it, so that saving over it loses nothing.
    pub own_file: Option<PathBuf>,
}

impl Saved {
    pub fn unplayed(game: Game) -> Self {
        Self { game, computer: None, is_between_friends: false, own_file: None }
    }

    /// A file, or a position.
    pub fn read(path: &Path, options: &Options) -> Outcome<Self> {
        let place = match path.exists() {
            true => path.display().to_string(),
            false => "--from names no file, and is no position".into(),
        };
        let in_file = |error| Failure::bad_input(format!("{place}: {error}"));
        let placed =
            |Failure { status, message }| Failure::new(status, format!("{place}: {message}"));
        let records = games::named(path).map_err(placed)?;
        let count = records.len();
        let Some(record) = records.into_iter().next().transpose().map_err(in_file)? else {
            return Err(Failure::bad_input(format!("{} holds no game", path.display())));
        };
        if count > 1 {
            note(format_args!("{} holds {count} games; this is the first.", path.display()));
        }
        let game = record.game(options.overrides().over(record.rules())).map_err(in_file)?;

        let tag = |name: &str| {
            let found = record.tags().iter().find(|(found, _)| found == name);
            found.map_or("", |(_, value)| value.as_str())
        };
        let is_ours = tag("Event") == EVENT;
        let computer = [Side::White, Side::Black].into_iter().find_map(|side| {
            let level = tag(&side.to_string()).strip_prefix(COMPUTER)?.parse().ok()?;
            Some(Computer { level, side })
        });
        Ok(Self {
            game,
            computer,
            is_between_friends: is_ours && computer.is_none(),
            own_file: (is_ours && count == 1).then(|| path.into()),
        })
    }
}

/// Writes the game, and returns where. Only `own_file` is ever replaced.
pub(super) fn save(
    game: &Game,
    computer: Option<Computer>,
    resigned: Option<Side>,
    named: Option<PathBuf>,
    own_file: Option<&Path>,
) -> Outcome<PathBuf> {
    let unused = || {
        let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("game-{number}.pgn")));
        names.find(|name| !name.exists()).unwrap_or_default()
    };
    let path = named.or(own_file.map(Path::to_path_buf)).unwrap_or_else(unused);
    if own_file.is_none_or(|own| own.canonicalize().ok() != path.canonicalize().ok()) {
        refuse_to_replace(&path)?;
    }
    let [white, black] = [Side::White, Side::Black].map(|side| match computer {
        Some(computer) if computer.side == side => format!("{COMPUTER}{}", computer.level),
        _ => HUMAN.into(),
    });
    let mut tags = vec![("Event", EVENT), ("White", &white), ("Black", &black)];
    tags.extend(resigned.map(|loser| ("Result", write_result(Some(!loser)))));
    fs::write(&path, write_pgn(game, &tags)).map_err(|cause| Failure::unwritable(&path, &cause))?;
    Ok(path)
}
