//! What brackets enclose: tags, comments and variations. Their text is the user's, and stays so.

use super::error::{ParseError, excerpt};
use super::text::{first_line, narrow, split_while, up_to};

pub(super) const DEEPEST_NESTING: usize = 100;

/// What is inside or what is wrong with it, and the text after it.
pub(super) type Split<'a, T> = (Result<T, ParseError>, &'a str);

/// A tag's name and value.
pub(super) fn split_tag(text: &str) -> Split<'_, (&str, String)> {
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

pub(super) fn is_in_tag_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A comment ends at its first `}`, unless it has opened others and the next brace closes too.
pub(super) fn split_comment(text: &str) -> Split<'_, &str> {
    let mut depth = 0;
    for (i, c) in text.char_indices() {
        let rest = &text[i + c.len_utf8()..];
        let next_brace = || rest.chars().map(narrow).find(|c| matches!(c, '{' | '}'));
        match narrow(c) {
            '{' if depth == DEEPEST_NESTING => return (Err(too_deep("comments")), &text[i..]),
            '{' => depth += 1,
            '}' if depth > 1 && next_brace() == Some('}') => depth -= 1,
            '}' => return (Ok(inside(text, rest)), rest),
            '\n' if read_tag(rest).is_some() => return (Err(unclosed("comment", text)), rest),
            _ => {}
        }
    }
    (Err(unclosed("comment", text)), "")
}

/// The moves of a variation are not read, since people write illegal ones.
pub(super) fn split_variation(text: &str) -> Split<'_, &str> {
    let (mut depth, mut rest) = (0, text);
    while let Some(c) = rest.chars().next() {
        let (next, c) = (&rest[c.len_utf8()..], narrow(c));
        rest = match c {
            '(' if depth == DEEPEST_NESTING => return (Err(too_deep("variations")), rest),
            ')' if depth == 1 => return (Ok(inside(text, next)), next),
            '\n' if read_tag(next).is_some() => break,
            ';' => &rest[first_line(rest).len()..],
            '{' => match split_comment(rest) {
                (Ok(_), rest) => rest,
                fault => return fault,
            },
            _ => next,
        };
        depth = depth + usize::from(c == '(') - usize::from(c == ')');
    }
    (Err(unclosed("variation", text)), rest)
}

/// The text up to `rest`, without the bracket at either end.
fn inside<'a>(text: &'a str, rest: &str) -> &'a str {
    let mut chars = up_to(text, rest).chars();
    let _brackets = (chars.next(), chars.next_back());
    chars.as_str()
}

fn too_deep(what: &str) -> ParseError {
    ParseError::new(format!("{what} may be nested at most {DEEPEST_NESTING} deep"))
}

fn unclosed(what: &str, text: &str) -> ParseError {
    ParseError::new(format!("the {what} `{}` is never closed", excerpt(first_line(text))))
}
