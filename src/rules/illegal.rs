//! Playing a move that may be illegal, and naming the rule that it breaks.

use thiserror::Error;

use super::{Ban, Ending, Move, Point, Position, Rules, Side};

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.words())]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended in this way, with this side to move.
    GameOver(Ending, Side),
    /// This side places a man, but its hand is empty.
    NothingInHand(Side),
    /// This side moves a man before it has placed them all.
    MustPlace(Side),
    /// This side has no man on the point that the move starts from.
    NoManToMove(Side, Point),
    /// A man stands on the point that the move goes to.
    Occupied(Point),
    /// The points are not neighbours, and the side has too many men to fly.
    TooManyToFly(Point, Point),
    /// The points are not neighbours, and the rules have no flying.
    NoFlying(Point, Point),
    /// The side has three men, but flies only once it has placed them.
    FlightBeforePlacing(Point, Point),
    /// The man has just come from the second point, and the return ban keeps it from going back.
    Banned(Point, Point),
    /// This side has closed a mill, but takes no man.
    MustCapture(Side),
    /// The move takes the man on this point without closing a mill.
    NoMill(Point),
    /// This side has no man on the point that the move takes.
    NoManToTake(Side, Point),
    /// The first man stands in a mill, while the second does not.
    TakesFromMill(Point, Point),
}

impl IllegalMove {
    fn words(&self) -> String {
        match *self {
            Self::GameOver(ending, side) => {
                format!("the game is over: {}", ending.describe(side))
            }
            Self::NothingInHand(side) => {
                format!("it places a man, but {side} has none in hand")
            }
            Self::MustPlace(side) => {
                format!("it moves a man, but {side} still has men in hand to place")
            }
            Self::NoManToMove(side, from) => format!("{side} has no man on {from}"),
            Self::Occupied(to) => format!("{to} is not empty"),
            Self::TooManyToFly(from, to) => {
                format!("{from} is not next to {to}, and only a side with three men may fly")
            }
            Self::NoFlying(from, to) => {
                format!("{from} is not next to {to}, and these rules have no flying")
            }
            Self::FlightBeforePlacing(from, to) => {
                format!(
                    "{from} is not next to {to}, and a side may fly only once its hand is empty"
                )
            }
            Self::Banned(from, to) => format!(
                "the man on {from} has just left the mill on {to}, and the return ban keeps it from \
                 closing that again at once"
            ),
            Self::MustCapture(side) => {
                format!("{side} has closed a mill and must take a man")
            }
            Self::NoMill(man) => format!("it takes {man}, but closes no mill"),
            Self::NoManToTake(side, man) => {
                format!("it takes {man}, but {side} has no man there")
            }
            Self::TakesFromMill(man, loose) => {
                format!("it takes {man}, which stands in a mill while {loose} does not")
            }
        }
    }
}

impl Position {
    /// The position after a whole move, capture included.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn play(self, m: Move, rules: Rules) -> Result<Self, IllegalMove> {
        let next = self.play_partly(m, rules)?;
        if next.owes_capture { Err(IllegalMove::MustCapture(self.turn)) } else { Ok(next) }
    }

    /// Like [`play`](Self::play), but a move may close a mill without naming its capture. The
    /// same side then [owes it](Self::owes_capture).
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn play_partly(self, m: Move, rules: Rules) -> Result<Self, IllegalMove> {
        self.under(rules).checked_play(m, rules)
    }

    fn checked_play(self, m: Move, rules: Rules) -> Result<Self, IllegalMove> {
        if let Some(ending) = self.ending(rules) {
            return Err(IllegalMove::GameOver(ending, self.turn));
        }
        if let Some(to) = m.to() {
            self.check_step(m.from(), to, rules)?;
        }
        match (m.capture(), self.owes_capture || self.closes_mill(m)) {
            (None, true) => Ok(self.owing_after(m, rules)),
            (None, false) => Ok(self.after(m, rules)),
            (Some(man), true) => self.check_capture(man, rules).map(|()| self.after(m, rules)),
            (Some(man), false) => Err(IllegalMove::NoMill(man)),
        }
    }

    fn check_step(self, from: Option<Point>, to: Point, rules: Rules) -> Result<(), IllegalMove> {
        match from {
            _ if self.owes_capture => Err(IllegalMove::MustCapture(self.turn)),
            None if self.mover_hand == 0 => Err(IllegalMove::NothingInHand(self.turn)),
            Some(_) if self.must_place() => Err(IllegalMove::MustPlace(self.turn)),
            Some(from) if !self.board.mover.contains(from) => {
                Err(IllegalMove::NoManToMove(self.turn, from))
            }
            _ if self.man_at(to).is_some() => Err(IllegalMove::Occupied(to)),
            None => Ok(()),
            Some(from) if self.mover_ban == Some(Ban { from, to }) => {
                Err(IllegalMove::Banned(from, to))
            }
            Some(from) if self.variant.neighbours(from).contains(to) => Ok(()),
            Some(from) if !rules.flying() => Err(IllegalMove::NoFlying(from, to)),
            Some(_) if self.flies(self.turn, rules) => Ok(()),
            Some(from) if self.flies(self.turn, rules.with_fly_after_placing(false)) => {
                Err(IllegalMove::FlightBeforePlacing(from, to))
            }
            Some(from) => Err(IllegalMove::TooManyToFly(from, to)),
        }
    }

    fn check_capture(self, man: Point, rules: Rules) -> Result<(), IllegalMove> {
        let victims = self.takeable(rules);
        match victims.into_iter().min() {
            _ if victims.contains(man) => Ok(()),
            Some(loose) if self.board.opponent.contains(man) => {
                Err(IllegalMove::TakesFromMill(man, loose))
            }
            _ => Err(IllegalMove::NoManToTake(!self.turn, man)),
        }
    }
}
