//! Probing from C. `docs/c.md` has an example.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use merels::rules::{Point, PointSet, StatedRules};
use merels::{Oracle, Position, Setup, Side, TableError, Value};

/// How a call has gone.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsStatus {
    Ok = 0,
    /// A rule or a position is wrong, or a pointer is null.
    Input = 1,
    /// A table has not been generated.
    Missing = 2,
    /// A table is damaged, or of a newer format.
    Damaged = 3,
    /// The system refused, or merels failed.
    System = 4,
}

/// Why a call has failed.
#[repr(C)]
pub struct MerelsError {
    /// In UTF-8, with a zero at its end.
    pub message: [c_char; 512],
}

/// The tables of one rule set. Many threads may probe the same one at once.
pub struct MerelsOracle(Oracle);

/// A position as its side to move sees it. The outer ring has bits 0 to 7, clockwise from a7. The middle
/// ring follows from b6, and the inner from c5.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsPosition {
    pub mover: u32,
    pub opponent: u32,
    pub mover_hand: u8,
    pub opponent_hand: u8,
    /// The plies since the last capture or placement.
    pub counter: u16,
}

/// What best play gives the side to move.
#[repr(C)]
pub enum MerelsValue {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

#[repr(C)]
pub struct MerelsVerdict {
    pub value: MerelsValue,
    /// The plies to the next capture or the end. It is -1 in a draw, and while men must be placed.
    pub dtz: i32,
}

// SAFETY, for each `no_mangle`: the names begin with `merels_`, which no other library's should.

/// Opens the tables in a folder, or in the usual one if that is null. `rules` is null, or has the HTTP API's
/// parameters, as in `variant=twelve&draw_after=50`.
///
/// # Safety
/// Each string is null or ends in a zero. Here and below, `error` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_open(
    folder: *const c_char,
    rules: *const c_char,
    oracle: Option<&mut MaybeUninit<*mut MerelsOracle>>,
    error: Option<&mut MaybeUninit<MerelsError>>,
) -> MerelsStatus {
    // SAFETY: the caller vouches for the strings.
    let [folder, rules] =
        [folder, rules].map(|text| (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }));
    answer(oracle, error, || {
        let folder =
            folder.map(CStr::to_str).transpose().map_err(|_| input("the folder is not UTF-8"))?;
        let folder = folder.map_or_else(merels::default_folder, PathBuf::from);
        let rules = read_rules(&rules.unwrap_or_default().to_string_lossy())?;
        Ok(Box::into_raw(Box::new(MerelsOracle(Oracle::open(folder, rules)))))
    })
}

/// Frees an oracle that no thread uses any more. Null is fine.
#[unsafe(no_mangle)]
pub extern "C" fn merels_close(oracle: Option<Box<MerelsOracle>>) {
    drop(oracle);
}

/// A position's value. This is quicker than its verdict.
#[unsafe(no_mangle)]
pub extern "C" fn merels_value(
    oracle: Option<&MerelsOracle>,
    position: MerelsPosition,
    value: Option<&mut MaybeUninit<MerelsValue>>,
    error: Option<&mut MaybeUninit<MerelsError>>,
) -> MerelsStatus {
    answer(value, error, || {
        let (oracle, position) = checked(oracle, position)?;
        Ok(oracle.value(position)?.into())
    })
}

/// A position's value and dtz.
#[unsafe(no_mangle)]
pub extern "C" fn merels_verdict(
    oracle: Option<&MerelsOracle>,
    position: MerelsPosition,
    verdict: Option<&mut MaybeUninit<MerelsVerdict>>,
    error: Option<&mut MaybeUninit<MerelsError>>,
) -> MerelsStatus {
    answer(verdict, error, || {
        let (oracle, position) = checked(oracle, position)?;
        let verdict = oracle.verdict(position)?;
        Ok(MerelsVerdict { value: verdict.value.into(), dtz: verdict.dtz.map_or(-1, i32::from) })
    })
}

struct Failure(MerelsStatus, String);

fn input(message: impl ToString) -> Failure {
    Failure(MerelsStatus::Input, message.to_string())
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        let status = match error {
            TableError::Missing { .. } => MerelsStatus::Missing,
            TableError::Damaged { .. } | TableError::NewerFormat { .. } => MerelsStatus::Damaged,
            TableError::OtherRules(_) => MerelsStatus::Input,
            _ => MerelsStatus::System,
        };
        Self(status, error.to_string())
    }
}

impl From<Value> for MerelsValue {
    fn from(value: Value) -> Self {
        match value {
            Value::Loss => Self::Loss,
            Value::Draw => Self::Draw,
            Value::Win => Self::Win,
        }
    }
}

/// Writes what `work` finds to `out`, or why it fails to `error`.
fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    error: Option<&mut MaybeUninit<MerelsError>>,
    work: impl FnOnce() -> Result<T, Failure>,
) -> MerelsStatus {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        out.ok_or_else(|| input("the pointer for the answer is null"))?.write(work()?);
        Ok(())
    }));
    let panicked = |_| Err(Failure(MerelsStatus::System, "merels has failed".into()));
    let Err(Failure(status, text)) = outcome.unwrap_or_else(panicked) else {
        return MerelsStatus::Ok;
    };
    if let Some(error) = error {
        let message = &mut error.write(MerelsError { message: [0; _] }).message;
        let ends = text.char_indices().map(|(start, c)| start + c.len_utf8());
        let len = ends.take_while(|&end| end < message.len()).last().unwrap_or(0);
        for (place, byte) in message.iter_mut().zip(&text.as_bytes()[..len]) {
            *place = c_char::from_ne_bytes([*byte]);
        }
    }
    status
}

fn read_rules(text: &str) -> Result<StatedRules, Failure> {
    let mut rules = StatedRules::default();
    for rule in text.split(['&', ',', ' ']).filter(|rule| !rule.is_empty()) {
        let (name, setting) = rule
            .split_once('=')
            .ok_or_else(|| input(format!("`{rule}` should be like `flying=false`")))?;
        rules.state(name, setting).map_err(input)?;
    }
    Ok(rules)
}

fn checked(
    oracle: Option<&MerelsOracle>,
    given: MerelsPosition,
) -> Result<(&Oracle, Position), Failure> {
    let MerelsOracle(oracle) = oracle.ok_or_else(|| input("the oracle is null"))?;
    if (given.mover | given.opponent) >> Point::ALL.len() != 0 {
        return Err(input("a bitboard has a bit beyond the 24 points"));
    }
    let men = |bits: u32| {
        let points = (0..).zip(Point::ALL).filter(|(bit, _)| bits >> bit & 1 == 1);
        points.fold(PointSet::EMPTY, |men, (_, point)| men.with(point))
    };
    let mover = (men(given.mover), given.mover_hand);
    let opponent = (men(given.opponent), given.opponent_hand);
    let mut setup = Setup::default();
    // Only the second player ever has more in hand on its turn. Elsewhere the colour changes nothing.
    setup.turn = if given.mover_hand > given.opponent_hand { Side::Black } else { Side::White };
    let [white, black] =
        if setup.turn == Side::White { [mover, opponent] } else { [opponent, mover] };
    (setup.white, setup.white_hand) = white;
    (setup.black, setup.black_hand) = black;
    setup.counter = given.counter.into();
    Ok((oracle, Position::from_setup(setup, oracle.rules().variant()).map_err(input)?))
}
