//! The engine's options.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::dialect::{GameOptions, option_key};
use crate::notation::ParseError;
use crate::player::Level;
use crate::rules::{DrawLimit, Rules, Variant};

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
        (self.game != GameOptions::of(variant)).then(|| {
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
        let (seed, limit) = (self.seed.map_or(-1, i128::from), rules.draw_limit().plies());
        let variants: String =
            Variant::ALL.iter().map(|variant| format!(" var {variant}")).collect();
        let numbers: String =
            Level::ALL.iter().map(|one| format!(" var {}", one.number())).collect();
        let level = level.name().map_or(level.number().to_string(), String::from);
        let options = [
            format!("Level type combo default {level} var Easy var Medium var Hard{numbers}"),
            format!("Seed type spin default {seed} min -1 max {}", i32::MAX),
            format!("Variant type combo default {}{variants}", rules.variant()),
            format!("MayRemoveFromMillsAlways type check default {}", rules.take_from_mills()),
            format!("MayFly type check default {}", rules.flying()),
            format!("NMoveRule type spin default {} min 0 max 1000", limit.unwrap_or(0)),
            format!("ThreefoldRepetitionRule type check default {}", rules.repetition()),
            format!("MoveTime type spin default {move_seconds} min 0 max 3600"),
            format!("MoveTimeMs type spin default {move_millis} min 0 max 3600000"),
            format!("Tables type string default {}", self.folder.display()),
        ];
        options.map(|option| format!("option name {option}")).into()
    }

    /// Obeys `name N value V`. After an error, nothing has changed.
    pub(super) fn set(&mut self, text: &str) -> Result<(), ParseError> {
        let Some(text) = text.trim().strip_prefix("name") else {
            return Err(ParseError::found("the option", text, "`name N value V`"));
        };
        let is_word = |&(at, _): &(usize, &str)| text[..at].ends_with(char::is_whitespace);
        let (at, word) = text.match_indices("value").find(is_word).unwrap_or((text.len(), ""));
        let (name, value) = (&text[..at], &text[at + word.len()..]);
        let (name, value) = (name.trim(), value.trim());
        let option = Value { name, text: value };
        match option_key(name).as_str() {
            "level" => self.level = value.parse()?,
            "seed" | "searchshuffleseed" => self.seed = option.seed()?,
            "mayfly" => self.rules = self.rules.with_flying(option.switch()?),
            "nmoverule" if value == "0" => {
                self.rules = self.rules.with_draw_limit(DrawLimit::NEVER)
            }
            "nmoverule" => self.rules = self.rules.with_draw_limit(value.parse()?),
            "threefoldrepetitionrule" => self.rules = self.rules.with_repetition(option.switch()?),
            "movetime" => self.move_seconds = option.number()?,
            "movetimems" => self.move_millis = option.number()?,
            "tables" if value.is_empty() => return Err(option.must_be("a folder")),
            "tables" => self.folder = value.into(),
            "variant" => {
                self.rules = self.rules.with_variant(value.parse()?);
                self.game = GameOptions::of(self.rules.variant());
            }
            "piecescount" => self.game.men = option.number()?,
            "hasdiagonallines" => self.game.has_diagonals = option.switch()?,
            "maymoveinplacingphase" => self.game.moves_while_placing = option.switch()?,
            "mayremovefrommillsalways" => {
                self.rules = self.rules.with_take_from_mills(option.switch()?)
            }
            _ => return Err(ParseError::found("the option", name, "one that `uci` lists")),
        }
        let mut variants = [self.rules.variant()].into_iter().chain(Variant::ALL.iter().copied());
        if let Some(variant) = variants.find(|&variant| GameOptions::of(variant) == self.game) {
            self.rules = self.rules.with_variant(variant);
        }
        Ok(())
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

    fn switch(&self) -> Result<bool, ParseError> {
        match self.text.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.must_be("true or false")),
        }
    }

    fn must_be(&self, expected: &str) -> ParseError {
        ParseError::found(self.name, self.text, expected)
    }
}
