//! The flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::failure::{Failure, Outcome};
use crate::index::{Scope, Sector};
use crate::notation::Record;
use crate::notation::excerpt;
use crate::oracle::Oracle;
use crate::rules::{DrawLimit, RuleOverrides, Rules, Variant};
use crate::store::default_folder;

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules and tables", next_display_order = 100)]
pub(super) struct Options {
    /// The game: nine, twelve, morabaraba or lasker [default: nine]
    #[arg(long, global = true, value_name = "GAME")]
    variant: Option<Variant>,
    /// A man in a mill may be taken like any other
    #[arg(long, global = true, overrides_with = "no_take_from_mills")]
    take_from_mills: bool,
    /// A mill protects its men, whatever a saved game says [default]
    #[arg(long, global = true, overrides_with = "take_from_mills")]
    no_take_from_mills: bool,
    /// A side with three men slides like any other
    #[arg(long, global = true, overrides_with = "flying")]
    no_flying: bool,
    /// A side with three men may fly, whatever a saved game says [default]
    #[arg(long, global = true, overrides_with = "no_flying")]
    flying: bool,
    /// Draw after this many plies without a capture or placement, 1 to 1000 [default: 100]
    #[arg(long, global = true, value_name = "N|never")]
    draw_after: Option<DrawLimit>,
    /// A position's third occurrence is no draw
    #[arg(long, global = true, overrides_with = "repetition")]
    no_repetition: bool,
    /// A position's third occurrence is a draw, whatever a saved game says [default]
    #[arg(long, global = true, overrides_with = "no_repetition")]
    repetition: bool,
    /// The table folder [default: $MERELS_TABLES, else ./tables if it exists, else your data folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Options {
    pub fn rules(&self) -> Rules {
        self.overrides().rules()
    }

    /// The rules that flags state.
    pub fn overrides(&self) -> RuleOverrides {
        let stated = |on: bool, off: bool| (on || off).then_some(on);
        RuleOverrides {
            variant: self.variant,
            take_from_mills: stated(self.take_from_mills, self.no_take_from_mills),
            flying: stated(self.flying, self.no_flying),
            draw_limit: self.draw_after,
            repetition: stated(self.repetition, self.no_repetition),
        }
    }

    /// The part of the game that `--men` chooses, or all of it.
    pub fn scope(&self, men: Option<u8>) -> Outcome<Scope> {
        let variant = self.rules().variant();
        let (most, title) = (variant.men(), variant.title());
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

    pub fn oracle(&self) -> Oracle {
        Oracle::open(self.folder(), self.rules())
    }

    /// Sets an oracle to a record's rules, as far as no flag says otherwise.
    pub fn adapt<'a>(&self, oracle: &'a mut Oracle, record: &Record) -> &'a Oracle {
        let rules = self.overrides().over(record.rules());
        if oracle.rules() != rules {
            *oracle = oracle.with_rules(rules);
        }
        oracle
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
