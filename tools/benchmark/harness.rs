//! Running programs, measuring them, and printing the figures.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use merels::rules::Point;
use merels::{Position, Scope, Sector, Setup, Side, Variant};
use tempfile::TempDir;
use wait4::Wait4;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const MERELS: &str = env!("CARGO_BIN_EXE_merels");

/// The flags that make tournament Morabaraba of the plain game.
pub const TOURNAMENT: [&str; 2] = ["--return-ban", "--endgame-draw-after=10"];

pub struct Bench {
    pub runs: usize,
    /// What the parts that time `generate` solve.
    pub scope: Scope,
    tables: Option<PathBuf>,
    scratch: TempDir,
}

impl Bench {
    pub fn new(tables: Option<PathBuf>, runs: usize, scope: Scope, keep: bool) -> Outcome<Self> {
        let mut scratch = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        if keep {
            scratch.disable_cleanup(true);
            println!("The tables generated last will stay in {}", scratch.path().display());
        }
        Ok(Self { runs, scope, tables, scratch })
    }

    /// Where the tables generated last are.
    pub fn generated(&self) -> PathBuf {
        self.scratch("tables")
    }

    /// The same folder, ready for the next.
    pub fn emptied(&self) -> Outcome<PathBuf> {
        let folder = self.generated();
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        Ok(folder)
    }

    /// A path that is deleted at the end.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// A folder with the whole game under the default rules, read into the system's cache.
    pub fn whole_game(&self) -> Outcome<PathBuf> {
        let folder = self.folder();
        if merels::Generator::new(&folder, merels::Rules::default()).estimate().sectors > 0 {
            measure(merels(&folder).arg("generate"))?;
        }
        warm(&folder)?;
        Ok(folder)
    }

    /// The same for the scope alone, with the distances to the end.
    pub fn with_distances(&self) -> Outcome<PathBuf> {
        let folder = self.folder();
        measure(merels(&folder).args(["generate", "--to-end"]).args(scope_flags(self.scope)))?;
        warm(&folder)?;
        Ok(folder)
    }

    pub fn has_tables(&self) -> bool {
        self.tables.is_some()
    }

    pub fn folder(&self) -> PathBuf {
        self.tables.clone().unwrap_or_else(|| self.generated())
    }
}

/// Reads all files under a folder into the system's cache.
pub fn warm(path: &Path) -> Outcome {
    if path.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| warm(&entry?.path()))
    } else {
        Ok(fs::read(path).map(drop)?)
    }
}

pub fn scope_flags(scope: Scope) -> Vec<String> {
    let endgames = (!scope.has_placing()).then(|| "--endgames-only".into());
    [format!("--men={}", scope.men())]
        .into_iter()
        .chain(endgames)
        .chain(variant_flag(scope))
        .collect()
}

pub fn variant_flag(scope: Scope) -> Option<String> {
    (scope.variant() != Variant::Nine).then(|| format!("--variant={}", scope.variant()))
}

/// The program, reading this table folder.
pub fn merels(tables: &Path) -> Command {
    let mut command = Command::new(MERELS);
    command.env("MERELS_TABLES", tables);
    command
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Duration,
    /// Resident bytes.
    pub peak_memory: u64,
}

/// Runs a command to its end, without its output. It must succeed.
pub fn measure(command: &mut Command) -> Outcome<Usage> {
    let (usage, status) = measure_any(command)?;
    if status.success() { Ok(usage) } else { Err(format!("{command:?} failed: {status}").into()) }
}

/// The same, however it ends.
pub fn measure_any(command: &mut Command) -> Outcome<(Usage, ExitStatus)> {
    let started = Instant::now();
    let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    let usage = Usage {
        wall: started.elapsed(),
        cpu: used.rusage.utime + used.rusage.stime,
        peak_memory: used.rusage.maxrss,
    };
    Ok((usage, used.status))
}

/// The least of the figures that `percent` of them do not exceed.
pub fn percentile(figures: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut figures: Vec<f64> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() * percent).div_ceil(100).saturating_sub(1)]
}

pub fn heading(title: impl Display) {
    println!("\n{title}");
}

pub fn row(what: impl Display, figure: impl Display) {
    println!("  {:<56} {figure}", what.to_string());
}

/// A random position of these sectors; each board is equally likely.
pub fn random_position(rng: &mut fastrand::Rng, sectors: &[Sector]) -> Outcome<Position> {
    let mut boards_before = rng.u64(..sectors.iter().map(|sector| sector.boards()).sum::<u64>());
    let passes = |sector: &&Sector| {
        boards_before.checked_sub(sector.boards()).map(|rest| boards_before = rest).is_none()
    };
    let sector = sectors.iter().find(passes).ok_or("no sector")?;
    let mut points = Point::ALL;
    rng.shuffle(&mut points);
    let mut points = points.into_iter();
    let mover = (points.by_ref().take(sector.mover().into()).collect(), sector.mover_hand());
    let opponent = (points.take(sector.opponent().into()).collect(), sector.opponent_hand());
    let mut setup = Setup::default();
    setup.turn = if mover.1 > opponent.1 { Side::Black } else { Side::White };
    ((setup.white, setup.white_hand), (setup.black, setup.black_hand)) =
        if setup.turn == Side::White { (mover, opponent) } else { (opponent, mover) };
    Ok(Position::from_setup(setup, sector.variant())?)
}
