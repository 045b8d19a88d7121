//! The flags that several commands share.

use std::path::PathBuf;

use crate::index::Scope;
use crate::oracle::Oracle;
use crate::rules::{DrawLimit, RuleOverrides, Rules};
use crate::store::default_folder;

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules and tables", next_display_order = 100)]
pub(super) struct Options {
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
            flying: stated(self.flying, self.no_flying),
            draw_limit: self.draw_after,
            repetition: stated(self.repetition, self.no_repetition),
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.tables.clone().unwrap_or_else(default_folder)
    }

    pub fn oracle(&self) -> Oracle {
        Oracle::open(self.folder(), self.rules())
    }
}

/// The flags that choose a part of the game.
#[derive(clap::Args)]
pub(super) struct ScopeFlags {
    /// Only sectors where neither side has more than N men, hand included
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=9))]
    men: Option<u8>,
    /// Only the moving phase
    #[arg(long)]
    endgames_only: bool,
}

impl ScopeFlags {
    /// The whole game, as far as no flag says otherwise.
    pub fn scope(&self) -> Scope {
        let scope = self.men.and_then(Scope::up_to).unwrap_or(Scope::WHOLE_GAME);
        if self.endgames_only { scope.endgames_only() } else { scope }
    }

    pub fn limits_men(&self) -> bool {
        self.men.is_some()
    }

    pub fn is_given(&self) -> bool {
        self.limits_men() || self.endgames_only
    }
}
