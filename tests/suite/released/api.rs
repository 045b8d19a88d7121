//! All of the public API of version 0.1.0. The check is that this file compiles, so it must keep
//! compiling against that version too: add nothing to it, and change nothing to suit a change.

#![allow(clippy::type_complexity)] // Signatures are spelt out.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Copied;
use std::num::NonZeroUsize;
use std::ops::{BitAnd, BitOr, DerefMut, Neg, Not, RangeInclusive, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{io, slice};

use merels::{
    Build, Choice, Decision, DrawLimit, Ending, Game, GenerateError, Generator, IllegalMove,
    LONGEST_RECORD, Level, Move, MoveList, Needs, Oracle, ParseError, Player, Point, PointSet,
    Points, Position, Progress, RankedMove, Record, Review, ReviewError, ReviewedPly, Rules,
    SampleFilter, Samples, Scope, Sector, SectorStats, Setup, SetupError, Side, TableError, Trap,
    Value, Verdict, default_folder, perft, read_records, write_fen, write_pgn,
};

type Answer<T> = Result<T, TableError>;
type Parsed<T> = Result<T, ParseError>;
type Sample = Answer<(Position, Verdict)>;
type Tag = (String, String);

/// `TYPE: ITEM, …;` says that these functions or constants have this type.
macro_rules! items {
    ($($type:ty: $($item:expr),+;)*) => { $($(const _: $type = $item;)+)* };
}

/// `[TRAITS]: TYPE, …;`
macro_rules! traits {
    ($([$($bounds:tt)+]: $($type:ty),+;)*) => {$(
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    )*};
}

/// `STRUCT { FIELD: TYPE, … }`
macro_rules! fields {
    ($($struct:ty { $($field:ident: $type:ty),+ $(,)? })*) => {
        $($(const _: fn(&mut $struct) -> &mut $type = |it| &mut it.$field;)+)*
    };
}

/// `ENUM: PATTERN => (BINDING: TYPE, …), …;`
macro_rules! variants {
    ($($enum:ident: $($pattern:pat => ($($binding:ident: $type:ty),*)),+;)*) => {
        $($(const _: fn($enum) = |it| {
            use $enum::*;
            if let $pattern = it { $(let _: $type = $binding;)* }
        };)+)*
    };
}

items! {
    usize: LONGEST_RECORD;
    fn() -> PathBuf: default_folder;
    fn(Position, Rules, u8) -> u64: perft;
    fn(&[u8]) -> Parsed<Vec<Parsed<Record>>>: read_records;
    fn(Position) -> String: write_fen;
    fn(&Game, &[(&str, &str)]) -> String: write_pgn;

    [Point; 24]: Point::ALL;
    fn(&str) -> Option<Point>: Point::named;
    fn(Point) -> &'static str: Point::name;
    fn(Point) -> PointSet: Point::neighbours;

    PointSet: PointSet::EMPTY, PointSet::ALL;
    fn(PointSet) -> u8: PointSet::len;
    fn(PointSet) -> bool: PointSet::is_empty;
    fn(PointSet, Point) -> bool: PointSet::contains;
    fn(PointSet, Point) -> PointSet: PointSet::with, PointSet::without;
    fn(PointSet) -> PointSet: PointSet::in_mills;

    fn(Point) -> Move: Move::place, Move::removal;
    fn(Point, Point) -> Move: Move::step;
    fn(Move, Point) -> Move: Move::taking;
    fn(Move) -> Option<Point>: Move::from, Move::to, Move::capture;
    fn(Move) -> Option<Move>: Move::without_capture;
    fn(Move) -> bool: Move::is_quiet;

    Position: Position::START;
    fn(Position) -> Side: Position::turn;
    fn(Position, Side) -> PointSet: Position::men;
    fn(Position, Side) -> u8: Position::hand;
    fn(Position, Point) -> Option<Side>: Position::man_at;
    fn(Position) -> u32: Position::counter;
    fn(Position, u32) -> Position: Position::with_counter;
    fn(Position) -> bool: Position::owes_capture, Position::is_placing;
    fn(Position, Rules) -> Option<Ending>: Position::ending;
    fn(Position, Rules) -> MoveList: Position::legal_moves;
    fn(Position, Move, Rules) -> Result<Position, IllegalMove>: Position::play, Position::play_partly;

    fn(Rules) -> bool: Rules::flying, Rules::repetition;
    fn(Rules) -> DrawLimit: Rules::draw_limit;
    fn(Rules, bool) -> Rules: Rules::with_flying, Rules::with_repetition;
    fn(Rules, DrawLimit) -> Rules: Rules::with_draw_limit;
    DrawLimit: DrawLimit::NEVER;
    fn(u16) -> Option<DrawLimit>: DrawLimit::after;
    fn(DrawLimit) -> Option<u16>: DrawLimit::plies;

    fn(Value) -> &'static str: Value::name;
    fn(Ending) -> &'static str: Ending::name;
    fn(Ending) -> Value: Ending::value;

    fn(Position, Rules) -> Game: Game::new;
    fn(&Game) -> Rules: Game::rules;
    fn(&Game) -> Position: Game::start, Game::position;
    fn(&Game) -> &[Move]: Game::moves;
    fn(&Game) -> &[Position]: Game::positions;
    fn(&Game) -> Option<Ending>: Game::ending;
    fn(&Game) -> Option<Side>: Game::winner;
    fn(&Game) -> MoveList: Game::legal_moves;
    fn(&mut Game, Move) -> Result<(), IllegalMove>: Game::play, Game::play_partly;
    fn(&mut Game) -> Option<Move>: Game::undo;
    fn(&Game, Move) -> bool: Game::draws_by_repetition;

    fn(&Record) -> Position: Record::start;
    fn(&Record) -> Rules: Record::rules;
    fn(&Record) -> &[Tag]: Record::tags;
    fn(&Record, Rules) -> Parsed<Game>: Record::game;

    Scope: Scope::WHOLE_GAME, Scope::ENDGAMES;
    fn(u8) -> Option<Scope>: Scope::up_to;
    fn(Scope) -> Scope: Scope::endgames_only;
    fn(Position) -> Scope: Scope::needed_for;
    fn(Scope) -> u8: Scope::men;
    fn(Scope) -> bool: Scope::has_placing;
    fn(Scope, Sector) -> bool: Scope::contains;
    fn(Scope) -> Box<dyn Iterator<Item = Sector> + Send + Sync>: |scope| Box::new(scope.sectors());

    fn(u8, u8, u8, u8) -> Option<Sector>: Sector::new;
    fn(Position) -> Option<Sector>: Sector::of;
    fn() -> Box<dyn Iterator<Item = Sector> + Send + Sync>: || Box::new(Sector::all());
    fn(Sector) -> u8: Sector::mover, Sector::opponent, Sector::mover_hand, Sector::opponent_hand;
    fn(Sector) -> bool: Sector::is_placing;
    fn(Sector) -> u64: Sector::boards;

    fn(&'static str, Rules) -> Generator: Generator::new;
    fn(PathBuf, Rules) -> Generator: Generator::new;
    fn(Generator, Scope) -> Generator: Generator::scope;
    fn(Generator, NonZeroUsize) -> Generator: Generator::threads;
    fn(&Generator) -> Needs: Generator::estimate;
    fn(&Generator) -> Result<Build, GenerateError>: Generator::prepare;
    fn(&Build) -> Needs: Build::needs;
    fn(&Build) -> &[TableError]: Build::damaged;
    fn(Build, &AtomicBool, &mut (dyn FnMut(Progress) + Send)) -> Result<(), GenerateError>:
        |build, cancel, report| build.run(cancel, report);
    fn(&TableError) -> bool: TableError::is_missing;

    fn(&'static str, Rules) -> Oracle: Oracle::open;
    fn(PathBuf, Rules) -> Oracle: Oracle::open;
    fn(&Oracle) -> Rules: Oracle::rules;
    fn(&Oracle) -> &Path: Oracle::folder;
    fn(&Oracle, Position) -> Answer<Value>: Oracle::value;
    fn(&Oracle, Position) -> Answer<Verdict>: Oracle::verdict;
    fn(&Oracle, Position) -> Answer<Vec<RankedMove>>: Oracle::ranked_moves;
    fn(&Oracle, Position) -> Answer<Vec<Trap>>: Oracle::traps;
    fn(&Oracle, Position) -> Answer<Vec<Move>>: Oracle::line;
    fn(&Oracle) -> Answer<Vec<SectorStats>>: Oracle::stats;
    fn(&Oracle, SampleFilter, u64) -> Answer<Samples>: Oracle::sample;
    fn(&Oracle, SampleFilter, u64) -> Answer<Box<dyn Iterator<Item = Sample> + Send + Sync + '_>>:
        |oracle, filter, seed| Ok(Box::new(oracle.sample_played(filter, seed)?));
    fn(&Oracle, &Record) -> Result<Review, ReviewError>: Oracle::review;
    fn(&Review) -> String: Review::summary, Review::to_pgn;
    fn(&ReviewedPly) -> bool: ReviewedPly::is_mistake;

    fn(Level, u64) -> Player: Player::new;
    fn(&mut Player, &Oracle, &Game) -> Answer<Option<Choice>>: Player::choose;
}

// The functions that may be called in constants.
const _: () = {
    let (point, set) = (Point::ALL[0], PointSet::ALL);
    let _ = (point.name(), point.neighbours(), set.with(point).without(point).in_mills());
    let _ = (set.len(), set.is_empty(), set.contains(point));
    let m = Move::step(point, Point::ALL[1]).taking(point);
    let _ = (Move::place(point), Move::removal(point), m.from(), m.to(), m.capture(), m.is_quiet());
    let position = Position::START.with_counter(0);
    let _ = (position.turn(), position.counter(), position.owes_capture(), position.is_placing());
    let _ = (Value::Win.name(), Ending::Blocked.name(), Ending::Blocked.value());
    let scope = Scope::up_to(5).unwrap().endgames_only();
    let _ = (scope.men(), scope.has_placing(), DrawLimit::after(1).unwrap().plies());

    const fn _of_values_made_later(rules: Rules, sector: Sector) {
        let _ = rules.with_flying(rules.flying()).with_repetition(rules.repetition());
        let _ = rules.with_draw_limit(rules.draw_limit());
        let _ = (sector.mover(), sector.opponent(), sector.mover_hand(), sector.opponent_hand());
        let _ = sector.is_placing();
    }
};

fields! {
    Setup {
        white: PointSet, black: PointSet, turn: Side, white_hand: u8, black_hand: u8, counter: u32,
        owes_capture: bool,
    }
    Verdict { value: Value, dtz: Option<u16> }
    RankedMove { play: Move, verdict: Verdict }
    Trap { play: Move, losing_replies: usize, replies: usize }
    Choice { play: Move, exact: bool }
    Needs { sectors: usize, disk: u64, memory: u64, time: Duration }
    Progress { done: f64, sector: Option<Sector> }
    SectorStats {
        sector: Sector, wins: u64, draws: u64, losses: u64, longest_win: Option<u16>,
        longest_loss: Option<u16>,
    }
    SampleFilter { sectors: Vec<Sector>, value: Option<Value>, dtz: Option<RangeInclusive<u16>> }
    Review {
        rules: Rules, tags: Vec<Tag>, start: Position, plies: Vec<ReviewedPly>,
        unfinished: Option<Move>, final_position: Position, final_verdict: Verdict,
        ending: Option<Ending>, decision: Option<Decision>, notes: Vec<String>,
    }
    ReviewedPly { position: Position, play: Move, before: Value, after: Verdict, best: Vec<Move> }
    Decision { ply: usize, position: Position, line: Vec<Move>, reasons: Vec<String> }
}

// The variants that a program can make, and so also match.
items! {
    Level: Level::Easy, Level::Medium, Level::Hard;
    Ending: Ending::TwoMen, Ending::Blocked, Ending::Counter, Ending::Repetition;

    fn(Ending, Side) -> IllegalMove: IllegalMove::GameOver;
    fn(Side) -> IllegalMove: IllegalMove::NothingInHand, IllegalMove::MustPlace, IllegalMove::MustCapture;
    fn(Point) -> IllegalMove: IllegalMove::Occupied, IllegalMove::NoMill;
    fn(Side, Point) -> IllegalMove: IllegalMove::NoManToMove, IllegalMove::NoManToTake;
    fn(Point, Point) -> IllegalMove: IllegalMove::TooManyToFly, IllegalMove::NoFlying, IllegalMove::TakesFromMill;

    fn(Point) -> SetupError: SetupError::SharedPoint;
    fn(Side) -> SetupError: SetupError::NoManOnBoard, SetupError::NoMill, SetupError::NothingToTake;
    fn(Side, u16) -> SetupError: SetupError::TooManyMen;
    fn(Side, u8) -> SetupError: SetupError::MoverTooFew, SetupError::OpponentTooFew;
    fn(Side, u8, u8) -> SetupError: SetupError::Hands;

    GenerateError: GenerateError::Cancelled;
    fn(PathBuf) -> GenerateError: GenerateError::Busy;
    fn(TableError) -> GenerateError: GenerateError::Table;
}

// The variants that it can only match.
variants! {
    GenerateError:
        NotEnoughDisk { folder, needed, free, .. } => (folder: PathBuf, needed: u64, free: u64),
        NotEnoughMemory { needed, available, .. } => (needed: u64, available: u64),
        Simd { asked, available, .. } => (asked: String, available: String),
        System { action, cause, .. } => (action: String, cause: io::Error);
    TableError:
        Missing { sector, folder, command, .. } => (sector: Sector, folder: PathBuf, command: String),
        Damaged { path, fault, command, .. } => (path: PathBuf, fault: String, command: String),
        NewerFormat { path, version, command, .. } => (path: PathBuf, version: u32, command: String),
        Io { path, cause, .. } => (path: PathBuf, cause: Arc<io::Error>);
}

// The enums that may gain no variant.
const _: fn(Side, Value, ReviewError) -> Result<ParseError, TableError> = |side, value, error| {
    let (Side::White | Side::Black, Value::Loss | Value::Draw | Value::Win) = (side, value);
    match error {
        ReviewError::Record(error) => Ok(error),
        ReviewError::Table(error) => Err(error),
    }
};

#[test]
fn enums_are_cast_to_the_same_numbers() {
    use Ending::{Blocked, Counter, Repetition, TwoMen};
    assert_eq!([Side::White, Side::Black].map(|side| side as u8), [0, 1]);
    assert_eq!([Value::Loss, Value::Draw, Value::Win].map(|value| value as u8), [0, 1, 2]);
    assert_eq!([Level::Easy, Level::Medium, Level::Hard].map(|level| level as u8), [0, 1, 2]);
    assert_eq!([TwoMen, Blocked, Counter, Repetition].map(|ending| ending as u8), [0, 1, 2, 3]);
}

traits! {
    [Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug]:
        Choice, Decision, DrawLimit, Ending, Game, Generator, IllegalMove, Level, Move, MoveList,
        Needs, ParseError, Player, Point, PointSet, Points, Position, Progress, RankedMove, Record,
        Review, ReviewedPly, Rules, SampleFilter, Scope, Sector, SectorStats, Setup, SetupError,
        Side, Trap, Value, Verdict;
    [Send + Sync + Unpin]: Build, GenerateError, Oracle, ReviewError, Samples, TableError;
    [Debug]: Oracle, Samples;
    [Clone]: ReviewError, TableError;
    [Copy + PartialEq]: Progress;
    [Copy + Eq]: Choice, IllegalMove, Needs, RankedMove, SectorStats, Setup, SetupError, Trap;
    [Copy + Eq + Hash]: DrawLimit, Ending, Level, PointSet, Position, Rules, Scope, Side;
    [Copy + Ord + Hash]: Move, Point, Sector, Value, Verdict;
    [Eq]: Decision, Game, MoveList, ParseError, Record, Review, ReviewedPly, SampleFilter;
    [Default]: DrawLimit, MoveList, PointSet, Rules, SampleFilter, Setup, Side;
    [Display]: DrawLimit, Level, Move, Point, Position, Rules, Sector, Side, Value;
    [FromStr<Err = ParseError>]: DrawLimit, Level, Move, Point, Position;
    [Error + 'static]: GenerateError, IllegalMove, ParseError, ReviewError, SetupError, TableError;

    [From<TableError>]: GenerateError, ReviewError;
    [From<ParseError>]: ReviewError;
    [From<SetupError>]: ParseError;
    [From<Position>]: Setup;
    [TryFrom<Setup, Error = SetupError>]: Position;

    [Not<Output = T>]: PointSet, Side;
    [Neg<Output = T>]: Value;
    [BitAnd<Output = T> + BitOr<Output = T> + Sub<Output = T>]: PointSet;
    [FromIterator<Point> + IntoIterator<Item = Point, IntoIter = Points>]: PointSet;
    [Iterator<Item = Point>]: Points;
    [Iterator<Item = Sample>]: Samples;
    [DerefMut<Target = [Move]>]: MoveList;
    [IntoIterator<Item = Move, IntoIter = Copied<slice::Iter<'static, Move>>>]: &'static MoveList;
}
