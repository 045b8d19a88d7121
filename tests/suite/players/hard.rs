//! Hard never errs.

use merels::{Game, Level, Oracle, Player, Position, Rules, Value};

use super::choice;
use crate::common::{men, no_tables, oracle, random_position, rules};

fn rule_sets() -> [Rules; 3] {
    [Rules::default(), rules(false, "100"), rules(true, "never")]
}

/// A position of up to five men a side that is not over; one in two has a counter.
fn any_position(rng: &mut fastrand::Rng, rules: Rules) -> Position {
    loop {
        let scope = if rng.bool() { men(5) } else { men(5).endgames_only() };
        let counter = if rng.bool() { 0 } else { rng.u32(70..100) };
        let position = random_position(rng, scope).with_counter(counter);
        if position.ending(rules).is_none() {
            return position;
        }
    }
}

#[test]
fn hard_keeps_the_value_under_every_rule_set() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rules in rule_sets() {
        let (oracle, mut seen) = (oracle(rules, men(5)), Vec::new());
        for seed in 0..400 {
            let position = any_position(&mut rng, rules);
            let chosen = choice(Level::Hard, seed, &oracle, &Game::new(position, rules));
            let value = oracle.value(position).unwrap();
            let next = position.play(chosen.play, rules).unwrap();
            assert_eq!(-oracle.value(next).unwrap(), value, "{position}: {}", chosen.play);
            assert!(chosen.exact, "{position}");
            seen.push(value);
        }
        assert!([Value::Win, Value::Draw, Value::Loss].iter().all(|value| seen.contains(value)));
    }
}

#[test]
fn without_tables_hard_searches_and_says_that_it_is_not_exact() {
    let oracle = Oracle::open(no_tables(), Rules::default());
    let mut game = Game::new(Position::START, oracle.rules());
    let mut players = [Player::new(Level::Hard, 1), Player::new(Level::Easy, 1)];
    while let Some(chosen) = players[game.moves().len() % 2].choose(&oracle, &game).unwrap() {
        assert!(!chosen.exact || game.moves().len() > 10);
        game.play(chosen.play).unwrap();
    }
    assert_eq!(game.winner(), Some(merels::Side::White));
}
