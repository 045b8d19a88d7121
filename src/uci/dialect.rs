//! Where Sanmill's view of a game differs from ours.

use crate::rules::{Ending, Game, IllegalMove, Move, Variant};

/// The options by which Sanmill describes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GameOptions {
    pub men: u8,
    pub has_diagonals: bool,
    pub moves_while_placing: bool,
    /// 0 if the first player loses on a full board, and 4 if that is a draw.
    pub board_full_action: u8,
}

impl GameOptions {
    pub fn of(variant: Variant) -> Self {
        Self {
            men: variant.men(),
            has_diagonals: variant.has_diagonals(),
            moves_while_placing: variant.moves_while_placing(),
            board_full_action: if variant.full_board_draws() { 4 } else { 0 },
        }
    }

    /// Whether they describe a variant. Only twelve men can fill the board.
    pub fn fit(self, variant: Variant) -> bool {
        let own = Self::of(variant);
        self == own || !variant.has_diagonals() && Self { board_full_action: 0, ..self } == own
    }

    pub fn named(self) -> [(&'static str, String); 4] {
        [
            ("PiecesCount", self.men.to_string()),
            ("HasDiagonalLines", self.has_diagonals.to_string()),
            ("MayMoveInPlacingPhase", self.moves_while_placing.to_string()),
            ("BoardFullAction", self.board_full_action.to_string()),
        ]
    }
}

/// A move as the dialect writes it: the capture is a token of its own.
pub(super) fn tokens(m: Move) -> impl Iterator<Item = Move> {
    m.without_capture().into_iter().chain(m.capture().map(Move::removal))
}

pub(super) fn first_token(m: Move) -> Move {
    m.without_capture().unwrap_or(m)
}

/// Sanmill does not count the position right after the last placement towards a repetition, and
/// so may want a move in a game that we call drawn. That game then forgets its beginning.
pub(super) fn play_as_sanmill_counts(game: &mut Game, m: Move) -> Result<(), IllegalMove> {
    game.play_partly(m)?;
    if game.ending() == Some(Ending::Repetition)
        && let Some(last_placement) =
            game.moves().iter().rposition(|m| m.from().is_none() && m.to().is_some())
    {
        let first_counted = last_placement + 2;
        let mut shorter = Game::new(game.positions()[first_counted], game.rules());
        game.moves()[first_counted..].iter().try_for_each(|&m| shorter.play(m))?;
        *game = shorter;
    }
    Ok(())
}

/// What identifies an option: its name, without case or spaces.
pub(super) fn option_key(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_ascii_lowercase()
}
