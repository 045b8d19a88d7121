//! What the page must know before it asks anything.

use serde_json::{Value, json};

use crate::review::Theme;
use crate::rules::{Point, PointSet, Rules, Variant};

/// `rules` are those that it begins with.
pub(crate) fn facts(rules: Rules) -> Value {
    json!({
        "rules": rules,
        "defaults": Rules::default(),
        "tournament": Rules::morabaraba_tournament(),
        "games": Value::from_iter(Variant::ALL.iter().copied().map(traits)),
        "themes": Value::from_iter(Theme::ALL.iter().map(|theme| theme.name())),
    })
}

/// What the page needs to draw a game and to explain it.
fn traits(variant: Variant) -> Value {
    let points = |line: PointSet| line.into_iter().map(Point::name).collect::<Vec<_>>();
    json!({
        "variant": variant,
        "men": variant.men(),
        "lines": variant.mills().map(points).collect::<Vec<_>>(),
        "has_diagonals": variant.has_diagonals(),
        "full_board_draws": variant.full_board_draws(),
        "moves_while_placing": variant.moves_while_placing(),
    })
}
