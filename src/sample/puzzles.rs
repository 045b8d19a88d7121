//! Puzzles: positions from played games in which exactly one move wins fastest.
//!
//! Casual players seldom stumble into some kinds of win, such as a blockade within the placing
//! phase. So the longer the search goes without a find, the more of their moves are *hurried*: the
//! winner plays its fastest, and the loser whichever of a few loses nearest to the wanted pace.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::played::casual_player;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::player::matches::goes_on;
use crate::rules::{Board, Dtm, FEWEST_MEN, Game, Move, Point, PointSet, Position};
use crate::store::TableError;

/// After this many games in a row with no new puzzle, there is taken to be none.
const MOST_FRUITLESS_GAMES: u32 = 1_000;
/// The hurry grows from none to all over this many games, and then starts again.
const GAMES_TO_FULL_HURRY: u32 = 24;
/// A win with many more men is dull. The lead may grow by one after this many fruitless games.
const GAMES_PER_EXTRA_MAN: u32 = 24;
/// A hurried loser chooses among this many random moves, and one more each time the hurry starts again.
const HURRIED_CHOICES: u32 = 3;
/// With fewer moves than this, one need only try them all.
const FEWEST_MOVES: usize = 4;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Phase {
    /// While men are in hand.
    Placing,
    /// Once all are placed.
    Moving,
}

/// Which puzzles to make. The default is wins in two to five moves, in either phase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleFilter {
    /// The winner's moves to the end of the game.
    pub win_in: RangeInclusive<u16>,
    /// Only puzzles that begin in this phase.
    pub phase: Option<Phase>,
    /// The men that each side of the games starts with. By default it is as many as there are files
    /// of distances for. Up to four need no files.
    pub men: Option<u8>,
}

impl Default for PuzzleFilter {
    fn default() -> Self {
        Self { win_in: 2..=5, phase: None, men: None }
    }
}

impl PuzzleFilter {
    /// This filter, for wins in so many moves.
    #[must_use]
    pub fn with_win_in(self, win_in: RangeInclusive<u16>) -> Self {
        Self { win_in, ..self }
    }

    /// This filter, for only this phase.
    #[must_use]
    pub fn with_phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }

    /// This filter, for games with so many men a side.
    #[must_use]
    pub fn with_men(self, men: u8) -> Self {
        Self { men: Some(men), ..self }
    }

    fn takes_phase(&self, is_placing: bool) -> bool {
        self.phase.is_none_or(|phase| is_placing == (phase == Phase::Placing))
    }
}

/// A position in which exactly one move, capture included, wins as fast as can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The winner is to move, at counter 0. It is White, unless the hands say otherwise.
    pub position: Position,
    /// The length of the win, which is exact.
    pub dtm: Dtm,
    /// The solution against the longest defence. Its first move is the key.
    pub line: Vec<Move>,
}

/// Puzzles from different games, no two of them alike under any symmetry. They end when many games
/// in a row have had no new one.
#[derive(Debug)]
pub struct Puzzles<'a> {
    oracle: &'a Oracle,
    filter: PuzzleFilter,
    /// The men that each side of a game starts with.
    men: u8,
    /// The games that are played for a puzzle: none, if no win is as long as the filter wants.
    patience: u32,
    rng: Rng,
    seen: HashSet<(Board, u8)>,
}

impl Oracle {
    /// Random puzzles. The same seed and tables give the same ones. The key is never a capture by
    /// the only move that closes a mill.
    ///
    /// # Errors
    /// [`TableError::Missing`] if no [distances to the end](crate::Generator::with_dtm) have been
    /// generated for the phase.
    pub fn puzzles(&self, filter: PuzzleFilter, seed: u64) -> Result<Puzzles<'_>, TableError> {
        let folder = &self.distances.folder;
        let whole = Scope::whole(self.rules().variant());
        let sectors: Vec<Sector> =
            folder.sectors().filter(|sector| filter.takes_phase(sector.is_placing())).collect();
        let stored =
            sectors.iter().filter(|&&sector| folder.has(sector)).map(|sector| sector.most_men());
        let men = filter.men.or(stored.max()).unwrap_or(whole.men()).clamp(FEWEST_MEN, whole.men());
        let largest = || sectors.iter().copied().filter(|sector| sector.most_men() == men);
        if let Some(first) =
            largest().next().filter(|_| !largest().any(|sector| folder.is_solved(sector)))
        {
            return Err(folder.missing(first, Scope::around(first).with_placing(true)));
        }
        let mut longest = 0;
        for &sector in
            sectors.iter().filter(|&&sector| sector.most_men() <= men && folder.is_solved(sector))
        {
            longest = longest.max(self.distances.require(sector)?.stats().longest_win.unwrap_or(0));
        }
        let patience =
            if *filter.win_in.start() <= longest.div_ceil(2) { MOST_FRUITLESS_GAMES } else { 0 };
        Ok(Puzzles {
            oracle: self,
            filter,
            men,
            patience,
            rng: Rng::with_seed(seed),
            seen: HashSet::new(),
        })
    }

    /// The moves that win with no draw limit, fastest first, as far as the distances are there.
    pub(crate) fn unlimited_wins(
        &self,
        position: Position,
    ) -> Result<Vec<(Move, Dtm)>, TableError> {
        let mut wins = Vec::new();
        if self.has_dtm(position) {
            for play in position.legal_moves(self.rules()) {
                wins.extend(
                    self.dtm_of_loss(position.after(play))?.map(|dtm| (play, dtm.before())),
                );
            }
        }
        wins.sort_by_key(|(_, dtm)| dtm.plies);
        Ok(wins)
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Puzzle, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        (0..self.patience).find_map(|fruitless| self.try_a_game(fruitless).transpose())
    }
}

impl Puzzles<'_> {
    fn try_a_game(&mut self, fruitless: u32) -> Result<Option<Puzzle>, TableError> {
        let mut positions = self.play(fruitless)?.positions().to_vec();
        self.rng.shuffle(&mut positions);
        for position in positions.into_iter().filter_map(as_set) {
            let [ours, theirs] =
                [position.turn(), !position.turn()].map(|side| u32::from(position.men_left(side)));
            let identity = (position.canonical().board(), position.placements_left());
            if ours <= theirs + 1 + fruitless / GAMES_PER_EXTRA_MAN
                && self.filter.takes_phase(position.is_placing())
                && !self.seen.contains(&identity)
                && let Some(dtm) = self.length_as_puzzle(position)?
            {
                self.seen.insert(identity);
                return Ok(Some(Puzzle { position, dtm, line: self.oracle.line(position)? }));
            }
        }
        Ok(None)
    }

    /// The next game, after so many that were fruitless.
    fn play(&mut self, fruitless: u32) -> Result<Game, TableError> {
        let hurry = f64::from(fruitless % GAMES_TO_FULL_HURRY) / f64::from(GAMES_TO_FULL_HURRY - 1);
        let choices = (HURRIED_CHOICES + fruitless / GAMES_TO_FULL_HURRY) as usize;
        let mut players = [(); 2].map(|()| casual_player(&mut self.rng));
        let mut game = Game::new(self.start(fruitless), self.oracle.rules());
        let is_past = |game: &Game, filter: &PuzzleFilter| {
            filter.phase == Some(Phase::Placing) && !game.position().is_placing()
        };
        while goes_on(&game) && !is_past(&game, &self.filter) {
            let hurried =
                if self.rng.f64() < hurry { self.hurried(game.position(), choices)? } else { None };
            let play = match hurried {
                Some(play) => Some(play),
                None => players[game.moves().len() % 2].choose(self.oracle, &game)?.map(|c| c.play),
            };
            game.play(play.expect("a game that goes on has a move")).expect("the move is legal");
        }
        Ok(game)
    }

    /// The first man has been placed, since an empty board has full hands.
    fn start(&mut self, fruitless: u32) -> Position {
        // Games of few men are too short for some puzzles to arise, and then fewer still may do.
        let variant = self.oracle.rules().variant();
        let may_shrink = self.men < variant.men() && fruitless >= 2 * GAMES_TO_FULL_HURRY;
        let men = if may_shrink { self.rng.u8(FEWEST_MEN..=self.men) } else { self.men };
        let first = Point::ALL[self.rng.usize(..Point::ALL.len())];
        let board = Board { mover: PointSet::EMPTY, opponent: PointSet::EMPTY.with(first) };
        Position::in_sector(variant, board, men, men - 1)
    }

    /// The move that brings a win of the wanted length nearer, where the distances tell.
    fn hurried(&mut self, position: Position, choices: usize) -> Result<Option<Move>, TableError> {
        if let Some(&(play, _)) = self.oracle.unlimited_wins(position)?.first() {
            return Ok(Some(play));
        }
        let mut moves = position.legal_moves(self.oracle.rules());
        self.rng.shuffle(&mut moves);
        let (wanted, mut nearest) = (&self.filter.win_in, None);
        let miss = |moves: u16| {
            wanted.start().saturating_sub(moves).max(moves.saturating_sub(*wanted.end()))
        };
        for &play in moves.iter().take(choices) {
            let wins = self.oracle.unlimited_wins(position.after(play))?;
            let loss = wins.first().map(|(_, dtm)| (miss(dtm.moves()), play));
            nearest = nearest.into_iter().chain(loss).min_by_key(|&(miss, _)| miss);
        }
        Ok(nearest.map(|(_, play)| play))
    }

    fn length_as_puzzle(&self, position: Position) -> Result<Option<Dtm>, TableError> {
        let (wins, moves) =
            (self.oracle.unlimited_wins(position)?, position.legal_moves(self.oracle.rules()));
        let Some(&(key, dtm)) = wins.first() else { return Ok(None) };
        let closes_another_mill =
            |m: &Move| m.capture().is_some() && m.without_capture() != key.without_capture();
        let is_puzzle = dtm.exact
            && self.filter.win_in.contains(&dtm.moves())
            && wins.get(1).is_none_or(|(_, next)| next.plies > dtm.plies)
            && moves.len() >= FEWEST_MOVES
            && (key.capture().is_none() || moves.iter().any(closes_another_mill));
        Ok(is_puzzle.then_some(dtm))
    }
}

/// A position at counter 0, with White to move where either side could be.
fn as_set(position: Position) -> Option<Position> {
    Some(Sector::of(position)?.position(position.board()))
}
