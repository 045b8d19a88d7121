//! Text as people type it: its typographic characters, and its words and numbers.

use std::str::Chars;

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
