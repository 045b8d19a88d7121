//! Going through a record with the oracle.

use thiserror::Error;

use super::findings::{Refutation, Remark, Review, ReviewedPly};
use super::motifs::{self, Motif};
use super::players::UnknownPlayer;
use crate::notation::{NumberedMove, ParseError, Record, Replay, read_result};
use crate::oracle::Oracle;
use crate::rules::{Ending, Game, Move, Value};
use crate::store::{TableError, gathered};

/// A drawn line shows little beyond its first moves.
const DRAWN_PLIES: usize = 5;

/// Why a record has no review.
#[derive(Clone, Debug, Error)]
pub enum ReviewError {
    /// A move is illegal.
    #[error(transparent)]
    Record(#[from] ParseError),
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Why some games have no answer.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum GamesError {
    /// The player is in none of them.
    #[error(transparent)]
    Player(#[from] UnknownPlayer),
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// The review under the oracle's rules, whichever the record states.
pub(crate) fn review(oracle: &Oracle, record: &Record) -> Result<Review, ReviewError> {
    let replay = record.replay(oracle.rules())?;
    let mut plies = Vec::new();
    let (game, unfinished) = go_through(oracle, &replay, |oracle, game, play| {
        plies.push(review_ply(oracle, game, play)?);
        Ok(())
    })?;
    let judge = oracle.with_rules(game.rules());
    let final_verdict = judge.verdict_in(&game)?;
    let last_mistake = plies.iter().rposition(ReviewedPly::is_mistake);
    let mut review = Review {
        rules: oracle.rules(),
        tags: record.tags().to_vec(),
        start: replay.start,
        plies,
        unfinished,
        final_position: game.position(),
        final_verdict,
        final_dtm: judge.dtm_in(&game)?,
        ending: replay.game.ending(),
        decided_at: last_mistake.filter(|_| final_verdict.value != Value::Draw).map(|i| i + 1),
        remarks: Vec::new(),
        annotated: record.main_line().clone(),
    };
    review.remarks = remarks(&review, record, &replay);
    Ok(review)
}

/// Visits each whole ply with the game before it. Returns the game after them, and a last move that still
/// owes its capture. Players who went on past a repetition are judged without that rule.
pub(super) fn go_through(
    oracle: &Oracle,
    replay: &Replay,
    mut visit: impl FnMut(&Oracle, &Game, Move) -> Result<(), TableError>,
) -> Result<(Game, Option<Move>), TableError> {
    let mut game = Game::new(replay.start, replay.game.rules());
    let oracle = oracle.with_rules(game.rules());
    let mut moves = replay.game.moves().to_vec();
    let unfinished = moves.pop_if(|_| replay.game.position().owes_capture());
    gathered(moves.into_iter().map(|play| {
        game.pass_draw();
        let visited = visit(&oracle, &game, play);
        game.play(play).expect("a replayed move is legal");
        visited
    }))?;
    if unfinished.is_some() {
        game.pass_draw();
    }
    Ok((game, unfinished))
}

/// The review of a legal move where a game stands.
pub(crate) fn review_ply(
    oracle: &Oracle,
    game: &Game,
    play: Move,
) -> Result<ReviewedPly, TableError> {
    let mut reviewed = oracle.once(|| (game.clone(), play), || value_ply(oracle, game, play))?;
    if reviewed.is_mistake() {
        let refutation =
            oracle.once(|| (game.clone(), play), || refute(oracle, game, &reviewed))?;
        reviewed.refutation = Some(refutation);
    }
    Ok(reviewed)
}

/// The same, without a refutation.
fn value_ply(oracle: &Oracle, game: &Game, play: Move) -> Result<ReviewedPly, TableError> {
    let mut moves = oracle.judged(game)?;
    let before = moves[0].verdict.value;
    moves.retain(|m| m.verdict.value == before || m.play == play);
    oracle.add_dtm(game, &mut moves)?;
    let best = moves.iter().filter(|m| m.verdict.value == before).map(|m| m.play).collect();
    let played = moves.iter().find(|m| m.play == play).expect("a replayed move is legal");
    let position = game.position();
    Ok(ReviewedPly {
        position,
        play,
        before,
        after: played.verdict,
        dtm: played.dtm,
        best,
        refutation: None,
    })
}

/// The answer to a mistake that was made where a game stands.
fn refute(oracle: &Oracle, game: &Game, mistake: &ReviewedPly) -> Result<Refutation, TableError> {
    let mut after = game.clone();
    after.play(mistake.play).expect("a replayed move is legal");
    let ply = after.moves().len();
    let mut line = oracle.line_in(&after)?;
    let numbered = NumberedMove::line(game.start(), ply + 1, &line);
    let (mut motifs, key_plies) = if mistake.after.value == Value::Loss {
        motifs::of(after.position(), &numbered, oracle.rules())
    } else if after.ending() == Some(Ending::Repetition) {
        (vec![Motif::Repetition], 0)
    } else {
        line.truncate(DRAWN_PLIES);
        let defence = numbered.first().map(|&reply| defence(oracle, &after, reply));
        (Vec::from_iter(defence.transpose()?), line.len())
    };
    if mistake.before == Value::Win
        && let Some(best) = oracle.best_move(game)?
    {
        let win = NumberedMove::new(game.start(), ply, best.play);
        motifs.push(Motif::MissedWin { win, dtm: best.dtm });
    }
    Ok(Refutation { line, key_plies, motifs })
}

pub(super) fn defence(
    oracle: &Oracle,
    game: &Game,
    reply: NumberedMove,
) -> Result<Motif, TableError> {
    let moves = oracle.judged(game)?;
    let holding = moves.iter().filter(|ranked| ranked.verdict.value == Value::Draw).count();
    Ok(Motif::Defence { defender: game.position().turn(), reply, holding, moves: moves.len() })
}

fn remarks(review: &Review, record: &Record, replay: &Replay) -> Vec<Remark> {
    let doubts = record.notes().iter().cloned().map(Remark::Doubt);
    let draws = replay.passed_draws.iter().map(|&(plies, draw)| match draw {
        Ending::Counter => Remark::PastLimit { plies, limit: review.rules.draw_limit() },
        _ => Remark::PastRepetition {
            plies,
            leader: review.plies[plies - 1].leader(),
            fits_sanmill: replay.fits_sanmills_count(review.rules),
        },
    });
    let ply = review.plies.len() + 1;
    let owed = review.unfinished.map(|play| Remark::OwedCapture { ply, play });
    doubts.chain(draws).chain(owed).chain(other_result(review)).collect()
}

fn other_result(review: &Review) -> Option<Remark> {
    let (_, result) = review.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case("Result"))?;
    let recorded = read_result(result)?;
    let value = review.ending.map_or(review.final_verdict.value, Ending::value);
    (recorded != value.winner(review.final_position.turn()))
        .then_some(Remark::OtherResult(recorded))
}
