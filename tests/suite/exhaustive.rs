//! Every position with up to four men a side, moving, bridged or stored, against the plain solver.

use merels::rules::Point;
use merels::{Rules, Variant};
use rayon::prelude::*;

use crate::common::{men, oracle, position_in, rules};
use crate::plain_solver::{PlainRules, PlainSolver, boards, points};

fn agrees_with_the_plain_solver(rules: Rules) {
    let scope = men(4).with_variant(rules.variant());
    let oracle = oracle(rules, scope);
    let mut plain = PlainSolver::new(PlainRules {
        flying: rules.flying(),
        limit: rules.draw_limit().plies().unwrap_or(u16::MAX),
        diagonals: matches!(rules.variant(), Variant::Twelve | Variant::Morabaraba),
        from_mills: rules.take_from_mills(),
        moves_while_placing: rules.variant() == Variant::Lasker,
    });
    let mut compared = 0;
    for sector in scope.sectors() {
        let key = [sector.mover(), sector.opponent(), sector.mover_hand(), sector.opponent_hand()]
            .map(u32::from);
        plain.solve(key);
        let boards: Vec<_> = boards(key).collect();
        let set = |men| points(men).map(|i| Point::ALL[i as usize]).collect();
        let positions: Vec<_> = boards
            .iter()
            .map(|&(mover, opponent)| position_in(sector, set(mover), set(opponent)))
            .collect();
        let values = oracle.values(&positions).unwrap();
        (boards.par_iter().zip(&positions).zip(values)).for_each(|((&board, &position), value)| {
            let (expected, dtz) = plain.answer(key, board);
            assert_eq!(value, expected, "{position}");
            // Where there is no distance a verdict is its value, so a few stand for the rest.
            if dtz.is_some() || (board.0 + board.1) % 101 == 0 {
                let verdict = oracle.verdict(position).unwrap();
                assert_eq!((verdict.value, verdict.dtz), (expected, dtz), "{position}");
            }
        });
        compared += boards.len() as u64;
    }
    assert!(16 * compared >= scope.sectors().map(|sector| sector.boards()).sum());
}

#[test]
fn with_the_default_rules() {
    agrees_with_the_plain_solver(Rules::default());
}

#[test]
fn without_flying_or_a_limit() {
    agrees_with_the_plain_solver(rules(false, "never"));
}

#[test]
fn with_a_small_odd_limit() {
    agrees_with_the_plain_solver(rules(true, "7"));
}

#[test]
fn without_flying_and_with_a_small_odd_limit() {
    agrees_with_the_plain_solver(rules(false, "5"));
}

#[test]
fn with_diagonals() {
    agrees_with_the_plain_solver(rules(true, "6").with_variant(Variant::Twelve));
}

#[test]
fn with_diagonals_and_captures_from_mills_but_no_flying() {
    let rules = rules(false, "9").with_variant(Variant::Morabaraba);
    agrees_with_the_plain_solver(rules.with_take_from_mills(true));
}

#[test]
fn in_lasker_morris_with_a_small_odd_limit() {
    agrees_with_the_plain_solver(rules(true, "5").with_variant(Variant::Lasker));
}
