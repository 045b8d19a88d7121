//! The two kinds of table.

use crate::index::{FileLayout, Sector};
use crate::rules::{DrawLimit, Rules, Variant};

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

    /// The subfolder's name, such as `flying-100`, `noflying-to-end` or
    /// `twelve-flying-never-take-from-mills`.
    pub fn name(self) -> String {
        let rules = self.rules;
        let parts = [
            (rules.variant() != Variant::Nine).then(|| rules.variant().to_string()),
            Some(if rules.flying() { "flying" } else { "noflying" }.into()),
            Some(if self.to_end { "to-end".into() } else { rules.draw_limit().to_string() }),
            rules.take_from_mills().then(|| "take-from-mills".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }

    /// The kind whose subfolder has this name.
    pub fn named(name: &str) -> Option<Self> {
        let has = |word: &str| name.split('-').any(|part| part == word);
        let variant = Variant::ALL.iter().find(|variant| has(&variant.to_string()));
        let limit = name.split('-').find_map(|part| DrawLimit::after(part.parse().ok()?));
        let rules = Rules::default()
            .with_variant(variant.copied().unwrap_or_default())
            .with_flying(has("flying"))
            .with_draw_limit(limit.unwrap_or(DrawLimit::NEVER))
            .with_take_from_mills(has("mills"));
        [Self::values(rules), Self::to_end(rules)].into_iter().find(|kind| kind.name() == name)
    }

    /// Whether a sector's file holds its positions, and not only its counts.
    pub fn stores(self, sector: Sector) -> bool {
        self.to_end || sector.is_stored()
    }

    /// Whether each loss in a sector's file has a distance.
    pub fn has_distances(self, sector: Sector) -> bool {
        self.to_end || !sector.must_place()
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
        let [flying, from_mills] =
            [self.rules.flying(), self.rules.take_from_mills()].map(u8::from);
        let game = (self.rules.variant() as u8) << 4 | from_mills << 1 | flying;
        [game, self.to_end.into(), low, high, men.mover, men.opponent, hands[0], hands[1]]
    }
}
