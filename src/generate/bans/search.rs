//! The value of a position under a ban, from the tables of the positions without one.
//!
//! It asks "is it won?" and "is it lost?" in turn. A position is won if one move leads to a lost one, and
//! lost if all lead to won ones. Either way one move may *settle* the question.
//!
//! This runs a billion times for Morabaraba, so it restates the moves on bare sets of points.

use arrayvec::ArrayVec;

use super::solved::{Solved, Stage};
use crate::index::Way;
use crate::rules::{Board, MOST_MOVES, PointSet, Rules, Value, Variant};

/// The plies for which the settling move is remembered. Few searches go deeper.
const REMEMBERED_PLIES: usize = 8;
/// The answers that are remembered, as a power of two.
const ANSWER_BITS: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub stage: &'a Stage,
    pub board: Board,
    /// Above 0 after a quiet move.
    pub counter: u32,
    /// The two points of the mover's banned slide, or none.
    own_ban: PointSet,
    other_ban: PointSet,
    ply: usize,
}

/// A move, whose parts are each one point or none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Play {
    from: PointSet,
    to: PointSet,
    taken: PointSet,
}

type Plays = ArrayVec<Play, MOST_MOVES>;

impl<'a> Node<'a> {
    pub fn new(stage: &'a Stage, board: Board) -> Self {
        Self {
            stage,
            board,
            counter: 0,
            own_ban: PointSet::EMPTY,
            other_ban: PointSet::EMPTY,
            ply: 0,
        }
    }

    /// A ban blocks nobody, since a man of the mill that it keeps open can always slide into the gap.
    #[inline(always)]
    pub fn is_blocked(self) -> bool {
        self.stage.sector.mover_hand() == 0 && self.board.steps(self.stage.gait).next().is_none()
    }

    /// All that the answer depends on, with the lowest bit clear. The men on the board tell the rest of the sector.
    fn question(&self, value: Value) -> u128 {
        let sector = self.stage.sector;
        let sets = [self.board.mover, self.board.opponent, self.own_ban, self.other_ban];
        let sets = sets.into_iter().fold(0, |bits, set| bits << 24 | u128::from(set.bits()));
        let hands = u32::from(sector.mover_hand()) << 4 | u32::from(sector.opponent_hand());
        sets << 32
            | u128::from(hands << 24 | self.counter << 2 | u32::from(value == Value::Win) << 1)
    }
}

fn slot_of(question: u128) -> usize {
    let mix = |bits: u64| bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix((question >> 64) as u64).rotate_left(32) ^ question as u64) >> (64 - ANSWER_BITS))
        as usize
}

/// What a search keeps from one position to the next.
pub(super) struct Memory {
    /// By ply, the move that last settled a question. Neighbours in a plane mostly have the same one.
    settling: [Play; REMEMBERED_PLIES],
    /// Questions, each with its answer in the lowest bit. On a crowded board one ban follows another, and the
    /// captures between them transpose.
    answers: Vec<u128>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { settling: Default::default(), answers: vec![0; 1 << ANSWER_BITS] }
    }
}

pub(super) struct Search<'a> {
    solved: &'a Solved<'a>,
    variant: Variant,
    takes_from_mills: bool,
    pub memory: Memory,
}

impl<'a> Search<'a> {
    pub fn new(solved: &'a Solved<'a>, rules: Rules, memory: Memory) -> Self {
        Self { solved, variant: rules.variant(), takes_from_mills: rules.take_from_mills(), memory }
    }

    /// Whether some legal move leads to a position that has this value, if it is a loss, or lacks it, if it is
    /// a win. `known` may say so of a position by itself.
    #[inline(always)]
    pub fn any_move(
        &mut self,
        node: &Node<'a>,
        value: Value,
        known: impl Fn(&Node<'a>) -> Option<bool>,
    ) -> bool {
        let wanted = value == Value::Loss;
        self.first_settling(
            node,
            #[inline(always)]
            |search, next| match next {
                Some(next) => match known(next) {
                    None => Some(search.look_up(next, value).ok()? == wanted),
                    answer => answer,
                },
                None => Some(true),
            },
            |search, next| search.has_value(next, value) == wanted,
        )
    }

    /// Whether a position is won, or whether it is lost, where the tables prove it. Else the error is their
    /// answer without the bans.
    #[inline(always)]
    fn look_up(&self, node: &Node<'a>, value: Value) -> Result<bool, Option<bool>> {
        let (hurts, helps) = if value == Value::Win {
            (node.own_ban, node.other_ban)
        } else {
            (node.other_ban, node.own_ban)
        };
        match self.solved.has_value(node.stage, node.board, node.counter, value) {
            Some(true) if hurts.is_empty() => Ok(true),
            Some(false) if helps.is_empty() => Ok(false),
            unbanned => Err(unbanned),
        }
    }

    /// The same for any position.
    fn has_value(&mut self, node: &Node<'a>, value: Value) -> bool {
        let question = node.question(value);
        let slot = slot_of(question);
        if self.memory.answers[slot] & !1 == question {
            return self.memory.answers[slot] & 1 == 1;
        }
        let answer = match self.look_up(node, value) {
            Ok(answer) => answer,
            Err(unbanned) if unbanned == Some(value == Value::Loss) => {
                self.by_banned_replies(node, value)
            }
            Err(_) => self.by_moves(node, value),
        };
        self.memory.answers[slot] = question | u128::from(answer);
        answer
    }

    /// The same by all its moves.
    fn by_moves(&mut self, node: &Node<'a>, value: Value) -> bool {
        let settling = value == Value::Win;
        if node.counter >= node.stage.limit {
            return !settling && node.is_blocked();
        }
        settling == self.any_move(node, -value, |_| None)
    }

    /// The same where no move would settle the question without the bans. Then only one can after which the
    /// opponent is still under its ban.
    fn by_banned_replies(&mut self, node: &Node<'a>, value: Value) -> bool {
        let settling = value == Value::Win;
        if node.counter >= node.stage.limit {
            return !settling && node.is_blocked();
        }
        let is_unbanned = |next: Option<&Node>| next.is_none_or(|next| next.own_ban.is_empty());
        settling
            == self.first_settling(
                node,
                |_, next| is_unbanned(next).then_some(false),
                |search, next| search.by_moves(next, -value) == settling,
            )
    }

    /// Whether some legal move settles a question. All get a `glance` before those that it cannot judge are
    /// `searched`. A move leads to no position if it takes the third last man.
    #[inline(always)]
    fn first_settling(
        &mut self,
        node: &Node<'a>,
        glance: impl Fn(&Self, Option<&Node<'a>>) -> Option<bool>,
        searched: impl Fn(&mut Self, &Node<'a>) -> bool,
    ) -> bool {
        let slot = node.ply.min(REMEMBERED_PLIES - 1);
        let last = self.memory.settling[slot];
        let mut open = ArrayVec::<(Play, Node), MOST_MOVES>::new();
        let is_legal = self.is_slide_without_ban(node, last);
        if is_legal {
            let next = self.after(node, last, false);
            match glance(self, next.as_ref()) {
                Some(true) => return true,
                Some(false) => {}
                None => open.extend(next.map(|next| (last, next))),
            }
        }
        let mut plays = Plays::new();
        let mut banning = Plays::new();
        self.list_moves(node, &mut plays, &mut banning);
        for (plays, brings_ban) in [(&plays, false), (&banning, true)] {
            for &play in plays.iter().rev().filter(|&&play| !(is_legal && play == last)) {
                let next = self.after(node, play, brings_ban);
                match glance(self, next.as_ref()) {
                    Some(true) => {
                        self.memory.settling[slot] = play;
                        return true;
                    }
                    Some(false) => {}
                    None => open.extend(next.map(|next| (play, next))),
                }
            }
        }
        for (play, next) in &open {
            if searched(self, next) {
                self.memory.settling[slot] = *play;
                return true;
            }
        }
        false
    }

    /// Lists the legal moves. Captures, which are the likeliest to settle a question, come last. Those that are
    /// `banning` take another search, and have a list of their own.
    fn list_moves(&self, node: &Node, plays: &mut Plays, banning: &mut Plays) {
        let Board { mover, opponent } = node.board;
        let one = |point| PointSet::EMPTY.with(point);
        let gaps = self.variant.mill_gaps(mover);
        let mut closing = Plays::new();
        let mut add = |from, to| {
            let play = Play { from, to, taken: PointSet::EMPTY };
            if (gaps & to).is_empty() || !self.closes_mill(mover, play) {
                plays.push(play);
            } else if from | to != node.own_ban {
                closing.push(play);
            }
        };
        node.board.steps(node.stage.gait).for_each(|(from, to)| add(one(from), one(to)));
        if node.stage.sector.mover_hand() > 0 {
            node.board.empty_points().into_iter().for_each(|to| add(PointSet::EMPTY, one(to)));
        }
        for &play in &closing {
            let leaves_mill = !(play.from & self.variant.in_mills(mover)).is_empty();
            let list = if leaves_mill { &mut *banning } else { &mut *plays };
            self.takeable(opponent)
                .into_iter()
                .for_each(|man| list.push(Play { taken: one(man), ..play }));
        }
    }

    /// `None` if the move takes the opponent's third last man.
    #[inline(always)]
    fn after(
        &self,
        node: &Node<'a>,
        Play { from, to, taken }: Play,
        brings_ban: bool,
    ) -> Option<Node<'a>> {
        let way = if from.is_empty() { Way::Placement } else { Way::Step };
        let men = node.board.opponent - taken;
        let ban = node.other_ban;
        let closes = |from: PointSet| self.closes_mill(men, Play { from, to: ban - from, taken });
        let holds = !ban.is_empty()
            && (ban & to).is_empty()
            && (taken.is_empty()
                || !(ban & self.variant.in_mills(men)).is_empty() && closes(ban & men));
        Some(Node {
            stage: self.solved.after(node.stage, way, !taken.is_empty())?,
            board: Board { mover: men, opponent: (node.board.mover - from) | to },
            counter: if way == Way::Step && taken.is_empty() { node.counter + 1 } else { 0 },
            own_ban: if holds { ban } else { PointSet::EMPTY },
            other_ban: if brings_ban { from | to } else { PointSet::EMPTY },
            ply: node.ply + 1,
        })
    }

    /// Whether a move that was legal elsewhere is a slide here, and neither is banned nor brings a ban.
    #[inline(always)]
    fn is_slide_without_ban(&self, node: &Node, play: Play) -> bool {
        let Board { mover, opponent } = node.board;
        let reach = self.variant.next_to(play.from & mover) & node.board.empty_points();
        if (reach & play.to).is_empty() {
            false
        } else if self.closes_mill(mover, play) {
            (play.from & self.variant.in_mills(mover)).is_empty()
                && !(play.taken & self.takeable(opponent)).is_empty()
        } else {
            play.taken.is_empty()
        }
    }

    #[inline(always)]
    fn closes_mill(&self, men: PointSet, Play { from, to, .. }: Play) -> bool {
        !(self.variant.in_mills((men - from) | to) & to).is_empty()
    }

    #[inline(always)]
    fn takeable(&self, men: PointSet) -> PointSet {
        let loose = men - self.variant.in_mills(men);
        if loose.is_empty() || self.takes_from_mills { men } else { loose }
    }
}
