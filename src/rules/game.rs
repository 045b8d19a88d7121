//! A game with its history, which is what the repetition rule needs.

use std::collections::HashSet;

use super::{Ending, IllegalMove, Move, MoveList, Position, Rules, Side};

/// The occurrence of a position that draws the game.
const DRAWING_OCCURRENCE: usize = 3;

/// How near a move brings the draw by repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repetition {
    None,
    ByReply,
    AtOnce,
}

/// A game: its rules, where it began, and the moves since.
///
/// ```
/// use merels::{Game, Position, Rules};
///
/// let mut game = Game::new(Position::START, Rules::default());
/// game.play("d6".parse()?)?;
/// assert!(game.play("d6".parse()?).is_err());
/// assert_eq!(game.moves().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Rules,
    moves: Vec<Move>,
    /// The start, then the position after each move.
    positions: Vec<Position>,
}

impl Game {
    /// A game that begins at `start`, [under](Position::under) these rules.
    ///
    /// ```
    /// use merels::{Game, Position, Rules, Variant};
    ///
    /// let game = Game::new(Position::START, Rules::default().with_variant(Variant::Twelve));
    /// assert_eq!(game.position(), Position::start(Variant::Twelve));
    /// ```
    pub fn new(start: Position, rules: Rules) -> Self {
        let start = start.under(rules);
        Self {
            rules: rules.with_variant(start.variant()),
            moves: Vec::new(),
            positions: vec![start],
        }
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the game began.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// Where the game stands now.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves played so far. The last lacks its capture if the position still owes it.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        let repeated = self.rules.repetition() && self.occurrences(position) >= DRAWING_OCCURRENCE;
        position.ending(self.rules).or(repeated.then_some(Ending::Repetition))
    }

    /// Who has won, if the game is over and not drawn.
    pub fn winner(&self) -> Option<Side> {
        self.ending()?.value().winner(self.position().turn())
    }

    /// Every legal move. A finished game has none.
    pub fn legal_moves(&self) -> MoveList {
        match self.ending() {
            Some(_) => MoveList::default(),
            None => self.position().legal_moves(self.rules),
        }
    }

    /// Plays a whole move, capture included.
    ///
    /// # Errors
    /// The rule that the move breaks. The game is then unchanged.
    pub fn play(&mut self, m: Move) -> Result<(), IllegalMove> {
        self.advance(m, Position::play)
    }

    /// Like [`play`](Self::play), but a move may close a mill without naming its capture. The
    /// position then owes it, and the removal that follows is joined to that move.
    ///
    /// # Errors
    /// The rule that the move breaks. The game is then unchanged.
    pub fn play_partly(&mut self, m: Move) -> Result<(), IllegalMove> {
        self.advance(m, Position::play_partly)
    }

    fn advance(
        &mut self,
        m: Move,
        play: fn(Position, Move, Rules) -> Result<Position, IllegalMove>,
    ) -> Result<(), IllegalMove> {
        if let Some(ending) = self.ending() {
            return Err(IllegalMove::GameOver(ending, self.position().turn()));
        }
        let next = play(self.position(), m, self.rules)?;
        let opening = if self.position().owes_capture() { self.undo() } else { None };
        self.moves.push(opening.zip(m.capture()).map_or(m, |(opening, man)| opening.taking(man)));
        self.positions.push(next);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }

    /// Whether the move is legal, and would end the game by repetition.
    pub fn draws_by_repetition(&self, m: Move) -> bool {
        let repeats = |next| self.occurrences(next) + 1 >= DRAWING_OCCURRENCE;
        self.rules.repetition()
            && m.is_quiet()
            && self.position().play(m, self.rules).is_ok_and(repeats)
    }

    /// How near a legal move brings the draw by repetition.
    pub(crate) fn repetition_after(&self, m: Move) -> Repetition {
        let next = self.position().after(m, self.rules);
        let repeats = |reply: Move| {
            reply.is_quiet()
                && self.occurrences(next.after(reply, self.rules)) + 1 >= DRAWING_OCCURRENCE
        };
        if self.draws_by_repetition(m) {
            Repetition::AtOnce
        } else if self.rules.repetition() && next.legal_moves(self.rules).into_iter().any(repeats) {
            Repetition::ByReply
        } else {
            Repetition::None
        }
    }

    /// Whether a position has occurred twice, and would draw the game if it came again.
    pub(crate) fn may_repeat(&self) -> bool {
        self.repeated().next().is_some()
    }

    /// Those positions, at counter 0.
    pub(crate) fn repeated(&self) -> impl Iterator<Item = Position> {
        let mut seen = HashSet::new();
        let counted = self.recent().take_while(|_| self.rules.repetition());
        counted.filter(move |&position| !seen.insert(position))
    }

    /// How often the same men, hands and side to move have occurred.
    pub(crate) fn occurrences(&self, position: Position) -> usize {
        self.recent().filter(|&earlier| earlier == as_compared(position)).count()
    }

    /// The positions since the last capture or placement, as they are compared. No others can come again.
    fn recent(&self) -> impl Iterator<Item = Position> {
        let quiet_plies = self.moves.iter().rev().take_while(|m| m.is_quiet()).count();
        self.positions.iter().rev().take(quiet_plies + 1).map(|&position| as_compared(position))
    }

    /// Lets a drawn game go on. Past the limit the counter restarts at 0, and past a repetition that
    /// rule is dropped.
    pub(crate) fn pass_draw(&mut self) -> Option<Ending> {
        let ending = self.ending()?;
        match ending {
            Ending::Counter => self.positions[self.moves.len()] = self.position().with_counter(0),
            Ending::Repetition => self.rules = self.rules.with_repetition(false),
            _ => return None,
        }
        Some(ending)
    }
}

/// Repetition goes by the men, the hands and the side to move.
fn as_compared(position: Position) -> Position {
    position.with_counter(0).without_bans()
}
