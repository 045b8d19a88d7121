//! Text as people save and type it: its encodings, and its typographic characters.

use std::borrow::Cow;
use std::str::Chars;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The kind of UTF-16 that a text begins in, by its byte-order mark or its first character.
pub(crate) fn utf16_of(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A whole file as text, with `\n` between its lines.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text: String = match utf16_of(bytes) {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
        // Line by line, since a file of many games may have been joined from several sources.
        None => bytes.split_inclusive(|&byte| byte == b'\n').map(decode_line).collect(),
    };
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// UTF-8 if the bytes are that, else Windows-1252.
pub(crate) fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The text with typographic characters replaced by the ASCII that they stand for, and without
/// those that do not show.
pub(crate) fn plain(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            _ if is_invisible(c) => {}
            '\x1b' if skip_colour_code(&mut chars) => {}
            _ if c.is_ascii() => plain.push(c),
            _ if c.is_whitespace() => plain.push(' '),
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '×' | '✕' | '✖' | '✗' | '⨯' => plain.push('x'),
            '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '‘' | '’' | '´' => plain.push('\''),
            '、' => plain.push(','),
            '→' | '⟶' | '➔' | '⇒' => plain.push_str("->"),
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '！'..='～' => plain.extend(char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET)),
            _ => plain.push(c),
        }
    }
    plain
}

/// Passes over the rest of a terminal's colour code, such as `[1;32m`, if one follows.
fn skip_colour_code(chars: &mut Chars) -> bool {
    let Some(code) = chars.as_str().strip_prefix('[') else { return false };
    let (_, rest) = split_while(code, |c| c.is_ascii_digit() || c == ';');
    rest.strip_prefix('m').map(|rest| *chars = rest.chars()).is_some()
}

/// Byte-order marks, soft hyphens, marks of joining and direction, and the padding of old files.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\0' | '\x1a')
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
    split_while(text, |c| c != '\n').0
}
