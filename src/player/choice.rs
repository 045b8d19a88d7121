//! Choosing one move, and the ways to do that without tables.

use fastrand::Rng;

use super::level::SearchSkill;
use crate::oracle::RankedMove;
use crate::rules::{Game, Lots, Move, Position, Side};
use crate::search::{Endgames, Limits, OpenMills, Search, score_of};

/// A first move may score so much less, or every game would begin on a crossing.
const OPENING_MARGIN: i32 = 14;

/// The move that a [`Player`](super::Player) chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The whole move, capture included; a bare removal where the position owes one.
    pub play: Move,
    /// Whether the move is proved to keep the position's value.
    pub exact: bool,
    /// The move's worth, if the tables gave it.
    pub(crate) ranked: Option<RankedMove>,
    /// For the move's maker, in hundredths of a man.
    pub(crate) score: i32,
    /// The plies to the end of the game, where the tables or a search are sure of them.
    pub(crate) plies_to_end: Option<u16>,
    pub(crate) depth: u8,
    pub(crate) nodes: u64,
}

impl Choice {
    pub(super) fn unproved(play: Move) -> Self {
        Self { play, exact: false, ranked: None, score: 0, plies_to_end: None, depth: 0, nodes: 0 }
    }

    pub(super) fn proved(ranked: RankedMove) -> Self {
        Self {
            exact: true,
            ranked: Some(ranked),
            score: score_of(ranked.verdict.value),
            plies_to_end: ranked.dtm.filter(|dtm| dtm.exact).map(|dtm| dtm.plies),
            ..Self::unproved(ranked.play)
        }
    }
}

/// What a player has at hand while it chooses one move.
pub(super) struct Chooser<'a> {
    pub game: &'a Game,
    pub limits: Limits<'a>,
    pub rng: &'a mut Rng,
}

impl Chooser<'_> {
    /// The first move that takes a man, else blocks a mill, else prepares one, else any.
    pub fn greedy(&mut self, blocks: f64, builds: f64, mut moves: Vec<Move>) -> Option<Choice> {
        let position = self.game.position();
        let side = position.turn();
        let open = |side, position: Position| OpenMills::of(side, position, self.game.rules()).gaps;
        let threats = open(!side, position);

        prefer(&mut moves, |m| m.capture().is_some());
        if self.rng.f64() < blocks {
            prefer(&mut moves, |m| {
                open(!side, position.after(m, self.game.rules())).len() < threats.len()
            });
        }
        if self.rng.f64() < builds {
            prefer(&mut moves, |m| !open(side, position.after(m, self.game.rules())).is_empty());
        }
        moves.first().copied().map(Choice::unproved)
    }

    /// Whether this is a side's first move, with even forces and hardly a man placed.
    pub fn is_opening(&self) -> bool {
        let position = self.game.position();
        self.game.moves().len() < 2
            && position.men_left(Side::White) == position.men_left(Side::Black)
            && (!position.board().empty_points()).len() <= 2
    }

    /// One of the moves that a search finds nearly best. Going round in a circle gains nothing, so it
    /// takes any return for a draw.
    pub fn search(
        &mut self,
        skill: SearchSkill,
        endgames: Option<Endgames>,
        moves: &[Move],
    ) -> Option<Choice> {
        let limits = self.limits.at_most(skill.plies, skill.nodes);
        let margin = skill.margin + if self.is_opening() { OPENING_MARGIN } else { 0 };
        let search = Search::new(self.game.rules(), skill.evaluator, limits).knowing(endgames);
        let result = search.after(self.game, 1).best(self.game.position(), moves, margin);
        let &(play, score) = self.rng.pick(&result.moves)?;
        Some(Choice {
            score,
            plies_to_end: result.plies_to_end().map(u16::from),
            depth: result.depth,
            nodes: result.nodes,
            ..Choice::unproved(play)
        })
    }
}

/// Keeps only the wanted moves, if there are any.
fn prefer(moves: &mut Vec<Move>, is_wanted: impl Fn(Move) -> bool) {
    if moves.iter().any(|&m| is_wanted(m)) {
        moves.retain(|&m| is_wanted(m));
    }
}
