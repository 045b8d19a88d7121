//! Lines out, whichever thread writes them.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

/// The engine's output, which two threads write whole lines to.
pub(super) struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    pub fn new(output: W) -> Self {
        Self(Mutex::new(output))
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }

    /// A message for people. Runners look for `bestmove` anywhere in a line, even in quoted input.
    pub fn inform(&self, message: impl Display) -> io::Result<()> {
        let message = message
            .to_string()
            .replace(".\n", ". ")
            .replace('\n', ". ")
            .replace("bestmove", "best move");
        self.say(format_args!("info string {message}"))
    }
}
