//! Sectors: the sets of positions that are solved and stored together.

use std::cmp::Ordering;
use std::fmt;

use super::Counts;
use crate::rules::{
    Ban, Board, DrawLimit, FEWEST_MEN, Gait, Lots, Point, Position, Rules, Variant,
};

/// Sectors with this many placements left, or fewer, are not stored: a search bridges them.
const BRIDGED_PLACEMENTS: u8 = 4;

/// How a move brings its man to a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// By a slide or a flight.
    Step,
    Placement,
}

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
    /// The most men a side of a [small](Self::is_small) sector.
    pub(crate) const SMALL_MEN: u8 = 4;

    /// The sector with these [numbers](Self::numbers), if both sides can still play in it.
    pub fn new(variant: Variant, numbers: [u8; 4]) -> Option<Self> {
        let [mover, opponent, mover_hand, opponent_hand] = numbers;
        Self { variant, men: Counts { mover, opponent }, mover_hand, opponent_hand }.checked()
    }

    fn checked(self) -> Option<Self> {
        let most = self.variant.men();
        let can_play = |men: u8, hand| (FEWEST_MEN..=most).contains(&men.saturating_add(hand));
        let exists = can_play(self.mover(), self.mover_hand)
            && can_play(self.opponent(), self.opponent_hand)
            && (self.variant.moves_while_placing()
                || matches!(self.mover_hand.checked_sub(self.opponent_hand), Some(0 | 1)))
            && (self.opponent() > 0 || [self.mover_hand, self.opponent_hand] == [most; 2]);
        exists.then_some(self)
    }

    /// A position's sector; `None` if the mover has two men, or owes a capture.
    pub fn of(position: Position) -> Option<Self> {
        let mover = position.turn();
        let opponent = !position.turn();
        Self {
            variant: position.variant(),
            men: Counts::new(position.men(mover).len(), position.men(opponent).len()),
            mover_hand: position.hand(mover),
            opponent_hand: position.hand(opponent),
        }
        .checked()
        .filter(|_| !position.owes_capture())
    }

    /// Every sector of Nine Men's Morris, in order. [`Scope::sectors`](super::Scope::sectors) lists
    /// those of any game.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::all_of(Variant::Nine)
    }

    pub(crate) fn all_of(variant: Variant) -> impl Iterator<Item = Self> {
        let sides = || {
            (0..=variant.men())
                .flat_map(|men| (0..=variant.men() - men).map(move |hand| (men, hand)))
        };
        let against = |(men, hand)| {
            sides().filter_map(move |other| Self::new(variant, [men, other.0, hand, other.1]))
        };
        let mut sectors: Vec<Self> = sides().flat_map(against).collect();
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

    /// The four numbers of its name.
    pub const fn numbers(self) -> [u8; 4] {
        [self.men.mover, self.men.opponent, self.mover_hand, self.opponent_hand]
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

    /// Whether it is solved in memory when its table is missing.
    pub(crate) fn is_small(self) -> bool {
        self.most_men() <= Self::SMALL_MEN
    }

    /// Whether play from here might reach another sector, given that no side gains a man or picks one up.
    pub(crate) fn may_lead_to(self, other: Self) -> bool {
        let sides = |sector: Self| {
            let Counts { mover, opponent } = sector.men_left();
            [(mover, sector.mover_hand), (opponent, sector.opponent_hand)]
        };
        let may_become =
            |(men, hand), (later_men, later_hand)| men >= later_men && hand >= later_hand;
        let ([mover, opponent], [first, second]) = (sides(self), sides(other));
        (may_become(mover, first) && may_become(opponent, second))
            || (may_become(mover, second) && may_become(opponent, first))
    }

    pub(crate) const fn placements_left(self) -> u8 {
        self.mover_hand + self.opponent_hand
    }

    /// Whether its moves are all placements by the rules, so that it has no cycles and no dtz.
    pub(crate) const fn must_place(self) -> bool {
        !self.variant.lets_move(self.placements_left())
    }

    /// Whether the sector's file holds its values, and not only its counts.
    pub(crate) const fn is_stored(self) -> bool {
        !self.must_place() || self.placements_left() > BRIDGED_PLACEMENTS
    }

    /// Whether its men fill the board, in a variant where that is a draw.
    pub(crate) const fn is_drawn_by_rule(self) -> bool {
        self.variant.full_board_draws() && self.mover() + self.opponent() == 24
    }

    /// How the mover's men move, once they may.
    pub(crate) const fn gait(self, rules: Rules) -> Gait {
        rules.gait(self.mover(), self.mover_hand)
    }

    pub(crate) fn draw_limit(self, rules: Rules) -> DrawLimit {
        rules.draw_limit_with(|| [self.mover(), self.opponent()])
    }

    /// Whether a move from here may put its maker under a ban.
    pub(crate) const fn may_set_ban(self, rules: Rules) -> bool {
        rules.return_ban() && self.has_steps() && self.mover() >= Ban::FEWEST_MEN
    }

    /// Whether the mover has a man that it may slide or fly.
    pub(crate) const fn has_steps(self) -> bool {
        !self.must_place() && self.mover() > 0
    }

    pub(crate) fn ways(self) -> impl Iterator<Item = Way> + Clone {
        let steps = self.has_steps().then_some(Way::Step);
        steps.into_iter().chain((self.mover_hand > 0).then_some(Way::Placement))
    }

    /// Where a move that takes nothing leads.
    pub(crate) fn after(self, way: Way) -> Self {
        let placed = u8::from(way == Way::Placement);
        Self {
            men: Counts::new(self.men.opponent, self.men.mover + placed),
            mover_hand: self.opponent_hand,
            opponent_hand: self.mover_hand - placed,
            ..self
        }
    }

    /// Where a capture leads; `None` if it ends the game, or the mover has too few men for a mill.
    pub(crate) fn after_capture(self, way: Way) -> Option<Self> {
        let next = self.after(way);
        let men = Counts { mover: next.mover().checked_sub(1)?, ..next.men };
        Self { men, ..next }.checked().filter(|_| next.opponent() >= 3)
    }

    /// This sector, and the other one that its quiet moves go back and forth to, if there is one.
    pub(crate) fn solved_with(self) -> impl Iterator<Item = Self> + Clone {
        let other = self.after(Way::Step);
        std::iter::once(self).chain((self.has_steps() && other != self).then_some(other))
    }

    /// Where its captures and placements lead. There is no way back from these.
    pub(crate) fn exits(self) -> impl Iterator<Item = Self> + Clone {
        let captures = self.ways().filter_map(move |way| self.after_capture(way));
        captures.chain((self.mover_hand > 0).then(|| self.after(Way::Placement)))
    }

    /// Where all its moves lead.
    pub(crate) fn successors(self) -> impl Iterator<Item = Self> {
        self.exits().chain(self.has_steps().then(|| self.after(Way::Step)))
    }

    /// A position whose board is drawn evenly from all of the sector's.
    pub(crate) fn any_position(self, rng: &mut fastrand::Rng) -> Position {
        let mut points = Point::ALL;
        rng.mix(&mut points);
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
            (sector.variant, sector.placements_left(), men, sector.mover(), sector.mover_hand)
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
        f.pad(&self.numbers().map(|number| number.to_string()).join("-"))
    }
}
