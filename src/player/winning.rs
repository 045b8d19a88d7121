//! Hard in a won position: making sure that the game gets to its end.

use super::turn::{Assessment, Choice, Repetition, Turn, keep_best};
use crate::oracle::{Oracle, RankedMove};
use crate::rules::Move;
use crate::search::{Eye, Search};
use crate::store::TableError;

const PLIES: u8 = 11;
const NODES: u64 = 20_000;

impl Turn<'_> {
    /// Chooses among winning moves. An exact dtm, or else the lowest dtz, leaves the counter no chance,
    /// and since it falls with every move, no position can come round again.
    pub(super) fn choose_win(
        &mut self,
        oracle: &Oracle,
        mut wins: Vec<RankedMove>,
    ) -> Result<Option<Choice>, TableError> {
        let (game, position) = (self.game, self.game.position());
        keep_best(&mut wins, |win| Repetition::after(game, win.play));

        if let Some(fastest) = oracle.best_by_dtm(position, &wins)? {
            return Ok(fastest
                .first()
                .map(|win| Choice::proved(win.play, win.verdict).lasting(win.dtm)));
        }
        let mut ranked = oracle.with_next_dtz(position, &wins)?;
        ranked.sort_by_key(|&(win, next_dtz)| (win.verdict.dtz, next_dtz.unwrap_or(u16::MAX)));
        let moves: Vec<Move> = ranked.iter().map(|(win, _)| win.play).collect();

        let search = || {
            Search::new(game.rules(), Eye::Practised, self.limits.at_most(PLIES, NODES))
                .after(game, 2)
        };
        let outlook = match search().finish(position, &moves) {
            Some(finish) => finish,
            None if position.after(moves[0]).must_place() => search().best(position, &moves, 0),
            None => Default::default(),
        };
        let play = outlook.moves.first().map_or(moves[0], |&(play, _)| play);
        Ok(ranked.iter().find(|(win, _)| win.play == play).map(|(win, _)| {
            let proved = Choice::proved(play, win.verdict);
            let (plies_to_end, depth, nodes) =
                (outlook.plies_to_end(), outlook.depth, outlook.nodes);
            Choice {
                assessment: Assessment { plies_to_end, depth, nodes, ..proved.assessment },
                ..proved
            }
        }))
    }
}
