//! What each feature is worth to the engine.

mod morabaraba;
mod nine;

use super::features::Features;
use crate::rules::Variant;

/// For each stage and feature, what one of the mover's adds to its score, and one of the opponent's.
type Weights = [[[i16; 2]; Features::NAMES.len()]; Features::STAGES.len()];
/// One side's weights as people read them, with a row for each feature.
type ByFeature = [[i16; Features::STAGES.len()]; Features::NAMES.len()];

/// Games on one board share their weights.
pub(super) fn weights(variant: Variant) -> &'static Weights {
    static NINE: Weights = by_stage(nine::MOVER, nine::OPPONENT);
    static MORABARABA: Weights = by_stage(morabaraba::MOVER, morabaraba::OPPONENT);
    if variant.has_diagonals() { &MORABARABA } else { &NINE }
}

/// The engine needs one stage's weights at a time, so they lie together.
const fn by_stage(mover: ByFeature, opponent: ByFeature) -> Weights {
    let mut weights = [[[0; 2]; Features::NAMES.len()]; Features::STAGES.len()];
    let mut cell = 0;
    while cell < mover.len() * weights.len() {
        let feature = cell / weights.len();
        let stage = cell % weights.len();
        weights[stage][feature] = [mover[feature][stage], opponent[feature][stage]];
        cell += 1;
    }
    weights
}
