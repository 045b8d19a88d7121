//! The turns in which few scores change, which un-make moves from a list of boards.

use rayon::prelude::*;

use super::score::{DRAW, for_mover, for_opponent};
use super::single_scores::{ScoreEditor, ScoreReader, hasten};
use crate::generate::kernels::Scores;

use crate::generate::plane::Plane;
use crate::generate::solver::Solver;
use crate::index::Sector;
use crate::rules::{Board, Gait, Steps};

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
        let (gait, readers) =
            (sector.gait(self.rules), [plane, quiet, exits].map(ScoreReader::new));
        let mut news = self.in_batches(
            changed,
            #[inline(always)]
            |batch, news| rescore_predecessors(batch, gait, &readers, news),
        );
        // In this order, the next turn finds much of what it needs in the cache too.
        let layout = plane.layout;
        news.par_sort_by_cached_key(|&(board, _)| layout.address(board).word as u32);
        let editor = ScoreEditor::new(plane);
        self.in_batches(
            &news,
            #[inline(always)]
            |batch, changed| {
                let (mut cells, mut ends) = (Vec::with_capacity(4 * batch.len()), vec![0]);
                for &(board, _) in batch {
                    editor.request(board, &mut cells);
                    ends.push(cells.len());
                }
                for (&(board, score), own) in batch.iter().zip(ends.windows(2)) {
                    changed.extend(hasten(&cells[own[0]..own[1]], score).then_some(board));
                }
            },
        )
    }
}

/// Lists the positions before some boards whose scores change, with what their plane should hold.
#[inline(always)]
fn rescore_predecessors(
    boards: &[Board],
    gait: Gait,
    [own, quiet, exits]: &[ScoreReader; 3],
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
            let Suspect { board, untried, .. } = suspect;
            let Some(next) = untried.find_map(|step| board.after_quiet_step(step, gait.variant))
            else {
                news.push((suspect.board, for_opponent(suspect.highest)));
                return false;
            };
            suspect.last_tried = quiet.request(next);
            true
        });
    }
}
