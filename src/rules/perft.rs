//! Counting move sequences, to compare move generators.

use super::{Position, Rules};

/// The number of move sequences of `depth` plies from a position, repetition aside.
///
/// ```
/// assert_eq!(merels::perft(merels::Position::START, merels::Rules::default(), 3), 12_144);
/// ```
pub fn perft(position: Position, rules: Rules, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves(rules).len() as u64,
        _ => position
            .legal_moves(rules)
            .iter()
            .map(|&m| perft(position.after(m), rules, depth - 1))
            .sum(),
    }
}
