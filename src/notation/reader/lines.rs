//! The kinds of line that programs write around moves. `prose.rs` has what people write.

use crate::notation::error::ParseError;
use crate::notation::moves::list::read_moves;
use crate::notation::moves::tokens::{Token, Tokens, is_date_or_time, is_only_moves, names_a_move};
use crate::notation::positions::board::Described;
use crate::notation::positions::find::{PositionLine, read_uci_position};
use crate::notation::record::settings::Setting;
use crate::notation::text::{LONGEST_LINE, after, head, split_at_word};
use crate::rules::{Game, Position, Rules, Variant};

/// The words of the engine protocol that bear on no move.
const CHATTER: [&str; 11] = [
    "uci",
    "uciok",
    "id",
    "option",
    "isready",
    "readyok",
    "ucinewgame",
    "go",
    "info",
    "stop",
    "quit",
];

pub(super) enum LineKind<'a> {
    /// A row of empty cells, or an engine's chatter.
    Nothing,
    /// A line drawn across the page.
    Break,
    /// The position that a game begins at.
    Start(PositionLine<'a>),
    /// An engine's `position` command: its start, and its moves.
    Command(Result<Described, ParseError>, &'a str),
    /// The move of an engine's `bestmove`.
    Answer(&'a str),
    /// Some settings, and the other words of their line.
    Settings(Vec<Setting>, String),
    /// An engine's option that is no rule.
    Option,
}

impl<'a> LineKind<'a> {
    /// The kind of a [plain](crate::notation::text::plain) line, if it has one of these.
    pub fn of(text: &'a str, line: usize, is_log: bool) -> Option<Self> {
        if text.starts_with(['#', '%']) || text.starts_with("//") {
            return None;
        }
        if text.trim_end().len() >= 3
            && text.chars().all(|c| c.is_whitespace() || "-=_*~+:.|".contains(c))
        {
            let is_drawn =
                ["---", "===", "___", "***"].iter().any(|run| text.trim().starts_with(run));
            return Some(if is_drawn { Self::Break } else { Self::Nothing });
        }
        if is_log && let Some(kind) = Self::of_engine(text, line) {
            return Some(kind);
        }
        // A tag or a comment may quote a position or a setting, also after the moves of a row.
        let is_time = text.strip_prefix('[').is_some_and(is_date_or_time);
        let is_quoted = text.starts_with(['[', '{', '(', ';']) && !is_time;
        let mut tokens = Tokens::new(text).flatten();
        let is_row = matches!(
            [tokens.next(), tokens.next()],
            [Some(Token::Number(_)), Some(Token::Move(..))]
        );
        if is_quoted || is_row || text.len() > LONGEST_LINE {
            return None;
        }
        PositionLine::of(text).map(Self::Start).or_else(|| {
            let (settings, rest) = Setting::all_in(text, line);
            (!settings.is_empty() && !names_a_move(&rest)).then_some(Self::Settings(settings, rest))
        })
    }

    fn of_engine(text: &'a str, line: usize) -> Option<Self> {
        // Logs put a direction, a time or a name before the protocol's own words.
        if let Some((_, command)) = split_at_word(text, "position")
            && ["startpos", "fen "].iter().any(|word| after(command.trim_start(), word).is_some())
        {
            let (start, moves) = read_uci_position(command);
            return Some(Self::Command(start, moves));
        }
        if let Some((_, answer)) = split_at_word(text, "bestmove") {
            return Some(answer.split_whitespace().next().map_or(Self::Nothing, Self::Answer));
        }
        if let Some((_, option)) = split_at_word(text, "setoption") {
            let (_, option) = split_at_word(option, "name")?;
            let (name, value) = split_at_word(option, "value").unwrap_or((option, ""));
            return Some(
                Setting::new(name, value, line)
                    .map_or(Self::Option, |set| Self::Settings(vec![set], String::new())),
            );
        }
        let word = text.trim_start_matches(['<', '>']).split_whitespace().next()?;
        CHATTER.contains(&word).then_some(Self::Nothing)
    }
}

/// Whether the lines of moves are whole games, as they are if each is legal from the empty board.
pub(super) fn has_game_on_each_line(text: &str) -> bool {
    let plies_of = |line: &str| {
        let moves = read_moves(line).ok().filter(|_| !line.contains(['.', ')', '*']))?;
        let is_legal = |&variant: &Variant| {
            let mut game = Game::new(Position::start(variant), Rules::default());
            moves.iter().all(|&m| game.play_partly(m).is_ok())
        };
        Variant::ALL.iter().any(is_legal).then_some(moves.len())
    };
    let lines = head(text).lines().filter(|line| is_only_moves(line) && names_a_move(line));
    let lengths: Option<Vec<usize>> = lines.take(20).map(plies_of).collect();
    lengths.is_some_and(|lengths| lengths.iter().filter(|&&plies| plies >= 3).count() >= 2)
}

/// The text of a GoldToken page above and below its moves, which may name points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Page {
    pub is_goldtoken: bool,
    is_open: bool,
}

impl Page {
    const HEADS: [&str; 5] = ["GoldToken", "Past Moves", "Go to", "Turn", "(Player "];
    const FOOT: &str = "Quick Jump";

    /// Whether this line, the next of the text, is the page's own.
    pub fn owns(&mut self, text: &str, is_among_moves: bool) -> bool {
        let begins = |head| after(text, head).is_some();
        if self.is_open {
            let first = Tokens::new(text).next();
            self.is_open = !matches!(first, Some(Ok(Token::Number(number))) if number.value == 1);
        } else {
            let is_head =
                self.is_goldtoken && !is_among_moves && Self::HEADS.into_iter().any(begins);
            self.is_open = is_head || begins(Self::FOOT);
        }
        self.is_open
    }
}
