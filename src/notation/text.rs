//! Text as people type it: its typographic characters, and its words and numbers.

use std::borrow::Cow;

use arrayvec::ArrayString;

/// The text with typographic characters replaced by the ASCII that they stand for, and without
/// those that do not show.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.bytes().any(|byte| matches!(byte, 0 | 0x1a | 0x1b)) {
        return Cow::Borrowed(text);
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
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
        (text, bytes) = (rest, bytes.saturating_sub(piece.len()));
    }
    text
}

/// What the first character stands for, and the text after it.
pub(super) fn split_plain(text: &str) -> Option<(ArrayString<4>, &str)> {
    let (c, utf8) = (text.chars().next()?, &mut [0; 4]);
    let mut rest = &text[c.len_utf8()..];
    let piece = match c {
        '\x1b' if skip_colour_code(&mut rest) => "",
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

/// Passes over the rest of a terminal's colour code, such as `[1;32m`, if one follows.
fn skip_colour_code(text: &mut &str) -> bool {
    let Some(code) = text.strip_prefix('[') else { return false };
    let (_, rest) = split_while(code, |c| c.is_ascii_digit() || c == ';');
    rest.strip_prefix('m').map(|rest| *text = rest).is_some()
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
