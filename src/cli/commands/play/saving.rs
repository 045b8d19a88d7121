//! Games to and from files, with their rules and players, and with all that users have added.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, Outcome, refuse_to_replace};
use crate::cli::input::{self, Reading};
use crate::cli::options::Options;
use crate::cli::output::{note, shown};
use crate::notation::{Record, write_result};
use crate::player::Level;
use crate::rules::{Game, Side};

const EVENT: &str = "merels play";
const HUMAN: &str = "Human";
/// The computer's name is this and its level.
const COMPUTER: &str = "merels ";
/// The tag that says who plays, where the user's own tags do not: `Black Hard`, or `none`.
const COMPUTER_TAG: &str = "Computer";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Computer {
    pub level: Level,
    pub side: Side,
}

/// Where a game came from.
#[derive(Default)]
pub(super) struct Origin {
    record: Option<Record>,
    /// The file that holds this game, and nothing that a save would lose.
    file: Option<KnownFile>,
    /// Whether we wrote that file, so that a bare `save` goes there.
    is_ours: bool,
}

impl Origin {
    /// The first game of a file, or else of the argument itself.
    pub fn read(from: &OsStr, reading: Reading, options: &Options) -> Outcome<(Game, Self)> {
        let path = Path::new(from);
        let place = if path.exists() || from == "-" {
            path.display().to_string()
        } else {
            "--from names no file, and is no position".into()
        };
        let read = || {
            let bytes = path.is_file().then(|| input::contents(path)).transpose()?;
            let mut records = match &bytes {
                Some(bytes) => reading.records(bytes)?,
                None => reading.games(&[from.into()])?,
            };
            let record = records.next().expect("a text without a game is refused")?;
            let games = 1 + records.count();
            if games > 1 {
                note(format_args!("{} holds {games} games; this is the first.", shown(path)));
            }
            let game = reading.game(&record, options.stated().over(record.rules()), "")?;
            let file = bytes
                .filter(|_| games == 1 && !record.is_excerpt())
                .map(|bytes| KnownFile { path: path.into(), bytes });
            let is_ours = record.tag("Event") != Some("merels match") && players(&record).is_some();
            Ok((game, Self { record: Some(record), file, is_ours }))
        };
        read().map_err(|Failure { status, message }| {
            Failure::new(status, format!("{place}: {message}"))
        })
    }

    /// If the record says who played: the computer, or `None` between friends.
    pub fn players(&self) -> Option<Option<Computer>> {
        players(self.record.as_ref()?)
    }

    /// Writes the game, and returns where.
    pub fn save(
        &mut self,
        game: &Game,
        computer: Option<Computer>,
        resigned: Option<Side>,
        named: Option<PathBuf>,
    ) -> Outcome<&Path> {
        let unused = || {
            let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("game-{number}.pgn")));
            names.find(|name| !name.exists()).unwrap_or_default()
        };
        let own = self.file.as_ref().filter(|_| self.is_ours).map(|file| file.path.clone());
        let path = named.or(own).unwrap_or_else(unused);
        let bytes = self.text(game, computer, resigned).into_bytes();
        let file = KnownFile { path, bytes }.write(self.file.as_ref())?;
        self.is_ours = true;
        Ok(&self.file.insert(file).path)
    }

    fn text(&self, game: &Game, computer: Option<Computer>, resigned: Option<Side>) -> String {
        let earlier = self.record.as_ref();
        let mut record = earlier.map_or(Record::of_game(game), |earlier| earlier.with_game(game));
        record.tags.retain(|(name, _)| name != COMPUTER_TAG);
        name_players(&mut record, computer);
        if let Some(loser) = resigned {
            record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
            record.tags.push(("Result".into(), write_result(Some(!loser)).into()));
        }
        record.to_pgn(game.rules()).expect("a game's moves are legal")
    }
}

/// Says in the tags who plays, and leaves the names that a user has given.
fn name_players(record: &mut Record, computer: Option<Computer>) {
    if record.tag("Event").is_none() {
        record.tags.push(("Event".into(), EVENT.into()));
    }
    for side in [Side::White, Side::Black] {
        let tag = side.to_string();
        let player = match computer {
            Some(computer) if computer.side == side => format!("{COMPUTER}{}", computer.level),
            _ => HUMAN.into(),
        };
        match record.tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&tag)) {
            Some((_, name)) if name == HUMAN || level_of(name).is_some() => *name = player,
            Some(_) => {}
            None => record.tags.push((tag, player)),
        }
    }
    if players(record) != Some(computer) {
        let who =
            computer.map_or("none".into(), |Computer { level, side }| format!("{side} {level}"));
        record.tags.push((COMPUTER_TAG.into(), who));
    }
}

fn level_of(name: &str) -> Option<Level> {
    name.strip_prefix(COMPUTER)?.parse().ok()
}

/// Who played, if the tags are of our writing.
fn players(record: &Record) -> Option<Option<Computer>> {
    let stated = record.tag(COMPUTER_TAG).and_then(|who| match who.split_once(' ') {
        Some((side, level)) => {
            Some(Some(Computer { level: level.parse().ok()?, side: side.parse().ok()? }))
        }
        None => (who == "none").then_some(None),
    });
    let named = [Side::White, Side::Black]
        .into_iter()
        .find_map(|side| Some(Computer { level: level_of(record.tag(&side.to_string())?)?, side }));
    let is_ours = named.is_some() || record.tag("Event") == Some(EVENT);
    stated.or(is_ours.then_some(named))
}

/// A file, and what it held when we last read or wrote it. It is written so that nothing is lost,
/// whatever fails and whoever else writes it.
struct KnownFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl KnownFile {
    /// Writes the file. It may replace only the `known` one, and that only if it has not changed.
    fn write(self, known: Option<&Self>) -> Outcome<Self> {
        let unwritable = |cause| Failure::unwritable(&self.path, &cause);
        // A link stays one, and its target is replaced.
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&self.path, &self.bytes).map_err(unwritable).map(|()| self);
        }
        let draft = self.draft(&target, old.as_ref()).map_err(unwritable)?;
        match known.filter(|known| known.path.canonicalize().is_ok_and(|path| path == target)) {
            None => refuse_to_replace(&self.path)?,
            Some(known) if fs::read(&target).map_err(unwritable)? == known.bytes => {}
            Some(_) => {
                return Err(Failure::bad_input(format_args!(
                    "{} has changed since this game read or wrote it; name another file",
                    self.path.display()
                )));
            }
        }
        // This claims the name. A rename that never replaces would do, but FAT and exFAT have none.
        if old.is_none() {
            fs::File::create_new(&target).map_err(unwritable)?;
        }
        draft.persist(&target).map_err(|failed| unwritable(failed.error))?;
        Ok(self)
    }

    /// The whole text on disk, under a temporary name beside its target.
    fn draft(
        &self,
        target: &Path,
        old: Option<&fs::Metadata>,
    ) -> io::Result<tempfile::NamedTempFile> {
        if old.is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let folder = target.parent().unwrap_or(Path::new(""));
        // Made as any other file is, since a temporary one would be private.
        let mut draft = tempfile::Builder::new()
            .prefix(".merels-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(&self.bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        Ok(draft)
    }
}
