//! Looking through played games, or through random boards, until one position is a puzzle.
//!
//! Casual players seldom stumble into some kinds of win, such as a blockade within the placing
//! phase. So the longer the search for a win in so many moves goes without a find, the more of their
//! moves are *hurried*: the winner plays its fastest, and the loser whichever of a few loses nearest
//! to the wanted length.

use std::collections::HashSet;

use fastrand::Rng;

use super::{Difficulty, Phase, Puzzle, PuzzleFilter, Task};
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::player::matches::goes_on;
use crate::rules::{Board, Distance, FEWEST_MEN, Game, Move, Point, PointSet, Position, Value};
use crate::sample::{CasualPlayers, SampleFilter, Samples};
use crate::store::TableError;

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

pub(crate) fn puzzles(
    oracle: &Oracle,
    PuzzleFilter { win_in, phase, men }: PuzzleFilter,
    seed: u64,
) -> Result<impl Iterator<Item = Result<Puzzle, TableError>>, TableError> {
    let mut maker = PuzzleMaker::new(oracle, Task::WinIn(win_in), phase, men, seed)?;
    let mut next = move || {
        let Some(position) = maker.find()? else { return Ok(None) };
        let line = oracle.line(position)?;
        Ok(oracle.dtm(position)?.map(|dtm| Puzzle { position, dtm, line }))
    };
    Ok(std::iter::from_fn(move || next().transpose()))
}

/// Finds puzzles, no two of them alike under any symmetry.
pub(crate) struct PuzzleMaker<'a> {
    oracle: &'a Oracle,
    task: Task,
    phase: Option<Phase>,
    /// The men that each side of a game starts with.
    men: u8,
    /// The games that are played for a puzzle: none, if no win is as long as the task wants.
    patience: u32,
    rng: Rng,
    seen: HashSet<(Board, u8)>,
}

impl<'a> PuzzleMaker<'a> {
    /// Without `men`, the games have as many as there are tables for.
    pub fn new(
        oracle: &'a Oracle,
        task: Task,
        phase: Option<Phase>,
        men: Option<u8>,
        seed: u64,
    ) -> Result<Self, TableError> {
        let distance = task.distance();
        let folder = oracle.table_folder(distance);
        let most = oracle.rules().variant().men();
        let sectors = || folder.sectors().filter(|sector| is_in(phase, sector.is_placing()));
        let stored = sectors().filter(|&sector| folder.has(sector)).map(Sector::most_men);
        let men = men.or(stored.max()).unwrap_or(most).clamp(FEWEST_MEN, most);

        let largest = || sectors().filter(|sector| sector.most_men() == men);
        if !largest().any(|sector| folder.is_solved(sector))
            && let Some(first) = largest().next()
        {
            // Moves are hurried from the first placement on.
            let has_placing = distance == Distance::ToEnd || first.is_placing();
            return Err(folder.missing(first, Scope::around(first).with_placing(has_placing)));
        }
        let mut longest = 0;
        for sector in sectors().filter(|&one| one.most_men() <= men && folder.is_solved(one)) {
            longest = longest.max(oracle.table(sector, distance)?.stats().longest_win.unwrap_or(0));
        }
        // A puzzle's length must be exact, so all but its first ply fit into the draw limit.
        let longest =
            longest.min(oracle.rules().draw_limit().plies().map_or(u16::MAX, |limit| limit + 1));
        let is_hopeless = matches!(&task, Task::WinIn(moves) if *moves.start().max(&1) > longest.div_ceil(2).min(*moves.end()));
        let patience = if is_hopeless { 0 } else { MOST_FRUITLESS_GAMES };
        let rng = Rng::with_seed(seed);
        Ok(Self { oracle, task, phase, men, patience, rng, seen: HashSet::new() })
    }

    /// The next puzzle. There is none after a long fruitless search.
    pub fn find(&mut self) -> Result<Option<Position>, TableError> {
        match self.task.difficulty() {
            // With few men such wins are so rare that no game comes to one.
            Some(difficulty) if self.phase == Some(Phase::Moving) => {
                self.find_in_samples(difficulty)
            }
            _ => self.find_in_games(),
        }
    }

    fn find_in_samples(&mut self, difficulty: Difficulty) -> Result<Option<Position>, TableError> {
        let is_close = |sector: &Sector| {
            sector.most_men() == self.men && sector.mover().abs_diff(sector.opponent()) <= 1
        };
        let sectors = Scope::whole(self.oracle.rules().variant()).endgames_only().sectors();
        let wins =
            SampleFilter::default().with_sectors(sectors.filter(is_close)).with_value(Value::Win);
        for dtz in difficulty.dtz_or_less() {
            let samples = Samples::new(self.oracle, wins.clone().with_dtz(dtz), self.rng.u64(..))?;
            for sample in samples.take(MOST_SAMPLES) {
                let (position, _) = sample?;
                if self.accepts(position)? {
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }

    fn find_in_games(&mut self) -> Result<Option<Position>, TableError> {
        for fruitless in 0..self.patience {
            let mut positions = self.play(fruitless)?.positions().to_vec();
            self.rng.shuffle(&mut positions);
            for position in positions.into_iter().filter_map(as_set) {
                let turn = position.turn();
                let lead = position.men_left(turn).saturating_sub(position.men_left(!turn));
                if u32::from(lead) <= 1 + fruitless / GAMES_PER_EXTRA_MAN
                    && self.accepts(position)?
                {
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }

    /// Whether a position is a puzzle, and unlike those before it.
    fn accepts(&mut self, position: Position) -> Result<bool, TableError> {
        Ok(is_in(self.phase, position.is_placing())
            && self.task.is_set_by(self.oracle, position)?
            && self.seen.insert((position.canonical().board(), position.placements_left())))
    }

    /// The next game, after so many that were fruitless.
    fn play(&mut self, fruitless: u32) -> Result<Game, TableError> {
        let hurry = f64::from(fruitless % GAMES_TO_FULL_HURRY) / f64::from(GAMES_TO_FULL_HURRY - 1);
        let choices = (HURRIED_CHOICES + fruitless / GAMES_TO_FULL_HURRY) as usize;
        let mut players = CasualPlayers::new(&mut self.rng);
        let mut game = Game::new(self.start(fruitless), self.oracle.rules());
        while goes_on(&game) && (self.phase != Some(Phase::Placing) || game.position().is_placing())
        {
            let is_hurried = self.rng.f64() < hurry;
            let hurried = if is_hurried { self.hurried(game.position(), choices)? } else { None };
            game.play(hurried.unwrap_or_else(|| players.choose(&game))).expect("the move is legal");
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
        let Task::WinIn(wanted) = &self.task else { return Ok(None) };
        if let Some(&(play, _)) = self.oracle.unlimited_wins(position)?.first() {
            return Ok(Some(play));
        }
        let mut moves = position.legal_moves(self.oracle.rules());
        self.rng.shuffle(&mut moves);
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

fn is_in(phase: Option<Phase>, is_placing: bool) -> bool {
    phase.is_none_or(|phase| is_placing == (phase == Phase::Placing))
}

/// A position at counter 0, with White to move where either side could be.
fn as_set(position: Position) -> Option<Position> {
    Some(Sector::of(position)?.position(position.board()))
}
