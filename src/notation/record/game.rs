//! One game as it is written down, and playing it through.

use super::tree::Line;
use crate::notation::error::{ParseError, Remedy};
use crate::notation::moves::list::play_ply;
use crate::notation::note::Note;
use crate::notation::positions::board::Described;
use crate::rules::{Ending, Game, Move, Position, Rules, StatedRules};

/// A game as it is written down: its tags, moves, marks, comments and variations. Its moves are
/// checked when they are played, since what is legal depends on the rules.
///
/// ```
/// let text = "[White \"Ada\"] [Flying \"false\"] 1. d6 f4 Adjourned";
/// let record = merels::read_records(text.as_bytes())?.remove(0)?;
/// assert_eq!(record.tag("white"), Some("Ada"));
/// assert!(!record.rules().flying());
/// assert_eq!(record.game(record.rules())?.moves().len(), 2);
/// assert_eq!(record.warnings(), ["The text `Adjourned` on line 1 is passed over."]);
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) tags: Tags,
    pub(crate) main_line: Line,
    pub(in crate::notation) start: Position,
    pub(in crate::notation) stated: StatedRules,
    /// `None` unless the record was read from a text.
    pub(in crate::notation) source: Option<Source>,
}

pub(crate) type Tags = Vec<(String, String)>;

/// What a record remembers of the text that it was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    /// The start, for whichever variant the game is played in.
    pub start: Described,
    /// Where each ply of the main line stands.
    pub line_numbers: Vec<usize>,
    pub notes: Vec<Note>,
    /// Whether some of the text has no place in a record, such as an engine's chatter.
    pub is_excerpt: bool,
}

impl Record {
    /// A record that states all of its rules.
    pub(crate) fn new(start: Position, rules: Rules, tags: Tags, main_line: Line) -> Self {
        Self { tags, main_line, start, stated: StatedRules::all(rules), source: None }
    }

    /// The record of a game, with no tags.
    pub fn of_game(game: &Game) -> Self {
        Self::new(game.start(), game.rules(), Tags::new(), game.moves().into())
    }

    /// This record with other tags.
    #[must_use]
    pub fn with_tags(self, tags: Vec<(String, String)>) -> Self {
        Self { tags, ..self }
    }

    /// This record, stating these rules instead of its own.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { stated: StatedRules::all(rules), ..self }
    }

    /// This record, once its game has been played on or taken back. Nothing that is said of its moves is
    /// lost, but its result stands only for as long as they do.
    #[must_use]
    pub fn with_game(&self, game: &Game) -> Self {
        let mut tags = self.tags.clone();
        if self.main_line.moves() != game.moves() {
            tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
        }
        Self::new(game.start(), game.rules(), tags, self.main_line.with_moves(game.moves()))
    }

    /// Where the game began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The rules that the record states, and the default ones where it is silent. The variant is the
    /// one that it was [read in](crate::Records::with).
    pub fn rules(&self) -> Rules {
        self.stated.rules().with_variant(self.start.variant())
    }

    /// The rules that the record states.
    pub fn stated_rules(&self) -> StatedRules {
        self.stated
    }

    /// The names and values of the PGN tags, in order. A result after the moves counts as one.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The moves of the game, which hold its variations.
    pub fn main_line(&self) -> &Line {
        &self.main_line
    }

    /// What the reader passed over, assumed or found odd, in sentences. A user should see them.
    pub fn warnings(&self) -> Vec<String> {
        self.notes().iter().map(Note::to_string).collect()
    }

    /// The same as data.
    pub(crate) fn notes(&self) -> &[Note] {
        self.source.as_ref().map_or(&[], |source| &source.notes)
    }

    pub(crate) fn is_excerpt(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_excerpt)
    }

    /// Plays the main line under these rules. The game may end with a capture owed.
    ///
    /// # Errors
    /// The line and ply of the first illegal move, and the rule that it breaks. A move after a
    /// draw is one, which [`replay`](Self::replay) allows.
    pub fn game(&self, rules: Rules) -> Result<Game, ParseError> {
        self.played(rules, |mut game, moves| {
            (0..moves.len()).try_for_each(|i| play_ply(&mut game, moves, i))?;
            Ok(game)
        })
    }

    /// Plays the main line to its end, even where these rules would have drawn it before.
    ///
    /// # Errors
    /// As for [`game`](Self::game).
    pub fn replay(&self, rules: Rules) -> Result<Replay, ParseError> {
        self.played(rules, Replay::new)
    }

    /// What `play` makes of the start and the moves. If that fails under rules that the record does
    /// not state, the error names any others under which it would not.
    fn played<T>(
        &self,
        rules: Rules,
        play: impl Fn(Game, &[Move]) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let moves = self.main_line.moves();
        let Some(source) = &self.source else { return play(Game::new(self.start, rules), &moves) };
        let under = |rules| play(Game::new(source.start.exactly(rules)?, rules), &moves);
        let may_be = |other: Rules| {
            let stated = self.stated.over(other);
            if other.variant() == rules.variant() {
                stated.take_from_mills()
            } else {
                stated.variant() == other.variant()
            }
        };
        under(rules).map_err(|fault| {
            let line = fault.ply().map(|ply| source.line_numbers[ply - 1]);
            let other = Remedy::find(rules, |other| may_be(other) && under(other).is_ok());
            fault.on_line(line).with_remedy(other)
        })
    }
}

/// A record's game, all of it legal but for the draws that it plays on from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game. Past the draw limit its counter restarts at 0, and past a repetition it lacks that rule.
    pub game: Game,
    /// Those draws, each with the number of plies before it.
    pub passed_draws: Vec<(usize, Ending)>,
    /// Where it began, with the counter that it had.
    pub(crate) start: Position,
}

impl Replay {
    fn new(mut game: Game, moves: &[Move]) -> Result<Self, ParseError> {
        let start = game.start();
        let mut passed_draws = Vec::new();
        for i in 0..moves.len() {
            passed_draws.extend(game.pass_draw().map(|draw| (i, draw)));
            play_ply(&mut game, moves, i)?;
        }
        Ok(Self { game, passed_draws, start })
    }

    /// What a user should know of the draws that were passed, in sentences.
    pub fn warnings(&self) -> Vec<String> {
        let passed = self.passed_draws.iter();
        passed.map(|&(plies, draw)| Note::PastDraw { plies, draw }.to_string()).collect()
    }

    /// Whether the record passes no draw if, as in Sanmill, the position right after the last
    /// placement does not count towards a repetition.
    pub(crate) fn fits_sanmills_count(&self, rules: Rules) -> bool {
        let positions = self.game.positions();
        let last_placement = positions.iter().rposition(|position| position.must_place());
        last_placement
            .map(|last| last + 2)
            .filter(|&first| first < self.game.moves().len())
            .is_some_and(|first| {
                let mut game = Game::new(positions[first], rules);
                self.game.moves()[first..].iter().all(|&m| game.play_partly(m).is_ok())
            })
    }
}
