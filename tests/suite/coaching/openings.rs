//! Folded moves, traps, and the safe tree.

use std::collections::HashSet;

use merels::openings::{OpeningsError, TrapKind};
use merels::{Game, Move, Rules, Value, read_records};

use super::{folder, oracle};
use crate::common::{cases, men, position, random_position, run};

/// Its mirror image and its exchange of rings leave it as it is.
const SYMMETRIC: &str = "......../.W....../........ b 4,5";

#[test]
fn a_query_folds_symmetric_moves_and_long_runs_unless_all_are_wanted() {
    let moves = |args: &[&str]| {
        let text = run(&folder(), &[&["query"], args].concat()).ok();
        text.split_once("Moves, best first").unwrap().1.to_owned()
    };
    let folded = moves(&[SYMMETRIC]);
    assert!(folded.contains("9 different ones of 23") && folded.contains("(c3 e3 g1)"), "{folded}");
    assert_eq!(moves(&[SYMMETRIC, "--all"]).lines().count(), 1 + 23);
    let flights = moves(&["B.WWW.B./.....B../........ w"]);
    assert!(
        flights.lines().count() < 12 && flights.contains("51 moves  loss in 1 move"),
        "{flights}"
    );
    assert_eq!(flights.matches('-').count(), 54);
}

#[test]
fn replies_are_named_and_a_plain_threat_is_no_trap() {
    let (oracle, rng) = (oracle(), &mut fastrand::Rng::with_seed(3));
    let (mut lures, mut blocked) = (HashSet::new(), None);
    for start in (0..cases(300)).map(|_| random_position(rng, men(5))) {
        for replies in oracle.replies(start).unwrap() {
            let next = start.play(replies.play, oracle.rules()).unwrap();
            let ranked = oracle.ranked_moves(next).unwrap();
            let with = |value| {
                let moves = ranked.iter().filter(|m| m.verdict.value == value);
                let mut moves: Vec<Move> = moves.map(|m| m.play).collect();
                moves.sort();
                moves
            };
            assert_eq!(
                [&replies.holding, &replies.losing],
                [&with(Value::Draw), &with(Value::Loss)]
            );
            lures.insert(replies.kind());
            if let ([block], TrapKind::Threat) = (&replies.holding[..], replies.kind())
                && replies.threats.contains(block.to().unwrap())
            {
                blocked = Some((start, *block));
            }
        }
    }
    assert_eq!(
        lures,
        [TrapKind::Trap, TrapKind::Quiet, TrapKind::Threat, TrapKind::Harmless].into()
    );
    let (start, block) = blocked.unwrap();
    let text = run(&folder(), &["query", &start.to_string(), "--traps", "--all"]).ok();
    let (_, threats) = text.split_once("a plain threat").unwrap();
    let named = format!("threatens a mill on {}\n    Holding: {block}\n", block.to().unwrap());
    assert!(threats.contains(&named), "{text}");

    let mut graded = oracle.replies(start).unwrap();
    graded.sort_by_key(|draw| std::cmp::Reverse(draw.grade));
    let places = graded.iter().map(|draw| text.find(&format!("  {}: {}, ", draw.play, draw.grade)));
    assert!(places.map(Option::unwrap).is_sorted(), "{text}");
}

#[test]
fn the_tree_has_every_safe_line_once_up_to_symmetry_and_marks_the_rest() {
    let (oracle, start) = (oracle(), position("W......./...B..../........ w 2,2"));
    let openings = oracle.openings(&Game::new(start, oracle.rules()), 3).unwrap();
    let (mut path, mut reached) = (vec![start], Vec::new());
    for m in &openings.moves {
        path.truncate(m.ply);
        let (before, next) =
            (path[m.ply - 1], path[m.ply - 1].play(m.play, oracle.rules()).unwrap());
        assert_eq!([m.before, -m.after], [before, next].map(|at| oracle.value(at).unwrap()));
        if !m.is_mistake() && m.transposes_to.is_none() {
            path.push(next);
            reached.extend((m.ply == 3).then_some(next.canonical()));
        }
    }
    let mut expected = HashSet::from([start]);
    for _ in 0..3 {
        let safe = |at| {
            let moves = oracle.ranked_moves(at).unwrap();
            let best = moves.iter().take_while(|m| m.verdict.value == moves[0].verdict.value);
            best.map(|m| merels::Position::play(at, m.play, oracle.rules()).unwrap().canonical())
                .collect::<Vec<_>>()
        };
        expected = expected.into_iter().flat_map(safe).collect();
    }
    assert_eq!((reached.len(), HashSet::from_iter(reached)), (expected.len(), expected));
    let mistakes = openings.moves.iter().filter(|m| m.is_mistake()).count();
    assert!(mistakes > 0 && openings.to_pgn().matches("? {").count() == mistakes);
}

#[test]
fn the_pgn_begins_with_the_game_and_a_tree_too_large_is_refused() {
    let game = format!("{SYMMETRIC} f4");
    let pgn = run(&folder(), &["openings", &game, "--depth", "2", "--pgn"]).ok();
    let record = read_records(pgn.as_bytes()).unwrap().remove(0).unwrap();
    assert_eq!(record.game(Rules::default()).unwrap().moves().len(), 3);
    assert!(record.warnings().is_empty() && pgn.contains("1... f4\n2. "), "{pgn}");
    let text = run(&folder(), &["openings", SYMMETRIC]).ok();
    assert!(text.contains("1... a1  The same as c3 e3 g1.\n  Safe: "), "{text}");
    let quiet = Game::new(position("W.W.W.W./B.B.B.B./........ w"), Rules::default());
    assert!(matches!(oracle().openings(&quiet, 100), Err(OpeningsError::TooLarge)));
}
