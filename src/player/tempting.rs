//! Hard in a drawn or lost position: giving the opponent the best chance to go wrong.

use super::turn::{Choice, Repetition, Turn, keep_best};
use crate::oracle::{Oracle, RankedMove};
use crate::store::TableError;

/// Chance adds up to this share to a grade, so that games differ.
const WHIM: f64 = 0.05;
/// The same for its first move on a nearly empty board. The crossings lead by a quarter, and with less it
/// would open on no other point.
const FIRST_WHIM: f64 = 1.0;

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

    fn most_promising(
        &mut self,
        oracle: &Oracle,
        moves: &[RankedMove],
    ) -> Result<Option<Choice>, TableError> {
        let men = (!self.game.position().board().empty_points()).len();
        let whim = if self.game.moves().len() < 2 && men <= 2 { FIRST_WHIM } else { WHIM };
        let mut best = moves.first().map(|&first| (f64::MIN, first));
        for &ranked in moves {
            if moves.len() == 1 || self.limits.are_interrupted() {
                break;
            }
            let next = self.game.position().after(ranked.play);
            let grade = oracle.grade(next, -ranked.verdict.value)?;
            let promise = f64::from(grade) * (1.0 + whim * self.rng.f64());
            best = best.filter(|&(highest, _)| highest >= promise).or(Some((promise, ranked)));
        }
        Ok(best.map(|(_, ranked)| Choice::proved(ranked.play, ranked.verdict)))
    }
}
