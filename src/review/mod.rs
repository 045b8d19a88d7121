//! The review of a game: what each move was worth, what is wrong with each mistake, and which one
//! decided it. See [`Oracle::review`](crate::Oracle::review), [`Oracle::why`](crate::Oracle::why) for one
//! position, and [`Oracle::summary`](crate::Oracle::summary) for many games.

mod annotate;
mod findings;
pub(crate) mod motifs;
mod players;
mod reviewer;
mod season;
mod summary;
mod tally;
mod theme;
mod why;
mod words;

pub use findings::{Refutation, Review, ReviewedPly};
pub use players::UnknownPlayer;
pub use reviewer::{GamesError, ReviewError};
pub use summary::{OpeningResults, PlayerSummary, RecurringMistake, Summary};
pub use tally::{Mistakes, Tally};
pub use theme::Theme;
pub use why::{Explained, Why};

pub(crate) use findings::{Course, Remark};
pub(crate) use players::{check_player, plays};
pub(crate) use reviewer::{review, review_ply};
pub(crate) use season::{Season, Stumble, likeness};
pub(crate) use summary::{oracle_for, summary};
pub(crate) use tally::tally;
pub(crate) use why::{next_ply, why};
pub(crate) use words::{mark, sentences};
