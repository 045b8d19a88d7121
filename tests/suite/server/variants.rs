//! The other games, over HTTP.

use serde_json::json;

use super::{Server, THREE_EACH};
use crate::common::{no_tables, run};

/// White closes the diagonal with e4-e5, where there is one.
const DIAGONAL: &str = "white g7 f6 e4 black a1 d1 b4 turn white";
const TWELVE_EACH: &str = "W......./......../........ b 11,12";

#[test]
fn a_query_follows_the_variant_of_its_parameter_or_of_the_server() {
    let server = Server::start(&no_tables(), &["--variant", "morabaraba"]);
    for (params, flags) in [
        ("", &["--variant", "morabaraba"][..]),
        ("&variant=nine", &[]),
        ("&variant=twelve&take_from_mills=true", &["--variant", "twelve", "--take-from-mills"]),
    ] {
        let expected = run(&no_tables(), &[&["query", "--json", DIAGONAL], flags].concat());
        assert_eq!(server.query(&format!("{DIAGONAL}{params}")).json(), expected.json());
    }
    server.query("start").fails(503, "--variant morabaraba");
    server.query(&format!("{THREE_EACH}&variant=six")).fails(400, "nine, twelve");
    server.query(&format!("{TWELVE_EACH}&variant=nine")).fails(400, "legal in Twelve Men's");
}

#[test]
fn a_move_and_a_review_are_of_the_game_that_is_named() {
    let server = Server::start(&no_tables(), &[]);
    let closing = json!({"moves": ["g7", "a1", "f6", "d1", "e5"], "level": "easy"});
    let takes =
        |path| server.post(path, &closing).json()["move"].as_str().unwrap().starts_with('x');
    assert!(takes("/api/move?variant=twelve") && !takes("/api/move"));
    server
        .post("/api/move?variant=lasker", json!({"moves": ["d6", "f4", "d6-d5"], "level": "easy"}))
        .json();

    let record = format!("[FEN \"{DIAGONAL}\"] 1. e4-e5xb4");
    server.post("/api/review", &record).fails(400, "legal in Twelve Men's");
    let tagged = format!("[Variant \"Twelve Men's Morris\"] {record}");
    for (path, record) in [("/api/review?variant=twelve", &record), ("/api/review", &tagged)] {
        let review = server.post(path, record).json();
        assert_eq!([&review["rules"]["variant"], &review["over"]], ["twelve", "two-men"]);
    }
}

#[test]
fn pasted_text_is_of_the_game_that_it_names_or_else_of_the_toolbars() {
    let server = Server::start(&no_tables(), &[]);
    let read = |text: &str| {
        let mut pasted =
            server.post("/internal/read?variant=twelve&take_from_mills=true", text).json();
        let tree = pasted["tree"].take();
        json!([tree["rules"]["variant"], tree["rules"]["take_from_mills"], tree["start"]])
    };
    let empty = |men| format!("......../......../........ w {men},{men} 0");
    assert_eq!(read(TWELVE_EACH), json!(["twelve", true, format!("{TWELVE_EACH} 0")]));
    assert_eq!(read("1. d6 f4"), json!(["twelve", true, empty(12)]));
    assert_eq!(read("[Variant \"Lasker Morris\"] 1. d6 f4"), json!(["lasker", false, empty(10)]));
}
