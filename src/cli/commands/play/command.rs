//! What can be typed during a game.

use std::path::PathBuf;

use crate::notation::ParseError;
use crate::rules::{Move, Point, Position};

pub(super) const HELP: &str = "\
d6           place a man
a1-a4        slide or fly a man
d7xb4        close a mill and take b4; or type d7, and name the man afterwards
moves        list the legal moves
hint         ask what Hard would play
undo         take back your last move
board        show the board again
history      list the moves so far
review       explain the mistakes so far
save [FILE]  save the game; `merels play --from FILE` resumes it
resign       give up this game
rematch      start again; the other player goes first
build        build the tables that make Hard and the hints perfect
quit         leave";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    Play(Move),
    Moves,
    Hint,
    Undo,
    Board,
    History,
    Review,
    Save(Option<PathBuf>),
    Resign,
    Rematch,
    Build,
    Help,
    Quit,
}

impl Command {
    pub fn read(line: &str, position: Position) -> Result<Self, ParseError> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim().trim_matches(['"', '\'']);
        Ok(match (word.to_ascii_lowercase().as_str(), rest) {
            ("moves", "") => Self::Moves,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("board", "") => Self::Board,
            ("history", "") => Self::History,
            ("review", "") => Self::Review,
            ("save", file) => Self::Save((!file.is_empty()).then(|| expand_home(file))),
            ("resign", "") => Self::Resign,
            ("rematch", "") => Self::Rematch,
            ("build", "") => Self::Build,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Play(read_move(line, position).ok_or_else(|| {
                let expected = "a command (see `help`) or a move such as d6, a1-a4 or d7xb4";
                ParseError::found("The input", line, expected)
            })?),
        })
    }
}

/// Also reads `a1 a4` and `a1a4`, and a bare point as the man to take.
fn read_move(line: &str, position: Position) -> Option<Move> {
    let text: String = line.split_whitespace().collect();
    if let Some(man) = Point::named(&text).filter(|_| position.owes_capture()) {
        return Some(Move::removal(man));
    }
    let with_dash = || text.split_at_checked(2).map(|(from, rest)| format!("{from}-{rest}"));
    text.parse().ok().or_else(|| with_dash()?.parse().ok())
}

/// No shell has seen this path.
fn expand_home(file: &str) -> PathBuf {
    let in_home = file.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| file.into())
}
