//! Solving the sectors in which men move, level by level. The level that settles a position is its dtz.
//!
//! Quiet moves lead back and forth between the sectors `(m, o)` and `(o, m)`. Whether one side
//! can force a win does not depend on whether the other can, so each side's [`Attack`] is solved
//! on its own: it finds the wins in one sector and the losses in the other. Captures and placements
//! lead to sectors that are solved already, so they count only at the first level.

use super::error::{GenerateError, Result};
use super::frontier::{Frontier, FrontierBuilder};
use super::kernels::vectorised;
use super::links::{Link, links};
use super::lists::Found;
use super::loss_log::LossLog;
use super::pass::{Pass, Source};
use super::plan::PlaneId;
use super::plane::Plane;
use super::solution::{Planes, Solution};
use super::solver::Solver;
use super::sweep::Swept;
use crate::index::{Sector, Way};
use crate::rules::{Board, Value};

/// The longest dtz that a byte holds, with one value to spare for the proof.
const LAST_LEVEL: u8 = u8::MAX - 1;
/// A sweep costs as much as following up one listed loss for every so many words of its plane.
const WORDS_PER_LISTED_LOSS: usize = 58;
/// A listed win costs more, since each predecessor must be searched for an escape.
const WORDS_PER_LISTED_WIN: usize = 110;

/// Solves a plane of wins, and the plane of losses that its quiet moves lead to.
pub(super) fn solve(
    solver: &Solver,
    id: PlaneId,
    solved: &Planes<PlaneId>,
) -> Result<[Solution; 2]> {
    let (wins, losses) = Attack::solve(solver, id, solved)?;
    Ok([
        Solution { longest: wins.longest.map(u16::from), ..wins.not_won.into() },
        Solution {
            log: Some(losses.log),
            longest: losses.longest.map(u16::from),
            ..losses.lost.into()
        },
    ])
}

/// What is known of the positions with the attacker to move.
struct Wins {
    sector: Sector,
    not_won: Plane,
    longest: Option<u8>,
}

/// What is known of the positions with the defender to move.
struct Losses {
    sector: Sector,
    lost: Plane,
    log: LossLog,
    longest: Option<u8>,
}

struct Attack<'a> {
    solver: &'a Solver<'a>,
    wins: Wins,
    losses: Losses,
    /// The positions where the defender has a capture or a placement that does not lose.
    safe: Plane,
    level: u8,
}

impl<'a> Attack<'a> {
    fn solve(solver: &'a Solver, id: PlaneId, solved: &Planes<PlaneId>) -> Result<(Wins, Losses)> {
        let defence = id.after(Way::Step);
        let (attacker, defender) = (id.sector, defence.sector);
        let moves = |id: PlaneId| solver.moves(id.sector, |next| Ok(&*solved[&id.reply_in(next)]));
        let placed = |id: PlaneId, way| match way {
            Way::Step => Source::Nothing,
            Way::Placement => Source::Plane(&solved[&id.after(way)]),
        };
        let safe =
            solver.movers(&moves(defence)?.passes(|way| placed(defence, way)), defender.men())?;
        let lost = solver.filled(defender.men(), 0)?;
        let losses = Losses { sector: defender, log: LossLog::new(), lost, longest: None };
        let wins = Wins {
            sector: attacker,
            not_won: solver.filled(attacker.men(), u64::MAX)?,
            longest: None,
        };
        let mut attack = Self { solver, wins, losses, safe, level: 0 };

        let (blocked, must_leave) = attack.without_quiet_moves()?;
        attack.mark_losses(vec![blocked]);
        attack.level = 1;
        let mut new_wins = {
            let Losses { lost, longest, .. } = &attack.losses;
            let (moves, blocked) =
                (moves(id)?, longest.map_or(Source::Nothing, |_| Source::Plane(lost)));
            let passes =
                moves.passes(|way| if way == Way::Step { blocked } else { placed(id, way) });
            attack.wins.sweep(solver, attack.level, &passes)?
        };
        let mut new_losses = attack.mark_losses(vec![must_leave]);

        let limit = solver.rules.draw_limit();
        while !(new_wins.is_empty() && new_losses.is_empty())
            && limit.allows(0, u16::from(attack.level) + 1)
        {
            if attack.level == LAST_LEVEL {
                return Err(GenerateError::TooLong {
                    sector: attacker,
                    most_plies: LAST_LEVEL.into(),
                });
            }
            attack.level += 1;
            (new_wins, new_losses) = attack.next_level(new_wins, new_losses)?;
        }
        Ok((attack.wins, attack.losses))
    }

    /// Each half of a level must see only what the level before knew, which fixes their order.
    fn next_level(&mut self, wins: Frontier, losses: Frontier) -> Result<(Frontier, Frontier)> {
        self.solver.check_cancelled()?;
        match (wins, losses) {
            (wins, Frontier::Listed(losses)) => {
                let new_losses = match wins {
                    Frontier::Dense => self.sweep_losses()?,
                    Frontier::Listed(wins) => self.mark_losses(self.losses_before(&wins)),
                };
                let Wins { sector, not_won, .. } = &self.wins;
                Ok((self.mark_wins(self.solver.wins_before(&losses, *sector, not_won)), new_losses))
            }
            (Frontier::Listed(wins), Frontier::Dense) => {
                let doomed = self.losses_before(&wins);
                Ok((self.sweep_wins(None)?, self.mark_losses(doomed)))
            }
            (Frontier::Dense, Frontier::Dense) => {
                let lost_before = self.solver.copy_of(&self.losses.lost)?;
                let new_losses = self.sweep_losses()?;
                Ok((self.sweep_wins(Some(&lost_before))?, new_losses))
            }
        }
    }

    /// Lists the two kinds of loss that take no search: the defender is
    /// blocked, or has only captures and placements, and all of them lose.
    fn without_quiet_moves(&mut self) -> Result<(Vec<Board>, Vec<Board>)> {
        let (found, safe, kernels) =
            (FrontierBuilder::new(usize::MAX), &self.safe, self.solver.kernels);
        let (sector, rules) = (self.losses.sector, self.solver.rules);
        let steps = self.solver.quiet_moves(sector, Source::Everything);
        let links = links(rules.variant(), steps.action);
        self.solver.sweep_blocks(
            &|block| !links[block].iter().any(Link::is_always_quiet),
            &[steps],
            &mut self.losses.lost,
            Some(safe),
            &|Swept { block, tile, reached, .. }| {
                vectorised!(kernels, {
                    for (stuck, safe) in reached.iter_mut().zip(safe.tile(block, tile)) {
                        *stuck = !(*stuck | safe);
                    }
                    found.add(block, tile, reached);
                });
                false
            },
        )?;
        let (mut blocked, mut must_leave) = (Vec::new(), Vec::new());
        for board in found.into_boards() {
            match sector.position(board).ending(rules).map(|ending| ending.value()) {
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
        self.wins.sweep(self.solver, self.level, &[pass])
    }

    fn sweep_losses(&mut self) -> Result<Frontier> {
        let (found, kernels) =
            (FrontierBuilder::new(self.most_listed(WORDS_PER_LISTED_LOSS)), self.solver.kernels);
        let (level, safe, Losses { sector, lost, log, longest }) =
            (self.level, &self.safe, &mut self.losses);
        let escapes = self.solver.quiet_moves(*sector, Source::Plane(&self.wins.not_won));
        self.solver.sweep(
            &[escapes],
            lost,
            Some(safe),
            |Swept { block, tile, reached, target }| {
                vectorised!(kernels, {
                    let has_news = settle_losses(reached, safe.tile(block, tile), target);
                    if has_news {
                        found.add(block, tile, reached);
                        log.add_tile(level, block, tile, reached);
                    }
                    has_news
                })
            },
        )?;
        Ok(note_level(found.finish(), level, longest))
    }

    fn losses_before(&self, wins: &[Board]) -> Found<Board> {
        self.solver.losses_before(wins, self.losses.sector, &self.safe, &self.wins.not_won)
    }

    fn mark_wins(&mut self, boards: Found<Board>) -> Frontier {
        let changed = self.solver.mark(boards, &mut self.wins.not_won, false, drop);
        note_level(
            Frontier::new(changed, self.most_listed(WORDS_PER_LISTED_WIN)),
            self.level,
            &mut self.wins.longest,
        )
    }

    fn mark_losses(&mut self, boards: Found<Board>) -> Frontier {
        let Losses { lost, log, .. } = &mut self.losses;
        let changed = self.solver.mark(boards, lost, true, |place| log.add(self.level, place));
        note_level(
            Frontier::new(changed, self.most_listed(WORDS_PER_LISTED_LOSS)),
            self.level,
            &mut self.losses.longest,
        )
    }

    fn most_listed(&self, words_per_board: usize) -> usize {
        self.safe.layout.words() / words_per_board
    }
}

impl Wins {
    /// Settles the positions that have a move of these passes.
    fn sweep(&mut self, solver: &Solver, level: u8, passes: &[Pass<u64>]) -> Result<Frontier> {
        let found = FrontierBuilder::new(self.not_won.layout.words() / WORDS_PER_LISTED_WIN);
        solver.sweep(
            passes,
            &mut self.not_won,
            None,
            |Swept { block, tile, reached, target }| {
                vectorised!(solver.kernels, {
                    let has_news = settle_wins(reached, target);
                    if has_news {
                        found.add(block, tile, reached);
                    }
                    has_news
                })
            },
        )?;
        Ok(note_level(found.finish(), level, &mut self.longest))
    }
}

fn note_level(settled: Frontier, level: u8, longest: &mut Option<u8>) -> Frontier {
    if !settled.is_empty() {
        *longest = Some(level);
    }
    settled
}

/// Marks the positions with a winning move as won. Leaves only the new ones in `winning`, and
/// says if there are any.
#[inline(always)]
fn settle_wins(winning: &mut [u64], not_won: &mut [u64]) -> bool {
    let mut news = 0;
    for (new, not_won) in winning.iter_mut().zip(not_won) {
        *new &= *not_won;
        *not_won ^= *new;
        news |= *new;
    }
    news != 0
}

/// Marks the positions with neither an escape nor a safe capture as lost. Leaves the new ones in
/// `escapes`, and says if there are any.
#[inline(always)]
fn settle_losses(escapes: &mut [u64], safe: &[u64], lost: &mut [u64]) -> bool {
    let mut news = 0;
    for ((new, safe), lost) in escapes.iter_mut().zip(safe).zip(lost) {
        *new = !(*new | safe | *lost);
        *lost |= *new;
        news |= *new;
    }
    news != 0
}
