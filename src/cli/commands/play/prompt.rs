//! Reading what the player types: with line editing at a terminal, and plainly from a pipe.

use std::io::{self, IsTerminal, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::failure::{Failure, Outcome};
use crate::notation::LineReader;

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
        let unreadable = |cause: io::Error| Failure::unreadable("standard input", &cause);
        loop {
            out.flush()?;
            let Some(editor) = &mut self.editor else {
                let pipe = self.pipe.take().map_or_else(|| LineReader::new(io::stdin()), Ok);

                match self
                    .pipe
                    .insert(pipe.map_err(unreadable)?)
                    .read()
                    .map_err(unreadable)?
                    .transpose()
                {
                    Ok(line) => {
                        // The echo makes the output read like a game at the terminal.
                        let echo =
                            line.as_deref().unwrap_or_default().replace(char::is_control, " ");
                        writeln!(out, "{question}{echo}")?;
                        return Ok(line);
                    }
                    Err(refusal) => writeln!(out, "That is too much: {refusal}.")?,
                }
                continue;
            };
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
}
