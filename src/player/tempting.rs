//! Hard in a drawn or lost position: giving the opponent the best chance to go wrong.

use super::turn::{Choice, Repetition, Turn, keep_best};
use crate::oracle::{Oracle, RankedMove};
use crate::rules::Side;
use crate::store::TableError;

/// Chance adds up to this share to a grade, so that games differ.
const WHIM: f64 = 0.05;
/// To the grade of an opening move it adds up to this much too. Without that, every game would
/// start on a crossing; with it, half do.
const OPENING_WHIM: f64 = 400.0;

impl Turn<'_> {
    /// Chooses among drawing moves, and keeps the game going while it can.
    pub(super) fn choose_draw(
        &mut self,
        oracle: &Oracle,
        mut draws: Vec<RankedMove>,
    ) -> Result<Option<Choice>, TableError> {
        let game = self.game;
        keep_best(&mut draws, |draw| {
            let next = game.position().after(draw.play);
            let ends_game = next.ending(game.rules()).is_some();
            (ends_game, Repetition::after(game, draw.play), game.occurrences(next))
        });
        self.most_promising(oracle, &draws)
    }

    /// Chooses among losing moves: a repetition if there is one, else the longest way.
    pub(super) fn choose_defence(
        &mut self,
        oracle: &Oracle,
        mut losses: Vec<RankedMove>,
    ) -> Result<Option<Choice>, TableError> {
        let (game, position) = (self.game, self.game.position());
        keep_best(&mut losses, |loss| !game.draws_by_repetition(loss.play));
        let Some(longest) = oracle.best_by_dtm(position, &losses)? else {
            return self.most_promising(oracle, &oracle.longest_by_dtz(position, &losses)?);
        };
        losses.retain(|loss| longest.iter().any(|long| long.play == loss.play));
        Ok(self.most_promising(oracle, &losses)?.map(|choice| choice.lasting(longest[0].dtm)))
    }

    /// Whether this is a side's first move, with even forces and hardly a man placed.
    fn is_opening(&self) -> bool {
        let position = self.game.position();
        self.game.moves().len() < 2
            && position.men_left(Side::White) == position.men_left(Side::Black)
            && (!position.board().empty_points()).len() <= 2
    }

    fn most_promising(
        &mut self,
        oracle: &Oracle,
        moves: &[RankedMove],
    ) -> Result<Option<Choice>, TableError> {
        let leeway = if self.is_opening() { OPENING_WHIM } else { 0.0 };
        let mut best = moves.first().map(|&first| (f64::MIN, first));
        for &ranked in moves {
            if moves.len() == 1 || self.limits.are_interrupted() {
                break;
            }
            let next = self.game.position().after(ranked.play);
            let grade = f64::from(oracle.grade(next, -ranked.verdict.value)?);
            let promise = grade + (WHIM * grade + leeway) * self.rng.f64();
            best = best.filter(|&(highest, _)| highest >= promise).or(Some((promise, ranked)));
        }
        Ok(best.map(|(_, ranked)| Choice::proved(ranked.play, ranked.verdict)))
    }
}
