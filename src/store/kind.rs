//! The two kinds of table.

use crate::index::{FileLayout, Sector};
use crate::rules::{DrawLimit, Rules};

/// Each page is compressed in parts, so that a probe decodes only what it asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// A bit for each position that is not won.
    NotWon,
    /// A bit for each position that is lost.
    Lost,
    /// A byte for each lost position: its dtz in a moving sector, or half its dtm.
    Distances,
}

/// What a table holds, and the rules that this depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    rules: Rules,
    to_end: bool,
}

impl Kind {
    /// Values, and the distances to the next capture.
    pub fn values(rules: Rules) -> Self {
        Self { rules: rules.with_repetition(true), to_end: false }
    }

    /// The distances to the end, which are solved with no draw limit.
    pub fn to_end(rules: Rules) -> Self {
        Self { to_end: true, ..Self::values(rules.with_draw_limit(DrawLimit::NEVER)) }
    }

    /// The rules that the tables are solved under.
    pub fn rules(self) -> Rules {
        self.rules
    }

    pub fn is_to_end(self) -> bool {
        self.to_end
    }

    /// The subfolder's name, such as `flying-100`, `noflying-never` or `flying-to-end`.
    pub fn name(self) -> String {
        let limit = if self.to_end { "to-end".into() } else { self.rules.draw_limit().to_string() };
        format!("{}flying-{limit}", if self.rules.flying() { "" } else { "no" })
    }

    /// Whether a sector's file holds its positions, and not only its counts.
    pub fn stores(self, sector: Sector) -> bool {
        self.to_end || sector.is_stored()
    }

    /// Whether each loss in a sector's file has a distance.
    pub fn has_distances(self, sector: Sector) -> bool {
        self.to_end || !sector.is_placing()
    }

    /// The plies that a stored distance stands for.
    pub fn plies(self, distance: u8) -> u16 {
        u16::from(distance) << u8::from(self.to_end)
    }

    /// In the order of the file.
    pub(super) fn parts(self) -> &'static [Part] {
        &[Part::NotWon, Part::Lost, Part::Distances][usize::from(self.to_end)..]
    }

    pub(super) fn page_count(self, sector: Sector) -> usize {
        if self.stores(sector) { FileLayout::of(sector.men()).page_count() } else { 0 }
    }

    /// What tells a sector's table from all others, in its header and in every page's checksum.
    pub(super) fn identity(self, sector: Sector) -> [u8; 8] {
        let [low, high] = self.rules.draw_limit().plies().unwrap_or(0).to_le_bytes();
        let (men, hands) = (sector.men(), [sector.mover_hand(), sector.opponent_hand()]);
        let [flying, to_end] = [self.rules.flying(), self.to_end].map(u8::from);
        [flying, to_end, low, high, men.mover, men.opponent, hands[0], hands[1]]
    }
}
