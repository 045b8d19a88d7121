//! One row of a table, or one object of JSON.

use serde_json::{Deserializer, Map, Value};

use crate::notation::error::ParseError;
use crate::notation::text::{is_same, start_of};

/// What a position's column or field may be called, the likeliest first.
pub(super) const POSITION_NAMES: [&str; 5] = ["position", "fen", "mfen", "start", "board"];
/// The same for a whole game's moves.
pub(super) const MOVES_NAMES: [&str; 5] = ["moves", "pgn", "movetext", "record", "game"];
/// An object takes many times its text in memory.
const LONGEST_OBJECT: usize = 4 << 20;

/// What a row says of one position or game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub position: String,
    pub moves: String,
    /// The other cells that are not empty, each with its name if it has one.
    pub others: Vec<(String, String)>,
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.position.trim().is_empty() && self.moves.is_empty()
    }

    /// The object of JSON that a text begins with, if it does, and its length.
    pub fn split_json(text: &str) -> Option<(Result<Self, ParseError>, usize)> {
        let (_, rest) = text.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?;
        rest.trim_start().strip_prefix(':')?;
        let text = start_of(text, LONGEST_OBJECT);
        let mut objects = Deserializer::from_str(text).into_iter();
        Some(match objects.next()? {
            Ok(object) => (Ok(Self::of_object(&object)), objects.byte_offset()),
            Err(fault) => {
                // The line at fault may be the next object's, after one that was cut short.
                let lines = text.split_inclusive('\n').take((fault.line() - 1).max(1));
                (Err(ill_formed(&fault)), lines.map(str::len).sum())
            }
        })
    }

    /// The rows of an array of objects or positions.
    pub fn all_of_array(text: &str) -> Vec<Result<Self, ParseError>> {
        let of_element = |element| match element {
            Value::Object(object) => Self::of_object(&object),
            Value::String(position) => Self { position, ..Self::default() },
            _ => Self::default(),
        };
        match serde_json::from_str::<Vec<Value>>(text) {
            Ok(elements) => elements.into_iter().map(of_element).map(Ok).collect(),
            Err(fault) => vec![Err(ill_formed(&fault))],
        }
    }

    fn of_object(object: &Map<String, Value>) -> Self {
        let field = |name| Some(object.iter().find(|(own, _)| is_same(own, name))?.1);
        let mut row = Self::default();
        let position = POSITION_NAMES.into_iter().find_map(|name| field(name)?.as_str());
        row.position = position.unwrap_or_default().into();
        row.moves = match MOVES_NAMES.into_iter().find_map(field) {
            Some(Value::String(moves)) => moves.clone(),
            // A review lists the plies that were played, and a query the moves that could be.
            Some(Value::Array(plies)) => {
                let name = |ply| Value::as_str(ply).or(ply.get("ply").and(ply["move"].as_str()));
                Vec::from_iter(plies.iter().chain(field("unfinished")).filter_map(name)).join(" ")
            }
            _ => String::new(),
        };
        let has_tags = field("tags").is_some_and(Value::is_object);
        for (name, value) in object {
            match value {
                Value::Object(group) if !has_tags || name == "tags" || name == "rules" => {
                    group.iter().for_each(|(name, value)| row.add_field(name, value));
                }
                _ if has_tags || value.as_str().is_some_and(|text| text == row.moves) => {}
                _ if value.as_str().is_some_and(|text| text == row.position) => {}
                _ => row.add_field(name, value),
            }
        }
        row
    }

    fn add_field(&mut self, name: &str, value: &Value) {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Number(_) | Value::Bool(_) => value.to_string(),
            Value::Null if name == "draw_after" => "never".into(),
            _ => return,
        };
        self.others.push((name.into(), text));
    }
}

fn ill_formed(fault: &serde_json::Error) -> ParseError {
    ParseError::new(format!("the JSON is not well formed: {fault}"))
}
