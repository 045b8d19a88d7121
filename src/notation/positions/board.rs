//! What the notations of positions share: a board as three rings of eight marks, and what is known
//! of a position before its variant is.

use crate::notation::error::{ParseError, Remedy};
use crate::rules::{Point, PointSet, Position, Rules, Setup, Side};

/// How a notation writes the board.
pub(crate) struct BoardNotation {
    white: char,
    black: char,
    empty: char,
    /// The rings in the order written, each with its name.
    rings: [(&'static str, [Point; 8]); 3],
}

pub(crate) const NATIVE: BoardNotation = BoardNotation {
    white: 'W',
    black: 'B',
    empty: '.',
    rings: [("outer", ring(0, 0)), ("middle", ring(1, 0)), ("inner", ring(2, 0))],
};

pub(crate) const SANMILL: BoardNotation = BoardNotation {
    white: 'O',
    black: '@',
    empty: '*',
    rings: [("inner", ring(2, 1)), ("middle", ring(1, 1)), ("outer", ring(0, 1))],
};

/// Malom's order, for a board that has been put into the native marks.
pub(crate) const MALOM: BoardNotation = BoardNotation {
    rings: [("outer", ring(0, 7)), ("middle", ring(1, 7)), ("inner", ring(2, 7))],
    ..NATIVE
};

pub(super) fn movers_hand(setup: Setup) -> u8 {
    if setup.turn == Side::White { setup.white_hand } else { setup.black_hand }
}

/// The ring at this depth, clockwise from `first` points past its top left corner.
const fn ring(depth: usize, first: usize) -> [Point; 8] {
    let mut points = [Point::ALL[0]; 8];
    let mut i = 0;
    while i < 8 {
        points[i] = Point::ALL[8 * depth + (first + i) % 8];
        i += 1;
    }
    points
}

impl BoardNotation {
    /// A setup with just these men on the board.
    pub fn read(&self, text: &str) -> Result<Setup, ParseError> {
        let Self { white, black, empty, .. } = *self;
        let rings: Vec<&str> = text.split('/').collect();
        if rings.len() != self.rings.len() {
            let example = "WW....../BB....../........"
                .replace('W', &white.to_string())
                .replace('B', &black.to_string())
                .replace('.', &empty.to_string());
            let expected = format!("three rings of eight points, as in `{example}`");
            return Err(ParseError::found("the board", text, &expected));
        }
        let mut setup = Setup::default();
        for (marks, (name, points)) in rings.into_iter().zip(self.rings) {
            let bad_ring = || {
                let expected = format!("eight of `{white}`, `{black}` and `{empty}`");
                ParseError::found(&format!("the {name} ring"), marks, &expected)
            };
            if marks.len() != points.len() {
                return Err(bad_ring());
            }
            for (mark, point) in marks.chars().zip(points) {
                match mark.to_ascii_uppercase() {
                    mark if mark == white => setup.white = setup.white.with(point),
                    mark if mark == black => setup.black = setup.black.with(point),
                    mark if mark == empty => {}
                    _ => return Err(bad_ring()),
                }
            }
        }
        Ok(setup)
    }

    pub fn write(&self, position: Position) -> String {
        let mark = |point| match position.man_at(point) {
            Some(Side::White) => self.white,
            Some(Side::Black) => self.black,
            None => self.empty,
        };
        self.rings.map(|(_, points)| String::from_iter(points.map(mark))).join("/")
    }

    /// How many points are written before this one.
    pub fn index(&self, point: Point) -> usize {
        self.rings.iter().flat_map(|(_, points)| points).take_while(|&&own| own != point).count()
    }

    /// The point at this place of this ring, both counted from 1.
    pub fn point(&self, ring: usize, place: usize) -> Option<Point> {
        let (_, points) = self.rings.get(ring.checked_sub(1)?)?;
        points.get(place.checked_sub(1)?).copied()
    }
}

/// A position as a text describes it. No notation names its variant, and a record may do so only
/// after its start, so what depends on the rules is settled last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Described {
    pub setup: Setup,
    /// Whether the setup's hands count the men that have been placed, not those that are left.
    pub counts_placed: bool,
    /// The men that an owed capture may take, if the text lists them.
    pub targets: Option<PointSet>,
    /// Whether the text names a ban as such. A FEN's last mills are there under any rules.
    pub states_ban: bool,
    /// Whether it has last mills in a form that is not read.
    pub hides_bans: bool,
}

impl From<Setup> for Described {
    fn from(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }
}

impl Described {
    /// The empty board of any variant.
    pub fn start() -> Self {
        Self { counts_placed: true, ..Self::default() }
    }

    pub fn is_empty(self) -> bool {
        (self.setup.white | self.setup.black).is_empty()
    }

    /// The position under some rules. An error says so if another variant would have it.
    pub fn position(self, rules: Rules) -> Result<Position, ParseError> {
        self.exactly(rules).map_err(|fault| {
            fault.with_remedy(Remedy::find(rules, |other| self.exactly(other).is_ok()))
        })
    }

    pub fn exactly(self, rules: Rules) -> Result<Position, ParseError> {
        let mut setup = self.setup;
        let men = rules.variant().men();
        if self.counts_placed {
            for hand in [&mut setup.white_hand, &mut setup.black_hand] {
                let placed = hand.to_string();
                let expected = format!("from 0 to {men}");
                let too_many = || ParseError::found("the number of men placed", &placed, &expected);
                *hand = men.checked_sub(*hand).ok_or_else(too_many)?;
            }
        }
        if self.states_ban && !rules.return_ban() {
            return Err(ParseError::new(
                "the position has a ban, but these rules have no return ban",
            ));
        } else if self.hides_bans && rules.return_ban() {
            return Err(ParseError::new(
                "the MFEN's last mills are not read: write any ban after the native position, as in `ban:a1-b2`",
            ));
        }
        let position = Position::from_setup(setup, rules.variant())?.under(rules);
        let takeable = position.takeable(rules);
        match self.targets.filter(|&targets| targets != takeable) {
            Some(targets) => Err(ParseError::new(format!(
                "the owed removal may take {targets:?}, but the rules allow {takeable:?}"
            ))),
            None => Ok(position),
        }
    }

    pub fn turn(self) -> Side {
        self.setup.turn
    }
}
