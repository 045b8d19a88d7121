//! One game of a file.

use std::collections::BTreeMap;

use crate::notation::described::Described;
use crate::notation::error::{OtherRule, ParseError};
use crate::notation::moves::{Written, play_ply, shared_plies};
use crate::notation::note::Note;
use crate::notation::pgn::Pgn;
use crate::rules::{Game, Position, Rules, StatedRules};

/// A game as it was written down. Its moves are checked when they are played, since what is legal
/// depends on the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Position,
    /// The same, for whichever rules the game is played under.
    pub(super) described: Described,
    pub(super) stated: StatedRules,
    pub(super) plies: Vec<Written>,
    /// The marks, comments and variations after so many plies, as PGN.
    pub(super) remarks: BTreeMap<usize, String>,
    pub(super) notes: Vec<Note>,
}

impl Record {
    /// Where the game began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The rules that the record states, and the default ones where it is silent. The variant is the
    /// one that it was [read in](crate::Records::with).
    pub fn rules(&self) -> Rules {
        self.stated.rules().with_variant(self.start.variant())
    }

    pub(crate) fn stated_rules(&self) -> StatedRules {
        self.stated
    }

    /// The names and values of the PGN tags, in order. A result after the moves counts as one.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// Plays the moves under these rules. The game may end with a capture owed.
    ///
    /// # Errors
    /// The line and ply of the first illegal move, and the rule that it breaks. A move after a
    /// draw is one.
    pub fn game(&self, rules: Rules) -> Result<Game, ParseError> {
        self.played(rules, |mut game| {
            (0..self.plies.len()).try_for_each(|i| play_ply(&mut game, &self.plies, i))?;
            Ok(game)
        })
    }

    /// What `play` makes of the game from its start. If that fails under rules that the record does
    /// not state, the error names any others under which it would not.
    pub(super) fn played<T>(
        &self,
        rules: Rules,
        play: impl Fn(Game) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let under = |rules| play(Game::new(self.described.exactly(rules)?, rules));
        let may_be = |other: Rules| {
            let stated = self.stated.over(other);
            match other.variant() == rules.variant() {
                true => stated.take_from_mills(),
                false => stated.variant() == other.variant(),
            }
        };
        under(rules).map_err(|fault| {
            fault.legal_with(OtherRule::find(rules, |other| may_be(other) && under(other).is_ok()))
        })
    }

    /// How many plies it has.
    pub(crate) fn length(&self) -> usize {
        self.plies.len()
    }

    /// What the reader passed over, assumed or found odd, in sentences. A user should see them.
    pub fn warnings(&self) -> Vec<String> {
        self.notes.iter().map(Note::to_string).collect()
    }

    /// The same as data.
    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The value of a tag, whose name may be in any case.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The marks, comments and variations after so many plies, as PGN.
    pub(crate) fn remarks(&self, plies: usize) -> &str {
        self.remarks.get(&plies).map_or("", String::as_str)
    }

    /// Puts the remarks into a game, as far as it follows this one. Tells whether it is the same.
    pub(crate) fn annotate(&self, pgn: &mut Pgn) -> bool {
        let shared = shared_plies(&self.plies, pgn.plies.iter().map(|&(m, _)| m));
        pgn.preface.insert_str(0, self.remarks(0));
        for (plies, (_, remarks)) in (1..=shared).zip(&mut pgn.plies) {
            remarks.insert_str(0, self.remarks(plies));
        }
        shared == self.plies.len() && shared == pgn.plies.len()
    }
}
