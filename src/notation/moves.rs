//! A plain list of moves, as given with a position.

use super::ParseError;
use crate::rules::Game;

/// Plays moves that are separated by spaces or commas. A removal may be a token of its own.
pub(crate) fn play_moves(game: &mut Game, text: &str) -> Result<(), ParseError> {
    let before = game.moves().len();
    for token in
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|token| !token.is_empty())
    {
        let ply =
            (game.moves().len() - before + usize::from(!game.position().owes_capture())).max(1);
        let m = token.parse().map_err(|error| ParseError::new(format!("ply {ply}: {error}")))?;
        game.play_partly(m)
            .map_err(|rule| ParseError::new(format!("ply {ply}, `{m}`, is illegal: {rule}")))?;
    }
    Ok(())
}
