//! The flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

use super::failure::{Failure, Outcome};
use crate::advice::{rule_flags, shell_word};
use crate::index::{Scope, Sector};
use crate::notation::{Record, excerpt};
use crate::oracle::Oracle;
use crate::rules::{Field, Rules, Setting, StatedRules, Switch};
use crate::store::default_folder;

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules and tables", next_display_order = 100)]
pub(super) struct Options {
    #[command(flatten)]
    flags: RuleFlags,
    /// The table folder [default: $MERELS_TABLES, else ./tables if it exists, else your data folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Options {
    pub fn rules(&self) -> Rules {
        self.stated().rules()
    }

    /// The rules that flags state.
    pub fn stated(&self) -> StatedRules {
        self.flags.0
    }

    /// The part of the game that `--men` chooses, or all of it.
    pub fn scope(&self, men: Option<u8>) -> Outcome<Scope> {
        let variant = self.rules().variant();
        let most = variant.men();
        let title = variant.title();
        Scope::whole(variant)
            .with_men(men.unwrap_or(most))
            .ok_or_else(|| Failure::bad_input(format!("--men must be from 3 to {most} in {title}")))
    }

    /// The sectors that `--sector` names.
    pub fn sectors(&self, names: &[String]) -> Outcome<Vec<Sector>> {
        let sector = |name: &String| {
            Sector::parse(name, self.rules().variant()).map_err(|fault| {
                Failure::bad_input(format_args!("--sector is `{}`, but {fault}", excerpt(name)))
            })
        };
        names.iter().map(sector).collect()
    }

    pub fn folder(&self) -> PathBuf {
        self.tables.clone().unwrap_or_else(default_folder)
    }

    /// The flags with which another command gets the same tables, each after a space.
    pub fn table_flags(&self) -> String {
        let folder = self.tables.iter().map(|folder| format!("--tables {}", shell_word(folder)));
        rule_flags(self.rules()).chain(folder).map(|flag| format!(" {flag}")).collect()
    }

    pub fn oracle(&self) -> Oracle {
        Oracle::open(self.folder(), self.rules())
    }

    /// Sets an oracle to a record's rules, as far as no flag says otherwise.
    pub fn adapt<'a>(&self, oracle: &'a mut Oracle, record: &Record) -> &'a Oracle {
        let rules = self.stated().over(record.rules());
        if oracle.rules() != rules {
            *oracle = oracle.with_rules(rules);
        }
        oracle
    }
}

/// A flag for each [`Switch`], or a pair for one that is on or off.
struct RuleFlags(StatedRules);

impl clap::Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Switch::ALL.iter().flat_map(flags_of))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(StatedRules::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for flag in Switch::ALL.iter().flat_map(flags_of) {
            if let Some(stated) = matches.get_one::<StatedRules>(flag.get_id().as_str()) {
                self.0 = stated.or(self.0);
            }
        }
        Ok(())
    }
}

fn flags_of(switch: &'static Switch) -> Vec<Arg> {
    let state = |text: &str| {
        let mut stated = StatedRules::default();
        stated.state(switch.name, text).map(|()| stated)
    };
    let flag = |name: &str| {
        let flag = Arg::new(name.to_owned()).long(name.to_owned());
        flag.global(true).action(ArgAction::Set).value_parser(state)
    };
    let name = switch.name.replace('_', "-");
    let default = switch.setting(Rules::default());
    let with_value = |value_name| {
        flag(&name).value_name(value_name).help(format!("{} [default: {default}]", switch.help))
    };
    match switch.field {
        Field::Variant(_) => vec![with_value("GAME")],
        Field::Limit(..) => vec![with_value("N|never")],
        Field::Toggle(_, words) => {
            let bare = |own: &str, is_on: bool, help: &str| {
                let is_default = default == Setting::Toggle(is_on);
                let remark = if is_default { ", whatever a saved game says [default]" } else { "" };
                let flag = flag(own).num_args(0).default_missing_value(is_on.to_string());
                flag.help(format!("{help}{remark}"))
            };
            let negated = format!("no-{name}");
            let off = bare(&negated, false, words.help_when_off);
            vec![bare(&name, true, switch.help).overrides_with(negated), off]
        }
    }
}

/// The flags that choose a part of the game.
#[derive(clap::Args)]
pub(super) struct ScopeFlags {
    /// Only sectors where neither side has more than N men, hand included
    #[arg(long, value_name = "N")]
    men: Option<u8>,
    /// Only the moving phase
    #[arg(long)]
    endgames_only: bool,
}

impl ScopeFlags {
    /// The whole game, as far as no flag says otherwise.
    pub fn scope(&self, options: &Options) -> Outcome<Scope> {
        Ok(options.scope(self.men)?.with_placing(!self.endgames_only))
    }

    pub fn limits_men(&self) -> bool {
        self.men.is_some()
    }

    pub fn is_given(&self) -> bool {
        self.limits_men() || self.endgames_only
    }
}

/// Reads a flag such as `--dtz`.
pub(super) fn range(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    match (bound(low, 0), bound(high, u16::MAX)) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("a range goes from its lower to its upper end, as in 12, 10-20, 50- or -5"),
    }
}
