//! Tables, positions and runs of the program, for all tests.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex};

use merels::rules::{Point, PointSet};
use merels::{DrawLimit, Generator, Oracle, Position, Rules, Scope, Sector, Setup, Side, Variant};

pub fn rules(flying: bool, limit: &str) -> Rules {
    Rules::default().with_flying(flying).with_draw_limit(limit.parse::<DrawLimit>().unwrap())
}

/// Any variant, with any switches.
pub fn any_rules(rng: &mut fastrand::Rng) -> Rules {
    rules(rng.bool(), rng.choice(["never", "100", "7"]).unwrap())
        .with_variant(*rng.choice(Variant::ALL).unwrap())
        .with_repetition(rng.bool())
        .with_take_from_mills(rng.bool())
        .with_return_ban(rng.bool())
        .with_endgame_draw_limit(DrawLimit::after(rng.u16(3..2000)).unwrap_or(DrawLimit::NEVER))
        .with_fly_after_placing(rng.bool())
}

pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// Whether the seeded tests take all their cases, as `tools/check-release` has them do.
pub fn is_thorough() -> bool {
    std::env::var_os("MERELS_THOROUGH").is_some()
}

/// How many cases a seeded test takes: a fifth of all, unless it is [thorough](is_thorough).
pub fn cases(all: usize) -> usize {
    if is_thorough() { all } else { all / 5 }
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

/// Each sector is solved once, in a folder that grows. A scope's folder holds links to its files.
fn shared_folder(rules: Rules, scope: Scope, with_dtm: bool) -> PathBuf {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
        let _ = fs::remove_dir_all(&root);
        root
    });
    static RULE_SETS: LazyLock<Mutex<HashMap<Rules, RuleSet>>> = LazyLock::new(Mutex::default);
    #[derive(Clone)]
    struct RuleSet {
        folder: PathBuf,
        growing: Arc<Mutex<()>>,
    }

    let rule_set = {
        let mut all = RULE_SETS.lock().unwrap();
        let folder = ROOT.join(all.len().to_string());
        all.entry(rules).or_insert(RuleSet { folder, growing: Arc::default() }).clone()
    };
    let scope = scope.with_variant(rules.variant());
    let name = format!("{}-{}-{with_dtm}", scope.men(), scope.has_placing());
    let folder = rule_set.folder.join(name);
    if folder.exists() {
        return folder;
    }
    let _growing = rule_set.growing.lock().unwrap();
    if !folder.exists() {
        let solved = rule_set.folder.join("solved");
        build(&Generator::new(&solved, rules).scope(scope).with_dtm(with_dtm));
        let links = rule_set.folder.join("links");
        link_tables(&solved, &links, scope, with_dtm);
        fs::rename(links, &folder).unwrap();
    }
    folder
}

fn link_tables(from: &Path, to: &Path, scope: Scope, with_dtm: bool) {
    for entry in fs::read_dir(from).unwrap() {
        let kind = entry.unwrap().file_name().into_string().unwrap();
        if from.join(&kind).is_dir() && (with_dtm || !kind.contains("to-end")) {
            fs::create_dir_all(to.join(&kind)).unwrap();
            for file in scope.sectors().map(|sector| format!("{kind}/{sector}.table")) {
                fs::hard_link(from.join(&file), to.join(&file)).unwrap();
            }
        }
    }
}

/// Every table under a folder, by its path within it.
pub fn contents(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries(root).filter(|path| path.is_dir()).flat_map(|folder| entries(&folder));
    let mut contents: Vec<_> = files
        .map(|path| (path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap()))
        .collect();
    contents.sort();
    contents
}

/// Tables that a test may spoil.
pub fn copy_of(folder: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for (path, bytes) in contents(folder) {
        fs::create_dir_all(copy.path().join(path.parent().unwrap())).unwrap();
        fs::write(copy.path().join(path), bytes).unwrap();
    }
    copy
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
pub fn position_in(sector: Sector, mover: PointSet, opponent: PointSet) -> Position {
    let mut setup = Setup::default();
    setup.white = mover;
    setup.black = opponent;
    setup.white_hand = sector.mover_hand();
    setup.black_hand = sector.opponent_hand();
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
    // Listing the sectors takes far longer than the rest.
    static SECTORS: LazyLock<Mutex<HashMap<Scope, Vec<Sector>>>> = LazyLock::new(Mutex::default);
    let sector = {
        let mut known = SECTORS.lock().unwrap();
        let sectors = known.entry(scope).or_insert_with(|| scope.sectors().collect());
        *rng.choice(&*sectors).unwrap()
    };
    let mut points = Point::ALL;
    rng.shuffle(&mut points);
    let (mover, rest) = points.split_at(sector.mover().into());
    let opponent = rest.iter().copied().take(sector.opponent().into());
    position_in(sector, mover.iter().copied().collect(), opponent.collect())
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
            status: output.status.code().unwrap_or_else(|| panic!("{command:?}: {output:?}")),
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
