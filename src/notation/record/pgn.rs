//! Writing PGN. This is also the format of saved games, so what it writes must read for ever.

use super::game::Record;
use super::settings::{BASE_VARIANT, is_saved_rule};
use super::tree::{Line, Node, Variation};
use crate::notation::error::ParseError;
use crate::notation::moves::brackets::{as_comment, is_in_tag_name};
use crate::notation::moves::list::{NumberedMove, written};
use crate::notation::moves::tokens::{UNFINISHED, read_result, write_result};
use crate::notation::positions::fen::write_fen;
use crate::notation::text::printable;
use crate::rules::{Game, Position, Rules, Setting, Switch, Variant};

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
    let tags = tags.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Record::of_game(game).with_tags(tags).to_pgn(game.rules()).expect("a game's moves are legal")
}

/// Where variations are written.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Right after their move.
    Inline,
    /// Each on a line of its own, and this many levels in.
    Indented(usize),
}

impl Record {
    /// The record as PGN that states these rules, with its marks, comments and variations. Its
    /// tags are written as by [`write_pgn`].
    ///
    /// ```
    /// let record = merels::read_records(b"d6 f4?! ; Too slow")?.remove(0)?;
    /// assert!(record.to_pgn(record.rules())?.ends_with("\n1. d6 f4?! {Too slow} *\n"));
    /// # Ok::<(), merels::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// A move of the main line is illegal. It may play on past a draw.
    pub fn to_pgn(&self, rules: Rules) -> Result<String, ParseError> {
        self.to_pgn_in(Layout::Inline, rules)
    }

    pub(crate) fn to_pgn_in(&self, layout: Layout, rules: Rules) -> Result<String, ParseError> {
        let replay = self.replay(rules)?;
        let winner = replay.game.ending().map(|_| replay.game.winner());
        let results = self.tags.iter().filter(|(name, _)| name.eq_ignore_ascii_case("Result"));
        let stated = results.filter_map(|(_, value)| read_result(value)).next();
        let result = winner.or(stated).map_or(UNFINISHED, write_result);

        let mut text = self.header(replay.start, rules, result);
        if !self.main_line.comment.is_empty() {
            text.push('\n');
            text += &as_comment(&self.main_line.comment);
        }
        // One pair of moves a line, as Sanmill writes them.
        for ply in self.main_line.annotated_plies(replay.start, 1, layout) {
            let has_number = ply.starts_with(|c: char| c.is_ascii_digit());
            text.push(if has_number { '\n' } else { ' ' });
            text += &ply;
        }
        text.push(if self.main_line.nodes.is_empty() { '\n' } else { ' ' });
        Ok(text + result + "\n")
    }

    fn header(&self, start: Position, rules: Rules, result: &str) -> String {
        let mut text = String::new();
        for (name, value) in &self.tags {
            let name: String = name.chars().filter(|&c| is_in_tag_name(c)).collect();
            if !name.is_empty() && !is_derived(&name) {
                text += &tag(&name, value);
            }
        }
        text += &tag("Result", result);
        text += &rule_tags(rules.with_variant(start.variant()));
        if start != Position::start(start.variant()) {
            text += &tag("FEN", &write_fen(start));
            text += &tag("SetUp", "1");
        }
        text
    }
}

impl Line {
    /// The line as a variation that begins at this `ply` of a game, without its brackets.
    pub(crate) fn to_pgn(&self, start: Position, ply: usize, layout: Layout) -> String {
        let mut words = self.annotated_plies(start, ply, layout);
        if !self.comment.is_empty() {
            words.insert(0, as_comment(&self.comment));
        }
        words.join(" ")
    }

    fn annotated_plies(&self, start: Position, first_ply: usize, layout: Layout) -> Vec<String> {
        let mut plies = written(&NumberedMove::line(start, first_ply, &self.moves()));
        for (i, node) in self.nodes.iter().enumerate() {
            plies[i] += &annotations(node, start, first_ply + i, layout);
        }
        plies
    }
}

/// What follows a move: its marks, its comment and its variations.
fn annotations(node: &Node, start: Position, ply: usize, layout: Layout) -> String {
    // Programs look for `!` and `?` right after their move.
    let mut text = String::from(if node.mark.starts_with('$') { " " } else { "" });
    text += &node.mark;
    if !node.comment.is_empty() {
        text.push(' ');
        text += &as_comment(&node.comment);
    }
    let (gap, layout) = match layout {
        Layout::Inline => (" ".into(), layout),
        Layout::Indented(levels) => {
            (format!("\n{}", "  ".repeat(levels)), Layout::Indented(levels + 1))
        }
    };
    for variation in &node.variations {
        let inside = match variation {
            Variation::Line(line) => line.to_pgn(start, ply, layout),
            // A tag at the head of a line would end the game.
            Variation::Text(words) => printable(words).replace("\n[", "\n ["),
        };
        text += &format!("{gap}({inside})");
    }
    text
}

/// The tags with which a saved game states its rules.
pub(crate) fn rule_tags(rules: Rules) -> String {
    let saved =
        Switch::ALL.iter().filter(|switch| switch.is_always_saved || !switch.is_default(rules));
    let written = saved.map(|switch| match switch.setting(rules) {
        Setting::Variant(variant) => variant_tags(variant, rules),
        setting => tag(switch.tag, &setting.to_string()),
    });
    written.collect()
}

/// Sanmill takes a variant's title for all of its own rules, whatever other tags say.
fn variant_tags(variant: Variant, rules: Rules) -> String {
    if rules.simplified() == Rules::sanmills(variant) {
        tag("Variant", variant.title())
    } else {
        tag("Variant", "Custom") + &tag(BASE_VARIANT, variant.title())
    }
}

/// Whether the game itself fills in this tag.
fn is_derived(name: &str) -> bool {
    let derived = ["Result", "FEN", "SetUp", "PlyCount"];
    is_saved_rule(name) || derived.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}

fn tag(name: &str, value: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let value = value.replace(breaks_line, " ").replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}
