//! Reviews, as tuples.

use merels::Record;
use merels::rules::StatedRules;
use pyo3::prelude::*;

use crate::errors::of_review;
use crate::game::{Game, records};
use crate::oracle::{Oracle, Worth, worth};
use crate::position::{Position, names};
use crate::rules::{Keywords, keywords_for};

/// The position, the move, the value before it, its worth, the best moves, the refutation and its reasons.
type Ply = (Position, String, &'static str, Worth, Vec<String>, Vec<String>, Vec<String>);
/// The plies, the deciding one, the summary, the notes, all of it as PGN, and its rules.
type Review<'py> = (Vec<Ply>, Option<usize>, String, Vec<String>, String, Keywords<'py>);

#[pyfunction]
pub fn reviews<'py>(
    py: Python<'py>,
    oracle: &Oracle,
    text: &[u8],
    numbering: Option<&str>,
) -> PyResult<Vec<Review<'py>>> {
    let records = records(text, numbering, oracle.stated)?;
    records
        .map(|record| record.and_then(|record| review(py, oracle, record.stated_rules(), record)))
        .collect()
}

#[pyfunction]
pub fn review_of_game<'py>(py: Python<'py>, oracle: &Oracle, game: Game) -> PyResult<Review<'py>> {
    review(py, oracle, game.stated(), game.record())
}

fn review<'py>(
    py: Python<'py>,
    oracle: &Oracle,
    stated: StatedRules,
    record: Record,
) -> PyResult<Review<'py>> {
    let review =
        oracle.ask(py, stated, |oracle| Ok(oracle.review(&record.with_rules(oracle.rules()))))?;
    as_tuple(py, &review.map_err(of_review)?)
}

fn as_tuple<'py>(py: Python<'py>, review: &merels::review::Review) -> PyResult<Review<'py>> {
    let ply = |ply: &merels::review::ReviewedPly| {
        let refutation = ply.refutation.as_ref();
        (
            Position { inner: ply.position, stated: StatedRules::all(review.rules) },
            ply.play.to_string(),
            ply.before.name(),
            worth(ply.after, ply.dtm),
            names(&ply.best),
            refutation.map(|refutation| names(&refutation.line)).unwrap_or_default(),
            refutation.map(|refutation| refutation.reasons()).unwrap_or_default(),
        )
    };
    let plies = review.plies.iter().map(ply).collect();
    let rules = keywords_for(py, review.rules)?;
    Ok((plies, review.decided_at, review.summary(), review.notes(), review.to_pgn(), rules))
}
