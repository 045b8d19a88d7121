//! A position as a text describes it. No notation names its variant, and a record may do so only
//! after its start, so what depends on the rules is settled last.

use super::error::{OtherRule, ParseError};
use crate::rules::{PointSet, Position, Rules, Setup, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Described {
    pub(super) setup: Setup,
    /// Whether the setup's hands count the men that have been placed, not those that are left.
    pub(super) counts_placed: bool,
    /// The men that an owed capture may take, if the text lists them.
    pub(super) targets: Option<PointSet>,
}

impl From<Setup> for Described {
    fn from(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }
}

impl Described {
    /// The empty board of any variant.
    pub(super) fn start() -> Self {
        Self { counts_placed: true, ..Self::default() }
    }

    pub(super) fn is_empty(self) -> bool {
        (self.setup.white | self.setup.black).is_empty()
    }

    /// The position under some rules. An error says so if another variant would have it.
    pub fn position(self, rules: Rules) -> Result<Position, ParseError> {
        self.exactly(rules).map_err(|fault| {
            fault.legal_with(OtherRule::find(rules, |other| self.exactly(other).is_ok()))
        })
    }

    pub(super) fn exactly(self, rules: Rules) -> Result<Position, ParseError> {
        let (mut setup, men) = (self.setup, rules.variant().men());
        if self.counts_placed {
            for hand in [&mut setup.white_hand, &mut setup.black_hand] {
                let (placed, expected) = (hand.to_string(), format!("from 0 to {men}"));
                let too_many = || ParseError::found("the number of men placed", &placed, &expected);
                *hand = men.checked_sub(*hand).ok_or_else(too_many)?;
            }
        }
        let position = Position::from_setup(setup, rules.variant())?;
        let takeable = position.takeable(rules);
        match self.targets.filter(|&targets| targets != takeable) {
            Some(targets) => Err(ParseError::new(format!(
                "the owed removal may take {targets:?}, but the rules allow {takeable:?}"
            ))),
            None => Ok(position),
        }
    }

    pub(super) fn turn(self) -> Side {
        self.setup.turn
    }
}
