//! What can be typed during a game, and reading it: with line editing at a terminal, and plainly
//! from a pipe.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::failure::{Failure, Outcome};
use crate::notation::{LineReader, ParseError};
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

/// Also reads `a1 a4`, and a bare point as the man to take.
fn read_move(line: &str, position: Position) -> Option<Move> {
    let text: String = line.split_whitespace().collect();
    if let Some(man) = Point::named(&text).filter(|_| position.owes_capture()) {
        return Some(Move::removal(man));
    }
    text.parse().ok()
}

/// No shell has seen this path.
fn expand_home(file: &str) -> PathBuf {
    let in_home = file.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| file.into())
}

pub(super) struct Prompt {
    editor: Option<DefaultEditor>,
    /// Opened at the first question, since that waits for input.
    pipe: Option<LineReader<'static>>,
}

impl Prompt {
    pub fn new() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { editor: is_terminal.then(DefaultEditor::new).and_then(Result::ok), pipe: None }
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    /// The answer, or `None` after Ctrl-C or at the end of the input.
    pub fn ask(&mut self, out: &mut impl Write, question: &str) -> Outcome<Option<String>> {
        match &mut self.editor {
            Some(editor) => ask_at_terminal(editor, out, question),
            None => self.ask_pipe(out, question),
        }
    }

    fn ask_pipe(&mut self, out: &mut impl Write, question: &str) -> Outcome<Option<String>> {
        out.flush()?;
        let pipe = match &mut self.pipe {
            Some(pipe) => pipe,
            None => self.pipe.insert(LineReader::new(io::stdin()).map_err(unreadable)?),
        };
        loop {
            match pipe.read().map_err(unreadable)?.transpose() {
                Ok(line) => {
                    let line = line.map(|line| line.trim().to_owned());
                    // The echo makes the output read like a game at the terminal.
                    let echo = line.as_deref().unwrap_or_default().replace(char::is_control, " ");
                    writeln!(out, "{question}{echo}")?;
                    return Ok(line);
                }
                Err(refusal) => writeln!(out, "That is too much: {refusal}.")?,
            }
            out.flush()?;
        }
    }
}

fn ask_at_terminal(
    editor: &mut DefaultEditor,
    out: &mut impl Write,
    question: &str,
) -> Outcome<Option<String>> {
    loop {
        out.flush()?;
        match editor.readline(question) {
            Ok(line) => {
                // The history is in memory, where adding cannot fail.
                let _ = editor.add_history_entry(&line);
                return Ok(Some(line.trim().into()));
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                writeln!(out, "That is not UTF-8 text.")?
            }
            Err(error) => return Err(unreadable(io::Error::other(error))),
        }
    }
}

fn unreadable(cause: io::Error) -> Failure {
    Failure::unreadable("standard input", &cause)
}
