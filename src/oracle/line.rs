//! Lines of best play.

use std::cmp::Reverse;

use super::{Oracle, RankedMove};
use crate::rules::{Game, Move, Position, Value};
use crate::search::score_move;
use crate::store::TableError;

const DRAWN_LINE_PLIES: usize = 20;
/// The plies that a placement is searched beyond itself, to choose among equals.
const LOOKAHEAD: u8 = 4;

impl Oracle {
    /// Best play for both sides, to the end of the game, or for 20 plies if it is drawn.
    ///
    /// Where [dtm](Self::dtm) is exact, this is the shortest win against the longest defence, and has
    /// that many plies. Elsewhere the winner hurries to its next capture and the loser puts that off,
    /// and a short search chooses among placements of equal value.
    pub fn line(&self, position: Position) -> Result<Vec<Move>, TableError> {
        let is_drawn = self.value(position)? == Value::Draw;
        let mut game = Game::new(position, self.rules());
        while game.ending().is_none() && !(is_drawn && game.moves().len() == DRAWN_LINE_PLIES) {
            let best =
                self.line_move(game.position())?.expect("a game that is not over has a move");
            game.play(best).expect("ranked moves are legal");
        }
        Ok(game.moves().to_vec())
    }

    fn line_move(&self, position: Position) -> Result<Option<Move>, TableError> {
        let mut moves = self.ranked_moves(position)?;
        let Some(value) = moves.first().map(|best| best.verdict.value) else { return Ok(None) };
        moves.retain(|other| other.verdict.value == value);
        if let Some(best) = self.best_by_dtm(position, &moves)? {
            return Ok(Some(best[0].play));
        }
        if !position.must_place() {
            let best =
                if value == Value::Loss { self.longest_by_dtz(position, &moves)? } else { moves };
            return Ok(Some(best[0].play));
        }
        let mut choices = Vec::new();
        for RankedMove { play, .. } in moves {
            // After the last placement the tables know a distance, which sees further than the search.
            let reply = self.verdict(position.after(play))?;
            choices.push((
                Reverse(score_move(position, play, self.rules(), LOOKAHEAD)),
                reply,
                play,
            ));
        }
        Ok(choices.into_iter().min().map(|(.., play)| play))
    }
}
