//! Sectors: the sets of positions that are solved and stored together.

use std::cmp::Ordering;
use std::fmt;

use super::Counts;
use crate::rules::{Board, FEWEST_MEN, Point, Position, Variant};

/// Sectors with this many placements left, or fewer, are not stored: a search bridges them.
const BRIDGED_PLACEMENTS: u8 = 4;

/// All positions with the same numbers of men on the board and in hand, seen from the side to
/// move. Nine Men's Morris has 49 moving sectors and 449 placing ones. They sort by placements
/// left, then by men on the board, and print as `mover-opponent-hand-hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sector {
    variant: Variant,
    men: Counts,
    mover_hand: u8,
    opponent_hand: u8,
}

impl Sector {
    /// The sector of Nine Men's Morris with these numbers, if both sides can still play in it.
    pub fn new(mover: u8, opponent: u8, mover_hand: u8, opponent_hand: u8) -> Option<Self> {
        Self { variant: Variant::Nine, men: Counts { mover, opponent }, mover_hand, opponent_hand }
            .checked()
    }

    fn checked(self) -> Option<Self> {
        let most = self.variant.men();
        let can_play = |men: u8, hand| (FEWEST_MEN..=most).contains(&men.saturating_add(hand));
        let exists = can_play(self.mover(), self.mover_hand)
            && can_play(self.opponent(), self.opponent_hand)
            && matches!(self.mover_hand.checked_sub(self.opponent_hand), Some(0 | 1))
            && (self.opponent() > 0 || self.opponent_hand == most);
        exists.then_some(self)
    }

    /// A position's sector; `None` if the mover has two men, or owes a capture.
    pub fn of(position: Position) -> Option<Self> {
        let (mover, opponent) = (position.turn(), !position.turn());
        Self {
            variant: position.variant(),
            men: Counts::new(position.men(mover).len(), position.men(opponent).len()),
            mover_hand: position.hand(mover),
            opponent_hand: position.hand(opponent),
        }
        .checked()
        .filter(|_| !position.owes_capture())
    }

    /// Every sector of Nine Men's Morris, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::all_of(Variant::Nine)
    }

    pub(crate) fn all_of(variant: Variant) -> impl Iterator<Item = Self> {
        let with_hands = move |left: u8| {
            let (mover_hand, opponent_hand) = (left.div_ceil(2), left / 2);
            Counts::slots().map(move |men| Self { variant, men, mover_hand, opponent_hand })
        };
        let mut sectors: Vec<Self> =
            (0..=2 * variant.men()).flat_map(with_hands).filter_map(Self::checked).collect();
        sectors.sort();
        sectors.into_iter()
    }

    /// The game that this is a sector of.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The mover's men on the board.
    pub const fn mover(self) -> u8 {
        self.men.mover
    }

    /// The opponent's men on the board.
    pub const fn opponent(self) -> u8 {
        self.men.opponent
    }

    /// The mover's men in hand.
    pub const fn mover_hand(self) -> u8 {
        self.mover_hand
    }

    /// The opponent's men in hand.
    pub const fn opponent_hand(self) -> u8 {
        self.opponent_hand
    }

    /// Whether men are still in hand.
    pub const fn is_placing(self) -> bool {
        self.placements_left() > 0
    }

    /// The number of boards, symmetric images included.
    pub fn boards(self) -> u64 {
        let choose =
            |n: u8, k: u8| (0..k).fold(1, |ways, i| ways * u64::from(n - i) / u64::from(i + 1));
        choose(24, self.mover()) * choose(24 - self.mover(), self.opponent())
    }

    pub(crate) const fn men(self) -> Counts {
        self.men
    }

    /// Each side's men on the board and in hand.
    pub(crate) const fn men_left(self) -> Counts {
        Counts::new(self.men.mover + self.mover_hand, self.men.opponent + self.opponent_hand)
    }

    pub(crate) fn most_men(self) -> u8 {
        self.men_left().mover.max(self.men_left().opponent)
    }

    pub(crate) const fn placements_left(self) -> u8 {
        self.mover_hand + self.opponent_hand
    }

    /// Whether the sector's file holds its values, and not only its counts.
    pub(crate) const fn is_stored(self) -> bool {
        !self.is_placing() || self.placements_left() > BRIDGED_PLACEMENTS
    }

    /// Where a move that takes nothing leads.
    pub(crate) fn after_quiet_move(self) -> Self {
        let placed = u8::from(self.is_placing());
        Self {
            men: Counts::new(self.men.opponent, self.men.mover + placed),
            mover_hand: self.opponent_hand,
            opponent_hand: self.mover_hand - placed,
            ..self
        }
    }

    /// This sector, and the other one that its quiet moves go back and forth to, if there is one.
    pub(crate) fn solved_with(self) -> impl Iterator<Item = Self> {
        let other = self.after_quiet_move();
        std::iter::once(self).chain((!self.is_placing() && other != self).then_some(other))
    }

    /// Where a capture leads; `None` if it ends the game, or the mover has too few men for a mill.
    pub(crate) fn after_capture(self) -> Option<Self> {
        let next = self.after_quiet_move();
        let men = Counts { mover: next.mover().checked_sub(1)?, ..next.men };
        Self { men, ..next }.checked().filter(|_| next.opponent() >= 3)
    }

    /// A position whose board is drawn evenly from all of the sector's.
    pub(crate) fn any_position(self, rng: &mut fastrand::Rng) -> Position {
        let mut points = Point::ALL;
        rng.shuffle(&mut points);
        let mut points = points.into_iter();
        let mut take = |men: u8| points.by_ref().take(men.into()).collect();
        self.position(Board { mover: take(self.mover()), opponent: take(self.opponent()) })
    }

    /// The position with this board at counter 0. Once the hands are empty, White is to move.
    pub(crate) fn position(self, board: Board) -> Position {
        Position::in_sector(self.variant, board, self.mover_hand, self.opponent_hand)
    }
}

impl Ord for Sector {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |sector: &Self| {
            let men = sector.mover() + sector.opponent();
            (sector.variant, sector.placements_left(), men, sector.mover())
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Sector {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!(
            "{}-{}-{}-{}",
            self.mover(),
            self.opponent(),
            self.mover_hand,
            self.opponent_hand
        ))
    }
}
