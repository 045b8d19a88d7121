//! Rules that were asked for, as against those that are assumed.

use super::{DrawLimit, Rules, Variant};

/// The rules that flags, parameters or tags state. They outrank a saved game's, or the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleOverrides {
    pub variant: Option<Variant>,
    pub take_from_mills: Option<bool>,
    pub flying: Option<bool>,
    pub draw_limit: Option<DrawLimit>,
    pub repetition: Option<bool>,
}

impl RuleOverrides {
    pub fn rules(self) -> Rules {
        self.over(Rules::default())
    }

    pub fn over(self, assumed: Rules) -> Rules {
        assumed
            .with_variant(self.variant.unwrap_or(assumed.variant()))
            .with_take_from_mills(self.take_from_mills.unwrap_or(assumed.take_from_mills()))
            .with_flying(self.flying.unwrap_or(assumed.flying()))
            .with_draw_limit(self.draw_limit.unwrap_or(assumed.draw_limit()))
            .with_repetition(self.repetition.unwrap_or(assumed.repetition()))
    }

    /// These, and the weaker ones where these are silent.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            variant: self.variant.or(weaker.variant),
            take_from_mills: self.take_from_mills.or(weaker.take_from_mills),
            flying: self.flying.or(weaker.flying),
            draw_limit: self.draw_limit.or(weaker.draw_limit),
            repetition: self.repetition.or(weaker.repetition),
        }
    }
}
