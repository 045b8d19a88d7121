//! What is wrong with a piece of text.

use std::fmt::{self, Display};

use thiserror::Error;

use crate::rules::{IllegalMove, Move, Rules, SetupError, Variant};

/// Text that could not be read. The message gives the place, what was found, and why it is wrong.
///
/// ```
/// let record = merels::read_records(b"1. d6 f4\n2. d6")?.remove(0)?;
/// let fault = record.game(record.rules()).unwrap_err();
/// assert_eq!((fault.line(), fault.ply()), (Some(2), Some(3)));
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct ParseError {
    line: Option<usize>,
    ply: Option<usize>,
    tag: Option<Box<str>>,
    /// What the writer may have meant.
    hint: Option<&'static str>,
    pub(crate) remedy: Option<Remedy>,
    pub(crate) cause: Cause,
}

/// The one choice with which a text would be sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    TakeFromMills,
    ReturnBan,
    Variant(Variant),
    OpenSpielNumbering,
    MssaNumbering,
}

impl Remedy {
    /// The first change to some rules after which they fit.
    pub(super) fn find(rules: Rules, fits: impl Fn(Rules) -> bool) -> Option<Self> {
        if !rules.take_from_mills() && fits(rules.with_take_from_mills(true)) {
            return Some(Self::TakeFromMills);
        }
        if !rules.return_ban() && fits(rules.with_return_ban(true)) {
            return Some(Self::ReturnBan);
        }
        let mut others = Variant::ALL.iter().copied().filter(|&other| other != rules.variant());
        others.find(|&other| fits(rules.with_variant(other))).map(Self::Variant)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Illegal(Move, IllegalMove),
    Setup(SetupError),
    /// Words about the text itself.
    Syntax(Box<str>, Flaw),
}

/// The kind of a fault in the text itself, for a front end that has words of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoMove(Box<str>),
    NoPoint(Box<str>),
    /// This stands where something else belongs.
    Misplaced(Box<str>),
    Brackets,
    NoGame,
    NoSideToMove,
    MoveNumbers,
    Numbering,
    OtherGame,
    TooLong,
    Other,
}

impl ParseError {
    /// The line, counted from 1, if the text is a record.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The ply, counted from 1, if a move is at fault.
    pub fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// The move and the rule that it breaks, if that is what is wrong.
    pub fn illegal_move(&self) -> Option<(Move, IllegalMove)> {
        if let Cause::Illegal(m, rule) = self.cause { Some((m, rule)) } else { None }
    }

    /// A move that breaks a rule at this ply.
    pub(crate) fn illegal(play: Move, ply: usize, rule: IllegalMove) -> Self {
        Self::of(Cause::Illegal(play, rule)).at_ply(ply)
    }

    fn of(cause: Cause) -> Self {
        Self { line: None, ply: None, tag: None, hint: None, remedy: None, cause }
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Flaw::Other.saying(message)
    }

    pub(super) fn with_flaw(mut self, flaw: Flaw) -> Self {
        if let Cause::Syntax(_, own) = &mut self.cause {
            *own = flaw;
        }
        self
    }

    /// `place` holds `text`, where `expected` belongs.
    pub(crate) fn found(place: &str, text: &str, expected: &str) -> Self {
        let text = excerpt(text);
        let message = format!("{place} is `{text}`, but must be {expected}");
        Flaw::Misplaced(text.into()).saying(message)
    }

    /// `sign` shows that the text is about a game that is none of ours.
    pub(super) fn variant(sign: impl Display) -> Self {
        Flaw::OtherGame.saying(format!("{sign}, {OTHER_VARIANT}"))
    }

    pub(super) fn at_ply(self, ply: usize) -> Self {
        Self { ply: Some(ply), ..self }
    }

    /// With `None`, for text that is one line of something else.
    pub(crate) fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// The words about the text itself, with their tag and their hint.
    pub(crate) fn without_place(&self) -> String {
        let tag = self.tag.as_ref().map_or(String::new(), |tag| format!("the {tag} tag: "));
        let hint = self.hint.map_or(String::new(), |hint| format!("; {hint}"));
        format!("{tag}{}{hint}", self.cause)
    }

    pub(super) fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub(super) fn with_remedy(self, remedy: Option<Remedy>) -> Self {
        Self { remedy, ..self }
    }

    pub(super) fn in_tag(self, name: &str) -> Self {
        Self { tag: Some(name.into()), ..self }
    }
}

impl Flaw {
    pub(crate) fn saying(self, message: impl Into<String>) -> ParseError {
        ParseError::of(Cause::Syntax(message.into().into(), self))
    }
}

const OTHER_VARIANT: &str = "which belongs to another variant than merels covers";

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let ply = self.ply.map(|ply| format!("ply {ply}"));
        let place = Vec::from_iter(line.into_iter().chain(ply)).join(", ");
        let cause = self.cause.to_string();
        let mut words = match (&self.cause, &self.tag) {
            (Cause::Illegal(m, _), _) if place.is_empty() => format!("`{m}` is illegal: {cause}"),
            _ if place.is_empty() => cause,
            (Cause::Illegal(m, _), _) => format!("{place}, `{m}`, is illegal: {cause}"),
            (_, Some(tag)) => format!("{place}: the {tag} tag: {cause}"),
            (_, None) => format!("{place}: {cause}"),
        };
        words.extend(self.hint.map(|hint| format!("; {hint}")));
        words.extend(self.remedy.map(|remedy| match remedy {
            Remedy::Variant(other) => format!("; all is legal in {}", other.title()),
            Remedy::TakeFromMills => "; all is legal if men in mills may be taken".into(),
            Remedy::ReturnBan => "; all is legal with the rule `return_ban`".into(),
            Remedy::OpenSpielNumbering => "; for that, choose the numbering `openspiel`".into(),
            Remedy::MssaNumbering => "; for that, choose the numbering `mssa`".into(),
        }));
        f.write_str(&words)
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Illegal(_, rule) => rule.fmt(f),
            Self::Setup(fault) => write!(f, "the position is not well formed: {fault}"),
            Self::Syntax(words, _) => f.write_str(words),
        }
    }
}

impl From<SetupError> for ParseError {
    fn from(error: SetupError) -> Self {
        Self::of(Cause::Setup(error))
    }
}

/// The start of some input, short and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
