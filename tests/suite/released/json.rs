//! Today's JSON holds all that version 0.1.0 answered.

use merels::Rules;
use serde_json::{Value, json};

use crate::common::{data, men, run_with_input, tables};

/// The requests in a file, each with its `status` and `answer` from the tables up to five men.
pub fn exchanges(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data("0.1.0").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The path to the first released value that `today` has lost or changed. It may have more fields.
pub fn difference(released: &Value, today: &Value) -> Option<String> {
    match (released, today) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().find_map(|(name, old)| {
            let difference = match today.get(name) {
                None => Some(" is gone".into()),
                Some(new) if may_improve(name, old) && is_alike(old, new) => None,
                Some(new) if name == "moves" => difference(&by_name(old), &by_name(new)),
                Some(new) => difference(old, new),
            };
            Some(format!(".{name}{}", difference?))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|i| Some(format!("[{i}]{}", difference(&old[i], &new[i])?)))
        }
        _ => (released != today).then(|| format!(" was {released}, and is {today}")),
    }
}

/// Moves of equal worth may change places. A review's plies have their numbers, and may not.
fn by_name(moves: &Value) -> Value {
    let Some(mut moves) = moves.as_array().cloned() else { return moves.clone() };
    let worth = |m: &Value| json!([m["ply"], m["value"], m["dtz"]]);
    for equals in moves.chunk_by_mut(|one, next| worth(one) == worth(next)) {
        equals.sort_by_key(|m| m["move"].to_string());
    }
    moves.into()
}

/// Whether the release gave a value that takes no heed of a move that draws by repetition.
fn overlooks_repetition(answer: &Value) -> bool {
    let mut moves = answer["moves"].as_array().into_iter().flatten();
    moves.any(|m| m["repetition"] == true && m["value"] != "draw")
}

/// A message may be reworded, and a line of best play shortened, with the reasons read off it.
fn may_improve(field: &str, released: &Value) -> bool {
    field == "error" || ["line", "reasons"].contains(&field) && released.is_array()
}

fn is_alike(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => {
            old.is_empty() == new.is_empty() && new.iter().all(Value::is_string)
        }
        _ => old.is_string() && new.is_string(),
    }
}

#[test]
fn a_field_may_be_added_but_not_changed_or_dropped() {
    let released = json!({"moves": [{"dtz": null}], "line": ["d6"]});
    let from = |today| difference(&released, &today);
    assert_eq!(from(json!({"moves": [{"dtz": null, "new": 1}], "line": ["f4"]})), None);
    assert_eq!(from(json!({"moves": [{}], "line": ["d6"]})).unwrap(), ".moves[0].dtz is gone");
    assert!(from(json!({"moves": [{"dtz": 1}], "line": ["d6"]})).is_some());
    assert!(from(json!({"moves": [], "line": ["d6"]})).is_some());
    assert!(from(json!({"moves": [{"dtz": null}], "line": []})).is_some());
}

#[test]
fn the_commands_keep_their_fields() {
    let folder = tables(Rules::default(), men(5));
    for exchange in exchanges("commands.jsonl") {
        let args = exchange["args"].as_array().unwrap();
        let args: Vec<&str> = args.iter().map(|arg| arg.as_str().unwrap()).collect();
        let run = run_with_input(&folder, &args, exchange["input"].as_str().unwrap());
        let lines = run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert_eq!(run.status, exchange["status"], "{args:?}: {}", run.err);
        let difference = difference(&exchange["answer"], &lines.collect());
        let was_wrong = overlooks_repetition(&exchange["answer"][0]);
        assert_eq!(difference.is_some(), was_wrong, "{args:?}: {difference:?}");
    }
}
