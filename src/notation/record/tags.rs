//! The PGN tags that bear on the game, and the settings that logs and bug reports list.

use super::game::Record;
use super::note::Note;
use crate::notation::error::{ParseError, excerpt};
use crate::notation::text::plain;

pub(in crate::notation) const VARIANT: &str = "Nine Men's Morris";
/// Its names, in lower case and with only their letters and digits.
const OUR_VARIANT: [&str; 7] =
    ["ninemensmorris", "ninemenmorris", "9mensmorris", "standard9mm", "standard", "nmm", ""];
const DERIVED: [&str; 8] =
    ["Result", "Variant", "Flying", "DrawAfter", "Repetition", "FEN", "SetUp", "PlyCount"];
/// Sanmill's settings that make another game, each with its value in ours.
const STANDARD_SETTINGS: [(&str, &str); 5] = [
    ("PiecesCount", "9"),
    ("HasDiagonalLines", "false"),
    ("MayMoveInPlacingPhase", "false"),
    ("MayRemoveMultiple", "false"),
    ("MayRemoveFromMillsAlways", "false"),
];

/// Whether a writer takes this tag's value from the game.
pub(in crate::notation) fn is_derived(name: &str) -> bool {
    DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name))
}

pub(in crate::notation) fn is_result(name: &str) -> bool {
    name.eq_ignore_ascii_case("Result")
}

impl Record {
    /// Keeps a tag, and takes from it what it says of the start and the rules.
    pub(super) fn add_tag(&mut self, name: &str, value: String) -> Result<(), ParseError> {
        let in_tag = |fault: ParseError| fault.in_tag(name);
        let rules = self.rules;
        match name.to_ascii_lowercase().as_str() {
            "fen" => self.start = value.parse().map_err(in_tag)?,
            "flying" => self.rules = rules.with_flying(read_switch(name, &value)?),
            "repetition" => self.rules = rules.with_repetition(read_switch(name, &value)?),
            "drawafter" => {
                self.rules = rules.with_draw_limit(value.trim().parse().map_err(in_tag)?)
            }
            "variant" => self.notes.extend(check_variant(&value)?),
            "gametype" if value != "70,0" => self.notes.push(Note::GameType(excerpt(&value))),
            _ => {}
        }
        self.tags.push((name.into(), value));
        Ok(())
    }

    /// Takes the result that follows the moves, unless a tag has given one.
    pub(super) fn add_result(&mut self, result: &str) {
        match self.tags.iter_mut().find(|(name, _)| is_result(name)) {
            Some((_, value)) if value == "*" => *value = result.into(),
            None if result != "*" => self.tags.push(("Result".into(), result.into())),
            _ => {}
        }
    }
}

fn read_switch(name: &str, value: &str) -> Result<bool, ParseError> {
    let switch = value.trim().to_ascii_lowercase().parse();
    switch.map_err(|_| ParseError::found(&format!("the {name} tag"), value, "`true` or `false`"))
}

/// Refuses another game. Sanmill's `Custom` may be ours with another limit, so it raises a doubt.
fn check_variant(name: &str) -> Result<Option<Note>, ParseError> {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    match letters.as_str() {
        letters if OUR_VARIANT.contains(&letters) => Ok(None),
        "custom" => Ok(Some(Note::CustomVariant)),
        _ => Err(ParseError::new(format!(
            "this is a game of {}, but the tables cover only {VARIANT}",
            excerpt(&plain(name))
        ))),
    }
}

/// Refuses a setting that makes another game.
pub(super) fn check_setting(name: &str, value: &str) -> Result<(), ParseError> {
    let differs = |(setting, standard): &&(&str, &str)| {
        setting.eq_ignore_ascii_case(name) && !standard.eq_ignore_ascii_case(value)
    };
    STANDARD_SETTINGS.iter().find(differs).map_or(Ok(()), |(setting, _)| {
        Err(ParseError::variant(format_args!("{setting} is set to `{}`", excerpt(value))))
    })
}
