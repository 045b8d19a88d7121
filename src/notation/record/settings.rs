//! The rules that logs and bug reports state, under Sanmill's names for them.

use std::collections::BTreeMap;

use crate::notation::error::{ParseError, excerpt};
use crate::rules::{DrawLimit, RuleOverrides};

/// The settings that are applied, or refused by their value.
const RULES: [&str; 5] =
    ["MayFly", "NMoveRule", "EndgameNMoveRule", "ThreefoldRepetitionRule", "Variant"];
const OFF: &[&str] = &["false", "0"];
/// The settings that make another game, each with its values in ours.
const FIXED: [(&str, &[&str]); 19] = [
    ("PiecesCount", &["9"]),
    ("FlyPieceCount", &["3"]),
    ("PiecesAtLeastCount", &["3"]),
    ("StalemateAction", &["0", "endWithStalemateLoss"]),
    ("MillFormationActionInPlacingPhase", &["0", "removeOpponentsPieceFromBoard"]),
    ("IsLoseButNotChangeSideWhenNoWay", &["true", "1"]),
    ("HasDiagonalLines", OFF),
    ("HasBannedLocations", OFF),
    ("IsDefenderMoveFirst", OFF),
    ("MayMoveInPlacingPhase", OFF),
    ("MayRemoveMultiple", OFF),
    ("MayRemoveFromMillsAlways", OFF),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", OFF),
    ("RestrictRepeatedMillsFormation", OFF),
    ("OneTimeUseMill", OFF),
    ("StopPlacingWhenTwoEmptySquares", OFF),
    ("EnableCustodianCapture", OFF),
    ("EnableInterventionCapture", OFF),
    ("EnableLeapCapture", OFF),
];
/// The names that merels' own tags have.
const ALIASES: [(&str, &str); 3] =
    [("Flying", "MayFly"), ("DrawAfter", "NMoveRule"), ("Repetition", "ThreefoldRepetitionRule")];

pub(in crate::notation) const VARIANT: &str = "Nine Men's Morris";
/// Its names, with only their letters and digits.
const OUR_VARIANT: [&str; 8] = [
    "ninemensmorris",
    "ninemenmorris",
    "9mensmorris",
    "standard9mm",
    "standard",
    "nine",
    "nmm",
    "",
];
/// Sanmill's name for any other rules, which may be ours with another limit.
pub(super) const CUSTOM: &str = "custom";

/// What a line or a tag says of one rule.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub rule: &'static str,
    name: String,
    value: String,
    line: usize,
}

impl Setting {
    /// `None` if the name is no rule's.
    pub fn new(name: &str, value: &str, line: usize) -> Option<Self> {
        let alias =
            || ALIASES.into_iter().find(|(alias, _)| is_same(name, alias)).map(|(_, rule)| rule);
        let mut rules = RULES.into_iter().chain(FIXED.map(|(rule, _)| rule));
        let rule = rules.find(|rule| is_same(name, rule)).or_else(alias)?;
        let bare = |text: &str| {
            excerpt(text.trim_matches(|c: char| c.is_whitespace() || "\"',;".contains(c)))
        };
        // A choice may come with its type, as in `StalemateAction.endWithStalemateLoss`.
        let value = value
            .split_once('.')
            .filter(|(kind, _)| is_same(kind, rule))
            .map_or(value, |(_, choice)| choice);
        Some(Self { rule, name: bare(name), value: bare(value), line })
    }

    /// Reads `Name = value`, `Name: value` or two cells.
    pub fn of_line(text: &str, line: usize) -> Option<Self> {
        let (name, value) = text.split_once(['=', ':', '\t', ',', ';'])?;
        Self::new(name, value, line)
    }

    pub fn is(&self, value: &str) -> bool {
        is_same(&self.value, value)
    }

    fn apply(&self, rules: &mut RuleOverrides) -> Result<(), ParseError> {
        let fixed = FIXED.iter().find(|(rule, _)| *rule == self.rule);
        match self.rule {
            "MayFly" => rules.flying = Some(self.switch()?),
            "ThreefoldRepetitionRule" => rules.repetition = Some(self.switch()?),
            "NMoveRule" => rules.draw_limit = Some(self.limit()?),
            "Variant" if !self.is(CUSTOM) && !OUR_VARIANT.iter().any(|name| self.is(name)) => {
                return Err(ParseError::new(format!(
                    "this is a game of {}, but the tables cover only {VARIANT}",
                    self.value
                )));
            }
            _ if fixed.is_some_and(|(_, ours)| !ours.iter().any(|value| self.is(value))) => {
                return Err(self.refusal());
            }
            _ => {}
        }
        Ok(())
    }

    /// Sanmill's limit for a side with three men counts only where it is the lower one.
    fn check_endgame_limit(&self, usual: DrawLimit) -> Result<(), ParseError> {
        let is_lower = |plies| usual.plies().is_none_or(|usual| plies < usual);
        if self.limit()?.plies().is_some_and(is_lower) { Err(self.refusal()) } else { Ok(()) }
    }

    fn switch(&self) -> Result<bool, ParseError> {
        match self.value.to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "on" => Ok(true),
            "false" | "0" | "no" | "off" => Ok(false),
            _ => Err(ParseError::found(&self.name, &self.value, "`true` or `false`")),
        }
    }

    fn limit(&self) -> Result<DrawLimit, ParseError> {
        if self.value == "0" && !is_same(&self.name, "DrawAfter") {
            return Ok(DrawLimit::NEVER);
        }
        let expected = "a number of plies from 1 to 1000, or `never`";
        self.value.parse().map_err(|_| ParseError::found(&self.name, &self.value, expected))
    }

    fn refusal(&self) -> ParseError {
        ParseError::variant(format_args!("{} is set to `{}`", self.rule, self.value))
    }
}

/// Whether a tag states a rule that a saved game has its own tag for.
pub(in crate::notation) fn is_saved_rule(name: &str) -> bool {
    Setting::new(name, "", 0).is_some_and(|setting| RULES.contains(&setting.rule))
}

/// Whether two names agree in their letters and digits, in any case.
fn is_same(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// The last word on each rule.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings(BTreeMap<&'static str, Setting>);

impl Settings {
    pub fn set(&mut self, setting: Setting) {
        self.0.insert(setting.rule, setting);
    }

    /// Takes all the later ones.
    pub fn take_from(&mut self, later: &mut Self) {
        self.0.append(&mut later.0);
    }

    /// The rules that these state, and the weaker ones where these are silent.
    ///
    /// # Errors
    /// The first setting that is unreadable, or that makes another game.
    pub fn over(&self, weaker: &Self) -> Result<RuleOverrides, ParseError> {
        let weaker = weaker.0.values().filter(|setting| !self.0.contains_key(setting.rule));
        let mut all: Vec<&Setting> = self.0.values().chain(weaker).collect();
        all.sort_by_key(|setting| setting.line);
        let mut stated = RuleOverrides::default();
        for setting in &all {
            setting.apply(&mut stated).map_err(|fault| fault.on_line(setting.line))?;
        }
        if let Some(endgame) = all.iter().find(|setting| setting.rule == "EndgameNMoveRule") {
            let checked = endgame.check_endgame_limit(stated.rules().draw_limit());
            checked.map_err(|fault| fault.on_line(endgame.line))?;
        }
        Ok(stated)
    }
}
