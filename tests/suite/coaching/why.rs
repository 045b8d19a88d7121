//! The reason behind the best move.

use merels::{DataSet, Game, Record, SampleFilter, Value};

use super::{folder, oracle};
use crate::common::{cases, run};

#[test]
fn the_best_move_has_a_reason_and_each_alternative_does_worse_for_the_reason_of_its_review() {
    let oracle = oracle();
    let mut kinds = std::collections::HashSet::new();
    let sectors = ["3-3", "4-3", "5-4", "5-5"].map(|name| name.parse().unwrap());
    let wanted = DataSet::new(cases(600)).with_balance(true);
    let wanted = wanted.with_filter(SampleFilter::default().with_sectors(sectors));
    for sample in oracle.data_set(&wanted).unwrap() {
        let game = Game::new(sample.unwrap().0, oracle.rules());
        let Some(why) = oracle.why(&game).unwrap() else { continue };
        let best = oracle.best_move(&game).unwrap().unwrap();
        assert_eq!((why.best.play, why.best.verdict), (best.play, best.verdict));
        assert!(
            !why.best.reasons().is_empty()
                && oracle.line_in(&game).unwrap().starts_with(&why.best.line)
        );
        for other in why.alternatives {
            let value = other.verdict.value;
            kinds.insert(value);
            if value == Value::Win {
                assert!(other.reasons()[0].contains("wins too"));
                assert!(
                    other.dtm.unwrap().plies > best.dtm.unwrap().plies
                        || other.verdict < best.verdict
                );
                continue;
            }
            let mut played = game.clone();
            played.play(other.play).unwrap();
            let review = oracle.review(&Record::of_game(&played)).unwrap();
            let refutation = review.plies[0].refutation.as_ref().unwrap();
            assert!(
                refutation.reasons().starts_with(&other.reasons())
                    && refutation.line == other.line[1..]
            );
        }
    }
    assert_eq!(kinds.len(), 3, "some alternatives lose, some draw and some are slower");
}

#[test]
fn the_terminal_and_json_give_it() {
    let ask = |flags: &[&str]| {
        run(&folder(), &[&["query", "BBB.W.../.....W../W....... b", "--why"], flags].concat())
    };
    let why = ask(&["--json"]).json()["why"].take();
    assert!(why["reasons"][0].as_str().unwrap().starts_with("Two threats at once"), "{why}");
    assert_eq!((why["line"].as_array().unwrap().len(), why["alternatives"].is_array()), (3, true));
    let text = ask(&[]).ok();
    assert!(
        text.contains("? It wins in 2 moves.") && text.contains("Two threats at once"),
        "{text}"
    );
}
