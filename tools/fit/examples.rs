//! Positions like those that a search ends in, each with its true value.

use fastrand::Rng;
use merels::{Features, Game, Level, Oracle, Player, Position, TableError, Value};

/// Longer games only shuffle their men.
const MOST_PLIES: usize = 70;
const WALKS_PER_PLY: usize = 2;

#[derive(Clone, Copy)]
pub struct Example {
    pub features: Features,
    /// The mover's with best play: 0, a half or 1.
    pub points: f64,
}

/// The positions a few random plies off a game. Its players do not use the weights, so that a fit
/// does not depend on the one before it.
pub fn from_game(oracle: &Oracle, seed: u64) -> Result<Vec<Example>, TableError> {
    let rules = oracle.rules();
    let mut rng = Rng::with_seed(seed);
    let mut players = [(); 2].map(|()| Player::new(Level::Medium, rng.u64(..)));
    let mut game = Game::new(Position::start(rules.variant()), rules);
    let mut examples = Vec::new();
    let opening = rng.usize(..6);
    for ply in 0..MOST_PLIES {
        let Some(choice) = players[ply % 2].choose(oracle, &game)? else { break };
        let play = rng.choice(game.legal_moves()).filter(|_| ply < opening).unwrap_or(choice.play);
        game.play(play).expect("the move is legal");
        for _ in 0..WALKS_PER_PLY {
            let mut position = game.position();
            for _ in 0..rng.u8(1..=3) {
                let next = rng.choice(position.legal_moves(rules)).map(|m| position.play(m, rules));
                position = next.and_then(Result::ok).unwrap_or(position);
            }
            if position.ending(rules).is_none() {
                let points = match oracle.value(position.with_counter(0))? {
                    Value::Loss => 0.0,
                    Value::Draw => 0.5,
                    Value::Win => 1.0,
                };
                examples.push(Example { features: Features::of(position, rules), points });
            }
        }
    }
    Ok(examples)
}
