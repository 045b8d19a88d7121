//! Writing PGN. This is also the format of saved games, so what it writes must read for ever.

use std::fmt;

use super::fen::write_fen;
use super::record::tags::{self, VARIANT};
use super::result::{UNFINISHED, read_result, write_result};
use super::tokens::is_in_tag_name;
use crate::rules::{Ending, Game, Move, Position, Rules, Side};

/// The game as PGN, with its start and its rules. [`read_records`](crate::read_records) reads it
/// back whole, and Sanmill reads it too.
///
/// The `tags` come first, except those that the game itself fills in: `Variant`, `Flying`,
/// `DrawAfter`, `Repetition`, `FEN`, `SetUp` and `PlyCount`. A `Result` counts only if the game is
/// not over, as after a resignation.
///
/// ```
/// use merels::{Game, Position, Rules, read_records, write_pgn};
///
/// let mut game = Game::new(Position::START, Rules::default().with_flying(false));
/// game.play("d6".parse()?)?;
/// let text = write_pgn(&game, &[("White", "Human")]);
/// let record = read_records(text.as_bytes())?.remove(0)?;
/// assert_eq!(record.game(record.rules())?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_pgn(game: &Game, tags: &[(&str, &str)]) -> String {
    Pgn {
        tags: tags.to_vec(),
        rules: game.rules(),
        start: game.start(),
        preface: Vec::new(),
        plies: game.moves().iter().map(|&m| (m, Annotation::default())).collect(),
        end: game.ending().map(|ending| (ending, game.position().turn())),
    }
    .to_string()
}

/// A game to be written, which may play on past a draw.
pub(crate) struct Pgn<'a> {
    pub tags: Vec<(&'a str, &'a str)>,
    pub rules: Rules,
    pub start: Position,
    /// Comments on the game as a whole.
    pub preface: Vec<String>,
    pub plies: Vec<(Move, Annotation)>,
    /// How the game ended, and who was to move.
    pub end: Option<(Ending, Side)>,
}

/// What is said of one ply.
#[derive(Default)]
pub(crate) struct Annotation {
    /// `?`, `??` or nothing.
    pub mark: &'static str,
    pub comment: Option<String>,
}

impl Pgn<'_> {
    fn result(&self) -> &str {
        let mut stated = self.tags.iter().filter(|(name, _)| tags::is_result(name));
        let winner = self.end.map(|(ending, mover)| ending.value().winner(mover));
        winner.or(stated.find_map(|(_, value)| read_result(value))).map_or(UNFINISHED, write_result)
    }

    fn write_tags(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, value) in &self.tags {
            let name: String = name.chars().filter(|&c| is_in_tag_name(c)).collect();
            if !name.is_empty() && !tags::is_derived(&name) {
                write_tag(f, &name, value)?;
            }
        }
        write_tag(f, "Result", self.result())?;
        write_tag(f, "Variant", VARIANT)?;
        write_tag(f, "Flying", self.rules.flying())?;
        write_tag(f, "DrawAfter", self.rules.draw_limit())?;
        write_tag(f, "Repetition", self.rules.repetition())?;
        if self.start != Position::START {
            write_tag(f, "FEN", write_fen(self.start))?;
            write_tag(f, "SetUp", 1)?;
        }
        Ok(())
    }
}

fn write_tag(f: &mut fmt::Formatter, name: &str, value: impl fmt::Display) -> fmt::Result {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let value = value.to_string().replace(breaks_line, " ");
    writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// One pair of moves a line, as Sanmill writes them.
impl fmt::Display for Pgn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_tags(f)?;
        self.preface.iter().try_for_each(|comment| write!(f, "\n{{{comment}}}"))?;
        let first = usize::from(self.start.turn() == Side::Black);
        for (half_move, (m, Annotation { mark, comment })) in (first..).zip(&self.plies) {
            match half_move / 2 + 1 {
                number if half_move.is_multiple_of(2) => write!(f, "\n{number}.")?,
                number if half_move == first => write!(f, "\n{number}...")?,
                _ => {}
            }
            write!(f, " {m}{mark}")?;
            comment.iter().try_for_each(|comment| write!(f, " {{{comment}}}"))?;
        }
        writeln!(f, "{}{}", if self.plies.is_empty() { '\n' } else { ' ' }, self.result())
    }
}
