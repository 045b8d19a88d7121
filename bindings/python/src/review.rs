//! Reviews, as tuples.

use pyo3::prelude::*;

use crate::errors::of_review;
use crate::game::records;
use crate::oracle::{Oracle, Worth, worth};
use crate::position::{Position, names};
use crate::threads::on_all_cores;

/// The position, the move, the value before it, its worth, the best moves, the refutation and its reasons.
type Ply = (Position, String, &'static str, Worth, Vec<String>, Vec<String>, Vec<String>);
/// The plies, the deciding one, the summary, the notes, and all of it as PGN.
type Review = (Vec<Ply>, Option<usize>, String, Vec<String>, String);

#[pyfunction]
pub fn reviews(
    py: Python<'_>,
    oracle: &Oracle,
    text: &[u8],
    numbering: Option<&str>,
) -> PyResult<Vec<Review>> {
    let review = |record: merels::Record| {
        py.check_signals()?;
        let oracle = oracle.inner.with_rules(oracle.stated.over(record.rules()));
        Ok(as_tuple(&on_all_cores(py, || oracle.review(&record))?.map_err(of_review)?))
    };
    records(text, numbering, oracle.stated)?.map(|record| review(record?)).collect()
}

fn as_tuple(review: &merels::review::Review) -> Review {
    let ply = |ply: &merels::review::ReviewedPly| {
        let refutation = ply.refutation.as_ref();
        (
            Position { inner: ply.position, rules: review.rules },
            ply.play.to_string(),
            ply.before.name(),
            worth(ply.after, ply.dtm),
            names(&ply.best),
            refutation.map(|refutation| names(&refutation.line)).unwrap_or_default(),
            refutation.map(|refutation| refutation.reasons()).unwrap_or_default(),
        )
    };
    let plies = review.plies.iter().map(ply).collect();
    (plies, review.decided_at, review.summary(), review.notes(), review.to_pgn())
}
