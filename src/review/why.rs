//! Why the best move is best, and what is wrong with those that look as good.

use rayon::prelude::*;

use super::findings::ReviewedPly;
use super::motifs::{self, Motif};
use super::reviewer::{defence, review_ply};
use super::words::sentences;
use crate::notation::NumberedMove;
use crate::oracle::{Oracle, RankedMove};
use crate::rules::{Dtm, Game, Move, Position, Rules, Value, Verdict};
use crate::search::{MAN, OpenMills, natural_moves};
use crate::store::{TableError, gathered};

const MOST_ALTERNATIVES: usize = 3;
/// A move that looks this much worse than another tempts nobody.
const TEMPTING: i32 = MAN / 2;
/// A drawn line shows little beyond its first moves.
const DRAWN_PLIES: usize = 6;

/// The reason behind the best move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why {
    /// The move that best play begins with.
    pub best: Explained,
    /// Up to three moves that look natural and do worse, the most natural first.
    pub alternatives: Vec<Explained>,
}

/// A move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// The move.
    pub play: Move,
    /// Its value for its maker, and its dtz.
    pub verdict: Verdict,
    /// Its distance to the end, unless it draws or that is not known.
    pub dtm: Option<Dtm>,
    /// The move, and best play after it: to the end if one side wins, and a few plies if not. A win that is
    /// only slower has just the move.
    pub line: Vec<Move>,
    /// How many of those plies it takes to see the reasons.
    pub key_plies: usize,
    pub(crate) motifs: Vec<Motif>,
}

impl Explained {
    /// What the line shows, in the sentences of a review.
    pub fn reasons(&self) -> Vec<String> {
        sentences(&self.motifs)
    }

    fn new(ranked: RankedMove, line: Vec<Move>, key_plies: usize, motifs: Vec<Motif>) -> Self {
        Self {
            play: ranked.play,
            verdict: ranked.verdict,
            dtm: ranked.dtm,
            line,
            key_plies,
            motifs,
        }
    }

    /// The best of a game's ranked moves, unless it is over.
    pub(crate) fn of_best(
        oracle: &Oracle,
        game: &Game,
        moves: &[RankedMove],
    ) -> Result<Option<Self>, TableError> {
        let mut line = oracle.line_in(game)?;
        let Some(&best) = moves.iter().find(|ranked| line.first() == Some(&ranked.play)) else {
            return Ok(None);
        };
        let position = game.position();
        let rules = game.rules();
        let numbered = NumberedMove::line(game.start(), next_ply(game), &line);
        let play = numbered[0];
        let (motifs, key_plies) = match best.verdict.value {
            Value::Win => motifs::of(position, &numbered, rules),
            Value::Draw => {
                line.truncate(DRAWN_PLIES);
                let mut motifs = vec![defence(oracle, game, play)?];
                motifs.extend(effects(position, play, rules));
                (motifs, line.len())
            }
            Value::Loss => {
                let (mut motifs, plies) =
                    motifs::of(position.after(best.play, rules), &numbered[1..], rules);
                motifs.insert(0, Motif::Resistance { loser: position.turn(), play });
                (motifs, plies + 1)
            }
        };
        Ok(Some(Self::new(best, line, key_plies, motifs)))
    }

    /// `None` for a move that is no mistake.
    pub(crate) fn of_mistake(mistake: ReviewedPly) -> Option<Self> {
        let ReviewedPly { play, after, dtm, refutation, .. } = mistake;
        let mut refutation = refutation?;
        // Whoever asks has the better move before them.
        refutation.motifs.retain(|motif| !matches!(motif, Motif::MissedWin { .. }));
        let line = [vec![play], refutation.line].concat();
        let key_plies = refutation.key_plies + 1;
        Some(Self { play, verdict: after, dtm, line, key_plies, motifs: refutation.motifs })
    }
}

/// The ply of a game's next move. A capture that is owed belongs to the move before it.
pub(crate) fn next_ply(game: &Game) -> usize {
    (game.moves().len() + usize::from(!game.position().owes_capture())).max(1)
}

pub(crate) fn why(oracle: &Oracle, game: &Game) -> Result<Option<Why>, TableError> {
    let moves = oracle.ranked_moves_in(game)?;
    let Some(best) = Explained::of_best(oracle, game, &moves)? else { return Ok(None) };
    let position = game.position();
    let mut seen = Vec::new();
    let mut worse = Vec::new();
    for play in natural_moves(position, game.rules(), TEMPTING) {
        let image = position.after(play, game.rules()).canonical();
        let ranked = moves.iter().find(|ranked| ranked.play == play).expect("the move is legal");
        let is_worse = ranked.verdict.value < best.verdict.value || delay(&best, ranked).is_some();
        if is_worse && !seen.contains(&image) && worse.len() < MOST_ALTERNATIVES {
            seen.push(image);
            worse.push(*ranked);
        }
    }
    let explain = |ranked: RankedMove| match delay(&best, &ranked) {
        Some((moves, to_end)) => {
            let play = NumberedMove::new(game.start(), next_ply(game), ranked.play);
            let slower = Motif::Slower { play, moves, to_end };
            Ok(Some(Explained::new(ranked, vec![ranked.play], 1, vec![slower])))
        }
        None => review_ply(oracle, game, ranked.play).map(Explained::of_mistake),
    };
    let alternatives: Vec<_> = worse.into_par_iter().map(explain).collect();
    Ok(Some(Why { alternatives: gathered(alternatives)?.into_iter().flatten().collect(), best }))
}

/// How many more moves another win takes than the best, and whether they are counted to the end.
fn delay(best: &Explained, other: &RankedMove) -> Option<(u16, bool)> {
    let exact = |dtm: Option<Dtm>| dtm.filter(|dtm| dtm.exact).map(|dtm| dtm.plies);
    let to_end = exact(best.dtm).zip(exact(other.dtm));
    let (least, own) = to_end.or(best.verdict.dtz.zip(other.verdict.dtz))?;
    let moves = own.div_ceil(2).saturating_sub(least.div_ceil(2));
    (other.verdict.value == Value::Win && moves > 0).then_some((moves, to_end.is_some()))
}

/// The mills that a move stops, and those that it threatens.
fn effects(position: Position, play: NumberedMove, rules: Rules) -> impl Iterator<Item = Motif> {
    let side = position.turn();
    let next = position.after(play.play, rules);
    let open = |side, position| OpenMills::of(side, position, rules).gaps;
    let stopped = open(!side, position) - open(!side, next);
    let threatened = open(side, next) - open(side, position);
    let guard = (!stopped.is_empty()).then_some(Motif::Guard { play, points: stopped });
    let threat = (!threatened.is_empty()).then_some(Motif::Threat { play, points: threatened });
    guard.into_iter().chain(threat)
}
