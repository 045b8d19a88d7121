//! Who plays in a match.

use std::path::Path;

use crate::player::{Level, Style};

#[derive(Clone)]
pub(super) struct Entrant {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Ours(Style),
    Engine { program: String, arguments: Vec<String> },
}

pub(super) fn entrant(text: &str) -> Result<Entrant, &'static str> {
    let ours = |name: &str, style| Ok(Entrant { name: name.into(), kind: Kind::Ours(style) });
    match text.parse::<Level>() {
        Ok(level) => ours(&level.to_string(), Style::Level(level)),
        _ if text.eq_ignore_ascii_case("random") => ours("random", Style::Random),
        _ if text.eq_ignore_ascii_case("plain") => ours("plain", Style::Plain),
        _ => {
            // A bare path may hold spaces or backslashes, which mean something else in a command.
            let words = if Path::new(text).is_file() {
                Some(vec![text.into()])
            } else {
                split_command(text)
            };
            let mut words = words.ok_or("the command has a quote that is not closed")?.into_iter();
            let program = words.next().ok_or("a player needs a name or a command")?;
            Ok(Entrant {
                name: text.into(),
                kind: Kind::Engine { program, arguments: words.collect() },
            })
        }
    }
}

/// Splits as a shell does, but keeps the backslashes of a Windows path.
fn split_command(text: &str) -> Option<Vec<String>> {
    // No argument can hold this, so it can stand in for them meanwhile.
    const KEPT: char = '\0';
    let escapes = |next: &char| !cfg!(windows) && !next.is_alphanumeric() && !"._-".contains(*next);
    let mut chars = text.chars().peekable();
    let mut guarded = String::new();
    while let Some(c) = chars.next() {
        match c {
            '\\' => match chars.next_if(escapes) {
                Some(escaped) => guarded.extend([c, escaped]),
                None => guarded.push(KEPT),
            },
            _ => guarded.push(c),
        }
    }
    Some(shlex::split(&guarded)?.iter().map(|word| word.replace(KEPT, "\\")).collect())
}
