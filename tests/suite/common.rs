//! Tables, positions and runs of the program, for all tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use merels::rules::Point;
use merels::{DrawLimit, Generator, Oracle, Position, Rules, Scope, Sector, Setup, Side, Variant};

pub fn rules(flying: bool, limit: &str) -> Rules {
    Rules::default().with_flying(flying).with_draw_limit(limit.parse::<DrawLimit>().unwrap())
}

pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}

pub fn men(men: u8) -> Scope {
    Scope::up_to(men).unwrap()
}

pub fn generate(folder: &Path, rules: Rules, scope: Scope) {
    build(&Generator::new(folder, rules).scope(scope));
}

fn build(generator: &Generator) {
    generator.prepare().unwrap().run(&AtomicBool::new(false), |_| ()).unwrap();
}

/// A folder with just this scope's tables and distances to the end. Leave it as it is.
pub fn timed_tables(rules: Rules, scope: Scope) -> PathBuf {
    shared_folder(rules, scope, true)
}

/// A folder with just this scope's tables, built once for each run of the tests. Leave it as it is.
pub fn tables(rules: Rules, scope: Scope) -> PathBuf {
    shared_folder(rules, scope, false)
}

fn shared_folder(rules: Rules, scope: Scope, with_dtm: bool) -> PathBuf {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
        let _ = std::fs::remove_dir_all(&root);
        root
    });
    static BUILT: LazyLock<Mutex<HashMap<PathBuf, Arc<OnceLock<()>>>>> =
        LazyLock::new(Mutex::default);
    let name = format!(
        "{}-{}-{}-{}-{}-{}-{with_dtm}",
        rules.variant(),
        rules.take_from_mills(),
        rules.flying(),
        rules.draw_limit(),
        scope.men(),
        scope.has_placing()
    );
    let folder = ROOT.join(name);
    let built = BUILT.lock().unwrap().entry(folder.clone()).or_default().clone();
    built.get_or_init(|| build(&Generator::new(&folder, rules).scope(scope).with_dtm(with_dtm)));
    folder
}

pub fn oracle(rules: Rules, scope: Scope) -> Oracle {
    Oracle::open(tables(rules, scope), rules)
}

/// A folder that does not exist.
pub fn no_tables() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("no tables")
}

/// A file of `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The position of a sector with the mover's and the opponent's men on these points.
pub fn position_in(sector: Sector, mover: &[Point], opponent: &[Point]) -> Position {
    let mut setup = Setup::default();
    (setup.white, setup.black) =
        (mover.iter().copied().collect(), opponent.iter().copied().collect());
    (setup.white_hand, setup.black_hand) = (sector.mover_hand(), sector.opponent_hand());
    if sector.mover_hand() > sector.opponent_hand() {
        setup = with_colours_changed(setup);
    }
    Position::from_setup(setup, sector.variant()).unwrap()
}

pub fn with_colours_changed(mut setup: Setup) -> Setup {
    (setup.white, setup.black) = (setup.black, setup.white);
    (setup.white_hand, setup.black_hand) = (setup.black_hand, setup.white_hand);
    setup.turn = if setup.turn == Side::White { Side::Black } else { Side::White };
    setup
}

/// A random position of a random sector of the scope, at counter 0.
pub fn random_position(rng: &mut fastrand::Rng, scope: Scope) -> Position {
    static SECTORS: LazyLock<Vec<Sector>> = LazyLock::new(|| {
        Variant::ALL.iter().flat_map(|&game| Scope::whole(game).sectors()).collect()
    });
    let sectors: Vec<Sector> =
        SECTORS.iter().copied().filter(|&sector| scope.contains(sector)).collect();
    let sector = rng.choice(sectors).unwrap();
    let mut points = Point::ALL;
    rng.shuffle(&mut points);
    let (mover, rest) = points.split_at(sector.mover().into());
    position_in(sector, mover, &rest[..sector.opponent().into()])
}

/// The program, reading this table folder.
pub fn merels(tables: &Path) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_merels"));
    command.env("MERELS_TABLES", tables).env_remove("CLICOLOR_FORCE");
    command
}

/// What a run of the program left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a run that succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts the exit status, and that the message holds each of these words.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, status, "{self:?}");
        words
            .iter()
            .for_each(|word| assert!(self.err.contains(word), "no `{word}` in: {}", self.err));
    }
}

pub fn run(tables: &Path, args: &[&str]) -> Run {
    Run::of(merels(tables).args(args))
}

pub fn run_with_input(tables: &Path, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    Run::of(merels(tables).args(args).write_stdin(input))
}
