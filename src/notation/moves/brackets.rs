//! What brackets enclose: tags, comments and variations. Their text is the user's, and stays so.

use crate::notation::error::{Flaw, ParseError, excerpt};
use crate::notation::text::{first_line, narrow, printable, split_while, up_to};

pub(crate) const DEEPEST_NESTING: usize = 100;

/// What is inside or what is wrong with it, and the text after it.
pub(crate) type Split<'a, T> = (Result<T, ParseError>, &'a str);

/// A tag's name and value.
pub(crate) fn split_tag(text: &str) -> Split<'_, (&str, String)> {
    match read_tag(text) {
        Some((name, value, rest)) => (Ok((name, value)), rest),
        None => {
            let line = first_line(text);
            let fault = ParseError::found("the tag", line, "like `[Name \"value\"]`");
            (Err(fault), &text[line.len()..])
        }
    }
}

fn read_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let is_space = |c: char| c.is_whitespace() && c != '\n';
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = split_while(text, is_in_tag_name);
    let quoted = rest.trim_start_matches(is_space);
    // Between straight quotes, curly ones are part of the value.
    let quotes = if quoted.starts_with('"') { &QUOTES[..1] } else { &QUOTES[..] };
    let mut chars = quoted.strip_prefix(quotes)?.chars();
    let mut value = String::new();
    loop {
        let c = chars.next().filter(|&c| c != '\n' && !name.is_empty())?;
        let rest = chars.as_str();
        if c == '\\' && rest.starts_with(|c| c == '\\' || quotes.contains(&c)) {
            value.extend(chars.next());
        } else if quotes.contains(&c) && rest.trim_start_matches(is_space).starts_with(']') {
            return Some((name, value, &rest.trim_start()[1..]));
        } else {
            value.push(if c.is_control() { ' ' } else { c });
        }
    }
}

pub(crate) fn is_in_tag_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A comment ends at its first `}`. One that runs into the next game's tags was never closed.
pub(crate) fn split_comment(text: &str) -> Split<'_, &str> {
    let closers = if text.starts_with('{') { "}" } else { "}｝" };
    for (i, c) in text.char_indices() {
        let rest = &text[i + c.len_utf8()..];
        if closers.contains(c) {
            return (Ok(inside(text, rest)), rest);
        } else if c == '\n' && read_tag(rest).is_some() {
            return (Err(unclosed("comment", text)), rest);
        }
    }
    (Err(unclosed("comment", text)), "")
}

/// Any text as a comment. A line that braces cannot hold becomes a line comment.
pub(crate) fn as_comment(text: &str) -> String {
    let text = printable(text);
    let breaks_out = |line: &str| line.contains('}') || read_tag(line).is_some();
    if !text.lines().any(breaks_out) {
        return format!("{{{text}}}");
    }
    let lines: Vec<&str> = text.lines().collect();
    let is_apart = |line: &str| breaks_out(line) || line.trim().is_empty();
    let pieces = lines.chunk_by(|one, next| !is_apart(one) && !is_apart(next));
    let written = pieces.map(|piece| match piece {
        [line] if is_apart(line) => format!("\n; {line}"),
        _ => format!("\n{{{}}}", piece.join("\n")),
    });
    written.collect::<String>() + "\n"
}

/// A variation ends at the bracket that matches its first.
pub(crate) fn split_variation(text: &str) -> Split<'_, &str> {
    let mut depth = 0;
    let mut rest = text;
    loop {
        let (bracket, at) = find_bracket(rest);
        rest = after_first(at);
        match bracket {
            Ok(Some('(')) if depth == DEEPEST_NESTING => return (Err(too_deep()), at),
            Ok(Some('(')) => depth += 1,
            Ok(Some(_)) if depth == 1 => return (Ok(inside(text, rest)), rest),
            Ok(Some(_)) => depth -= 1,
            Ok(None) => return (Err(unclosed("variation", text)), at),
            Err(fault) => return (Err(fault), at),
        }
    }
}

/// The text before the next bracket that opens or closes a variation, that bracket, and the rest.
pub(crate) fn split_at_bracket(text: &str) -> (&str, Option<char>, &str) {
    let (mut bracket, mut at) = find_bracket(text);
    while at.starts_with('(') && looks_like_a_point(at) {
        (bracket, at) = find_bracket(split_variation(at).1);
    }
    (up_to(text, at), bracket.unwrap_or(None), after_first(at))
}

/// The next round bracket outside comments, and the text from there on. The search ends at a tag.
fn find_bracket(mut text: &str) -> Split<'_, Option<char>> {
    while let Some(c) = text.chars().next() {
        let next = after_first(text);
        text = match narrow(c) {
            bracket @ ('(' | ')') => return (Ok(Some(bracket)), text),
            '\n' if read_tag(next).is_some() => break,
            ';' => &text[first_line(text).len()..],
            '{' => match split_comment(text) {
                (Ok(_), rest) => rest,
                (Err(fault), rest) => return (Err(fault), rest),
            },
            _ => next,
        };
    }
    (Ok(None), text)
}

/// Whether a bracket opens `(2,1)` or a slip for it, which must not pass for a variation.
pub(super) fn looks_like_a_point(text: &str) -> bool {
    const LONGEST: usize = "(12,12)".len();
    let Some(end) = text.bytes().take(LONGEST).position(|byte| byte == b')') else { return false };
    let inside = &text[1..end];
    inside.contains(',') || inside.len() <= 3 && !inside.contains(char::is_alphabetic)
}

fn after_first(text: &str) -> &str {
    &text[text.chars().next().map_or(0, char::len_utf8)..]
}

/// The text up to `rest`, without the bracket at either end.
fn inside<'a>(text: &'a str, rest: &str) -> &'a str {
    let mut chars = after_first(up_to(text, rest)).chars();
    chars.next_back();
    chars.as_str()
}

pub(crate) fn too_deep() -> ParseError {
    Flaw::TooLong.saying(format!("variations may be nested at most {DEEPEST_NESTING} deep"))
}

fn unclosed(what: &str, text: &str) -> ParseError {
    Flaw::Brackets.saying(format!("the {what} `{}` is never closed", excerpt(first_line(text))))
}
