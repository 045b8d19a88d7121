//! Rules as keyword arguments.

use std::fmt::Display;
use std::str::FromStr;

use merels::rules::{Setting, StatedRules, Switch};
use merels::{Rules, Scope, Variant};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The rules that some keywords state.
pub fn stated_by(keywords: Option<&Keywords>) -> PyResult<StatedRules> {
    let mut stated = StatedRules::default();
    for (name, value) in keywords.into_iter().flatten() {
        let name: String = name.extract()?;
        let Some(switch) = Switch::ALL.iter().find(|switch| switch.name == name) else {
            let names: Vec<&str> = Switch::ALL.iter().map(|switch| switch.name).collect();
            let message =
                format!("unexpected keyword '{name}': the rules are {}", names.join(", "));
            return Err(PyTypeError::new_err(message));
        };
        let text = match switch.setting(Rules::default()) {
            Setting::Toggle(_) => {
                let refusal = |_| PyTypeError::new_err(format!("{name} must be True or False"));
                value.extract::<bool>().map_err(refusal)?.to_string()
            }
            Setting::Limit(_) if value.is_none() => "never".into(),
            _ => value.str()?.to_string(),
        };
        stated.state(&name, &text).map_err(bad_input)?;
    }
    Ok(stated)
}

/// Each of some rules.
pub fn keywords_for(py: Python<'_>, rules: Rules) -> PyResult<Bound<'_, PyDict>> {
    stating(py, StatedRules::all(rules))
}

pub fn stating(py: Python<'_>, stated: StatedRules) -> PyResult<Bound<'_, PyDict>> {
    let keywords = PyDict::new(py);
    for switch in stated.switches() {
        match switch.setting(stated.rules()) {
            Setting::Variant(variant) => keywords.set_item(switch.name, variant.to_string())?,
            Setting::Limit(limit) => keywords.set_item(switch.name, limit.plies())?,
            Setting::Toggle(is_on) => keywords.set_item(switch.name, is_on)?,
        }
    }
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
