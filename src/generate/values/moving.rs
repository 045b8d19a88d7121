//! Solving the sectors in which men move, level by level. The level that settles a position is its dtz.
//!
//! Quiet moves lead back and forth between the sectors `(m, o)` and `(o, m)`. Whether one side
//! can force a win does not depend on whether the other can, so each side's [`Attack`] is solved
//! on its own: it finds the wins in one sector and the losses in the other. Captures and placements
//! lead to sectors that are solved already, so they count only at the first level.

use std::sync::Mutex;

use super::loss_log::LossLog;
use super::waiting::sure_wins;
use crate::generate::bans::Exits;
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::TableStore;
use crate::generate::kernels::vectorised;
use crate::generate::planes::{Plane, Solver, locked};
use crate::generate::sweep::{
    Found, Frontier, FrontierBuilder, Link, Pass, SHARE, Source, Swept, links,
};
use crate::index::{Sector, Way};
use crate::rules::{Board, Value};

/// The longest dtz that a byte holds, with one value to spare for the proof.
const LAST_LEVEL: u8 = u8::MAX - 1;
/// A sweep costs as much as un-making the moves of one listed loss for every so many words of its plane.
const WORDS_PER_LISTED_LOSS: usize = 28;
/// A listed win costs more, since each predecessor must be searched for an escape.
const WORDS_PER_LISTED_WIN: usize = 70;

/// What is known of the positions with the attacker to move.
pub(super) struct Wins {
    sector: Sector,
    pub not_won: Plane,
    pub longest: Option<u16>,
}

/// What is known of the positions with the defender to move.
pub(super) struct Losses {
    sector: Sector,
    pub lost: Plane,
    pub log: LossLog,
    pub longest: Option<u16>,
}

/// Solves a sector's wins, and the losses that its quiet moves lead to. Where the attacker's captures and
/// placements lead, `lost` has the losses; where the defender's do, `not_won` has all but the wins.
pub(super) fn solve<'a>(
    solver: &Solver,
    tables: &dyn TableStore,
    attacker: Sector,
    lost: impl Fn(Sector) -> &'a Plane,
    not_won: impl Fn(Sector) -> &'a Plane,
) -> Result<(Wins, Losses)> {
    let defender = attacker.after(Way::Step);
    let bans = Exits::new(solver, tables, defender);
    let safe = {
        let moves = solver.moves(defender, |smaller| Ok(not_won(smaller)))?;
        let exits = moves.passes(|way| match way {
            Way::Step => Source::Nothing,
            Way::Placement => Source::Plane(not_won(defender.after(way))),
        });
        let mut safe = solver.plane(defender.men())?;
        solver.sweep(&exits, &mut safe, None, |Swept { block, tile, reached, target }| {
            // Most of these never come near a loss, so they are judged only when they do.
            bans.iter().for_each(|bans| bans.clear_all(block, tile, reached));
            target.copy_from_slice(reached);
        })?;
        safe
    };
    let mut attack = Attack::new(solver, attacker, safe, bans)?;
    let (blocked, must_leave) = attack.without_quiet_moves()?;
    let any_is_blocked = !attack.mark_losses(vec![blocked]).is_empty();

    attack.level = 1;
    let mut new_wins = {
        // A capture that ends the game brings no ban.
        let smaller = attacker.after_capture(Way::Step);
        let bans = smaller.and_then(|_| Exits::new(solver, tables, attacker));
        let sure = bans
            .as_ref()
            .and(smaller)
            .map(|smaller| sure_wins(solver, tables, attacker, lost(smaller)));
        let sure = sure.transpose()?;
        let moves = solver.moves(attacker, |smaller| Ok(lost(smaller)))?;
        let passes = moves.passes(|way| match way {
            Way::Step if any_is_blocked => Source::Plane(&attack.losses.lost),
            Way::Step => Source::Nothing,
            Way::Placement => Source::Plane(lost(attacker.after(way))),
        });
        let wins =
            attack.wins.sweep(solver, attack.level, &passes, bans.as_ref().zip(sure.as_ref()))?;
        bans.map_or(Ok(()), Exits::finish)?;
        wins
    };
    let mut new_losses = attack.mark_losses(must_leave.chunks(SHARE).map(Vec::from).collect());

    while attacker.draw_limit(solver.rules).allows(0, u16::from(attack.level) + 1) {
        if new_wins.is_empty() && new_losses.is_empty() {
            break;
        }
        if attack.level == LAST_LEVEL {
            return Err(GenerateError::TooLong { sector: attacker, most_plies: LAST_LEVEL.into() });
        }
        (new_wins, new_losses) = attack.next_level(new_wins, new_losses)?;
    }
    attack.bans.map_or(Ok(()), Exits::finish)?;
    Ok((attack.wins, attack.losses))
}

struct Attack<'a> {
    solver: &'a Solver<'a>,
    wins: Wins,
    losses: Losses,
    /// The positions where the defender has a capture or a placement that does not lose.
    safe: Plane,
    /// Under the return ban, what judges the defender's positions that `safe` has left out.
    bans: Option<Exits<'a>>,
    level: u8,
}

impl<'a> Attack<'a> {
    fn new(
        solver: &'a Solver,
        attacker: Sector,
        safe: Plane,
        bans: Option<Exits<'a>>,
    ) -> Result<Self> {
        let defender = attacker.after(Way::Step);
        let lost = solver.filled(defender.men(), 0)?;
        let not_won = solver.filled(attacker.men(), u64::MAX)?;
        let wins = Wins { sector: attacker, not_won, longest: None };
        let losses = Losses { sector: defender, lost, log: LossLog::new(), longest: None };
        Ok(Self { solver, wins, losses, safe, bans, level: 0 })
    }

    /// Each half of a level must see only what the level before knew, which fixes their order.
    fn next_level(&mut self, wins: Frontier, losses: Frontier) -> Result<(Frontier, Frontier)> {
        self.solver.check_cancelled()?;
        self.level += 1;
        match (wins, losses) {
            (wins, Frontier::Listed(losses)) => {
                let new_losses = match wins {
                    Frontier::Dense => self.sweep_losses()?,
                    Frontier::Listed(wins) => self.mark_losses(self.losses_before(&wins)),
                };
                let won = self.solver.wins_before(&losses, self.wins.sector, &self.wins.not_won);
                Ok((self.mark_wins(won), new_losses))
            }
            (Frontier::Listed(wins), Frontier::Dense) => {
                let lost = self.losses_before(&wins);
                Ok((self.sweep_wins(None)?, self.mark_losses(lost)))
            }
            (Frontier::Dense, Frontier::Dense) => {
                let lost_before = self.solver.copy_of(&self.losses.lost)?;
                let new_losses = self.sweep_losses()?;
                Ok((self.sweep_wins(Some(&lost_before))?, new_losses))
            }
        }
    }

    /// Lists the two kinds of loss that take no search: the defender is blocked, or has only captures
    /// and placements, and all of them lose.
    fn without_quiet_moves(&mut self) -> Result<(Vec<Board>, Vec<Board>)> {
        let Self { solver, ref safe, losses: Losses { sector, ref mut lost, .. }, .. } = *self;
        let found = FrontierBuilder::new(usize::MAX);
        let steps = solver.quiet_moves(sector, Source::Everything);
        let links = links(solver.rules.variant(), steps.action);
        let may_be_stuck = |block: usize| !links[block].iter().any(Link::is_always_quiet);
        solver.sweep_blocks(&may_be_stuck, &[steps], lost, Some(safe), &|swept| {
            let Swept { block, tile, reached, .. } = swept;
            vectorised!(solver.kernels, {
                for (stuck, safe) in reached.iter_mut().zip(safe.tile(block, tile)) {
                    *stuck = !(*stuck | safe);
                }
                found.add(block, tile, reached);
            });
        })?;
        let mut blocked = Vec::new();
        let mut must_leave = Vec::new();
        for board in found.into_boards() {
            match sector.position(board).ending(solver.rules).map(|ending| ending.value()) {
                Some(Value::Loss) => blocked.push(board),
                Some(_) => {}
                None => must_leave.push(board),
            }
        }
        Ok((blocked, must_leave))
    }

    fn sweep_wins(&mut self, lost: Option<&Plane>) -> Result<Frontier> {
        let lost = Source::Plane(lost.unwrap_or(&self.losses.lost));
        let pass = self.solver.quiet_moves(self.wins.sector, lost);
        self.wins.sweep(self.solver, self.level, &[pass], None)
    }

    fn sweep_losses(&mut self) -> Result<Frontier> {
        let found = FrontierBuilder::new(self.most_listed(WORDS_PER_LISTED_LOSS));
        let found_safe = Mutex::new(Vec::new());
        let Self { solver, ref safe, ref bans, level, .. } = *self;
        let Losses { sector, lost, log, longest } = &mut self.losses;
        let escapes = solver.quiet_moves(*sector, Source::Plane(&self.wins.not_won));
        solver.sweep(&[escapes], lost, Some(safe), |Swept { block, tile, reached, target }| {
            if let Some(bans) = bans {
                let settled = safe.tile(block, tile).iter().zip(&*target);
                reached
                    .iter_mut()
                    .zip(settled)
                    .for_each(|(word, (safe, lost))| *word = !(*word | safe | lost));
                let boards = bans.clear_safe(block, tile, reached);
                locked(&found_safe).push(boards);
                reached.iter_mut().for_each(|word| *word = !*word);
            }
            vectorised!(solver.kernels, {
                if settle_losses(reached, safe.tile(block, tile), target) {
                    found.add(block, tile, reached);
                    log.add_tile(level, block, tile, reached);
                }
            })
        })?;
        let settled = note_level(found.finish(), level, longest);
        self.mark_safe(std::mem::take(&mut locked(&found_safe)));
        Ok(settled)
    }

    fn mark_safe(&mut self, boards: Found<Board>) {
        if !boards.is_empty() {
            self.solver.mark(boards, &mut self.safe, true, drop);
        }
    }

    fn losses_before(&self, wins: &[Board]) -> Found<Board> {
        self.solver.losses_before(wins, self.losses.sector, &self.safe, &self.wins.not_won)
    }

    fn mark_wins(&mut self, boards: Found<Board>) -> Frontier {
        let changed = self.solver.mark(boards, &mut self.wins.not_won, false, drop);
        let settled = Frontier::new(changed, self.most_listed(WORDS_PER_LISTED_WIN));
        note_level(settled, self.level, &mut self.wins.longest)
    }

    fn mark_losses(&mut self, mut boards: Found<Board>) -> Frontier {
        if let Some(bans) = &self.bans {
            self.mark_safe(self.solver.map(boards.iter_mut(), |boards| bans.extract_safe(boards)));
        }
        let Losses { lost, log, .. } = &mut self.losses;
        let changed = self.solver.mark(boards, lost, true, |place| log.add(self.level, place));
        let settled = Frontier::new(changed, self.most_listed(WORDS_PER_LISTED_LOSS));
        note_level(settled, self.level, &mut self.losses.longest)
    }

    fn most_listed(&self, words_per_board: usize) -> usize {
        self.safe.layout.words() / words_per_board
    }
}

impl Wins {
    /// Settles the positions that have a move of these passes, unless a ban spoils it. The plane that comes
    /// with the `bans` has wins that none does.
    fn sweep(
        &mut self,
        solver: &Solver,
        level: u8,
        passes: &[Pass<u64>],
        bans: Option<(&Exits, &Plane)>,
    ) -> Result<Frontier> {
        let Self { not_won, longest, .. } = self;
        let found = FrontierBuilder::new(not_won.layout.words() / WORDS_PER_LISTED_WIN);
        solver.sweep(passes, not_won, None, |Swept { block, tile, reached, target }| {
            if let Some((bans, sure)) = bans {
                let sure = sure.tile(block, tile);
                reached.iter_mut().zip(sure).for_each(|(word, sure)| *word &= !sure);
                bans.clear_false_wins(block, tile, reached);
                reached.iter_mut().zip(sure).for_each(|(word, sure)| *word |= sure);
            }
            vectorised!(solver.kernels, {
                if settle_wins(reached, target) {
                    found.add(block, tile, reached);
                }
            })
        })?;
        Ok(note_level(found.finish(), level, longest))
    }
}

fn note_level(settled: Frontier, level: u8, longest: &mut Option<u16>) -> Frontier {
    if !settled.is_empty() {
        *longest = Some(level.into());
    }
    settled
}

/// Marks the positions with a winning move as won. Leaves only the new ones in `winning`, and
/// says if there are any.
#[inline(always)]
fn settle_wins(winning: &mut [u64], not_won: &mut [u64]) -> bool {
    let mut any = 0;
    for (new, not_won) in winning.iter_mut().zip(not_won) {
        *new &= *not_won;
        *not_won ^= *new;
        any |= *new;
    }
    any != 0
}

/// Marks the positions with neither an escape nor a safe capture as lost. Leaves the new ones in
/// `escapes`, and says if there are any.
#[inline(always)]
fn settle_losses(escapes: &mut [u64], safe: &[u64], lost: &mut [u64]) -> bool {
    let mut any = 0;
    for ((new, safe), lost) in escapes.iter_mut().zip(safe).zip(lost) {
        *new = !(*new | safe | *lost);
        *lost |= *new;
        any |= *new;
    }
    any != 0
}
