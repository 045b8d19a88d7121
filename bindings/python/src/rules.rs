//! Rules as keyword arguments.

use std::fmt::Display;
use std::str::FromStr;

use merels::{DrawLimit, Rules, Scope, Variant};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The rules that some keywords state.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    pub variant: Option<Variant>,
    flying: Option<bool>,
    draw_limit: Option<DrawLimit>,
    take_from_mills: Option<bool>,
    repetition: Option<bool>,
}

impl Stated {
    pub fn by(keywords: Option<&Keywords>) -> PyResult<Self> {
        let mut stated = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            let name: String = name.extract()?;
            let switch = || {
                let refusal = |_| PyTypeError::new_err(format!("{name} must be True or False"));
                value.extract::<bool>().map(Some).map_err(refusal)
            };
            match name.as_str() {
                "variant" => stated.variant = Some(parsed(&value)?),
                "flying" => stated.flying = switch()?,
                "draw_after" if value.is_none() => stated.draw_limit = Some(DrawLimit::NEVER),
                "draw_after" => stated.draw_limit = Some(parsed(&value)?),
                "take_from_mills" => stated.take_from_mills = switch()?,
                "repetition" => stated.repetition = switch()?,
                _ => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword '{name}': the rules are variant, flying, draw_after, \
                         take_from_mills and repetition"
                    )));
                }
            }
        }
        Ok(stated)
    }

    /// These, and `others` where nothing is stated.
    pub fn over(self, others: Rules) -> Rules {
        others
            .with_variant(self.variant.unwrap_or(others.variant()))
            .with_flying(self.flying.unwrap_or(others.flying()))
            .with_draw_limit(self.draw_limit.unwrap_or(others.draw_limit()))
            .with_take_from_mills(self.take_from_mills.unwrap_or(others.take_from_mills()))
            .with_repetition(self.repetition.unwrap_or(others.repetition()))
    }

    pub fn rules(self) -> Rules {
        self.over(Rules::default())
    }
}

pub fn keywords_for(py: Python<'_>, rules: Rules) -> PyResult<Bound<'_, PyDict>> {
    let keywords = PyDict::new(py);
    keywords.set_item("variant", rules.variant().to_string())?;
    keywords.set_item("flying", rules.flying())?;
    keywords.set_item("draw_after", rules.draw_limit().plies())?;
    keywords.set_item("take_from_mills", rules.take_from_mills())?;
    keywords.set_item("repetition", rules.repetition())?;
    Ok(keywords)
}

/// The keywords that differ from the default, each after a comma, as they are written in a call.
pub fn unusual_keywords(py: Python<'_>, rules: Rules) -> PyResult<String> {
    let usual = keywords_for(py, Rules::default())?;
    let mut text = String::new();
    for ((name, value), usual) in keywords_for(py, rules)?.iter().zip(usual.values()) {
        if value.ne(usual)? {
            text += &format!(", {name}={}", value.repr()?);
        }
    }
    Ok(text)
}

/// Reads a name or a number as the program reads a flag.
pub fn parsed<T: FromStr<Err: Display>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    value.str()?.to_cow()?.parse().map_err(bad_input)
}

/// The part of a game with up to so many men a side.
pub fn scope(variant: Variant, men: Option<i64>) -> PyResult<Scope> {
    let men = u8::try_from(men.unwrap_or(variant.men().into())).ok();
    men.and_then(|men| Scope::whole(variant).with_men(men)).ok_or_else(|| {
        bad_input(format_args!("men must be from 3 to {} in {}", variant.men(), variant.title()))
    })
}
