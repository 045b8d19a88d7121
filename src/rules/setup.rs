//! Unchecked descriptions of positions, and the conditions that make one well formed.

use thiserror::Error;

use super::{Ban, Board, FEWEST_MEN, Move, Point, PointSet, Position, Rules, Side, Variant};

/// A position's parts, not yet checked. The default is an empty board with empty hands.
///
/// ```
/// use merels::{Position, Setup};
///
/// let mut setup = Setup::default();
/// setup.white_hand = 9;
/// setup.black_hand = 9;
/// assert_eq!(Position::try_from(setup), Ok(Position::START));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// White's men on the board.
    pub white: PointSet,
    /// Black's men on the board.
    pub black: PointSet,
    /// The side to move.
    pub turn: Side,
    /// The men that White has still to place.
    pub white_hand: u8,
    /// The men that Black has still to place.
    pub black_hand: u8,
    /// The plies since the last capture or placement; read as 0 while men must be placed.
    pub counter: u32,
    /// Whether the side to move has just closed a mill, and has yet to take a man.
    pub owes_capture: bool,
    /// The slide that the return ban forbids White next. One that does not hold is dropped.
    pub white_ban: Option<Move>,
    /// The same for Black.
    pub black_ban: Option<Move>,
}

/// The condition that keeps a [`Setup`] from being a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.words())]
#[non_exhaustive]
pub enum SetupError {
    /// Both sides have a man on this point.
    SharedPoint(Point),
    /// This side has this many men, which is more than the variant has.
    TooManyMen(Side, u16, Variant),
    /// The side to move has this many men, which is fewer than two.
    MoverTooFew(Side, u8),
    /// The side that moved last has this many men, which is fewer than three.
    OpponentTooFew(Side, u8),
    /// This side cannot be to move when White and Black hold these many men.
    Hands(Side, u8, u8),
    /// This side moved last, but has no man on the board.
    NoManOnBoard(Side),
    /// This side owes a capture, but has no mill.
    NoMill(Side),
    /// A capture is owed, but this side has no man on the board, or has lost already.
    NothingToTake(Side),
}

impl SetupError {
    fn words(&self) -> String {
        let has = |side: Side, men: u16| format!("{side} has {men} on the board and in hand");
        match *self {
            Self::SharedPoint(point) => format!("both sides have a man on {point}"),
            Self::TooManyMen(side, men, variant) => format!(
                "{side} has {men} men on the board and in hand, but a side has at most {} in {}",
                variant.men(),
                variant.title()
            ),
            Self::MoverTooFew(side, men) => {
                format!("the side to move needs at least two men, but {}", has(side, men.into()))
            }
            Self::OpponentTooFew(side, men) => format!(
                "the side not to move needs at least three men, but {}",
                has(side, men.into())
            ),
            Self::Hands(side, white_hand, black_hand) => {
                format!(
                    "{side} cannot be to move with hands {white_hand},{black_hand}: the hands are \
                     equal on White's turn, and Black holds one more on Black's, until both \
                     are empty"
                )
            }
            Self::NoManOnBoard(side) => {
                format!("{side} moved last, so it must have a man on the board")
            }
            Self::NoMill(side) => format!("{side} owes a capture, but has no mill"),
            Self::NothingToTake(side) => format!(
                "a capture is owed, but {side} has no man to lose: it needs three, with one on the board"
            ),
        }
    }
}

/// A position of Nine Men's Morris.
impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        Self::from_setup(setup, Variant::Nine)
    }
}

impl Position {
    /// The position of a variant that has these parts.
    ///
    /// # Errors
    /// The first condition of a well-formed position that they do not meet.
    pub fn from_setup(setup: Setup, variant: Variant) -> Result<Self, SetupError> {
        if let Some(point) = (setup.white & setup.black).into_iter().next() {
            return Err(SetupError::SharedPoint(point));
        }
        let men_of = |side| if side == Side::White { setup.white } else { setup.black };
        let hand_of = |side| if side == Side::White { setup.white_hand } else { setup.black_hand };
        for side in [Side::White, Side::Black] {
            let total = u16::from(men_of(side).len()) + u16::from(hand_of(side));
            if total > variant.men().into() {
                return Err(SetupError::TooManyMen(side, total, variant));
            }
        }
        let Setup { turn, owes_capture, .. } = setup;
        let ban_of =
            |side| Ban::of(if side == Side::White { setup.white_ban } else { setup.black_ban }?);
        let position = Self {
            variant,
            board: Board { mover: men_of(turn), opponent: men_of(!turn) },
            turn,
            mover_hand: hand_of(turn),
            opponent_hand: hand_of(!turn),
            counter: 0,
            owes_capture,
            mover_ban: ban_of(turn),
            opponent_ban: ban_of(!turn),
        };
        if owes_capture { position.check_owing() } else { position.check() }?;
        Ok(position.with_counter(setup.counter).with_holding_bans())
    }

    fn check(self) -> Result<(), SetupError> {
        let mover = self.turn;
        let opponent = !self.turn;
        let white_hand = self.hand(Side::White);
        let black_hand = self.hand(Side::Black);
        if self.men_left(opponent) < FEWEST_MEN {
            Err(SetupError::OpponentTooFew(opponent, self.men_left(opponent)))
        } else if self.men_left(mover) < FEWEST_MEN - 1 {
            Err(SetupError::MoverTooFew(mover, self.men_left(mover)))
        } else if self.must_place() && black_hand != white_hand + u8::from(mover == Side::Black) {
            Err(SetupError::Hands(mover, white_hand, black_hand))
        } else if self.board.opponent.is_empty()
            && [white_hand, black_hand] != [self.variant.men(); 2]
        {
            Err(SetupError::NoManOnBoard(opponent))
        } else {
            Ok(())
        }
    }

    fn check_owing(self) -> Result<(), SetupError> {
        if self.variant.in_mills(self.board.mover).is_empty() {
            return Err(SetupError::NoMill(self.turn));
        }
        match self.legal_moves(Rules::default()).first() {
            Some(&removal) if self.men_left(!self.turn) >= FEWEST_MEN => {
                self.after(removal, Rules::default()).check()
            }
            _ => Err(SetupError::NothingToTake(!self.turn)),
        }
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        Self {
            white: position.men(Side::White),
            black: position.men(Side::Black),
            turn: position.turn,
            white_hand: position.hand(Side::White),
            black_hand: position.hand(Side::Black),
            counter: position.counter,
            owes_capture: position.owes_capture,
            white_ban: position.ban(Side::White),
            black_ban: position.ban(Side::Black),
        }
    }
}
