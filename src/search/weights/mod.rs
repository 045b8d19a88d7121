//! What each feature is worth to the engine.

mod morabaraba;
mod nine;

use super::features::Features;
use crate::rules::Variant;

/// For each stage and feature, what one of the mover's adds to its score, and one of the opponent's.
type Weights = [[[i16; 2]; Features::NAMES.len()]; Features::STAGES.len()];

/// Games on one board share their weights.
pub(super) fn weights(variant: Variant) -> &'static Weights {
    if variant.has_diagonals() { &morabaraba::WEIGHTS } else { &nine::WEIGHTS }
}
