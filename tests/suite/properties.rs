//! What must hold for every position, tried on seeded random ones.

use std::sync::LazyLock;

use merels::rules::{Point, PointSet};
use merels::{Game, Oracle, Position, Rules, Setup, Value};

use crate::common::{self, men, oracle, random_position, rules, with_colours_changed};
use crate::plain_solver::image;

/// A short limit, so that the counter often matters.
static ORACLES: LazyLock<[Oracle; 2]> =
    LazyLock::new(|| [oracle(Rules::default(), men(6)), oracle(rules(false, "13"), men(5))]);

fn cases() -> impl Iterator<Item = (&'static Oracle, Position)> {
    let mut rng = fastrand::Rng::with_seed(9);
    (0..common::cases(1500)).map(move |_| {
        let which = rng.u8(..2);
        let oracle = &ORACLES[usize::from(which)];
        let scope = if rng.bool() { men(6 - which).endgames_only() } else { men(6 - which) };
        let limit = u32::from(oracle.rules().draw_limit().plies().unwrap());
        let counter = if rng.bool() { 0 } else { limit + 1 - rng.u32(..=limit.min(30)) };
        (oracle, random_position(&mut rng, scope).with_counter(counter))
    })
}

fn turned(men: PointSet, symmetry: usize) -> PointSet {
    let bits = (0..24).filter(|&i| men.contains(Point::ALL[i])).map(|i| 1 << i).sum();
    (0..24).filter(|i| image(bits, symmetry) >> i & 1 == 1).map(|i| Point::ALL[i]).collect()
}

#[test]
fn symmetries_and_a_change_of_colours_keep_the_verdict() {
    for (oracle, position) in cases() {
        let verdict = oracle.verdict(position).unwrap();
        let verdict_of = |setup: Setup| oracle.verdict(setup.try_into().unwrap()).unwrap();
        for symmetry in 0..16 {
            let mut setup = Setup::from(position);
            setup.white = turned(setup.white, symmetry);
            setup.black = turned(setup.black, symmetry);
            assert_eq!(verdict_of(setup), verdict, "{position}, symmetry {symmetry}");
            if !position.is_placing() {
                assert_eq!(verdict_of(with_colours_changed(setup)), verdict, "{position}");
            }
        }
    }
}

#[test]
fn a_verdict_is_the_best_of_its_moves_at_any_counter() {
    for (oracle, position) in cases() {
        let verdict = oracle.verdict(position).unwrap();
        let moves = oracle.ranked_moves(position).unwrap();
        assert_eq!(oracle.value(position).unwrap(), verdict.value, "{position}");
        match position.ending(oracle.rules()) {
            Some(ending) => {
                assert!(moves.is_empty() && verdict.value == ending.value(), "{position}");
            }
            None => assert_eq!(moves[0].verdict, verdict, "{position}"),
        }
        for ranked in moves {
            let next = position.play(ranked.play, oracle.rules()).unwrap();
            assert_eq!(-oracle.value(next).unwrap(), ranked.verdict.value, "{next}");
        }
    }
}

#[test]
fn the_native_notation_reads_what_it_writes() {
    for (_, position) in cases() {
        assert_eq!(position.to_string().parse(), Ok(position));
    }
}

#[test]
fn a_line_keeps_the_value_at_every_ply_and_plays_a_win_to_the_end() {
    let (oracle, mut rng) = (&ORACLES[0], fastrand::Rng::with_seed(4));
    for _ in 0..100 {
        let mut game = Game::new(random_position(&mut rng, men(6)), oracle.rules());
        let mut value = oracle.value(game.position()).unwrap();
        for m in oracle.line(game.position()).unwrap() {
            game.play(m).unwrap();
            value = -value;
            assert_eq!(oracle.value(game.position()).unwrap(), value, "{game:?}");
        }
        match game.ending() {
            Some(ending) => assert_eq!(ending.value(), value, "{game:?}"),
            None => assert_eq!((value, game.moves().len()), (Value::Draw, 20), "{game:?}"),
        }
    }
}

#[test]
fn fewer_tables_give_the_same_answer_or_none() {
    let (full, mut rng) = (&ORACLES[0], fastrand::Rng::with_seed(5));
    for scope in [men(6).endgames_only(), men(5)] {
        let partial = oracle(full.rules(), scope);
        let (mut proved, mut refused) = (0, 0);
        for position in std::iter::repeat_with(|| random_position(&mut rng, men(6))).take(600) {
            let needed = merels::Scope::needed_for(position);
            let is_covered =
                needed.men() <= scope.men() && (scope.has_placing() || !needed.has_placing());
            match partial.verdict(position) {
                Ok(verdict) => {
                    assert_eq!(verdict, full.verdict(position).unwrap(), "{position}");
                    proved += usize::from(!is_covered && needed.men() > 4);
                }
                Err(error) => {
                    assert!(error.is_missing() && !is_covered, "{position}: {error}");
                    refused += 1;
                }
            }
        }
        assert!(proved > 10 && refused > 10, "{proved} proved by search, {refused} refused");
    }
}

#[test]
fn an_oracle_can_be_shared_between_threads() {
    let position = crate::common::position("B.WWW.B./.....B../........ w");
    let oracle = std::sync::Arc::new(Oracle::open(crate::common::no_tables(), Rules::default()));
    let threads = [oracle.clone(), oracle]
        .map(|oracle| std::thread::spawn(move || oracle.verdict(position).unwrap().dtz));
    assert_eq!(threads.map(|thread| thread.join().unwrap()), [Some(23); 2]);
}
