//! Lines in and out, whatever the other end sends.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, PoisonError};

use crate::notation::{LONGEST_LINE, ParseError};

/// The next line without the space around it, or `None` at the end. A line that is too long is
/// skipped and refused.
pub(crate) fn read_line(
    input: &mut impl BufRead,
) -> io::Result<Option<Result<String, ParseError>>> {
    let (mut bytes, most) = (Vec::new(), LONGEST_LINE + "\r\n".len());
    if input.take(most as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == most && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(ParseError::new("a line may be at most 64 KiB long"))));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(Some(Ok(text.trim_start_matches('\u{feff}').trim().to_owned())))
}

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
