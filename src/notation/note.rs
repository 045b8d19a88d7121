//! What a reader passed over, assumed or found odd.

use std::fmt;

use super::error::excerpt;
use crate::rules::Ending;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// Text that is no part of the game, cut short if it is long.
    PassedOver { line: usize, text: String },
    /// From this line on there was too much such text to quote.
    MorePassedOver { line: usize },
    /// Each line is a whole game by itself.
    GameOnEachLine,
    /// A draw after so many plies, which the record plays on from.
    PastDraw { plies: usize, draw: Ending },
    /// PlayOK's name for rules that may not be the standard ones.
    GameType(String),
    /// Sanmill's `Custom`.
    CustomVariant,
    /// More moves in all lines together than a tree may have.
    TooManyMoves,
}

impl Note {
    pub(crate) fn passed_over(line: usize, text: &str) -> Self {
        // Tabs would not show, and a spreadsheet pads its rows.
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let start: String =
            text.chars().take(100).map(|c| if c == '\t' { ' ' } else { c }).collect();
        Self::PassedOver { line, text: excerpt(&start) }
    }

    /// For text that is one line of something else.
    pub(crate) fn on_line(mut self, number: usize) -> Self {
        if let Self::PassedOver { line, .. } = &mut self {
            *line = number;
        }
        self
    }

    /// Adds this to a game's notes, which quote only so many lines.
    pub(super) fn add_to(self, notes: &mut Vec<Self>) {
        const MOST_QUOTED: usize = 20;
        match self {
            Self::PassedOver { line, .. } | Self::MorePassedOver { line }
                if notes.len() >= MOST_QUOTED =>
            {
                if !notes.iter().any(|note| matches!(note, Self::MorePassedOver { .. })) {
                    notes.push(Self::MorePassedOver { line });
                }
            }
            _ if notes.contains(&self) => {}
            _ => notes.push(self),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PassedOver { line, text } => {
                write!(f, "The text `{text}` on line {line} is passed over.")
            }
            Self::MorePassedOver { line } => {
                write!(f, "More text is passed over, from line {line} on.")
            }
            Self::GameOnEachLine => f.write_str(
                "Each line is read as a game of its own. If they are one game, number its moves.",
            ),
            Self::PastDraw { plies, draw: Ending::Counter } => write!(
                f,
                "The record plays on past the draw limit at ply {plies}, so the counter restarts at 0 there."
            ),
            Self::PastDraw { plies, .. } => write!(
                f,
                "The record plays on past a draw by repetition at ply {plies}, so it is read without that rule."
            ),
            Self::GameType(name) => write!(
                f,
                "The GameType tag is `{name}` and not `70,0`, so the game may have had other rules."
            ),
            Self::TooManyMoves => f.write_str(
                "The game's lines have more than 50,000 moves together, so the last variations \
                 are kept as comments.",
            ),
            Self::CustomVariant => f.write_str(
                "The Variant tag is `Custom`: some rule differed from the standard ones, and the \
                 record does not say which.",
            ),
        }
    }
}
