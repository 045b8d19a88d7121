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
    /// In the moving phase this is the first of the [ranked moves](Self::ranked_moves). Among
    /// placements of equal value, a short search picks the soonest win or the most stubborn defence.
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
        let moves = self.ranked_moves(position)?;
        let Some(best) = moves.first().filter(|_| position.is_placing()) else {
            return Ok(moves.first().map(|best| best.play));
        };
        let mut choices = Vec::new();
        for &RankedMove { play, .. } in
            moves.iter().take_while(|other| other.verdict == best.verdict)
        {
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
