//! The bulk calls give what single questions do.

use merels::{Oracle, Position, Rules, TableError, Variant};

use crate::common::{
    cases, men, no_tables, oracle, position, random_position, rules, timed_tables,
};

/// Of all sectors of up to five men, with counters on either side of the limit.
fn positions(count: usize) -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(1);
    let scopes = [men(5), men(5).endgames_only()].into_iter().cycle().take(count);
    let counters = [0, 0, 1, 75, 95, 98, 99, 100];
    scopes
        .map(|scope| random_position(&mut rng, scope).with_counter(rng.choice(counters).unwrap()))
        .collect()
}

#[test]
fn values_and_distances_come_in_the_order_of_the_positions() {
    let oracle = Oracle::open(timed_tables(Rules::default(), men(5)), Rules::default());
    let positions = positions(cases(3000));
    let values = positions.iter().map(|&at| oracle.verdict(at).unwrap().value);
    assert_eq!(oracle.values(&positions).unwrap(), values.collect::<Vec<_>>());
    let dtms = positions.iter().map(|&at| oracle.dtm(at).unwrap());
    assert_eq!(oracle.dtms(&positions).unwrap(), dtms.collect::<Vec<_>>());
    assert_eq!(oracle.values(&[]).unwrap(), []);
}

#[test]
fn every_move_has_its_ranked_value_also_where_the_limit_cuts_wins_short() {
    let mut positions = positions(cases(600));
    let small = positions.iter().filter(|&&at| merels::Scope::needed_for(at).men() <= 4);
    let small: Vec<_> = small.map(|at| at.with_counter(at.counter() % 7)).collect();
    let mill = position("WW.W..../BB.B..../.......B w")
        .play_partly("g4-g7".parse().unwrap(), Rules::default());
    positions.push(mill.unwrap());
    for (oracle, positions) in [
        (oracle(Rules::default(), men(5)), positions),
        (Oracle::open(no_tables(), rules(false, "7")), small),
    ] {
        for (mut valued, &at) in oracle.move_values(&positions).unwrap().into_iter().zip(&positions)
        {
            let mut ranked: Vec<_> = oracle
                .ranked_moves(at)
                .unwrap()
                .iter()
                .map(|m| (m.play, m.verdict.value))
                .collect();
            ranked.sort();
            valued.sort();
            assert_eq!(valued, ranked, "{at}");
        }
    }
}

#[test]
fn one_position_without_an_answer_fails_them_all() {
    let (oracle, mut positions) = (oracle(Rules::default(), men(5)), positions(100));
    positions[70] = Position::START;
    assert!(oracle.values(&positions).unwrap_err().is_missing());
    positions[70] = Position::start(Variant::Lasker);
    assert!(matches!(oracle.values(&positions), Err(TableError::OtherRules(_))));
    assert!(matches!(oracle.dtms(&positions[70..=70]), Err(TableError::OtherRules(_))));
}
