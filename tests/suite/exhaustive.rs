//! Every stored position with up to four men a side, against the plain solver.
//!
//! Bridged positions and the dtz of wins are searched, from what is stored. That is slow, and the same code
//! for them all, so only a thorough run asks for each one.

use merels::rules::Point;
use merels::{Rules, Scope, Value, Variant};
use rayon::prelude::*;

use crate::common::{is_thorough, men, oracle, position_in, rules};
use crate::plain_solver::{PlainRules, PlainSolver, boards, points};

/// For rules whose placing phase is solved as that of some others is.
fn moving_phase() -> Scope {
    if is_thorough() { men(4) } else { men(4).endgames_only() }
}

fn agrees_with_the_plain_solver(rules: Rules, scope: Scope) {
    let scope = scope.with_variant(rules.variant());
    let oracle = oracle(rules, scope);
    let stride = if is_thorough() { 1 } else { 101 };
    let is_chosen = |&(mover, opponent): &(u32, u32)| (mover + opponent) % stride == 0;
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
        let mut boards: Vec<_> = boards(key).collect();
        compared += boards.len() as u64;
        if (1..=4).contains(&(key[2] + key[3])) && rules.variant() != Variant::Lasker {
            boards.retain(is_chosen);
        }
        let set = |men| points(men).map(|i| Point::ALL[i as usize]).collect();
        let positions: Vec<_> = boards
            .iter()
            .map(|&(mover, opponent)| position_in(sector, set(mover), set(opponent)))
            .collect();
        let values = oracle.values(&positions).unwrap();
        (boards.par_iter().zip(&positions).zip(values)).for_each(|((&board, &position), value)| {
            let (expected, dtz) = plain.answer(key, board);
            assert_eq!(value, expected, "{position}");
            if dtz.is_some() && value == Value::Loss || is_chosen(&board) {
                let verdict = oracle.verdict(position).unwrap();
                assert_eq!((verdict.value, verdict.dtz), (expected, dtz), "{position}");
            }
        });
    }
    assert!(16 * compared >= scope.sectors().map(|sector| sector.boards()).sum());
}

#[test]
fn with_the_default_rules() {
    agrees_with_the_plain_solver(Rules::default(), men(4));
}

#[test]
fn without_flying_or_a_limit() {
    agrees_with_the_plain_solver(rules(false, "never"), moving_phase());
}

#[test]
fn with_a_small_odd_limit() {
    agrees_with_the_plain_solver(rules(true, "7"), moving_phase());
}

#[test]
fn without_flying_and_with_a_small_odd_limit() {
    agrees_with_the_plain_solver(rules(false, "5"), moving_phase());
}

#[test]
fn with_diagonals() {
    agrees_with_the_plain_solver(rules(true, "6").with_variant(Variant::Twelve), moving_phase());
}

#[test]
fn with_diagonals_and_captures_from_mills_but_no_flying() {
    let rules = rules(false, "9").with_variant(Variant::Morabaraba);
    agrees_with_the_plain_solver(rules.with_take_from_mills(true), men(4));
}

#[test]
fn in_lasker_morris_with_a_small_odd_limit() {
    agrees_with_the_plain_solver(rules(true, "5").with_variant(Variant::Lasker), men(4));
}
