//! Rules that a record or a log states are applied, or refused by name.

use merels::Rules;
use serde_json::json;

use super::{record, refused, sample};
use crate::common::{no_tables, rules, run_with_input};

#[test]
fn a_review_keeps_to_the_settings_above_the_game() {
    for name in ["rules-no-flying.txt", "rules-in-engine-log.txt"] {
        let review = run_with_input(&no_tables(), &["review", "-", "--json"], sample(name)).json();
        assert_eq!(json!([review["rules"]["flying"], review["decided_at"]]), json!([false, null]));
    }
}

#[test]
fn settings_are_read_in_every_form() {
    for text in [
        "MayFly = false\nNMoveRule = 50\nEndgameNMoveRule = 50\nd6",
        "May Fly: no\r\nnmoverule;50\r\nd6",
        "d6\nMayFly=0\nNMoveRule=50",
        "MayFly = false, NMoveRule = 50\nd6",
        "[12:00:01] rule.mayFly: false\nNMoveRule 50\nd6",
        "# MayFly = false\nd6 {NMoveRule = 50}",
        "Rules: no flying, draw after 50 quiet plies, draw by repetition.\nd6",
        "[Rules \"No flying, draw after 50 plies\"] d6",
        "{\n\"mayFly\": false,\n\"nMoveRule\": 50, \"stalemateAction\": \"endWithStalemateLoss\"}\nd6",
        "[MayFly \"false\"][NMoveRule \"50\"] d6",
        "MayFly = true\n[Flying \"false\"][DrawAfter \"50\"] d6",
        "> setoption name May Fly value 0\n> setoption name NMoveRule value 50\n> position startpos",
    ] {
        assert_eq!(record(text).rules(), rules(false, "50"), "{text}");
    }
    let unlimited = record("NMoveRule = 0\nThreefoldRepetitionRule = false\nd6");
    assert_eq!(unlimited.rules(), rules(true, "never").with_repetition(false));
    assert!(record("FutureRule = 1\nd6").warnings()[0].contains("FutureRule"));
}

#[test]
fn a_setting_holds_for_the_later_games_of_a_log_until_it_changes() {
    let log = "position startpos moves a1\nsetoption name MayFly value false\n\
               position startpos moves a4\nposition startpos moves a7\n\
               setoption name MayFly value true\nposition startpos moves b2";
    let records = merels::read_records(log.as_bytes()).unwrap();
    let stated: Vec<Rules> = records.into_iter().map(|record| record.unwrap().rules()).collect();
    assert_eq!(stated, [true, false, false, true].map(|flying| rules(flying, "100")));
}

#[test]
fn the_rules_of_another_game_are_refused_by_name() {
    let text = |name| String::from_utf8(sample(name)).unwrap();
    refused(&text("rules-of-another-game.txt"), &["line 2", "FlyPieceCount is set to `4`"]);
    refused(&text("rules-double-capture.txt"), &["ply 9", "two men", "another rule"]);
    refused("a7 e5 d7 d1 g4 d6 g1 d2 g7 xe5 xd1", &["ply 9", "two men"]);
    refused(&text("rules-twelve-untagged.txt"), &["ply 18", "Twelve Men's Morris"]);
    refused("d6 f4\nIsDefenderMoveFirst = true", &["line 2", "IsDefenderMoveFirst"]);
    refused("BoardFullAction = 2\nd6", &["BoardFullAction is set to `2`"]);
    refused("CustodianCaptureEnabled = true\nd6", &["CustodianCaptureEnabled"]);
    refused("Variant: Dooz\nd6", &["Dooz"]);
    refused("MayFly = perhaps\nd6", &["MayFly is `perhaps`"]);
}
