//! What a table says of one position, and what its successors make it.

use crate::index::Cell;
use crate::oracle::{Entry, Probe};
use crate::rules::{Position, Rules, Value, Verdict};
use crate::store::{Table, TableError};

/// The positions that a page holds, with their bits.
pub(super) fn positions_on(table: &Table, page: usize) -> impl Iterator<Item = (usize, Position)> {
    table
        .layout()
        .boards_on(page)
        .map(|(Cell { bit, .. }, board)| (bit, table.sector().position(board)))
}

/// Compares what a table claims of a position with the verdict that its moves give it.
pub(super) fn check(
    table: &Table,
    position: Position,
    claim: Entry,
    Verdict { value, dtz }: Verdict,
) -> Result<(), TableError> {
    let agrees = claim.won == (value == Value::Win) && claim.lost == (value == Value::Loss);
    if agrees && (!claim.lost || claim.plies == dtz) {
        return Ok(());
    }
    let stored = match (claim.won, claim.lost) {
        (true, true) => "both win and loss",
        (true, false) => "win",
        (false, true) => "loss",
        (false, false) => "draw",
    };
    let with = |dtz: Option<u16>| dtz.map_or(String::new(), |dtz| format!(" with dtz {dtz}"));
    Err(table.contradicted(&format!(
        "it has {position} as a {stored}{}, but the tables of its moves make it a {value}{}",
        with(claim.plies),
        with(dtz)
    )))
}

/// What the tables say of positions at counter 0.
pub(super) trait Successors {
    /// Whether the position is won, or whether it is lost.
    fn has_value(&mut self, position: Position, value: Value) -> Result<bool, TableError>;

    /// The dtz of a position that has one, and is won or lost.
    fn distance(&mut self, position: Position) -> Result<u16, TableError>;
}

impl Successors for Probe<'_> {
    fn has_value(&mut self, position: Position, value: Value) -> Result<bool, TableError> {
        self.proves(position, value)
    }

    fn distance(&mut self, position: Position) -> Result<u16, TableError> {
        Ok(self.verdict(position)?.dtz.unwrap_or_default())
    }
}

/// The verdict that a position's moves give it.
pub(super) fn derive(
    position: Position,
    rules: Rules,
    tables: &mut impl Successors,
) -> Result<Verdict, TableError> {
    if let Some(ending) = position.ending(rules) {
        return Ok(ending.verdict());
    }
    let moves = position.legal_moves(rules);
    let after = |quiet: bool| {
        moves
            .iter()
            .filter(move |m| m.is_quiet() == quiet)
            .map(|&m| position.after(m, rules).with_counter(0))
    };
    let in_time = |dtz: &u16| position.draw_limit(rules).allows(0, *dtz);
    let verdict = |value, dtz| Ok(Verdict::new(value, (!position.must_place()).then_some(dtz)));

    for next in after(false) {
        if tables.has_value(next, Value::Loss)? {
            return verdict(Value::Win, 1);
        }
    }
    let mut quickest = None;
    for next in after(true) {
        if tables.has_value(next, Value::Loss)? {
            quickest = Some(quickest.unwrap_or(u16::MAX).min(tables.distance(next)? + 1));
        }
    }
    if let Some(dtz) = quickest.filter(in_time) {
        return verdict(Value::Win, dtz);
    }
    for next in after(true).chain(after(false)) {
        if !tables.has_value(next, Value::Win)? {
            return Ok(Verdict::DRAW);
        }
    }
    let slowest = after(true).try_fold(1, |slowest, next| {
        Ok::<_, TableError>(slowest.max(tables.distance(next)? + 1))
    })?;
    if in_time(&slowest) { verdict(Value::Loss, slowest) } else { Ok(Verdict::DRAW) }
}
