//! The kinds of table.

use crate::index::{FileLayout, Sector};
use crate::rules::{Distance, DrawLimit, Field, Limit, Rules, Setting, Switch};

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
    content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Content {
    Values,
    EveryPly,
    Dtm,
}

impl Kind {
    /// Values, and the distances to the next capture.
    pub fn values(rules: Rules) -> Self {
        let mut solved = Rules::default();
        for switch in Switch::ALL.iter().filter(|switch| switch.changes_values()) {
            switch.copy(rules, &mut solved);
        }
        Self { rules: solved.simplified(), content: Content::Values }
    }

    /// The values of the last placements, of which the ordinary tables hold only the counts.
    pub fn every_ply(rules: Rules) -> Self {
        Self { content: Content::EveryPly, ..Self::values(rules) }
    }

    /// Each kind for some rules, the values first.
    pub fn all(rules: Rules) -> [Self; 3] {
        [Self::values(rules), Self::every_ply(rules), Self::dtm(rules)]
    }

    /// The distances to the end, which are solved with no draw limit.
    pub fn dtm(rules: Rules) -> Self {
        Self { content: Content::Dtm, ..Self::values(rules.unlimited()) }
    }

    /// The rules that the tables are solved under.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// What the tables' distances measure.
    pub fn distance(self) -> Distance {
        if self.is_dtm() { Distance::ToEnd } else { Distance::ToCapture }
    }

    pub fn is_dtm(self) -> bool {
        self.content == Content::Dtm
    }

    pub fn is_every_ply(self) -> bool {
        self.content == Content::EveryPly
    }

    /// The subfolder's name, such as `flying-100`, `noflying-to-end` or
    /// `twelve-flying-never-take-from-mills`.
    pub fn name(self) -> String {
        let words = Switch::ALL.iter().map(|switch| self.word_for(switch));
        let words = words.chain(self.is_every_ply().then(|| "every-ply".into()));
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    }

    /// A switch's part of the name, which may be empty.
    fn word_for(self, switch: &Switch) -> String {
        if let Field::Limit(_, Limit { in_folder: word, .. }) = switch.field
            && !word.is_empty()
        {
            let setting = switch.setting(self.rules);
            return if switch.is_default(self.rules) {
                String::new()
            } else {
                format!("{word}{setting}")
            };
        }
        match (switch.setting(self.rules), switch.table_mark()) {
            (Setting::Variant(_), _) if switch.is_default(self.rules) => String::new(),
            (Setting::Limit(_), _) if self.is_dtm() => "to-end".into(),
            (Setting::Toggle(_), None) => String::new(),
            (Setting::Toggle(true), Some(mark)) => mark.on.into(),
            (Setting::Toggle(false), Some(mark)) => mark.off.into(),
            (setting, _) => setting.to_string(),
        }
    }

    /// The kind whose subfolder has this name.
    pub fn named(name: &str) -> Option<Self> {
        let mut rules = Rules::default();
        for switch in Switch::ALL {
            match switch.field {
                Field::Variant(field) => {
                    *field(&mut rules) = name.split('-').next()?.parse().unwrap_or_default();
                }
                Field::Limit(field, Limit { in_folder, .. }) => {
                    let rest = name.split_once(in_folder).map_or("", |(_, rest)| rest);
                    let limit = rest.split('-').find_map(|word| word.parse().ok());
                    *field(&mut rules) = limit.unwrap_or(DrawLimit::NEVER);
                }
                Field::Toggle(field, _) => {
                    let is_in_name = |word| format!("-{name}-").contains(&format!("-{word}-"));
                    *field(&mut rules) =
                        switch.table_mark().is_some_and(|mark| is_in_name(mark.on));
                }
            }
        }
        Self::all(rules).into_iter().find(|kind| kind.name() == name)
    }

    /// Whether a sector has a file of this kind.
    pub fn holds(self, sector: Sector) -> bool {
        !self.is_every_ply() || !sector.is_stored()
    }

    /// Whether a sector's file holds its positions, and not only its counts.
    pub fn stores(self, sector: Sector) -> bool {
        self.content != Content::Values || sector.is_stored()
    }

    /// Whether each loss in a sector's file has a distance.
    pub fn has_distances(self, sector: Sector) -> bool {
        self.is_dtm() || !sector.must_place()
    }

    /// The plies that a stored distance stands for.
    pub fn plies(self, distance: u8) -> u16 {
        u16::from(distance) << u8::from(self.is_dtm())
    }

    /// In the order of the file.
    pub(super) fn parts(self) -> &'static [Part] {
        &[Part::NotWon, Part::Lost, Part::Distances][usize::from(self.is_dtm())..]
    }

    pub(super) fn page_count(self, sector: Sector) -> usize {
        if self.stores(sector) { FileLayout::of(sector.men()).page_count() } else { 0 }
    }

    /// The first version of the format that can name these rules.
    pub(super) fn format_version(self) -> u32 {
        let has_endgame_limit = self.rules.endgame_draw_limit() != DrawLimit::NEVER;
        if self.rules.return_ban() || self.rules.fly_after_placing() || has_endgame_limit {
            2
        } else {
            1
        }
    }

    /// What tells a sector's table from all others, in its header and in every page's checksum.
    pub(super) fn identity(self, sector: Sector) -> [u8; 8] {
        let [limit, endgame] = [self.rules.draw_limit(), self.rules.endgame_draw_limit()]
            .map(|limit| limit.plies().unwrap_or(0));
        // Version 1 left only spare bits for the endgame's limit.
        let kind = u8::from(self.is_dtm()) | (endgame << 1) as u8;
        let [low, high] = (limit | endgame >> 7 << 10).to_le_bytes();
        let mut game = (self.rules.variant() as u8) << 4;
        for switch in Switch::ALL {
            if let Some(mark) = switch.table_mark() {
                game |= u8::from(switch.setting(self.rules) == Setting::Toggle(true)) << mark.bit;
            }
        }
        let [mover, opponent, mover_hand, opponent_hand] = sector.numbers();
        [game, kind, low, high, mover, opponent, mover_hand, opponent_hand]
    }
}
