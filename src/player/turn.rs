//! What all the ways to choose a move have in common.

use fastrand::Rng;

use super::skill::Sight;
use crate::rules::{Dtm, Game, Move, Verdict};
use crate::search::{Endgames, Limits, Outlook, Search, score_of};

/// The move that a [`Player`](crate::Player) chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The whole move, capture included; a bare removal where the position owes one.
    pub play: Move,
    /// Whether the move is proved to keep the position's value.
    pub exact: bool,
    pub(crate) assessment: Assessment,
}

/// What a player knows of the move it chose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assessment {
    /// The move's worth, if the tables gave it.
    pub verdict: Option<Verdict>,
    /// Its distance to the end, if that is exact.
    pub dtm: Option<Dtm>,
    /// For the move's maker, in hundredths of a man.
    pub score: i32,
    pub plies_to_end: Option<u8>,
    pub depth: u8,
    pub nodes: u64,
}

impl Choice {
    pub(super) fn unproved(play: Move) -> Self {
        Self { play, exact: false, assessment: Assessment::default() }
    }

    pub(super) fn proved(play: Move, verdict: Verdict) -> Self {
        let score = score_of(verdict.value);
        let assessment = Assessment { verdict: Some(verdict), score, ..Assessment::default() };
        Self { play, exact: true, assessment }
    }

    /// This choice, known to end the game so soon.
    pub(super) fn lasting(self, dtm: Option<Dtm>) -> Self {
        Self { assessment: Assessment { dtm, ..self.assessment }, ..self }
    }

    /// One of the moves that a search found nearly equal.
    fn searched(outlook: &Outlook, rng: &mut Rng) -> Option<Self> {
        let &(play, score) = rng.choice(&outlook.moves)?;
        let (plies_to_end, depth, nodes) = (outlook.plies_to_end(), outlook.depth, outlook.nodes);
        let assessment = Assessment { verdict: None, dtm: None, score, plies_to_end, depth, nodes };
        Some(Self { play, exact: false, assessment })
    }
}

/// One move's thinking. Each way to think has a file of its own.
pub(super) struct Turn<'a> {
    pub game: &'a Game,
    pub limits: Limits<'a>,
    pub rng: &'a mut Rng,
}

impl Turn<'_> {
    /// Going round in a circle gains nothing, so the search takes any return for a draw.
    pub fn search(
        &mut self,
        sight: Sight,
        endgames: Option<Endgames>,
        moves: &[Move],
    ) -> Option<Choice> {
        let limits = self.limits.at_most(sight.plies, sight.nodes);
        let search = Search::new(self.game.rules(), sight.eye, limits).knowing(endgames);
        let outlook = search.after(self.game, 1).best(self.game.position(), moves, sight.blur);
        Choice::searched(&outlook, self.rng)
    }
}

/// How near a move brings the draw by repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repetition {
    None,
    ByReply,
    AtOnce,
}

impl Repetition {
    pub fn after(game: &Game, m: Move) -> Self {
        let (next, rules) = (game.position().after(m), game.rules());
        let repeats = |reply: Move| reply.is_quiet() && game.occurrences(next.after(reply)) >= 2;
        if game.draws_by_repetition(m) {
            Self::AtOnce
        } else if rules.repetition() && next.legal_moves(rules).into_iter().any(repeats) {
            Self::ByReply
        } else {
            Self::None
        }
    }
}

/// Keeps the items with the lowest key.
pub(super) fn keep_best<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let lowest = items.iter().map(&key).min();
    items.retain(|item| Some(key(item)) == lowest);
}
