//! Text as people type it: its encodings, its typographic characters, and its words and numbers.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use arrayvec::ArrayString;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::ParseError;

/// The text with typographic characters replaced by the ASCII that they stand for, and without
/// those that do not show.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.bytes().any(|byte| matches!(byte, 0 | 0x1a | 0x1b)) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((piece, after)) = split_plain(rest) {
        plain.push_str(&piece);
        rest = after;
    }
    Cow::Owned(plain)
}

/// What is left of a text once this many bytes of its [`plain`] form are read.
pub(super) fn after_plain(mut text: &str, mut bytes: usize) -> &str {
    while bytes > 0
        && let Some((piece, rest)) = split_plain(text)
    {
        text = rest;
        bytes = bytes.saturating_sub(piece.len());
    }
    text
}

/// What the first character stands for, and the text after it.
pub(super) fn split_plain(text: &str) -> Option<(ArrayString<4>, &str)> {
    let (c, utf8) = (text.chars().next()?, &mut [0; 4]);
    let rest = &text[c.len_utf8()..];
    if c == '\x1b'
        && let Some(rest) = after_colour_code(rest)
    {
        return Some((ArrayString::new(), rest));
    }
    let piece = match c {
        // Byte-order marks, soft hyphens, marks of joining and direction, and old files' padding.
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\0' | '\x1a' => "",
        _ if c.is_ascii() => c.encode_utf8(utf8),
        _ if c.is_whitespace() => " ",
        '\u{2010}'..='\u{2015}' | '−' => "-",
        '×' | '✕' | '✖' | '✗' | '⨯' => "x",
        '“' | '”' | '„' | '«' | '»' => "\"",
        '‘' | '’' | '´' => "'",
        '、' => ",",
        '→' | '⟶' | '➔' | '⇒' => "->",
        '…' => "...",
        '½' => "1/2",
        _ => narrow(c).encode_utf8(utf8),
    };
    Some((ArrayString::from(piece).ok()?, rest))
}

/// The ASCII character for a full-width one.
pub(super) fn narrow(c: char) -> char {
    if matches!(c, '！'..='～') { char::from((c as u32 - '！' as u32) as u8 + b'!') } else { c }
}

/// What follows a terminal's colour code, such as `[1;32m`, whose escape has been read.
fn after_colour_code(text: &str) -> Option<&str> {
    let code = text.strip_prefix('[')?;
    code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m')
}

/// The text without colour codes, and with spaces for other control characters but tabs and breaks.
pub(super) fn printable(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let mut kept = String::from(parts.next().unwrap_or_default());
    kept.extend(parts.map(|part| after_colour_code(part).unwrap_or(part)));
    let kept = kept.replace(['\u{2028}', '\u{2029}'], "\n");
    kept.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ")
}

/// Adds words to a text, with a space between them.
pub(crate) fn append(text: &mut String, words: &str) {
    if !text.is_empty() && !text.ends_with('\n') && !words.trim().is_empty() {
        text.push(' ');
    }
    text.push_str(words.trim());
}

/// What comes before `rest`, which is the end of `text`.
pub(super) fn up_to<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// What follows `prefix`, which may be written in either case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The characters at the start that are of a kind, and the rest.
pub(super) fn split_while(text: &str, is_of_kind: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_of_kind(c)).unwrap_or(text.len()))
}

/// The number at the start, and the rest.
pub(super) fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    Some((digits.parse().ok()?, rest))
}

/// The text up to its first line break.
pub(super) fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// The start of a text, from which its kind can be told.
pub(super) fn head(text: &str) -> &str {
    start_of(text, LONGEST_LINE)
}

/// The whole characters among a text's first bytes.
pub(super) fn start_of(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// Whether two names agree in their letters and digits, in any case.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// The text before and after a word that stands alone, outside any comment or tag.
pub(super) fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let stands_alone = |(before, rest): &(&str, &str)| {
        !before.ends_with(char::is_alphanumeric) && !rest.starts_with(|c: char| !c.is_whitespace())
    };
    text.char_indices()
        .take_while(|(_, c)| !matches!(c, '{' | ';' | '"'))
        .filter_map(|(i, _)| Some((&text[..i], after(&text[i..], word)?)))
        .find(stands_alone)
}

/// The most bytes in a position or a line of a protocol.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

/// A whole file as text, with `\n` between its lines.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut text = encoding_of(bytes).decode(bytes).0.into_owned();
    for line_break in ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        if text.contains(line_break) {
            text = text.replace(line_break, "\n");
        }
    }
    text
}

/// The encoding of some text, unless it has a byte-order mark.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, so it gets only a sample, from the first word that is not ASCII on.
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(LONGEST_LINE)], false);
    // A Western domain settles its doubts in favour of Windows-1252.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// The lines of a stream, each as soon as it ends.
pub(crate) struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// Whether the last line ended with `\r`, so that a `\n` now is part of that break.
    after_return: bool,
    /// Whether the last line was refused, so that its rest has yet to be passed over.
    is_cut: bool,
}

impl<'a> LineReader<'a> {
    /// Waits for the first bytes.
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        let mut bytes = BufReader::with_capacity(LONGEST_LINE, input);
        let encoding = encoding_of(bytes.fill_buf()?);
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .build(bytes);
        Ok(Self { input: BufReader::new(Box::new(text)), after_return: false, is_cut: false })
    }

    /// The text that has arrived after the last line.
    pub fn waiting(&self) -> String {
        String::from_utf8_lossy(self.input.buffer()).replace("\r\n", "\n").replace('\r', "\n")
    }

    /// `None` at the end. A line that is too long is refused.
    pub fn read(&mut self) -> io::Result<Option<Result<String, ParseError>>> {
        let mut line = Vec::new();
        let mut is_ended = false;
        while !is_ended && let Some(byte) = (&mut self.input).bytes().next().transpose()? {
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
        Ok((is_ended || !line.is_empty()).then(|| Ok(String::from_utf8_lossy(&line).into())))
    }
}
