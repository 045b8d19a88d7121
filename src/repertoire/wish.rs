//! Which repertoire to make, and what a player's own games add to it.

use std::collections::HashMap;

use crate::notation::Record;
use crate::review::{UnknownPlayer, check_player, likeness, plays};
use crate::rules::{Game, Move, Position, Rules, Side};

/// Which repertoire to make. By default it goes to ply 10, and has at most 300 moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RepertoireWish {
    /// Whose it is.
    pub side: Side,
    /// Its plies, but 100 at most.
    pub depth: usize,
    /// Its size. Only the replies that the player has met may take it beyond that.
    pub most_moves: usize,
    /// The player's own moves in these are kept where they hold, and every reply in them is covered.
    pub games: Vec<Record>,
    /// The name in those games. With none, all count.
    pub player: Option<String>,
}

impl RepertoireWish {
    /// The default one for a side.
    pub fn new(side: Side) -> Self {
        Self { side, depth: 10, most_moves: 300, games: Vec::new(), player: None }
    }

    /// This wish, for so many plies.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// This wish, with a player's games.
    #[must_use]
    pub fn with_games(self, games: Vec<Record>, player: Option<&str>) -> Self {
        Self { games, player: player.map(String::from), ..self }
    }
}

/// How often each move was made, by either side, in the games that the player had on this side.
pub(super) struct Experience(HashMap<[Position; 2], u32>);

impl Experience {
    /// Games that cannot be played under these rules teach nothing.
    pub fn of(wish: &RepertoireWish, rules: Rules) -> Result<Self, UnknownPlayer> {
        let player = wish.player.as_deref();
        check_player(player, &wish.games)?;
        let own = wish.games.iter().filter(|record| plays(player, record, wish.side));
        let mut times = HashMap::new();
        for replay in own.filter_map(|record| record.replay(rules).ok()) {
            for pair in replay.game.positions().windows(2) {
                *times.entry([pair[0], pair[1]].map(likeness)).or_default() += 1;
            }
        }
        Ok(Self(times))
    }

    pub fn times(&self, game: &Game, play: Move) -> u32 {
        let position = game.position();
        self.0
            .get(&[position, position.after(play, game.rules())].map(likeness))
            .copied()
            .unwrap_or(0)
    }
}
