//! The computer as a player.

use fastrand::Rng;

use super::choice::{Choice, Chooser};
use super::level::Skill;
use super::{Level, USUAL_LIMITS};
use crate::oracle::Oracle;
use crate::rules::{Game, Lots, Move};
use crate::search::Limits;
use crate::store::TableError;

/// A computer opponent. The same level, seed, tables and games give the same moves.
///
/// ```
/// use merels::{Game, Level, Oracle, Player, Rules, Side};
///
/// let oracle = Oracle::open("tables", Rules::default());
/// let mut game = Game::new("B.WWW.B./.....B../........ w".parse()?, oracle.rules());
/// let mut player = Player::new(Level::Hard, 1);
/// while let Some(choice) = player.choose(&oracle, &game)? {
///     game.play(choice.play)?;
/// }
/// assert_eq!(game.winner(), Some(Side::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    style: Style,
    rng: Rng,
}

/// A level, or one of the yardsticks that the levels are measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Level(Level),
    /// Any legal move.
    Random,
    /// Hard, except that it plays any drawing move in a drawn position.
    Plain,
}

impl Style {
    pub fn reads_tables(self) -> bool {
        matches!(self, Self::Level(Level::Hard) | Self::Plain)
    }
}

impl Player {
    /// A player whose choices among equally good moves follow from `seed`.
    pub fn new(level: Level, seed: u64) -> Self {
        Self::with_style(Style::Level(level), seed)
    }

    /// A player for one move, which then depends on the game alone and not on what was asked before.
    pub(crate) fn at_ply(level: Level, seed: u64, game: &Game) -> Self {
        Self::new(level, seed.wrapping_add((game.moves().len() as u64) << 32))
    }

    pub(crate) fn with_style(style: Style, seed: u64) -> Self {
        Self { style, rng: Rng::with_seed(seed) }
    }

    /// The player's move under the game's rules, or `None` if the game is over. Only Hard reads
    /// tables. Where they are missing it searches, and its choice is not [exact](Choice::exact).
    ///
    /// # Errors
    /// If a table is damaged or cannot be read, or the oracle states other rules than the game's.
    pub fn choose(&mut self, oracle: &Oracle, game: &Game) -> Result<Option<Choice>, TableError> {
        let limits = Limits { stop: Some(oracle.stop()), ..USUAL_LIMITS };
        self.choose_among(&*oracle.for_game(game)?, game, &game.legal_moves(), limits)
    }

    /// The best of some legal moves. `limits` bound Hard's search, and can only shorten the others'.
    pub(crate) fn choose_among(
        &mut self,
        oracle: &Oracle,
        game: &Game,
        moves: &[Move],
        limits: Limits,
    ) -> Result<Option<Choice>, TableError> {
        if !self.style.reads_tables() {
            return Ok(self.choose_without_tables(game, moves, limits));
        }
        let sets_traps = self.style != Style::Plain;
        let (mut chooser, moves) = self.chooser(game, moves, limits);
        chooser.consult(oracle, &moves, sets_traps)
    }

    /// Its move without tables, in a game that is not over.
    pub(crate) fn unaided_move(&mut self, game: &Game) -> Move {
        let choice = self.choose_without_tables(game, &game.legal_moves(), USUAL_LIMITS);
        choice.expect("a game that goes on has a move").play
    }

    pub(crate) fn choose_without_tables(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: Limits,
    ) -> Option<Choice> {
        let style = self.style;
        let (mut chooser, moves) = self.chooser(game, moves, limits);
        let skill = match style {
            Style::Random => return moves.first().copied().map(Choice::unproved),
            Style::Level(level) => level.skill(game.rules().variant()),
            Style::Plain => Level::Hard.skill(game.rules().variant()),
        };
        match skill {
            Skill::Greedy { blocks, builds } => chooser.greedy(blocks, builds, moves),
            Skill::Searching(skill) => chooser.search(skill, None, &moves),
        }
    }

    /// Every later tie goes to the earlier move, so this one shuffle varies them all.
    fn chooser<'a>(
        &'a mut self,
        game: &'a Game,
        moves: &[Move],
        limits: Limits<'a>,
    ) -> (Chooser<'a>, Vec<Move>) {
        let mut moves = moves.to_vec();
        self.rng.mix(&mut moves);
        let limits = if moves.len() > 1 { limits } else { Limits::depth(1) };
        (Chooser { game, limits, rng: &mut self.rng }, moves)
    }
}
