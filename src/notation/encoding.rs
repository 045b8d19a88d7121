//! Where bytes become text: whole files, and streams a line at a time.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read};
use std::mem;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::ParseError;

/// The most bytes in a position or a line of a protocol.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

/// A whole file as text, with `\n` between its lines.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut narrow = Vec::new();
    let read = without_utf16(bytes).and_then(|mut input| input.read_to_end(&mut narrow));
    read.expect("memory can be read");
    // Line by line, since a file of many games may have been joined from several sources.
    let mut text: String = narrow.split_inclusive(|&byte| byte == b'\n').map(decode_line).collect();
    for line_break in ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        if text.contains(line_break) {
            text = text.replace(line_break, "\n");
        }
    }
    text
}

/// A statistical detector will not do: it takes the dots of a board in Windows-1252 for Russian.
fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes).0
}

/// The decoder finds UTF-16 by its byte-order mark. Without one, the first character has a zero.
fn without_utf16<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    let unmarked = match head[..] {
        [1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        decoder.encoding(unmarked).utf8_passthru(true).build(Cursor::new(head).chain(input)),
    ))
}

/// The lines of a stream, each as soon as it ends, and without the space around it.
pub(crate) struct Lines<'a> {
    input: io::Bytes<BufReader<Box<dyn Read + 'a>>>,
    /// Whether the last line ended with `\r`, so that a `\n` now is part of that break.
    after_return: bool,
    /// Whether the last line was refused, so that its rest has yet to be passed over.
    is_cut: bool,
}

impl<'a> Lines<'a> {
    /// Waits for the first bytes.
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        let input = BufReader::new(without_utf16(input)?).bytes();
        Ok(Self { input, after_return: false, is_cut: false })
    }

    /// `None` at the end. A line that is too long is refused.
    pub fn read(&mut self) -> io::Result<Option<Result<String, ParseError>>> {
        let (mut line, mut is_ended) = (Vec::new(), false);
        while !is_ended && let Some(byte) = self.input.next().transpose()? {
            let after_return = mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if after_return => {}
                b'\n' | b'\r' => is_ended = !mem::take(&mut self.is_cut),
                _ if self.is_cut => {}
                _ if line.len() < LONGEST_LINE => line.push(byte),
                _ => {
                    self.is_cut = true;
                    return Ok(Some(Err(ParseError::new("a line may be at most 64 KiB long"))));
                }
            }
        }
        Ok((is_ended || !line.is_empty()).then(|| Ok(decode_line(&line).trim().into())))
    }
}
