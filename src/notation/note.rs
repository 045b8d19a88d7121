//! What a reader passed over, assumed or found odd.

use std::fmt;

use super::error::excerpt;
use crate::rules::{SideNames, Worded};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// Text that is no part of the game, cut short if it is long.
    PassedOver { line: usize, text: String },
    /// From this line on there was too much such text to quote.
    MorePassedOver { line: usize },
    /// Points without names, and nothing to say whose numbers they are.
    BareNumbers,
    /// A move number that does not fit the moves before it.
    Misfit { number: usize, line: usize },
    /// PlayOK's name for rules that may not be the standard ones.
    GameType(String),
    /// Sanmill's `Custom`.
    CustomVariant,
    /// The name of a game that is often played with two more rules.
    Morabaraba,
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
        if let Self::PassedOver { line, .. } | Self::Misfit { line, .. } = &mut self {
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
            Self::PassedOver { line, text } => write!(f, "The text `{text}` on line {line} is passed over."),
            Self::MorePassedOver { line } => write!(f, "More text is passed over, from line {line} on."),
            Self::BareNumbers => f.write_str(
                "The points are bare numbers, and are read as PlayOK's, from 1 to 24. If they count \
                 from 0, choose the numbering `openspiel`.",
            ),
            Self::Misfit { number, line } => write!(
                f,
                "The move number {number} on line {line} does not fit the moves before it: one may \
                 be missing or written twice."
            ),
            Self::GameType(name) => write!(
                f,
                "The GameType tag is `{name}` and not `70,0`, so the game may have had other rules."
            ),
            Self::Morabaraba => f.write_str(
                "Two rules of tournament Morabaraba are not applied: that a mill may not be formed \
                 again at once, and the draw ten moves after a side is down to three men.",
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

/// No note names a side, and what one quotes stays as it was written.
impl Worded for Note {
    fn worded(&self, _: SideNames) -> String {
        self.to_string()
    }
}
