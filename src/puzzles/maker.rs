//! Looking through played games, or through random boards, until one position is a puzzle.
//!
//! Casual players seldom stumble into some kinds of win, such as a blockade within the placing
//! phase. So the longer the search for a win in so many moves goes without a find, the more of their
//! moves are *hurried*: the winner plays its fastest, and the loser whichever of a few loses nearest
//! to the wanted length.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

use fastrand::Rng;
use rayon::prelude::*;

use super::filter::{Phase, is_in};
use super::puzzle::Puzzle;
use super::short_wins::MOST_SEARCHED;
use super::task::Task;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::player::matches::goes_on;
use crate::review::Theme;
use crate::rules::{
    Board, Distance, FEWEST_MEN, Game, Lots, Move, Point, PointSet, Position, Value,
};
use crate::sample::{CasualPlayers, SampleFilter, Samples};
use crate::store::{TableError, if_there};

/// After this many games in a row with no new puzzle, there is taken to be none.
const MOST_FRUITLESS_GAMES: u32 = 1_000;
/// The hurry grows from none to all over this many games, and then starts again.
const GAMES_TO_FULL_HURRY: u32 = 24;
/// A win with many more men is dull. The lead may grow by one after this many fruitless games.
const GAMES_PER_EXTRA_MAN: u32 = 24;
/// A hurried loser chooses among this many random moves, and one more each time the hurry starts again.
const HURRIED_CHOICES: u32 = 3;
/// How many random wins are looked at before giving up.
const MOST_SAMPLES: usize = 2_000;
/// After this many fruitless games, half of the next have fewer men.
const GAMES_WITH_ALL_MEN: u32 = 8;
/// With no more men than this, hardly a game comes to a win in just so many moves.
const FEW_MEN: u8 = 5;
const GAMES_AT_ONCE: usize = 8;

/// Tells whether a theme is wanted.
type Themes<'a> = &'a (dyn Fn(Theme) -> bool + Sync);

/// What kind of puzzle to look for.
#[derive(Clone)]
pub(crate) struct Wish {
    pub task: Task,
    pub phase: Option<Phase>,
    /// What each side of the games starts with. By default it is as many as there are tables for.
    pub men: Option<u8>,
    /// Whether one side must still have them all.
    pub keeps_men: bool,
}

/// Finds puzzles, no two of them alike under any symmetry.
pub(crate) struct PuzzleMaker<'a> {
    oracle: &'a Oracle,
    wish: Wish,
    men: u8,
    /// The games that are played for a puzzle: none, if no win is as long as the task wants.
    patience: u32,
    rng: Rng,
    seen: HashSet<(Board, u8)>,
}

impl<'a> PuzzleMaker<'a> {
    pub fn new(oracle: &'a Oracle, wish: Wish, seed: u64) -> Result<Self, TableError> {
        let win_in = if let Task::WinIn(moves) = &wish.task { Some(moves) } else { None };
        let is_placing = wish.phase == Some(Phase::Placing);
        let reach = |distance| oracle.table_folder(distance).reach(is_placing);
        let has_dtm = || {
            wish.men.is_none() && reach(Distance::ToEnd) >= reach(Distance::ToCapture).or(Some(0))
        };
        let uses_dtm = win_in.is_some_and(|moves| *moves.start() > MOST_SEARCHED || has_dtm());
        let distance = if uses_dtm { Distance::ToEnd } else { Distance::ToCapture };
        let folder = oracle.table_folder(distance);
        let most = oracle.rules().variant().men();
        let sectors = || folder.sectors().filter(|sector| is_in(wish.phase, sector.is_placing()));
        let men = wish.men.or_else(|| reach(distance)).unwrap_or(most).clamp(FEWEST_MEN, most);

        if let Some(first) = sectors().find(|sector| sector.most_men() == men)
            && !folder.is_solved(first)
        {
            // Moves are hurried from the first placement on.
            let has_placing = uses_dtm || first.is_placing();
            return Err(folder.missing(first, Scope::around(first).with_placing(has_placing)));
        }
        let mut longest = 2 * MOST_SEARCHED;
        let wanted = win_in.map_or(0, |moves| moves.start().saturating_mul(2));
        for sector in sectors().filter(|sector| uses_dtm && sector.most_men() <= men) {
            if longest < wanted
                && let Some(table) = if_there(oracle.table(sector, distance))?
            {
                longest = longest.max(table.stats().longest_win.unwrap_or(0));
            }
        }
        // A puzzle's length must be exact, so all but its first ply fit into the draw limit.
        let longest =
            longest.min(oracle.rules().draw_limit().plies().map_or(u16::MAX, |limit| limit + 1));
        let is_hopeless = win_in
            .is_some_and(|moves| *moves.start().max(&1) > longest.div_ceil(2).min(*moves.end()));
        let patience = if is_hopeless { 0 } else { MOST_FRUITLESS_GAMES };
        Ok(Self { oracle, wish, men, patience, rng: Rng::with_seed(seed), seen: HashSet::new() })
    }

    /// The same as [`find`](Self::find), but it gives up sooner.
    pub fn find_soon(
        &mut self,
        is_wanted: impl Fn(Theme) -> bool + Sync,
    ) -> Result<Option<Puzzle>, TableError> {
        let patience = self.patience;
        self.patience /= 4;
        let found = self.find(is_wanted);
        self.patience = patience;
        found
    }

    /// The next puzzle with a theme that is wanted. There is none after a long fruitless search.
    pub fn find(
        &mut self,
        is_wanted: impl Fn(Theme) -> bool + Sync,
    ) -> Result<Option<Puzzle>, TableError> {
        let found = match (&self.wish.task, self.wish.task.length()) {
            // With few men such wins are so rare that no game comes to one.
            (_, Some(length)) if self.wish.phase == Some(Phase::Moving) => {
                let wins = self.close_wins();
                let filters = length.dtz_or_less().map(|dtz| wins.clone().with_dtz(dtz));
                self.find_in_samples(filters, &is_wanted)?
            }
            (Task::WinIn(moves), _) if self.wish.keeps_men && self.men <= FEW_MEN => {
                match self.find_in_samples([self.close_wins_in(moves)], &is_wanted)? {
                    None => self.find_in_games(&is_wanted)?,
                    found => found,
                }
            }
            _ => self.find_in_games(&is_wanted)?,
        };
        self.seen.extend(found.as_ref().map(|puzzle| key_of(puzzle.position)));
        Ok(found.map(Puzzle::rated))
    }

    /// The moving sectors where one side has all its men, and the other at most one fewer.
    fn close_sectors(&self) -> impl Iterator<Item = Sector> {
        let sectors = Scope::whole(self.oracle.rules().variant()).endgames_only().sectors();
        sectors.filter(|sector| {
            sector.most_men() == self.men && sector.mover().abs_diff(sector.opponent()) <= 1
        })
    }

    fn close_wins(&self) -> SampleFilter {
        SampleFilter::default().with_sectors(self.close_sectors()).with_value(Value::Win)
    }

    /// Those that may take so many moves.
    fn close_wins_in(&self, moves: &RangeInclusive<u16>) -> SampleFilter {
        let plies = |moves: &u16| moves.saturating_mul(2).saturating_sub(1);
        let plies = plies(moves.start())..=plies(moves.end());
        let distances = self.oracle.table_folder(Distance::ToEnd);
        if self.close_sectors().all(|sector| distances.is_solved(sector)) {
            self.close_wins().with_dtm(plies)
        } else {
            // A blockade takes no man, so its dtz is its length.
            self.close_wins().with_dtz(plies)
        }
    }

    fn find_in_samples(
        &mut self,
        filters: impl IntoIterator<Item = SampleFilter>,
        is_wanted: Themes,
    ) -> Result<Option<Puzzle>, TableError> {
        for wins in filters {
            let samples = Samples::new(self.oracle, wins, self.rng.u64(..))?;
            for sample in samples.take(MOST_SAMPLES) {
                if let Some(puzzle) = self.set_by(sample?.0, is_wanted)? {
                    return Ok(Some(puzzle));
                }
            }
        }
        Ok(None)
    }

    /// Each game has a seed of its own, so the first that has a puzzle is the same on any number of cores.
    fn find_in_games(&mut self, is_wanted: Themes) -> Result<Option<Puzzle>, TableError> {
        for first in (0..self.patience).step_by(GAMES_AT_ONCE) {
            let games = Vec::from_iter(
                (first..).take(GAMES_AT_ONCE).map(|fruitless| (fruitless, self.rng.fork())),
            );
            let find = |(fruitless, mut rng): (u32, Rng)| {
                let seed = rng.get_seed();
                let find = || self.find_in_game(fruitless, &mut rng, is_wanted);
                self.oracle.once(|| seed, find).transpose()
            };
            if let Some(found) = games.into_par_iter().find_map_first(find) {
                return found.map(Some);
            }
        }
        Ok(None)
    }

    fn find_in_game(
        &self,
        fruitless: u32,
        rng: &mut Rng,
        is_wanted: Themes,
    ) -> Result<Option<Puzzle>, TableError> {
        let seed = rng.get_seed();
        let positions = self.oracle.once(|| seed, || self.positions_of_game(fruitless, rng))?;
        for position in positions.into_iter().filter_map(as_set) {
            let [own, other] =
                [position.turn(), !position.turn()].map(|side| position.men_left(side));
            if u32::from(own.saturating_sub(other)) <= 1 + fruitless / GAMES_PER_EXTRA_MAN
                && (!self.wish.keeps_men || own.max(other) == self.men)
                && let Some(puzzle) = self.set_by(position, is_wanted)?
            {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Those of the next game, in random order.
    fn positions_of_game(
        &self,
        fruitless: u32,
        rng: &mut Rng,
    ) -> Result<Vec<Position>, TableError> {
        let men = self.men_for(fruitless, rng);
        let mut positions = self.play(men, fruitless, rng)?.positions().to_vec();
        // With all tables there, placing is asked about only as the real game has it.
        if men < self.men && self.men == self.oracle.rules().variant().men() {
            positions.retain(|position| !position.is_placing());
        }
        rng.mix(&mut positions);
        Ok(positions)
    }

    /// A position's puzzle, if it is wanted and unlike those before it.
    fn set_by(&self, position: Position, is_wanted: Themes) -> Result<Option<Puzzle>, TableError> {
        if !is_in(self.wish.phase, position.is_placing()) || self.seen.contains(&key_of(position)) {
            return Ok(None);
        }
        let puzzle =
            match self.oracle.once(|| position, || self.wish.task.set_by(self.oracle, position)) {
                // The tables may be those of the endgames alone.
                Err(error)
                    if error.is_missing() && position.is_placing() && self.wish.phase.is_none() =>
                {
                    None
                }
                puzzle => puzzle?,
            };
        Ok(puzzle.filter(|puzzle| is_wanted(puzzle.theme)))
    }

    /// Whole games mostly end in a blockade, and other ends come sooner with fewer men.
    fn men_for(&self, fruitless: u32, rng: &mut Rng) -> u8 {
        let is_whole = self.men == self.oracle.rules().variant().men();
        let must_keep = self.wish.keeps_men || is_whole && self.wish.phase == Some(Phase::Placing);
        if !must_keep && fruitless >= GAMES_WITH_ALL_MEN && rng.bool() {
            rng.u8(FEWEST_MEN..=self.men)
        } else {
            self.men
        }
    }

    /// The next game, after so many that were fruitless.
    fn play(&self, men: u8, fruitless: u32, rng: &mut Rng) -> Result<Game, TableError> {
        let hurry = f64::from(fruitless % GAMES_TO_FULL_HURRY) / f64::from(GAMES_TO_FULL_HURRY - 1);
        let choices = (HURRIED_CHOICES + fruitless / GAMES_TO_FULL_HURRY) as usize;
        let mut players = CasualPlayers::new(rng);
        let rules = self.oracle.rules();
        // The first man has been placed, since an empty board has full hands.
        let first = Point::ALL[rng.index(Point::ALL.len())];
        let board = Board { mover: PointSet::EMPTY, opponent: PointSet::EMPTY.with(first) };
        let mut game = Game::new(Position::in_sector(rules.variant(), board, men, men - 1), rules);
        while goes_on(&game)
            && (self.wish.phase != Some(Phase::Placing) || game.position().is_placing())
        {
            if self.oracle.stop().load(Ordering::Relaxed) {
                return Err(TableError::Cancelled);
            }
            let is_hurried = rng.f64() < hurry;
            let hurried =
                if is_hurried { self.hurried(game.position(), choices, rng)? } else { None };
            game.play(hurried.unwrap_or_else(|| players.choose(&game))).expect("the move is legal");
        }
        Ok(game)
    }

    /// The move that brings a win of the wanted length nearer, where the distances tell.
    fn hurried(
        &self,
        position: Position,
        choices: usize,
        rng: &mut Rng,
    ) -> Result<Option<Move>, TableError> {
        let Task::WinIn(wanted) = &self.wish.task else { return Ok(None) };
        if let Some(&(play, _)) = self.oracle.unlimited_wins(position)?.first() {
            return Ok(Some(play));
        }
        let mut moves = position.legal_moves(self.oracle.rules());
        rng.mix(&mut moves);
        let mut nearest = None;
        let miss = |moves: u16| {
            wanted.start().saturating_sub(moves).max(moves.saturating_sub(*wanted.end()))
        };
        for &play in moves.iter().take(choices) {
            let wins = self.oracle.unlimited_wins(position.after(play, self.oracle.rules()))?;
            let loss = wins.first().map(|(_, dtm)| (miss(dtm.moves()), play));
            nearest = nearest.into_iter().chain(loss).min_by_key(|&(miss, _)| miss);
        }
        Ok(nearest.map(|(_, play)| play))
    }
}

fn key_of(position: Position) -> (Board, u8) {
    (position.canonical().board(), position.placements_left())
}

/// A position at counter 0, with White to move where either side could be.
fn as_set(position: Position) -> Option<Position> {
    Some(Sector::of(position)?.position(position.board()))
}
