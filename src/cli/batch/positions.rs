//! The positions of a stream, in any encoding and with any kind of line break.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::mpsc::SyncSender;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::notation::{LONGEST_LINE, ParseError, text};
use crate::rules::Position;

/// A line's number, and its position.
pub(super) type Numbered = (u64, Result<Position, ParseError>);

/// Sends the position of each line that is neither empty nor a comment, as soon as the line ends.
pub(super) fn send(input: impl Read, positions: &SyncSender<Numbered>) -> io::Result<()> {
    let mut lines = Lines::new(BufReader::new(without_utf16(input)?));
    for number in 1.. {
        let Some(bytes) = lines.next_line()? else { break };
        let line = text::decode_line(&bytes);
        let plain = text::plain(&line);
        // A spreadsheet writes an empty row as its separators.
        let content = plain.trim_start_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let is_skipped =
            content.starts_with('#') || content.is_empty() && line.len() <= LONGEST_LINE;
        if !is_skipped && positions.send((number, line.parse())).is_err() {
            break;
        }
    }
    Ok(())
}

/// The stream, turned into UTF-8 if it is UTF-16. Two bytes tell, and no question is shorter.
fn without_utf16<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    let (utf16, whole) = (text::utf16_of(&head), Cursor::new(head).chain(input));
    Ok(match utf16 {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole)),
        None => Box::new(whole),
    })
}

struct Lines<R> {
    input: R,
    /// Whether the last line ended with `\r`, so that a `\n` now is part of that break.
    after_return: bool,
    /// Whether the last line was cut short, so that its rest has yet to be passed over.
    is_cut: bool,
}

impl<R: BufRead> Lines<R> {
    fn new(input: R) -> Self {
        Self { input, after_return: false, is_cut: false }
    }

    /// A line that is too long comes as soon as there is enough for the parser to refuse it.
    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        const KEPT: usize = LONGEST_LINE + "\u{feff}".len() + 1;
        let mut line = Vec::new();
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if after_return => {}
                _ if self.is_cut => self.is_cut = !matches!(byte, b'\n' | b'\r'),
                b'\n' | b'\r' => return Ok(Some(line)),
                _ => line.push(byte),
            }
            if line.len() == KEPT {
                self.is_cut = true;
                break;
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}
