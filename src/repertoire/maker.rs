//! Growing a repertoire a line at a time, the likeliest first.
//!
//! A line begins with a reply that the repertoire lacks, and follows the likeliest replies to the full depth.
//! The other replies on its way wait their turn, by the chance that a game comes to them.

use std::cmp::Reverse;
use std::collections::HashMap;

use fastrand::Rng;
use rayon::prelude::*;

use super::book::Repertoire;
use super::opponents::{OPPONENTS, likely_moves};
use super::wish::{Experience, RepertoireWish};
use crate::openings::{DEEPEST, MOST_MOVES, OpeningMove, Openings, OpeningsError, grade, grouped};
use crate::oracle::{Oracle, RankedMove, keep_least};
use crate::player::{Level, Player};
use crate::review::{likeness, review_ply};
use crate::rules::{Game, Move, Position, Side, Value};
use crate::search::Limits;
use crate::store::{TableError, gathered};

/// What it adds to a move's grade if it leads to a position that the repertoire has already.
const TRANSPOSITION_BONUS: u16 = 50;
/// How many games each level plays against the finished repertoire.
const TRIAL_GAMES: u32 = 500;

pub(crate) fn repertoire(
    oracle: &Oracle,
    game: &Game,
    wish: &RepertoireWish,
) -> Result<Repertoire, OpeningsError> {
    let mut game = game.clone();
    // A move and its capture are one ply, so the repertoire chooses the whole move again.
    if game.position().owes_capture() {
        game.undo();
    }
    let mut maker = Maker {
        oracle,
        side: wish.side,
        last_ply: game.moves().len() + wish.depth.min(DEEPEST),
        experience: Experience::of(wish, game.rules())?,
        branches: vec![Branch { game: game.clone(), entry: None, next: Vec::new() }],
        seen: HashMap::new(),
        waiting: Vec::new(),
    };
    maker.follow(0, 1.0)?;
    while let Some(reply) = maker.most_urgent() {
        let line = maker.last_ply - maker.branches[reply.parent].game.moves().len();
        if maker.branches.len() > MOST_MOVES {
            return Err(OpeningsError::TooLarge);
        }
        if reply.is_met || maker.branches.len() - 1 + line <= wish.most_moves {
            let chance = reply.chance;
            let branch = maker.add(reply.parent, reply.ranked, reply.before, reply.symmetric);
            maker.follow(branch, chance)?;
        }
    }
    maker.refute_mistakes()?;
    let coverage = OPPONENTS.par_iter().map(|&level| (level, maker.coverage(level))).collect();
    Ok(Repertoire { side: wish.side, tree: Openings { game, moves: maker.moves() }, coverage })
}

struct Maker<'a> {
    oracle: &'a Oracle,
    side: Side,
    last_ply: usize,
    experience: Experience,
    /// The first is the start.
    branches: Vec<Branch>,
    /// The first branch that came to each position, by its ply.
    seen: HashMap<(usize, Position), usize>,
    waiting: Vec<Reply>,
}

struct Branch {
    game: Game,
    /// The game's last move, unless this is the start.
    entry: Option<OpeningMove>,
    next: Vec<usize>,
}

/// One that the repertoire lacks so far.
struct Reply {
    parent: usize,
    ranked: RankedMove,
    symmetric: Vec<Move>,
    before: Value,
    /// That a game comes to it.
    chance: f64,
    /// Whether the player's own games have it.
    is_met: bool,
}

impl Reply {
    fn urgency(&self, other: &Self) -> std::cmp::Ordering {
        self.is_met.cmp(&other.is_met).then(self.chance.total_cmp(&other.chance))
    }
}

impl Maker<'_> {
    fn most_urgent(&mut self) -> Option<Reply> {
        let waiting = self.waiting.iter().enumerate().rev();
        let (index, _) = waiting.max_by(|(_, one), (_, other)| one.urgency(other))?;
        Some(self.waiting.remove(index))
    }

    /// Whether a branch's line has room for its next move, and for the answer if that is a reply.
    fn goes_on(&self, branch: usize) -> bool {
        let Branch { game, entry, .. } = &self.branches[branch];
        let plies = if game.position().turn() == self.side { 1 } else { 2 };
        game.ending().is_none()
            && game.moves().len() + plies <= self.last_ply
            && entry.as_ref().is_none_or(|entry| entry.transposes_to.is_none())
    }

    /// Goes on from a branch to the end of its line. A mistake's ends with the move that punishes it.
    fn follow(&mut self, mut branch: usize, mut chance: f64) -> Result<(), TableError> {
        while self.goes_on(branch) {
            let Branch { game, entry, .. } = &self.branches[branch];
            if game.position().turn() == self.side {
                let punishes = entry.as_ref().is_some_and(OpeningMove::is_mistake);
                let own = self.oracle.once(|| game.clone(), || self.own_move(game, punishes))?;
                branch = self.add(branch, own, own.verdict.value, Vec::new());
                if punishes {
                    break;
                }
                continue;
            }
            let mut replies = self.replies(branch, chance)?;
            replies.sort_by(|one, other| other.urgency(one));
            // The line goes on to its full depth, where a reply that people play allows that.
            let sound = replies.iter().position(|reply| reply.ranked.verdict.value == reply.before);
            let first = replies.remove(sound.unwrap_or(0));
            self.waiting.extend(replies);
            chance = first.chance;
            branch = self.add(branch, first.ranked, first.before, first.symmetric);
        }
        Ok(())
    }

    /// The player's own move if it keeps the value, and else the best: in a draw, the best trap.
    fn own_move(&self, game: &Game, punishes: bool) -> Result<RankedMove, TableError> {
        let mut moves = self.oracle.judged(game)?;
        keep_least(&mut moves, |m| Reverse(m.verdict.value));
        // A mistake is answered as its refutation is.
        if !punishes {
            keep_least(&mut moves, |m| Reverse(self.experience.times(game, m.play)));
        }
        if moves[0].verdict.value != Value::Draw {
            self.oracle.add_dtm(game, &mut moves)?;
            let best = self.oracle.best_among(game, moves, Limits::NONE)?;
            return Ok(best.expect("a game that goes on has a move"));
        }
        let promise = |(ranked, _): (RankedMove, _)| {
            let next = game.position().after(ranked.play, game.rules());
            let is_known = self.seen.contains_key(&(game.moves().len() + 1, likeness(next)));
            let bonus = if is_known { TRANSPOSITION_BONUS } else { 0 };
            Ok((grade(self.oracle, next, Value::Draw)? + bonus, ranked))
        };
        let graded = grouped(game, moves).into_par_iter().map(promise);
        let graded = gathered(graded.collect::<Vec<_>>())?;
        let best = graded.into_iter().min_by_key(|&(promise, _)| Reverse(promise));
        Ok(best.expect("a game that goes on has a move").1)
    }

    /// The replies that people would play, and those that the player has met. There is at least one.
    fn replies(&self, parent: usize, chance: f64) -> Result<Vec<Reply>, TableError> {
        let game = &self.branches[parent].game;
        let shares = self.oracle.once(|| game.clone(), || Ok(likely_moves(game)))?;
        let share = |play: &Move| shares.get(play).copied().unwrap_or(0.0);
        let mut moves = self.oracle.once(|| game.clone(), || self.oracle.ranked_moves_in(game))?;
        let before = moves[0].verdict.value;
        moves.sort_by_key(|ranked| ranked.play);
        let reply = |(ranked, symmetric): (RankedMove, Vec<Move>)| {
            let share = share(&ranked.play) + symmetric.iter().map(share).sum::<f64>();
            let is_met = self.experience.times(game, ranked.play) > 0;
            let chance = chance * share;
            (is_met || share > 0.0).then_some(Reply {
                parent,
                ranked,
                symmetric,
                before,
                chance,
                is_met,
            })
        };
        Ok(grouped(game, moves).into_iter().filter_map(reply).collect())
    }

    fn add(
        &mut self,
        parent: usize,
        ranked: RankedMove,
        before: Value,
        symmetric: Vec<Move>,
    ) -> usize {
        let RankedMove { play, verdict, dtm, .. } = ranked;
        let mut game = self.branches[parent].game.clone();
        game.play(play).expect("ranked moves are legal");
        let ply = game.moves().len();
        let index = self.branches.len();
        let after = verdict.value;
        let mut transposes_to = None;
        if after == before {
            let first = *self.seen.entry((ply, likeness(game.position()))).or_insert(index);
            let before_tree = self.branches[0].game.moves().len();
            transposes_to =
                self.branches.get(first).map(|first| first.game.moves()[before_tree..].to_vec());
        }
        let entry = OpeningMove {
            ply,
            play,
            symmetric,
            before,
            after,
            dtm,
            transposes_to,
            refutation: None,
        };
        self.branches[parent].next.push(index);
        self.branches.push(Branch { game, entry: Some(entry), next: Vec::new() });
        index
    }

    fn refute_mistakes(&mut self) -> Result<(), TableError> {
        let oracle = self.oracle;
        let refuted = self.branches.par_iter_mut().map(|Branch { game, entry, .. }| {
            if let Some(entry) = entry.as_mut().filter(|entry| entry.is_mistake()) {
                let mut before = game.clone();
                before.undo();
                entry.refutation = review_ply(oracle, &before, entry.play)?.refutation;
            }
            Ok(())
        });
        gathered(refuted.collect::<Vec<_>>()).map(drop)
    }

    /// Depth first.
    fn moves(&self) -> Vec<OpeningMove> {
        let mut moves = Vec::new();
        let mut due = vec![0];
        while let Some(branch) = due.pop() {
            moves.extend(self.branches[branch].entry.clone());
            due.extend(self.branches[branch].next.iter().rev());
        }
        moves
    }

    /// The share of a level's replies that the repertoire has, in games that it was not made from.
    fn coverage(&self, level: Level) -> f64 {
        let mut rng = Rng::with_seed(u64::MAX - u64::from(level.number()));
        let mut covered = 0;
        let mut missed = 0;
        for _ in 0..TRIAL_GAMES {
            let mut branch = 0;
            while let Branch { game, next, .. } = &self.branches[branch]
                && !next.is_empty()
            {
                let mut found = next.first();
                if game.position().turn() != self.side {
                    let play = Player::new(level, rng.u64(..)).unaided_move(game);
                    found = next.iter().find(|&&reply| self.branches[reply].is_after(play));
                    covered += u32::from(found.is_some());
                }
                let Some(&found) = found else {
                    missed += 1;
                    break;
                };
                branch = self.transposed(found);
            }
        }
        if missed == 0 { 1.0 } else { f64::from(covered) / f64::from(covered + missed) }
    }

    /// The branch at which a branch's line goes on.
    fn transposed(&self, branch: usize) -> usize {
        let Branch { game, entry, .. } = &self.branches[branch];
        if entry.as_ref().is_some_and(|entry| entry.transposes_to.is_some()) {
            self.seen[&(game.moves().len(), likeness(game.position()))]
        } else {
            branch
        }
    }
}

impl Branch {
    fn is_after(&self, play: Move) -> bool {
        self.entry
            .as_ref()
            .is_some_and(|entry| entry.play == play || entry.symmetric.contains(&play))
    }
}
