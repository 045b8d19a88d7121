//! What is wrong with a piece of text.

use std::fmt::Display;

use thiserror::Error;

use crate::rules::{IllegalMove, Move, Rules, SetupError, Side, SideNames, Variant, Worded};

/// Text that could not be read. The message gives the place, what was found, and why it is wrong.
///
/// ```
/// let record = merels::read_records(b"1. d6 f4\n2. d6")?.remove(0)?;
/// let fault = record.game(record.rules()).unwrap_err();
/// assert_eq!((fault.line(), fault.ply()), (Some(2), Some(3)));
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.worded(SideNames::USUAL))]
pub struct ParseError {
    line: Option<usize>,
    ply: Option<usize>,
    tag: Option<Box<str>>,
    /// What the writer may have meant.
    hint: Option<&'static str>,
    pub(crate) remedy: Option<Remedy>,
    cause: Cause,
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
enum Cause {
    Illegal(Move, IllegalMove),
    Setup(SetupError),
    /// Words before and after the name of a side.
    OfSide(Box<str>, Side, Box<str>),
    /// Words about the text itself.
    Syntax(String),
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
        Self::of(Cause::Syntax(message.into()))
    }

    /// `place` holds `text`, where `expected` belongs.
    pub(crate) fn found(place: &str, text: &str, expected: &str) -> Self {
        Self::new(format!("{place} is `{}`, but must be {expected}", excerpt(text)))
    }

    /// `sign` shows that the text is about a game that is none of ours.
    pub(super) fn variant(sign: impl Display) -> Self {
        Self::new(format!("{sign}, {OTHER_VARIANT}"))
    }

    pub(super) fn of_side(before: impl Into<String>, side: Side, after: String) -> Self {
        Self::of(Cause::OfSide(before.into().into(), side, after.into()))
    }

    pub(super) fn at_ply(self, ply: usize) -> Self {
        Self { ply: Some(ply), ..self }
    }

    pub(crate) fn without_ply(self) -> Self {
        Self { ply: None, ..self }
    }

    /// With `None`, for text that is one line of something else.
    pub(crate) fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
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

pub(super) const OTHER_VARIANT: &str = "which belongs to another variant than merels covers";

impl Worded for ParseError {
    fn worded(&self, names: SideNames) -> String {
        let line = self.line.map(|line| format!("line {line}"));
        let ply = self.ply.map(|ply| names.ply(ply));
        let place = Vec::from_iter(line.into_iter().chain(ply)).join(", ");
        let cause = self.cause.worded(names);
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
        words
    }
}

impl Worded for Cause {
    fn worded(&self, names: SideNames) -> String {
        match self {
            Self::Illegal(_, rule) => rule.worded(names),
            Self::Setup(fault) => {
                format!("the position is not well formed: {}", fault.worded(names))
            }
            Self::OfSide(before, side, after) => format!("{before}{}{after}", names.of(*side)),
            Self::Syntax(words) => words.clone(),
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
