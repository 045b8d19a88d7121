//! The turns in which few scores change, which un-make moves from a list of boards.

use super::score::{DRAW, for_mover, for_opponent};
use crate::generate::kernels::Scores;
use crate::generate::plane::Plane;
use crate::generate::reader::PlaneReader;
use crate::generate::solver::Solver;
use crate::index::Sector;
use crate::rules::{Board, Gait, Steps, each_bit};

/// A position that is not won, and whose best move may have got worse.
struct Suspect<'a> {
    board: Board,
    /// Its own score so far, and the highest among the moves tried again.
    known: u8,
    highest: u8,
    untried: Steps,
    last_tried: &'a u8,
}

impl Solver<'_, Scores> {
    /// Brings a sector's plane up to date with the boards that have `changed` in the one that its `quiet`
    /// moves lead to, and returns those that change in it.
    pub(super) fn follow_changes(
        &self,
        changed: &[Board],
        sector: Sector,
        [quiet, exits]: [&Plane<Scores>; 2],
        plane: &mut Plane<Scores>,
    ) -> Vec<Board> {
        let (gait, readers) = (sector.gait(self.rules), [plane, quiet, exits].map(Plane::reader));
        let news = self.in_batches(
            changed,
            #[inline(always)]
            |batch, news| rescore_predecessors(batch, gait, &readers, news),
        );
        self.edit(
            news,
            |(board, _)| board,
            plane,
            |(_, score), address, word| {
                // Of two scores for a board, the one that ends the game sooner is right.
                let held = word.0[address.bits.trailing_zeros() as usize];
                let is_sooner = if score > DRAW { score > held } else { score < held };
                each_bit(address.bits).filter(|_| is_sooner).for_each(|lane| word.0[lane] = score);
                is_sooner
            },
        )
    }
}

/// Lists the positions before some boards whose scores change, with what their plane should hold.
#[inline(always)]
fn rescore_predecessors(
    boards: &[Board],
    gait: Gait,
    [own, quiet, exits]: &[PlaneReader<Scores>; 3],
    news: &mut Vec<(Board, u8)>,
) {
    let mut moves = Vec::with_capacity(12 * boards.len());
    for &board in boards {
        let worth = quiet.request(board);
        for before in board.quiet_predecessors(gait) {
            moves.push((before, own.request(before), worth));
        }
    }
    let mut suspects = Vec::with_capacity(moves.len());
    for (board, &held, worth) in moves {
        let known = for_mover(held);
        if *worth > known {
            news.push((board, for_opponent(*worth)));
        } else if *worth < known && known <= DRAW {
            let (untried, last_tried) = (board.steps(gait), exits.request(board));
            suspects.push(Suspect { board, known, highest: 0, untried, last_tried });
        }
    }
    // Each round tries one more move of each suspect. Most are cleared within a few.
    while !suspects.is_empty() {
        suspects.retain_mut(|suspect| {
            suspect.highest = suspect.highest.max(*suspect.last_tried);
            if suspect.highest >= suspect.known {
                return false;
            }
            let Some(next) = suspect.board.next_quiet(&mut suspect.untried) else {
                news.push((suspect.board, for_opponent(suspect.highest)));
                return false;
            };
            suspect.last_tried = quiet.request(next);
            true
        });
    }
}
