//! The rules on which rule books differ, and the one table that names them.
//!
//! Flags, tags, parameters, keywords, UCI options and the names of table folders all follow from
//! [`Switch::ALL`]. A new rule takes a field of [`Rules`], a row there, and the code that obeys it.

use std::fmt;

use super::{DrawLimit, Variant};

/// The rules in force. The default is Nine Men's Morris with flying, a draw after 100 quiet plies,
/// and a draw when a position occurs for the third time.
///
/// ```
/// use merels::{DrawLimit, Rules};
///
/// let rules = Rules::default().with_flying(false).with_draw_limit(DrawLimit::NEVER);
/// assert_eq!(rules.to_string(), "no flying, no limit on quiet plies, draw by repetition");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Rules {
    variant: Variant,
    flying: bool,
    draw_after: DrawLimit,
    repetition: bool,
    take_from_mills: bool,
    return_ban: bool,
    endgame_draw_after: DrawLimit,
    fly_after_placing: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            variant: Variant::Nine,
            flying: true,
            draw_after: DrawLimit::default(),
            repetition: true,
            take_from_mills: false,
            return_ban: false,
            endgame_draw_after: DrawLimit::NEVER,
            fly_after_placing: false,
        }
    }
}

/// A variant with the default rules.
impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        Self::default().with_variant(variant)
    }
}

/// One of the rules that can be chosen, with its name in every notation.
///
/// ```
/// use merels::Rules;
/// use merels::rules::{Setting, Switch};
///
/// let flying = Switch::named("MayFly").unwrap();
/// assert_eq!((flying.name, flying.setting(Rules::default())), ("flying", Setting::Toggle(true)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// Its parameter, keyword and field of JSON. With dashes, this is its flag.
    pub name: &'static str,
    /// Its tag in a saved game.
    pub tag: &'static str,
    /// Sanmill's setting, which is also the UCI option.
    pub sanmill: &'static str,
    /// What it means, or what it means when it is on.
    pub help: &'static str,
    /// Whether a saved game has its tag even at the default.
    pub(crate) is_always_saved: bool,
    pub(crate) field: Field,
}

/// Where [`Rules`] keep a switch, and so which settings it has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Field {
    Variant(fn(&mut Rules) -> &mut Variant),
    Limit(fn(&mut Rules) -> &mut DrawLimit, Limit),
    Toggle(fn(&mut Rules) -> &mut bool, Toggle),
}

/// The range of a switch that is a number of plies, and the words for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub least: u16,
    /// In a list of the rules, before the number.
    pub before: &'static str,
    /// There, if there is no limit. An empty one is left out.
    pub never: &'static str,
    /// Before the number in the name of the tables' folder. If there is one, no limit is left out.
    pub in_folder: &'static str,
}

/// The words for a switch that is on or off. An empty one is left out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Toggle {
    pub help_when_off: &'static str,
    /// In a list of the rules.
    pub on: &'static str,
    pub off: &'static str,
    /// `None` if values do not depend on it.
    pub tables: Option<TableMark>,
}

/// What tells the tables for a switch's two settings apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableMark {
    /// In the name of their folder.
    pub on: &'static str,
    pub off: &'static str,
    /// In byte 12 of their header.
    pub bit: u8,
}

impl Switch {
    /// Every switch. Their order is that of the words in a folder's name, so new ones go last.
    pub const ALL: &[Self] = &[
        Self {
            name: "variant",
            tag: "Variant",
            sanmill: "Variant",
            help: "The game: nine, twelve, morabaraba, lasker, or morabaraba-tournament, which is \
                   morabaraba with --return-ban and --endgame-draw-after 10",
            is_always_saved: true,
            field: Field::Variant(|rules| &mut rules.variant),
        },
        Self {
            name: "flying",
            tag: "Flying",
            sanmill: "MayFly",
            help: "A side with three men may fly",
            is_always_saved: true,
            field: Field::Toggle(
                |rules| &mut rules.flying,
                Toggle {
                    help_when_off: "A side with three men slides like any other",
                    on: "flying",
                    off: "no flying",
                    tables: Some(TableMark { on: "flying", off: "noflying", bit: 0 }),
                },
            ),
        },
        Self {
            name: "draw_after",
            tag: "DrawAfter",
            sanmill: "NMoveRule",
            help: "Draw after this many plies without a capture or placement, 1 to 1000",
            is_always_saved: true,
            field: Field::Limit(
                |rules| &mut rules.draw_after,
                Limit {
                    least: 1,
                    before: "draw after ",
                    never: "no limit on quiet plies",
                    in_folder: "",
                },
            ),
        },
        Self {
            name: "repetition",
            tag: "Repetition",
            sanmill: "ThreefoldRepetitionRule",
            help: "A position's third occurrence is a draw",
            is_always_saved: true,
            field: Field::Toggle(
                |rules| &mut rules.repetition,
                Toggle {
                    help_when_off: "A position's third occurrence is no draw",
                    on: "draw by repetition",
                    off: "no draw by repetition",
                    tables: None,
                },
            ),
        },
        Self {
            name: "take_from_mills",
            tag: "TakeFromMills",
            sanmill: "MayRemoveFromMillsAlways",
            help: "A man in a mill may be taken like any other",
            is_always_saved: false,
            field: Field::Toggle(
                |rules| &mut rules.take_from_mills,
                Toggle {
                    help_when_off: "A mill protects its men",
                    on: "men in mills may be taken",
                    off: "",
                    tables: Some(TableMark { on: "take-from-mills", off: "", bit: 1 }),
                },
            ),
        },
        Self {
            name: "return_ban",
            tag: "ReturnBan",
            sanmill: "RestrictRepeatedMillsFormation",
            help: "A man that has slid from one mill into another may not slide straight back",
            is_always_saved: false,
            field: Field::Toggle(
                |rules| &mut rules.return_ban,
                Toggle {
                    help_when_off: "A man may go to and fro between two mills",
                    on: "return ban",
                    off: "",
                    tables: Some(TableMark { on: "return-ban", off: "", bit: 2 }),
                },
            ),
        },
        Self {
            name: "endgame_draw_after",
            tag: "EndgameDrawAfter",
            sanmill: "EndgameNMoveRule",
            help: "The draw limit while a side has three men on the board, if that is lower, 3 to 1000",
            is_always_saved: false,
            field: Field::Limit(
                |rules| &mut rules.endgame_draw_after,
                Limit { least: 3, before: "endgame draw after ", never: "", in_folder: "endgame-" },
            ),
        },
        Self {
            name: "fly_after_placing",
            tag: "FlyAfterPlacing",
            // Sanmill has no such setting, since there it is always so.
            sanmill: "FlyAfterPlacing",
            help: "In Lasker Morris a side flies only once its hand is empty",
            is_always_saved: false,
            field: Field::Toggle(
                |rules| &mut rules.fly_after_placing,
                Toggle {
                    help_when_off: "In Lasker Morris a side flies with three men, hand included",
                    on: "flying only after placing",
                    off: "",
                    tables: Some(TableMark { on: "fly-after-placing", off: "", bit: 3 }),
                },
            ),
        },
    ];

    pub(crate) const VARIANT: &Self = &Self::ALL[0];

    /// The switch that has this name, tag or setting of Sanmill's, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|switch| {
            let names = [switch.name, switch.tag, switch.sanmill];
            names.iter().any(|own| own.eq_ignore_ascii_case(name))
        })
    }

    /// How it is set in some rules.
    pub fn setting(&self, mut rules: Rules) -> Setting {
        match self.field {
            Field::Variant(field) => Setting::Variant(*field(&mut rules)),
            Field::Limit(field, _) => Setting::Limit(*field(&mut rules)),
            Field::Toggle(field, _) => Setting::Toggle(*field(&mut rules)),
        }
    }

    /// Whether some rules have it as the default ones do.
    pub fn is_default(&self, rules: Rules) -> bool {
        self.setting(rules) == self.setting(Rules::default())
    }

    /// Whether each of its settings has tables of its own.
    pub fn changes_values(&self) -> bool {
        !matches!(self.field, Field::Toggle(_, Toggle { tables: None, .. }))
    }

    pub(crate) fn table_mark(&self) -> Option<TableMark> {
        if let Field::Toggle(_, toggle) = self.field { toggle.tables } else { None }
    }

    /// The flag that sets it as some rules have it, such as `--no-flying` or `--draw-after 50`.
    pub(crate) fn flag(&self, rules: Rules) -> String {
        let name = self.name.replace('_', "-");
        match self.setting(rules) {
            Setting::Toggle(true) => format!("--{name}"),
            Setting::Toggle(false) => format!("--no-{name}"),
            setting => format!("--{name} {setting}"),
        }
    }

    /// Its setting as Sanmill writes it, where 0 stands for no limit.
    pub(crate) fn sanmill_setting(&self, rules: Rules) -> String {
        match self.setting(rules) {
            Setting::Limit(limit) => limit.plies().unwrap_or(0).to_string(),
            setting => setting.to_string(),
        }
    }

    /// Sets it in one set of rules as it is in another.
    pub(crate) fn copy(&self, mut from: Rules, to: &mut Rules) {
        match self.field {
            Field::Variant(field) => *field(to) = *field(&mut from),
            Field::Limit(field, _) => *field(to) = *field(&mut from),
            Field::Toggle(field, _) => *field(to) = *field(&mut from),
        }
    }

    /// What a list of some rules says of it, which may be nothing.
    fn phrase(&self, mut rules: Rules) -> String {
        match self.field {
            Field::Variant(_) if self.is_default(rules) => String::new(),
            Field::Variant(field) => field(&mut rules).title().into(),
            Field::Limit(field, Limit { before, never, .. }) => match field(&mut rules).plies() {
                Some(1) => format!("{before}1 quiet ply"),
                Some(plies) => format!("{before}{plies} quiet plies"),
                None => never.into(),
            },
            Field::Toggle(field, words) if *field(&mut rules) => words.on.into(),
            Field::Toggle(_, words) => words.off.into(),
        }
    }
}

/// How a [`Switch`] is set. It prints as a flag or a parameter takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A game.
    Variant(Variant),
    /// A number of plies, or none.
    Limit(DrawLimit),
    /// On or off.
    Toggle(bool),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Variant(variant) => variant.fmt(f),
            Self::Limit(limit) => limit.fmt(f),
            Self::Toggle(is_on) => is_on.fmt(f),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let phrases = Switch::ALL.iter().map(|switch| switch.phrase(*self));
        let phrases: Vec<String> = phrases.filter(|phrase| !phrase.is_empty()).collect();
        f.write_str(&phrases.join(", "))
    }
}

impl Rules {
    /// The game that is played.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether a side that is down to three men may move to any empty point.
    pub const fn flying(self) -> bool {
        self.flying
    }

    /// How many quiet plies in a row draw the game.
    pub const fn draw_limit(self) -> DrawLimit {
        self.draw_after
    }

    /// Whether a position's third occurrence draws the game. Values do not depend on this.
    pub const fn repetition(self) -> bool {
        self.repetition
    }

    /// Whether a man in a mill may be taken like any other.
    pub const fn take_from_mills(self) -> bool {
        self.take_from_mills
    }

    /// Whether a man that has slid from one mill into another may not slide straight back.
    pub const fn return_ban(self) -> bool {
        self.return_ban
    }

    /// The draw limit while a side has three men on the board, if that is the lower one.
    pub const fn endgame_draw_limit(self) -> DrawLimit {
        self.endgame_draw_after
    }

    /// Whether, in Lasker Morris, a side flies only once its hand is empty.
    pub const fn fly_after_placing(self) -> bool {
        self.fly_after_placing
    }

    /// These rules for another game of the family.
    #[must_use]
    pub const fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// These rules with flying on or off.
    #[must_use]
    pub const fn with_flying(self, flying: bool) -> Self {
        Self { flying, ..self }
    }

    /// These rules with another draw limit.
    #[must_use]
    pub const fn with_draw_limit(self, draw_after: DrawLimit) -> Self {
        Self { draw_after, ..self }
    }

    /// These rules with the draw by repetition on or off.
    #[must_use]
    pub const fn with_repetition(self, repetition: bool) -> Self {
        Self { repetition, ..self }
    }

    /// These rules with the men in mills open to capture, or protected as usual.
    #[must_use]
    pub const fn with_take_from_mills(self, take_from_mills: bool) -> Self {
        Self { take_from_mills, ..self }
    }

    /// These rules with the return ban on or off.
    #[must_use]
    pub const fn with_return_ban(self, return_ban: bool) -> Self {
        Self { return_ban, ..self }
    }

    /// These rules with another limit for when a side has three men on the board.
    #[must_use]
    pub const fn with_endgame_draw_limit(self, endgame_draw_after: DrawLimit) -> Self {
        Self { endgame_draw_after, ..self }
    }

    /// These rules with flying put off until the hand is empty, or not.
    #[must_use]
    pub const fn with_fly_after_placing(self, fly_after_placing: bool) -> Self {
        Self { fly_after_placing, ..self }
    }
}
