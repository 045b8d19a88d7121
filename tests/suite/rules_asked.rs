//! A stated rule is never ignored: what only one side states holds, and two that disagree are an error.

use merels::{DrawLimit, Game, Oracle, Position, Rules, TableError, Value, Variant, read_records};
use serde_json::json;

use crate::common::{men, no_tables, position, rules, run, timed_tables};

/// A draw with flying, and a win without.
const FLYING_SAVES: &str = "W..W.B../B...W.WB/........ w";

#[test]
fn a_game_or_a_record_is_judged_under_its_own_rules() {
    let oracle = Oracle::open(no_tables(), Rules::default());
    let start = position(FLYING_SAVES);
    assert_eq!(oracle.value(start).unwrap(), Value::Draw);
    let game = Game::new(start, rules(false, "100"));
    assert_eq!(oracle.verdict_in(&game).unwrap().value, Value::Win);
    let text = format!("[Flying \"false\"]\n{FLYING_SAVES}");
    let review = oracle.review(&read_records(text.as_bytes()).unwrap().remove(0).unwrap()).unwrap();
    assert_eq!((review.rules, review.final_verdict.value), (game.rules(), Value::Win));
}

#[test]
fn what_only_the_oracle_states_holds_too_and_a_disagreement_names_the_rule() {
    let oracle = Oracle::open(no_tables(), rules(false, "100"));
    let record = |tags: &str| {
        read_records(format!("{tags}\n{FLYING_SAVES}").as_bytes()).unwrap().remove(0).unwrap()
    };
    assert_eq!(oracle.review(&record("[DrawAfter \"50\"]")).unwrap().rules, rules(false, "50"));
    let refusal = oracle.review(&record("[Flying \"true\"]")).unwrap_err().to_string();
    assert!(refusal.contains("`flying`"), "{refusal}");

    let oracle = Oracle::open(no_tables(), rules(true, "50"));
    let never = Rules::default().with_draw_limit(DrawLimit::NEVER);
    let refusal = oracle.verdict_in(&Game::new(position(FLYING_SAVES), never));
    assert!(matches!(refusal, Err(TableError::OtherRules(clash)) if clash.rule == "draw_after"));
}

#[test]
fn a_game_is_of_its_rules_variant() {
    let twelve = Rules::default().with_variant(Variant::Twelve);
    let game = Game::new(Position::START, twelve);
    assert_eq!((game.position(), game.rules()), (Position::start(Variant::Twelve), twelve));
}

#[test]
fn a_position_of_another_variant_is_refused_even_if_it_takes_no_table() {
    let finished = Position::parse("WW....../BBB...../........ w", Variant::Twelve).unwrap();
    let oracle = Oracle::open(no_tables(), Rules::default());
    assert!(matches!(oracle.value(finished), Err(TableError::OtherRules(_))));
    assert!(matches!(oracle.ranked_moves(finished), Err(TableError::OtherRules(_))));
}

#[test]
fn each_row_of_a_sample_or_of_puzzles_names_its_rules() {
    let folder = timed_tables(Rules::default(), men(5));
    for command in ["sample", "puzzles"] {
        let row = run(&folder, &[command, "1", "--json", "--no-repetition"]).json();
        assert_eq!(row["rules"], json!(Rules::default().with_repetition(false)));
    }
}
