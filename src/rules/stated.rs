//! Rules that were asked for, as against those that are assumed.

use thiserror::Error;

use super::{Rules, Setting, Switch, Variant};

/// The rules that some flags, parameters, keywords or tags state. The others are left open.
///
/// ```
/// use merels::Rules;
/// use merels::rules::StatedRules;
///
/// let mut stated = StatedRules::default();
/// stated.state("draw_after", "50")?;
/// let rules = stated.over(Rules::default().with_flying(false));
/// assert_eq!((rules.draw_limit().plies(), rules.flying()), (Some(50), false));
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatedRules {
    /// The default, wherever nothing is stated.
    rules: Rules,
    /// In the order of [`Switch::ALL`].
    is_stated: [bool; Switch::ALL.len()],
}

/// Rules state what they change, and leave the rest to the default.
impl From<Rules> for StatedRules {
    fn from(rules: Rules) -> Self {
        Self { rules, is_stated: std::array::from_fn(|i| !Switch::ALL[i].is_default(rules)) }
    }
}

/// A rule that an oracle states in one way, and what it is asked about in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the rule `{rule}` is {own} for the oracle, but {asked} in what it is asked about")]
#[non_exhaustive]
pub struct RuleConflict {
    /// Its [name](Switch::name).
    pub rule: &'static str,
    /// The oracle's setting.
    pub own: Setting,
    /// That of the position, game or record.
    pub asked: Setting,
}

impl RuleConflict {
    pub(crate) const OF_BAN: Self =
        Self { rule: "return_ban", own: Setting::Toggle(false), asked: Setting::Toggle(true) };

    pub(crate) fn of_variant(own: Variant, asked: Variant) -> Self {
        Self {
            rule: Switch::VARIANT.name,
            own: Setting::Variant(own),
            asked: Setting::Variant(asked),
        }
    }
}

impl StatedRules {
    /// Each of some rules, be it the default or not.
    pub fn all(rules: Rules) -> Self {
        Self { rules, is_stated: [true; Switch::ALL.len()] }
    }

    /// What an oracle with these states, and what it is `asked` about.
    ///
    /// # Errors
    /// The first rule that the two state in different ways.
    pub fn and(self, asked: Self) -> Result<Self, RuleConflict> {
        let both = self.or(asked);
        for switch in asked.switches() {
            let own = switch.setting(both.rules);
            let asked = switch.setting(asked.rules);
            if own != asked {
                return Err(RuleConflict { rule: switch.name, own, asked });
            }
        }
        Ok(both)
    }

    /// These, and the default rules where these are silent.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// These, and the `assumed` ones where these are silent.
    pub fn over(self, mut assumed: Rules) -> Rules {
        self.switches().for_each(|switch| switch.copy(self.rules, &mut assumed));
        assumed
    }

    /// What these state, and what the `weaker` ones state where these are silent.
    #[must_use]
    pub fn or(self, mut weaker: Self) -> Self {
        self.switches().for_each(|switch| weaker.adopt(switch, self.rules));
        weaker
    }

    /// The variant, if that is stated.
    pub fn variant(self) -> Option<Variant> {
        let is_stated = self.switches().any(|switch| switch.name == Switch::VARIANT.name);
        is_stated.then_some(self.rules.variant())
    }

    /// These, with a variant stated.
    #[must_use]
    pub fn with_variant(mut self, variant: Variant) -> Self {
        self.adopt(Switch::VARIANT, Rules::default().with_variant(variant));
        self
    }

    /// States the rules of a preset that are not stated yet, and its variant in any case.
    pub(crate) fn state_preset(&mut self, preset: Rules) {
        *self = self.or(preset.into()).with_variant(preset.variant());
    }

    /// Leaves open what a preset states, if all of that is stated here.
    pub(crate) fn forget_preset(&mut self, preset: Rules) {
        let preset = Self::from(preset);
        if preset.over(self.rules) == self.rules {
            let earlier = std::mem::take(self);
            let is_own = |switch: &&Switch| switch.is_default(preset.rules);
            earlier.switches().filter(is_own).for_each(|switch| self.adopt(switch, earlier.rules));
        }
    }

    /// States a switch as some rules have it.
    pub(crate) fn adopt(&mut self, switch: &Switch, rules: Rules) {
        switch.copy(rules, &mut self.rules);
        for (row, is_stated) in Switch::ALL.iter().zip(&mut self.is_stated) {
            *is_stated |= row.name == switch.name;
        }
    }

    /// The switches that are stated.
    pub fn switches(self) -> impl Iterator<Item = &'static Switch> {
        let rows = Switch::ALL.iter().zip(self.is_stated);
        rows.filter_map(|(switch, is_stated)| is_stated.then_some(switch))
    }
}
