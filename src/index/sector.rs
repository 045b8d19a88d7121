//! Sectors: the sets of positions that are solved and stored together.

use std::cmp::Ordering;
use std::fmt;

use super::Counts;
use crate::rules::{Board, FEWEST_MEN, MEN, Position, Side};

/// Sectors with this many placements left, or fewer, are not stored: a search bridges them.
const BRIDGED_PLACEMENTS: u8 = 4;

/// All positions with the same numbers of men on the board and in hand, seen from the side to
/// move. There are 49 moving sectors and 449 placing ones. They sort by placements left, then by
/// men on the board, and print as `mover-opponent-hand-hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sector {
    men: Counts,
    mover_hand: u8,
    opponent_hand: u8,
}

impl Sector {
    /// The sector with these numbers, if there is one in which both sides can still play.
    pub fn new(mover: u8, opponent: u8, mover_hand: u8, opponent_hand: u8) -> Option<Self> {
        let can_play = |men: u8, hand| (FEWEST_MEN..=MEN).contains(&men.saturating_add(hand));
        let exists = can_play(mover, mover_hand)
            && can_play(opponent, opponent_hand)
            && matches!(mover_hand.checked_sub(opponent_hand), Some(0 | 1))
            && (opponent > 0 || opponent_hand == MEN);
        exists.then_some(Self { men: Counts { mover, opponent }, mover_hand, opponent_hand })
    }

    /// A position's sector; `None` if the mover has two men, or owes a capture.
    pub fn of(position: Position) -> Option<Self> {
        let (mover, opponent) = (position.turn(), !position.turn());
        Self::new(
            position.men(mover).len(),
            position.men(opponent).len(),
            position.hand(mover),
            position.hand(opponent),
        )
        .filter(|_| !position.owes_capture())
    }

    /// Every sector, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut sectors: Vec<Self> = (0..=2 * MEN)
            .flat_map(|left| {
                Counts::slots().filter_map(move |men| {
                    Self::new(men.mover, men.opponent, left.div_ceil(2), left / 2)
                })
            })
            .collect();
        sectors.sort();
        sectors.into_iter()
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
        }
    }

    /// Where a capture leads; `None` if it ends the game, or the mover has too few men for a mill.
    pub(crate) fn after_capture(self) -> Option<Self> {
        let next = self.after_quiet_move();
        Self::new(
            next.mover().checked_sub(1)?,
            next.opponent(),
            next.mover_hand,
            next.opponent_hand,
        )
        .filter(|_| next.opponent() >= 3)
    }

    /// The position with this board at counter 0. Once the hands are empty, White is to move.
    pub(crate) fn position(self, board: Board) -> Position {
        Position::in_sector(board, self.mover_hand, self.opponent_hand, Side::White)
    }
}

impl Ord for Sector {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |sector: &Self| {
            (sector.placements_left(), sector.mover() + sector.opponent(), sector.mover())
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
