//! The rules that logs and bug reports state, under Sanmill's names for them.

use std::collections::BTreeMap;

use crate::notation::error::{Flaw, ParseError, excerpt};
use crate::notation::names::read_toggle;
use crate::notation::text::{LONGEST_LINE, after, is_same};
use crate::rules::{Field, Rules, StatedRules, Switch, TOURNAMENT, Variant};

/// Whether a full board is lost or drawn, which tells Morabaraba from Twelve Men's Morris.
const FULL_BOARD: &str = "BoardFullAction";
const FULL_BOARD_DRAWS: [&str; 2] = ["4", "agreeToDraw"];
/// Names the variant where the `Variant` tag must say `Custom`.
pub(super) const BASE_VARIANT: &str = "BaseVariant";
/// The settings that choose a variant together.
const TRAITS: [&str; 3] = ["PiecesCount", "HasDiagonalLines", "MayMoveInPlacingPhase"];
const OFF: &[&str] = &["false", "0"];
/// The settings that make another game, each with its values in ours.
const FIXED: [(&str, &[&str]); 18] = [
    (FULL_BOARD, &["0", "firstPlayerLose", "4", "agreeToDraw"]),
    ("FlyPieceCount", &["3"]),
    ("PiecesAtLeastCount", &["3"]),
    ("StalemateAction", &["0", "endWithStalemateLoss"]),
    ("MillFormationActionInPlacingPhase", &["0", "removeOpponentsPieceFromBoard"]),
    ("IsLoseButNotChangeSideWhenNoWay", &["true", "1"]),
    ("HasBannedLocations", OFF),
    ("IsDefenderMoveFirst", OFF),
    ("MayRemoveMultiple", OFF),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", OFF),
    ("OneTimeUseMill", OFF),
    ("StopPlacingWhenTwoEmptySquares", OFF),
    ("EnableCustodianCapture", OFF),
    ("EnableInterventionCapture", OFF),
    ("EnableLeapCapture", OFF),
    ("CustodianCaptureEnabled", OFF),
    ("InterventionCaptureEnabled", OFF),
    ("LeapCaptureEnabled", OFF),
];
/// What the variants are called, besides their names and titles.
const VARIANTS: [(Variant, &[&str]); 2] = [
    (Variant::Nine, &["Nine Men Morris", "9 Men's Morris", "standard_9mm", "standard", "NMM", ""]),
    (Variant::Twelve, &["Twelve Men Morris", "12 Men's Morris"]),
];
/// Sanmill's name for any other rules, which may be ours with another limit.
pub(crate) const CUSTOM: &str = "custom";

/// What a line or a tag says of one rule.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub rule: &'static str,
    name: String,
    value: String,
    line: usize,
}

impl Setting {
    /// `None` if the name is no rule's.
    pub fn new(name: &str, value: &str, line: usize) -> Option<Self> {
        let name = if is_same(name, BASE_VARIANT) { "Variant" } else { name };
        let is_named =
            |switch: &&Switch| is_same(name, switch.tag) || is_same(name, switch.sanmill);
        let mut others = TRAITS.into_iter().chain(FIXED.map(|(rule, _)| rule));
        let rule = match Switch::ALL.iter().find(is_named) {
            Some(switch) => switch.sanmill,
            None => others.find(|rule| is_same(name, rule))?,
        };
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

    /// Reads a tag or the like. `Rules` may list them in words, as merels prints them.
    pub fn of_pair(name: &str, value: &str, line: usize) -> Vec<Self> {
        if !["Rules", "RuleSet", "Game"].iter().any(|label| is_same(name, label)) {
            return Vec::from_iter(Self::new(name, value, line));
        }
        let of_phrase = |phrase: &str| {
            let (name, value) = read_phrase(phrase)?;
            Self::new(name, value, line)
        };
        let phrases = value.split(',').filter(|phrase| phrase.contains(char::is_alphanumeric));
        phrases.map(of_phrase).collect::<Option<_>>().unwrap_or_default()
    }

    /// The settings of a line, and its other words. It is `Name = value`, `Name: value` or two cells,
    /// or else has Sanmill's names, each with a number, `true` or `false` after it.
    pub fn all_in(text: &str, line: usize) -> (Vec<Self>, String) {
        if text.len() > LONGEST_LINE {
            return (Vec::new(), "…".into());
        }
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut words = words.peekable();
        let mut settings = Vec::new();
        let mut others = Vec::new();
        while let Some(word) = words.next() {
            let is_value = |value: &&&str| {
                ["true", "false"].iter().any(|word| is_same(value, word))
                    || value.parse::<u16>().is_ok()
            };
            let setting =
                words.peek().filter(is_value).and_then(|value| Self::new(word, value, line));
            match setting.filter(|setting| setting.rule != "Variant" && is_same(word, setting.rule))
            {
                Some(setting) => settings.extend(words.next().map(|_| setting)),
                None => others.extend(word.contains(char::is_alphabetic).then_some(word)),
            }
        }
        let pair = text.split_once(['=', ':', '\t', ',', ';']).filter(|_| settings.is_empty());
        match pair.map(|(name, value)| Self::of_pair(name, value, line)) {
            Some(whole) if !whole.is_empty() => (whole, String::new()),
            _ => (settings, others.join(" ")),
        }
    }

    /// The setting that a comment is, if it is one of Sanmill's and no more: `MayFly = false`.
    pub fn of_comment(text: &str, line: usize) -> Option<Self> {
        let (name, value) = text.split_once('=')?;
        let is_word = |text: &str| !text.trim().contains(char::is_whitespace);
        let setting = Self::new(name, value, line).filter(|_| is_word(value))?;
        let is_sanmills =
            setting.rule != "Variant" && name.trim().eq_ignore_ascii_case(setting.rule);
        is_sanmills.then_some(setting)
    }

    pub fn is(&self, value: &str) -> bool {
        is_same(&self.value, value)
    }

    fn apply(&self, rules: &mut StatedRules) -> Result<(), ParseError> {
        let fixed = FIXED.iter().find(|(rule, _)| *rule == self.rule);
        match self.rule {
            "Variant" if self.is(CUSTOM) => {}
            "Variant" if self.is(TOURNAMENT) || self.is("Tournament Morabaraba") => {
                rules.state("variant", TOURNAMENT)?
            }
            "Variant" => {
                let unknown =
                    || format!("this is a game of {}, which merels does not cover", self.value);
                let variant =
                    variant_named(&self.value).ok_or_else(|| Flaw::OtherGame.saying(unknown()))?;
                *rules = rules.with_variant(variant);
            }
            _ if fixed.is_some_and(|(_, ours)| !ours.iter().any(|value| self.is(value))) => {
                return Err(self.refusal());
            }
            _ => {
                if let Some(switch) = Switch::named(self.rule) {
                    let name = if is_same(&self.name, switch.tag) { switch.tag } else { self.rule };
                    rules.state(name, &self.value)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a variant has this one of the [`TRAITS`].
    fn fits(&self, variant: Variant) -> bool {
        match self.rule {
            "PiecesCount" => self.value.parse() == Ok(variant.men()),
            "HasDiagonalLines" => {
                read_toggle(self.rule, &self.value) == Ok(variant.has_diagonals())
            }
            _ => read_toggle(self.rule, &self.value) == Ok(variant.moves_while_placing()),
        }
    }

    fn refusal(&self) -> ParseError {
        ParseError::variant(format_args!("{} is set to `{}`", self.rule, self.value))
    }
}

/// The tag and the value that one of the words in a list of rules stands for.
fn read_phrase(phrase: &str) -> Option<(&'static str, &str)> {
    Switch::ALL.iter().find_map(|switch| {
        let value = match switch.field {
            Field::Variant(_) => variant_named(phrase).map(|_| phrase)?,
            Field::Limit(_, words) if is_same(phrase, words.never) => "never",
            Field::Limit(_, words) => after(phrase.trim(), words.before)?.split(' ').next()?,
            Field::Toggle(_, words) if is_same(phrase, words.on) => "true",
            Field::Toggle(_, words) => is_same(phrase, words.off).then_some("false")?,
        };
        Some((switch.tag, value))
    })
}

fn variant_named(name: &str) -> Option<Variant> {
    let is_own =
        |variant: &Variant| is_same(name, variant.title()) || is_same(name, &variant.to_string());
    let others =
        || VARIANTS.into_iter().find(|(_, names)| names.iter().any(|other| is_same(name, other)));
    Variant::ALL.iter().copied().find(is_own).or_else(|| Some(others()?.0))
}

/// The variant that some [`TRAITS`] describe. One that is not set is as in the `named` variant.
fn variant_with(traits: &[&Setting], named: Variant) -> Result<Variant, ParseError> {
    let keeps_the_rest = |variant: Variant| {
        let same = [
            variant.men() == named.men(),
            variant.has_diagonals() == named.has_diagonals(),
            variant.moves_while_placing() == named.moves_while_placing(),
        ];
        TRAITS
            .iter()
            .zip(same)
            .all(|(rule, same)| same || traits.iter().any(|set| set.rule == *rule))
    };
    let fits =
        |&variant: &Variant| traits.iter().all(|set| set.fits(variant)) && keeps_the_rest(variant);
    std::iter::once(&named).chain(Variant::ALL).copied().find(fits).ok_or_else(|| {
        let odd: Vec<&&Setting> = traits.iter().filter(|set| !set.fits(named)).collect();
        let words: Vec<String> =
            odd.iter().map(|set| format!("{} is set to `{}`", set.rule, set.value)).collect();
        ParseError::variant(words.join(" and ")).on_line(odd[0].line)
    })
}

/// Whether a tag states a rule that a saved game has its own tag for.
pub(super) fn is_saved_rule(name: &str) -> bool {
    Setting::new(name, "", 0)
        .is_some_and(|setting| FIXED.iter().all(|(rule, _)| *rule != setting.rule))
}

/// The last word on each rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings(BTreeMap<&'static str, Setting>);

impl Settings {
    pub fn extend(&mut self, settings: impl IntoIterator<Item = Setting>) {
        self.0.extend(settings.into_iter().map(|setting| (setting.rule, setting)));
    }

    /// Takes all the later ones.
    pub fn take_from(&mut self, later: &mut Self) {
        self.0.append(&mut later.0);
    }

    /// The rules that these state, and the weaker ones where these are silent.
    ///
    /// # Errors
    /// The first setting that is unreadable, or that makes another game.
    pub fn over(&self, weaker: &Self) -> Result<StatedRules, ParseError> {
        let names_variant = self.0.get("Variant").is_some_and(|variant| !variant.is(CUSTOM));
        let is_outranked =
            |rule| self.0.contains_key(rule) || names_variant && TRAITS.contains(&rule);
        let weaker = weaker.0.values().filter(|setting| !is_outranked(setting.rule));
        let mut all: Vec<&Setting> = self.0.values().chain(weaker).collect();
        all.sort_by_key(|setting| setting.line);
        let mut stated = StatedRules::default();
        for setting in &all {
            setting.apply(&mut stated).map_err(|fault| fault.on_line(setting.line))?;
        }
        let traits: Vec<&Setting> =
            all.iter().copied().filter(|set| TRAITS.contains(&set.rule)).collect();
        if !traits.is_empty() {
            let variant = variant_with(&traits, stated.rules().variant())?;
            let always = Rules::default().with_fly_after_placing(variant.moves_while_placing());
            stated = stated.with_variant(variant).or(always.into());
        }
        if let Some(action) = all.iter().find(|setting| setting.rule == FULL_BOARD)
            && stated.rules().variant().has_diagonals()
        {
            let draws = FULL_BOARD_DRAWS.iter().any(|value| action.is(value));
            stated = stated.with_variant(if draws { Variant::Morabaraba } else { Variant::Twelve });
        }
        // Sanmill always lists its endgame limit, even where that changes nothing.
        if all.iter().any(|setting| is_same(&setting.name, "EndgameNMoveRule")) {
            let limit = stated.rules().simplified().endgame_draw_limit();
            stated.state("endgame_draw_after", &limit.to_string())?;
        }
        Ok(stated)
    }
}
