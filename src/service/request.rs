//! A request, and reading its parts.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{Error, Result};
use crate::notation::{
    LONGEST_LINE, Numbering, ParseError, Record, Records, play_moves, read_toggle,
};
use crate::rules::{Game, Position, Rules, StatedRules, Switch};

/// What is asked of a [`Service`](super::Service). `docs/http-api.md` describes each route.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// `/api/query`, `/api/move` or `/api/review`. Those under `/internal/` are the web board's.
    pub route: &'a str,
    /// The names and values of the parameters.
    pub params: &'a [(&'a str, &'a str)],
    /// Empty for a route that takes none.
    pub body: &'a [u8],
}

impl<'a> Request<'a> {
    pub(super) fn param(self, name: &str) -> Result<Option<&'a str>> {
        let mut values = self.params.iter().filter(|(own, _)| *own == name).map(|&(_, text)| text);
        match [values.next(), values.next()] {
            [value, None] => Ok(value),
            _ => Err(Error::input(format!("the parameter `{name}` is a duplicate"))),
        }
    }

    pub(super) fn required(self, name: &str) -> Result<&'a str> {
        self.param(name)?.ok_or_else(|| Error::input(format!("the parameter `{name}` is missing")))
    }

    pub(super) fn is_on(self, name: &str) -> Result<bool> {
        Ok(read_toggle(name, self.param(name)?.unwrap_or("false"))?)
    }

    /// The rules that the parameters state, and the `usual` ones where they are silent.
    pub(super) fn stated(self, mut usual: StatedRules) -> Result<StatedRules> {
        for switch in Switch::ALL {
            if let Some(text) = self.param(switch.name)? {
                usual.state(switch.name, text)?;
            }
        }
        Ok(usual)
    }

    pub(super) fn numbering(self) -> Result<Option<Numbering>> {
        Ok(self.param("numbering")?.map(str::parse).transpose()?)
    }

    pub(super) fn json<T: DeserializeOwned>(self) -> Result<T> {
        serde_json::from_slice(self.body)
            .map_err(|cause| Error::input(format!("bad JSON body: {cause}")))
    }

    /// Which game of the body is meant, from 1, if the parameters say.
    pub(super) fn game_number(self) -> Result<Option<usize>> {
        let number =
            |text: &str| text.parse().map_err(|_| ParseError::found("game", text, "a number"));
        Ok(self.param("game")?.map(number).transpose()?)
    }

    /// That game, or else the first, and how many there are. The `asked` rules outrank the record's own.
    pub(super) fn record(self, asked: StatedRules) -> Result<(Record, usize)> {
        let number = self.game_number()?.unwrap_or(1);
        let mut records = Records::under(self.body, self.numbering()?, asked)?;
        let games = records.clone().count();
        match number.checked_sub(1).and_then(|i| records.nth(i)) {
            Some(record) => Ok((record?, games)),
            None => Err(Error::input(format!(
                "there is no game {number}: the record's games are numbered 1 to {games}"
            ))),
        }
    }
}

/// The game that follows from a position, or else from the start, by some moves.
pub(super) fn game_from(
    position: Option<&str>,
    moves: &str,
    numbering: Option<Numbering>,
    rules: Rules,
) -> Result<Game> {
    let position = position.unwrap_or("start");
    if position.len() > LONGEST_LINE {
        return Err(Error::TooLarge { what: "a position", most: LONGEST_LINE });
    }
    let mut game = Game::new(Position::parse(position, rules)?, rules);
    play_moves(&mut game, moves, numbering)?;
    Ok(game)
}

pub(super) fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("the keys of an answer are text")
}
