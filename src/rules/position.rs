//! Positions, their legal moves, and what a move leads to.

use super::{
    Ban, Board, DrawLimit, Ending, FEWEST_MEN, Gait, Move, MoveList, Point, PointSet, Rules, Side,
    Symmetry, Variant,
};

/// A well-formed position: the men on the board and in hand, the side to move, the counter and any bans. It
/// belongs to a [`Variant`], unless it is played [under](Self::under) rules that name another.
///
/// Parse one from text, build one from a [`Setup`](crate::Setup), or play moves from
/// [`Position::START`]. It prints in the native notation.
///
/// ```
/// use merels::{Position, Rules};
///
/// let position = Position::START.play("d6".parse()?, Rules::default())?;
/// assert_eq!(position.to_string(), "......../.W....../........ b 8,9 0");
/// assert_eq!(position.legal_moves(Rules::default()).len(), 23);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) variant: Variant,
    pub(super) board: Board,
    pub(super) turn: Side,
    pub(super) mover_hand: u8,
    pub(super) opponent_hand: u8,
    pub(super) counter: u32,
    pub(super) owes_capture: bool,
    /// Only bans that hold are kept. While a capture is owed, the mover's is for its next turn.
    pub(super) mover_ban: Option<Ban>,
    pub(super) opponent_ban: Option<Ban>,
}

impl Position {
    /// The empty board, with nine men in each hand and White to move.
    pub const START: Self = Self::start(Variant::Nine);

    /// The empty board of a variant, with White to move.
    pub const fn start(variant: Variant) -> Self {
        let board = Board { mover: PointSet::EMPTY, opponent: PointSet::EMPTY };
        Self::in_sector(variant, board, variant.men(), variant.men())
    }

    /// The game that this is a position of.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// This position in the variant that some rules name, as a text that names none would be read there.
    /// It keeps its own if they leave theirs at the default, or if that one has no such position.
    /// Without the return ban, it has no bans.
    #[must_use]
    #[inline]
    pub fn under(self, rules: Rules) -> Self {
        let position = match rules.variant() {
            variant if variant == self.variant || variant == Variant::default() => self,
            variant if self == Self::start(self.variant) => Self::start(variant),
            variant => self.in_variant(variant).unwrap_or(self),
        };
        if rules.return_ban() { position } else { position.without_bans() }
    }

    /// A variant's positions are also those of any other that has as many men, and the same lines or more.
    fn in_variant(self, variant: Variant) -> Option<Self> {
        let fits =
            [Side::White, Side::Black].iter().all(|&side| self.men_left(side) <= variant.men())
                && (variant.has_diagonals() || !self.variant.has_diagonals())
                && (variant.moves_while_placing() || !self.variant.moves_while_placing());
        fits.then_some(Self { variant, ..self })
    }

    /// The side to move.
    pub const fn turn(self) -> Side {
        self.turn
    }

    /// The points that a side's men stand on.
    pub fn men(self, side: Side) -> PointSet {
        if side == self.turn { self.board.mover } else { self.board.opponent }
    }

    /// How many men a side has still to place.
    pub fn hand(self, side: Side) -> u8 {
        if side == self.turn { self.mover_hand } else { self.opponent_hand }
    }

    /// Whose man stands on a point.
    pub fn man_at(self, point: Point) -> Option<Side> {
        [Side::White, Side::Black].into_iter().find(|&side| self.men(side).contains(point))
    }

    /// The plies since the last capture or placement.
    pub const fn counter(self) -> u32 {
        self.counter
    }

    /// This position with another counter. While men [must be placed](Self::must_place) it stays 0.
    #[must_use]
    pub const fn with_counter(self, counter: u32) -> Self {
        Self { counter: if self.must_place() { 0 } else { counter }, ..self }
    }

    /// The limit that the counter may reach here: the endgame's, if a side has three men on the board.
    #[inline]
    pub fn draw_limit(self, rules: Rules) -> DrawLimit {
        rules.draw_limit_with(|| [self.board.mover.len(), self.board.opponent.len()])
    }

    /// The slide that the [return ban](Rules::return_ban) forbids a side on its next turn.
    ///
    /// ```
    /// use merels::{Position, Rules, Side};
    ///
    /// let rules = Rules::morabaraba_tournament();
    /// let position = Position::parse("W..B...W/W..B.BWW/....B... w", rules)?;
    /// let next = position.play("b2-a1xe3".parse()?, rules)?;
    /// assert_eq!(next.ban(Side::White), Some("a1-b2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn ban(self, side: Side) -> Option<Move> {
        (if side == self.turn { self.mover_ban } else { self.opponent_ban }).map(Ban::step)
    }

    /// Whether either side is under a ban. Tables hold no such position.
    #[inline]
    pub const fn has_ban(self) -> bool {
        self.mover_ban.is_some() || self.opponent_ban.is_some()
    }

    /// This position with neither side under a ban.
    #[must_use]
    #[inline]
    pub const fn without_bans(self) -> Self {
        Self { mover_ban: None, opponent_ban: None, ..self }
    }

    /// This position without the bans that do not hold.
    #[inline]
    pub(super) fn with_holding_bans(self) -> Self {
        let Board { mover, opponent } = self.board;
        let holds = |ban: &Ban, men| ban.holds(self.variant, men, self.board.empty_points());
        Self {
            mover_ban: self.mover_ban.filter(|ban| holds(ban, mover)),
            opponent_ban: self.opponent_ban.filter(|ban| holds(ban, opponent)),
            ..self
        }
    }

    /// Whether the side to move has just closed a mill, and has yet to take a man.
    pub const fn owes_capture(self) -> bool {
        self.owes_capture
    }

    /// Whether either side has a man in hand.
    pub const fn is_placing(self) -> bool {
        self.placements_left() > 0
    }

    /// Whether men are in hand, in a variant where none may move until all are placed. Such a position
    /// cannot recur, and has neither a counter nor a dtz.
    pub const fn must_place(self) -> bool {
        !self.variant.lets_move(self.placements_left())
    }

    pub(crate) const fn placements_left(self) -> u8 {
        self.mover_hand + self.opponent_hand
    }

    /// A side's men on the board and in hand.
    pub(crate) fn men_left(self, side: Side) -> u8 {
        self.men(side).len() + self.hand(side)
    }

    /// How a side's men move, once they may.
    #[inline]
    pub(crate) fn gait(self, side: Side, rules: Rules) -> Gait {
        rules.with_variant(self.variant).gait(self.men(side).len(), self.hand(side))
    }

    /// Whether a side's men may go to any empty point.
    pub(crate) fn flies(self, side: Side, rules: Rules) -> bool {
        self.gait(side, rules).flies
    }

    /// The mover's slides or flights, whether or not it must place first.
    #[inline]
    pub(crate) fn steps(self, rules: Rules) -> impl Iterator<Item = (Point, Point)> {
        let is_allowed = move |&(from, to): &_| self.mover_ban != Some(Ban { from, to });
        self.board.steps(self.gait(self.turn, rules)).filter(is_allowed)
    }

    /// The men that the mover's mill may take: those outside mills, or any if there are none.
    pub(crate) fn takeable(self, rules: Rules) -> PointSet {
        let men = self.board.opponent;
        let loose = men - self.variant.in_mills(men);
        if loose.is_empty() || rules.take_from_mills() { men } else { loose }
    }

    /// This position under a symmetry of the board.
    #[must_use]
    pub fn image(self, symmetry: Symmetry) -> Self {
        Self {
            board: self.board.image(symmetry),
            mover_ban: self.mover_ban.map(|ban| ban.image(symmetry)),
            opponent_ban: self.opponent_ban.map(|ban| ban.image(symmetry)),
            ..self
        }
    }

    /// The one of its images that stands for them all: symmetric positions have the same.
    #[must_use]
    pub fn canonical(self) -> Self {
        let key = |image: &Self| (image.board.sort_key(), image.mover_ban, image.opponent_ban);
        Symmetry::all().map(|symmetry| self.image(symmetry)).min_by_key(key).unwrap_or(self)
    }

    pub(crate) const fn board(self) -> Board {
        self.board
    }

    /// Why the game is over, as far as a position can tell: repetition takes a [`Game`](crate::Game).
    pub fn ending(self, rules: Rules) -> Option<Ending> {
        self.under(rules).own_ending(rules)
    }

    fn own_ending(self, rules: Rules) -> Option<Ending> {
        if self.owes_capture {
            None
        } else if self.men_left(self.turn) < FEWEST_MEN {
            Some(Ending::TwoMen)
        } else if self.mover_hand == 0 && self.steps(rules).next().is_none() {
            let draws = self.variant.full_board_draws() && self.board.empty_points().is_empty();
            Some(if draws { Ending::FullBoard } else { Ending::Blocked })
        } else if !self.draw_limit(rules).allows(self.counter, 1) {
            Some(Ending::Counter)
        } else {
            None
        }
    }

    /// Every legal move, each with its capture. A finished game has none.
    pub fn legal_moves(self, rules: Rules) -> MoveList {
        let position = self.under(rules);
        let mut moves = MoveList::default();
        if position.ending(rules).is_none() {
            position.for_each_move(rules, |m| moves.push(m));
        }
        moves
    }

    /// Visits the legal moves of a game that is not over.
    #[inline]
    pub(crate) fn for_each_move(self, rules: Rules, mut visit: impl FnMut(Move)) {
        let victims = self.takeable(rules);
        if self.owes_capture {
            return victims.into_iter().map(Move::removal).for_each(visit);
        }
        let mut add = |start: Move| {
            if self.closes_mill(start) {
                victims.into_iter().for_each(|man| visit(start.taking(man)))
            } else {
                visit(start)
            }
        };
        if self.mover_hand > 0 {
            self.board.empty_points().into_iter().for_each(|to| add(Move::place(to)));
        }
        if !self.must_place() {
            self.steps(rules).for_each(|(from, to)| add(Move::step(from, to)));
        }
    }

    /// Whether the man that the move brings would stand in a mill.
    pub(crate) fn closes_mill(self, m: Move) -> bool {
        m.to().is_some_and(|to| self.variant.in_mills(self.men_after(m)).contains(to))
    }

    /// The position that the opponent faces after a move known to be legal.
    #[must_use]
    #[inline]
    pub(crate) fn after(self, m: Move, rules: Rules) -> Self {
        debug_assert!(m.from().is_none_or(|from| self.board.mover.contains(from)));
        debug_assert!(m.to().is_none_or(|to| self.board.empty_points().contains(to)));
        debug_assert!(m.capture().is_none_or(|man| self.board.opponent.contains(man)));
        let opponent =
            m.capture().map_or(self.board.opponent, |man| self.board.opponent.without(man));
        let next = Self {
            board: Board { mover: opponent, opponent: self.men_after(m) },
            turn: !self.turn,
            mover_hand: self.opponent_hand,
            opponent_hand: self.hand_after(m),
            counter: if m.is_quiet() { self.counter.saturating_add(1) } else { 0 },
            owes_capture: false,
            mover_ban: self.opponent_ban,
            opponent_ban: m.capture().and_then(|_| self.ban_after(m, rules)),
            ..self
        };
        if next.mover_ban.is_some() { next.with_holding_bans() } else { next }
    }

    /// The ban that a legal move which closes a mill, or its removal, puts on its maker.
    #[inline]
    fn ban_after(self, m: Move, rules: Rules) -> Option<Ban> {
        if self.owes_capture {
            return self.mover_ban;
        }
        let Ban { from, to } = Ban::of(m).filter(|_| rules.return_ban())?;
        self.variant.in_mills(self.board.mover).contains(from).then_some(Ban { from: to, to: from })
    }

    /// The position between a legal move that closes a mill and its capture.
    pub(super) fn owing_after(self, m: Move, rules: Rules) -> Self {
        let board = Board { mover: self.men_after(m), ..self.board };
        let mover_ban = self.ban_after(m, rules);
        Self { board, mover_hand: self.hand_after(m), owes_capture: true, mover_ban, ..self }
            .with_holding_bans()
    }

    fn men_after(self, m: Move) -> PointSet {
        let men = m.from().map_or(self.board.mover, |from| self.board.mover.without(from));
        m.to().map_or(men, |to| men.with(to))
    }

    fn hand_after(self, m: Move) -> u8 {
        self.mover_hand - u8::from(m.from().is_none() && m.to().is_some())
    }

    /// A position of a sector, which is well formed by construction. White is to move unless the
    /// mover has more men in hand.
    pub(crate) const fn in_sector(
        variant: Variant,
        board: Board,
        mover_hand: u8,
        opponent_hand: u8,
    ) -> Self {
        let turn = if mover_hand > opponent_hand { Side::Black } else { Side::White };
        Self {
            variant,
            board,
            turn,
            mover_hand,
            opponent_hand,
            counter: 0,
            owes_capture: false,
            mover_ban: None,
            opponent_ban: None,
        }
    }
}

/// The number of move sequences of `depth` plies from a position, repetition aside.
///
/// ```
/// assert_eq!(merels::perft(merels::Position::START, merels::Rules::default(), 3), 12_144);
/// ```
pub fn perft(position: Position, rules: Rules, depth: u8) -> u64 {
    let position = position.under(rules);
    match depth {
        0 => 1,
        1 => position.legal_moves(rules).len() as u64,
        _ => position
            .legal_moves(rules)
            .iter()
            .map(|&m| perft(position.after(m, rules), rules, depth - 1))
            .sum(),
    }
}
