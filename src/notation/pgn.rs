//! Writing PGN. This is also the format of saved games, so what it writes must read for ever.

use std::fmt;

use super::brackets::is_in_tag_name;
use super::fen::write_fen;
use super::numbered::{NumberedMove, written};
use super::record::settings::is_saved_rule;
use super::result::{UNFINISHED, read_result, write_result};
use super::text::narrow;
use crate::rules::{Ending, Game, Move, Position, Rules, Setting, Side, Switch};

/// The game as PGN, with its start and its rules. [`read_records`](crate::read_records) reads it
/// back whole, and Sanmill reads it too.
///
/// The `tags` come first, except those that the game itself fills in: the rules, `FEN`, `SetUp` and
/// `PlyCount`. A `Result` counts only if the game is not over, as after a resignation.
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
    Pgn::of(game, tags).to_string()
}

/// A game to be written, which may play on past a draw.
pub(crate) struct Pgn<'a> {
    pub tags: Vec<(&'a str, &'a str)>,
    pub rules: Rules,
    pub start: Position,
    /// Comments on the game as a whole, as PGN.
    pub preface: String,
    /// Each ply, and its marks, comments and variations as PGN.
    pub plies: Vec<(Move, String)>,
    /// How the game ended, and who was to move.
    pub end: Option<(Ending, Side)>,
}

/// Any text as a comment of PGN, where a brace would end it.
pub(crate) fn comment(text: &str) -> String {
    let bracket = |c| match narrow(c) {
        '{' => '(',
        '}' => ')',
        _ => c,
    };
    " {".chars().chain(text.chars().map(bracket)).chain(['}']).collect()
}

impl<'a> Pgn<'a> {
    pub fn of(game: &Game, tags: &[(&'a str, &'a str)]) -> Self {
        Self {
            tags: tags.to_vec(),
            rules: game.rules(),
            start: game.start(),
            preface: String::new(),
            plies: game.moves().iter().map(|&m| (m, String::new())).collect(),
            end: game.ending().map(|ending| (ending, game.position().turn())),
        }
    }

    fn result(&self) -> &str {
        let mut stated = self.tags.iter().filter(|(name, _)| name.eq_ignore_ascii_case("Result"));
        let winner = self.end.map(|(ending, mover)| ending.value().winner(mover));
        winner.or(stated.find_map(|(_, value)| read_result(value))).map_or(UNFINISHED, write_result)
    }

    fn write_tags(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, value) in &self.tags {
            let name: String = name.chars().filter(|&c| is_in_tag_name(c)).collect();
            if !name.is_empty() && !is_derived(&name) {
                write_tag(f, &name, value)?;
            }
        }
        write_tag(f, "Result", self.result())?;
        let rules = self.rules.with_variant(self.start.variant());
        for switch in Switch::ALL {
            match switch.setting(rules) {
                _ if switch.is_default(rules) && !switch.is_always_saved => {}
                Setting::Variant(variant) => write_tag(f, switch.tag, variant.title())?,
                setting => write_tag(f, switch.tag, setting)?,
            }
        }
        if self.start != Position::start(self.start.variant()) {
            write_tag(f, "FEN", write_fen(self.start))?;
            write_tag(f, "SetUp", 1)?;
        }
        Ok(())
    }
}

/// Whether the game itself fills in this tag.
fn is_derived(name: &str) -> bool {
    let derived = ["Result", "FEN", "SetUp", "PlyCount"];
    is_saved_rule(name) || derived.iter().any(|tag| tag.eq_ignore_ascii_case(name))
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
        if !self.preface.is_empty() {
            write!(f, "\n{}", self.preface.trim_start())?;
        }
        let moves: Vec<Move> = self.plies.iter().map(|&(m, _)| m).collect();
        let words = written(&NumberedMove::line(self.start, 1, &moves));
        for (word, (_, remarks)) in words.iter().zip(&self.plies) {
            let has_number = word.starts_with(|c: char| c.is_ascii_digit());
            write!(f, "{}{word}{remarks}", if has_number { '\n' } else { ' ' })?;
        }
        writeln!(f, "{}{}", if self.plies.is_empty() { '\n' } else { ' ' }, self.result())
    }
}
