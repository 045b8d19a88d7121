//! The engine's options.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::dialect::{GameOptions, option_key};
use crate::notation::{ParseError, read_toggle};
use crate::player::Level;
use crate::rules::{DrawLimit, Field, Rules, StatedRules, Switch, TOURNAMENT, Variant};

/// What the command line and `setoption` have chosen.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub folder: PathBuf,
    pub rules: Rules,
    pub level: Level,
    /// Without one, each game gets a fresh seed.
    pub seed: Option<u64>,
    /// These come one at a time, and may fit no variant until all have come.
    game: GameOptions,
    // Runners set both, and mean the finer one unless it is 0.
    move_seconds: u32,
    move_millis: u32,
}

impl Settings {
    pub fn new(folder: PathBuf, rules: Rules, level: Level, seed: Option<u64>) -> Self {
        let game = GameOptions::of(rules.variant());
        Self { folder, rules, level, seed, game, move_seconds: 0, move_millis: 0 }
    }

    /// What to say if the options that describe the game fit no variant.
    pub(super) fn misfit(&self) -> Option<String> {
        let variant = self.rules.variant();
        (!self.game.fit(variant)).then(|| {
            let options = self.game.named().map(|(name, value)| format!("{name} {value}"));
            format!(
                "{} is no variant that merels plays; it plays {}",
                options.join(", "),
                variant.title()
            )
        })
    }

    pub(super) fn move_time(&self) -> Option<Duration> {
        let times = [
            Duration::from_millis(self.move_millis.into()),
            Duration::from_secs(self.move_seconds.into()),
        ];
        times.into_iter().find(|time| !time.is_zero())
    }

    /// The `option` lines of the answer to `uci`.
    pub(super) fn options(&self) -> Vec<String> {
        let Self { rules, level, move_seconds, move_millis, .. } = self;
        let seed = self.seed.map_or(-1, i128::from);
        let numbers: String =
            Level::ALL.iter().map(|one| format!(" var {}", one.number())).collect();
        let level = level.name().map_or(level.number().to_string(), String::from);
        let mut options = vec![
            format!("Level type combo default {level} var Easy var Medium var Hard{numbers}"),
            format!("Seed type spin default {seed} min -1 max {}", i32::MAX),
        ];
        options.extend(Switch::ALL.iter().map(|switch| declaration(switch, *rules)));
        options.extend([
            format!("MoveTime type spin default {move_seconds} min 0 max 3600"),
            format!("MoveTimeMs type spin default {move_millis} min 0 max 3600000"),
            format!("Tables type string default {}", self.folder.display()),
        ]);
        options.iter().map(|option| format!("option name {option}")).collect()
    }

    /// Obeys `name N value V`. After an error, nothing has changed.
    pub(super) fn set(&mut self, text: &str) -> Result<(), ParseError> {
        let Some(text) = text.trim().strip_prefix("name") else {
            return Err(ParseError::found("the option", text, "`name N value V`"));
        };
        let is_word = |&(at, _): &(usize, &str)| text[..at].ends_with(char::is_whitespace);
        let (at, word) = text.match_indices("value").find(is_word).unwrap_or((text.len(), ""));
        let name = text[..at].trim();
        let value = text[at + word.len()..].trim();
        let option = Value { name, text: value };
        match option_key(name).as_str() {
            "level" => self.level = value.parse()?,
            "seed" | "searchshuffleseed" => self.seed = option.seed()?,
            "movetime" => self.move_seconds = option.number()?,
            "movetimems" => self.move_millis = option.number()?,
            "tables" if value.is_empty() => return Err(option.must_be("a folder")),
            "tables" => self.folder = value.into(),
            "piecescount" => self.game.men = option.number()?,
            "hasdiagonallines" => self.game.has_diagonals = read_toggle(name, value)?,
            "maymoveinplacingphase" => {
                self.game.moves_while_placing = read_toggle(name, value)?;
                // Whoever chooses the game as Sanmill does plays it as Sanmill does.
                self.rules = self.rules.with_fly_after_placing(self.game.moves_while_placing);
            }
            "boardfullaction" => self.game.board_full_action = option.number()?,
            key => {
                let switch = Switch::ALL.iter().find(|switch| option_key(switch.sanmill) == key);
                let unknown = || ParseError::found("the option", name, "one that `uci` lists");
                let switch = switch.ok_or_else(unknown)?;
                let mut stated = StatedRules::from(self.rules);
                stated.state(switch.sanmill, value)?;
                self.rules = stated.rules();
                if switch.name == Switch::VARIANT.name {
                    self.game = GameOptions::of(self.rules.variant());
                }
            }
        }
        let mut variants = [self.rules.variant()].into_iter().chain(Variant::ALL.iter().copied());
        if let Some(variant) = variants.find(|&variant| self.game.fit(variant)) {
            self.rules = self.rules.with_variant(variant);
        }
        Ok(())
    }
}

/// A rule's option, with its type and its range.
fn declaration(switch: &Switch, rules: Rules) -> String {
    let name = switch.sanmill;
    let default = switch.sanmill_setting(rules);
    match switch.field {
        Field::Variant(_) => {
            let choices: String = Variant::ALL.iter().map(|one| format!(" var {one}")).collect();
            format!("{name} type combo default {default}{choices} var {TOURNAMENT}")
        }
        Field::Limit(..) => {
            format!("{name} type spin default {default} min 0 max {}", DrawLimit::MOST_PLIES)
        }
        Field::Toggle(..) => format!("{name} type check default {default}"),
    }
}

/// An option's value, still as text.
struct Value<'a> {
    name: &'a str,
    text: &'a str,
}

impl Value<'_> {
    fn number<T: FromStr>(&self) -> Result<T, ParseError> {
        self.text.parse().map_err(|_| self.must_be("a whole number in the option's range"))
    }

    /// Sanmill's runner writes `auto`, or the number in hexadecimal.
    fn seed(&self) -> Result<Option<u64>, ParseError> {
        let text = self.text.to_ascii_lowercase();
        if text == "-1" || text == "auto" {
            return Ok(None);
        }
        let (digits, radix) = text.strip_prefix("0x").map_or((&*text, 10), |digits| (digits, 16));
        let seed = u64::from_str_radix(digits, radix);
        seed.map(Some).map_err(|_| self.must_be("a whole number, as in 42 or 0x2a, or `auto`"))
    }

    fn must_be(&self, expected: &str) -> ParseError {
        ParseError::found(self.name, self.text, expected)
    }
}
