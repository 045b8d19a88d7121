//! Who played a game. Names are the same in any letter case, and however their accents are composed.

use unicode_normalization::UnicodeNormalization;

use crate::notation::Record;
use crate::rules::Side;

/// How many names an error lists.
const MOST_NAMES: usize = 20;

/// A name that none of some games has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "nobody of that name plays in these games; their players are: {}{}",
    .players[..MOST_NAMES.min(.players.len())].join("; "),
    if .players.len() > MOST_NAMES { "; and more" } else { "" }
)]
#[non_exhaustive]
pub struct UnknownPlayer {
    /// The names that they have.
    pub players: Vec<String>,
}

/// The name in a side's tag, or else its colour.
pub(super) fn name_of(record: &Record, side: Side) -> String {
    let tag = record.tag(&side.to_string()).map(str::trim);
    tag.filter(|name| !["", "?"].contains(name)).map_or(side.to_string(), String::from)
}

pub(super) fn key_of(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
}

/// Whether a side is played by the one who is asked for. With no name, everyone is.
pub(crate) fn plays(player: Option<&str>, record: &Record, side: Side) -> bool {
    player.is_none_or(|name| key_of(name) == key_of(&name_of(record, side)))
}

/// Fails if there are games, and the player has none of them.
pub(crate) fn check_player(player: Option<&str>, records: &[Record]) -> Result<(), UnknownPlayer> {
    let seats = || records.iter().flat_map(|record| [(record, Side::White), (record, Side::Black)]);
    if records.is_empty() || seats().any(|(record, side)| plays(player, record, side)) {
        return Ok(());
    }
    let mut players: Vec<String> = seats().map(|(record, side)| name_of(record, side)).collect();
    players.sort_by_cached_key(|name| key_of(name));
    players.dedup_by_key(|name| key_of(name));
    Err(UnknownPlayer { players })
}
