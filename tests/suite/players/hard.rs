//! Hard never errs, finishes what it has won, and makes the rest difficult.

use std::collections::HashSet;

use merels::rules::{Ending, Verdict};
use merels::sample::Samples;
use merels::stats::counts;
use merels::{
    Distance, Game, Level, Move, Oracle, Player, Position, Rules, SampleFilter, Scope, Side, Value,
    Variant,
};

use super::{FIVE_A_SIDE, choice, damaged_tables, game};
use crate::common::{cases, men, no_tables, oracle, position, random_position, rules};

fn rule_sets() -> [Rules; 3] {
    [Rules::default(), rules(false, "50"), rules(true, "never")]
}

/// Five men a side under the default rules; four, which take no files, under the others.
fn small_oracle(rules: Rules) -> (Oracle, Scope) {
    match rules == Rules::default() {
        true => (oracle(rules, men(5)), men(5)),
        false => (Oracle::open(no_tables(), rules), men(4)),
    }
}

/// Positions that are not over. Half are drawn from the moving phase alone, which has few sectors.
fn positions(rules: Rules, scope: Scope) -> impl Iterator<Item = Position> {
    let mut rng = fastrand::Rng::with_seed(1);
    let scopes = [scope, scope.endgames_only()].into_iter().cycle();
    scopes
        .map(move |scope| random_position(&mut rng, scope))
        .filter(move |p| p.ending(rules).is_none())
}

fn sampled(oracle: &Oracle, value: Value, dtz: u16, count: usize) -> Vec<(Position, Verdict)> {
    let mut filter = SampleFilter::default();
    filter.sectors = men(5).endgames_only().sectors().collect();
    (filter.value, filter.dtz) = (Some(value), (dtz > 0).then_some(dtz..=u16::MAX));
    let mut samples = Samples::new(oracle, filter, 1).unwrap();
    (0..count).map(|_| samples.next().expect("some position passes").unwrap()).collect()
}

fn hard(oracle: &Oracle, game: &Game) -> Move {
    choice(Level::Hard, 1, oracle, game).play
}

fn verdict_of(oracle: &Oracle, position: Position, m: Move) -> Verdict {
    oracle.ranked_moves(position).unwrap().iter().find(|ranked| ranked.play == m).unwrap().verdict
}

/// Plays a won position, with no ply to spare on the counter, against the longest defence.
#[track_caller]
pub fn assert_converts(oracle: &Oracle, won: Position) {
    let (rules, dtz) = (oracle.rules(), oracle.verdict(won).unwrap().dtz);
    let spare = won.draw_limit(rules).plies().zip(dtz).map_or(0, |(limit, dtz)| limit - dtz);
    let mut game = Game::new(won.with_counter(spare.into()), rules);
    let mut player = Player::new(Level::Hard, 1);
    while let Some(chosen) = player.choose(oracle, &game).unwrap() {
        game.play(chosen.play).unwrap();
        let defences = oracle.ranked_moves(game.position()).unwrap();
        let repetition = defences.iter().find(|ranked| game.draws_by_repetition(ranked.play));
        if let Some(defence) = repetition.or(defences.first()).filter(|_| game.ending().is_none()) {
            game.play(defence.play).unwrap();
        }
        assert!(game.moves().len() < 1000, "{won}");
    }
    assert_eq!(game.winner(), Some(won.turn()), "{won}: {:?}", game.moves());
}

#[test]
fn hard_keeps_the_value_with_any_counter_and_rules() {
    for rules in rule_sets() {
        let ((oracle, scope), mut seen) = (small_oracle(rules), HashSet::new());
        let limit = u32::from(rules.draw_limit().plies().unwrap_or(500));
        for (seed, position) in (0..cases(200) as u32).zip(positions(rules, scope)) {
            let position = position.with_counter([0, limit - 1 - seed % 25][seed as usize / 2 % 2]);
            let chosen = choice(Level::Hard, seed.into(), &oracle, &Game::new(position, rules));
            let value = oracle.value(position).unwrap();
            assert_eq!(verdict_of(&oracle, position, chosen.play).value, value, "{position}");
            assert!(chosen.exact, "{position}");
            seen.insert(value);
        }
        assert_eq!(seen.len(), 3);
    }
}

#[test]
fn hard_keeps_the_value_with_a_capture_that_is_owed() {
    let (oracle, scope) = small_oracle(Rules::default());
    let owing = positions(oracle.rules(), scope).filter_map(|position| {
        let capture =
            *position.legal_moves(oracle.rules()).iter().find(|m| m.capture().is_some())?;
        position.play_partly(capture.without_capture()?, oracle.rules()).ok()
    });
    for position in owing.take(cases(100)) {
        let removal = hard(&oracle, &Game::new(position, oracle.rules()));
        assert_eq!(verdict_of(&oracle, position, removal).value, oracle.value(position).unwrap());
    }
}

#[test]
fn hard_wins_every_won_position_against_the_longest_defence() {
    for rules in rule_sets() {
        let (oracle, scope) = small_oracle(rules);
        let is_won = |position: &Position| oracle.value(*position).unwrap() == Value::Win;
        positions(rules, scope)
            .filter(is_won)
            .take(cases(30))
            .for_each(|won| assert_converts(&oracle, won));
    }
    let oracle = oracle(Rules::default(), men(5));
    sampled(&oracle, Value::Win, 15, 15).iter().for_each(|&(won, _)| assert_converts(&oracle, won));
}

fn assert_converts_the_longest_wins(oracle: &Oracle, scope: Scope) {
    let stats = counts(oracle, Distance::ToCapture).unwrap();
    for sector in scope.endgames_only().sectors() {
        let stats = stats.iter().find(|stats| stats.sector == sector).expect("it is generated");
        // Three men never beat six or more.
        let Some(longest) = stats.longest_win else { continue };
        let mut filter = SampleFilter::default();
        (filter.sectors, filter.value) = (vec![sector], Some(Value::Win));
        filter.dtz = Some(longest..=longest);
        let sample = Samples::new(oracle, filter, 1).unwrap().next();
        let (won, verdict) = sample.expect("the longest win is found").unwrap();
        assert_eq!(verdict.dtz, stats.longest_win, "{sector}");
        assert_converts(oracle, won);
    }
}

#[test]
fn hard_converts_the_longest_win_of_each_small_sector() {
    assert_converts_the_longest_wins(&oracle(Rules::default(), men(5)), men(5));
}

#[test]
#[ignore = "reads all the endgames from the default table folder"]
fn hard_converts_the_longest_win_of_every_sector() {
    let oracle = Oracle::open(merels::default_folder(), Rules::default());
    assert_converts_the_longest_wins(&oracle, Scope::whole(Variant::Nine).endgames_only());
}

#[test]
fn hard_ends_the_game_rather_than_take_a_man() {
    // White can close a mill, but a1-a4 leaves Black without a move.
    let game = game("white a1 d2 d6 f4 g1 black a7 d7 g7 g4 turn white", "");
    let oracle = oracle(Rules::default(), men(5));
    assert!(game.legal_moves().iter().any(|m| m.capture().is_some()));
    for seed in 0..10 {
        let mut game = game.clone();
        game.play(choice(Level::Hard, seed, &oracle, &game).play).unwrap();
        assert_eq!(game.ending(), Some(Ending::Blocked));
    }
}

/// A game that has gone round a circle of four quiet plies, and stands `rest` plies into a second.
fn in_a_circle(start: Position, first: Move, rest: usize) -> Option<Game> {
    let back = |m: Move| Some(Move::step(m.to()?, m.from()?));
    let mut game = Game::new(start, Rules::default());
    let reply = *start.play(first, game.rules()).ok()?.legal_moves(game.rules()).first()?;
    let circle = [first, reply, back(first)?, back(reply)?];
    circle.iter().cycle().take(4 + rest).try_for_each(|&m| game.play(m)).ok()?;
    Some(game).filter(|game| game.position().counter() as usize == 4 + rest)
}

fn allows_repetition(game: &Game, m: Move) -> bool {
    let mut game = game.clone();
    game.play(m).unwrap();
    game.ending() == Some(Ending::Repetition)
        || game.legal_moves().iter().any(|&reply| game.draws_by_repetition(reply))
}

#[test]
fn hard_avoids_a_third_occurrence_unless_it_is_lost() {
    let oracle = oracle(Rules::default(), men(5));
    let (mut avoided, mut escaped) = (HashSet::new(), 0);
    let starts = [Value::Win, Value::Draw, Value::Loss].map(|value| sampled(&oracle, value, 0, 75));
    for (start, _) in starts.into_iter().flatten() {
        let quiet = start.legal_moves(oracle.rules()).iter().copied().find(|m| m.is_quiet());
        for game in [2, 3].into_iter().filter_map(|rest| in_a_circle(start, quiet?, rest)) {
            let value = oracle.value(game.position()).unwrap();
            let ranked = oracle.ranked_moves(game.position()).unwrap();
            let best = ranked.iter().filter(|ranked| ranked.verdict.value == value);
            let (risky, safe): (Vec<_>, Vec<_>) =
                best.map(|ranked| ranked.play).partition(|&m| allows_repetition(&game, m));
            if value != Value::Loss && !risky.is_empty() && !safe.is_empty() {
                let played = hard(&oracle, &game);
                assert!(safe.contains(&played), "{start}: {:?} {played}", game.moves());
                avoided.insert((value, game.moves().len()));
            } else if value == Value::Loss && risky.iter().any(|&m| game.draws_by_repetition(m)) {
                let played = hard(&oracle, &game);
                assert!(game.draws_by_repetition(played), "{start}: {:?}", game.moves());
                escaped += 1;
            }
        }
    }
    assert!(avoided.len() == 4 && escaped > 0, "{avoided:?} {escaped}");
}

#[test]
fn without_distances_hard_puts_off_the_opponents_next_capture_when_lost() {
    let oracle = oracle(Rules::default(), men(5));
    let mut losses = sampled(&oracle, Value::Loss, 4, 1000);
    losses.retain(|&(lost, _)| oracle.dtm(lost).is_err_and(|error| error.is_missing()));
    for &(lost, verdict) in &losses[..100] {
        let next = lost.play(hard(&oracle, &Game::new(lost, oracle.rules())), oracle.rules());
        assert!(oracle.verdict(next.unwrap()).unwrap().dtz.unwrap() + 1 >= verdict.dtz.unwrap());
    }
}

#[test]
fn hards_drawing_moves_lead_medium_astray_more_often_than_others() {
    let oracle = oracle(Rules::default(), men(5));
    let leads_astray = |drawn: Position, m| {
        let mut game = Game::new(drawn, oracle.rules());
        game.play(m).unwrap();
        game.play(choice(Level::Medium, 1, &oracle, &game).play).unwrap();
        f64::from(oracle.value(game.position()).unwrap() == Value::Win)
    };
    let (mut traps, mut others) = (0.0, 0.0);
    let is_drawn = |position: &Position| oracle.value(*position).unwrap() == Value::Draw;
    for drawn in positions(oracle.rules(), men(5)).filter(is_drawn).take(cases(100)) {
        let mut draws = oracle.ranked_moves(drawn).unwrap();
        draws.retain(|ranked| ranked.verdict.value == Value::Draw);
        traps += leads_astray(drawn, hard(&oracle, &Game::new(drawn, oracle.rules())));
        others += draws.iter().map(|draw| leads_astray(drawn, draw.play)).sum::<f64>()
            / draws.len() as f64;
    }
    assert!(traps > 2.0 * others && others > 0.0, "{traps} against {others}");
}

#[test]
fn after_its_opening_hard_plays_a_draw_of_nearly_the_best_grade_which_symmetry_does_not_change() {
    let oracle = oracle(Rules::default(), men(5));
    let is_drawn = |position: &Position| oracle.value(*position).unwrap() == Value::Draw;
    let grades = |position| -> Vec<u16> {
        let mut grades: Vec<_> =
            oracle.replies(position).unwrap().iter().map(|draw| draw.grade).collect();
        grades.sort();
        grades
    };
    let mut widest = 0;
    let is_opened = |p: &Position| p.men(Side::White).len() + p.men(Side::Black).len() > 2;
    for drawn in positions(oracle.rules(), men(5)).filter(is_opened).filter(is_drawn).take(20) {
        let (played, all) = (hard(&oracle, &Game::new(drawn, oracle.rules())), grades(drawn));
        let chosen = oracle.replies(drawn).unwrap().into_iter().find(|draw| draw.play == played);
        let (grade, best) = (chosen.unwrap().grade, all[all.len() - 1]);
        assert!(best <= 1000 && grade + grade / 10 >= best, "{drawn}: {grade} of {all:?}");
        assert_eq!(all, grades(drawn.canonical()));
        widest = widest.max(best - all[0]);
    }
    assert!(widest > 200, "{widest}");
}

#[test]
fn hard_opens_with_draws_of_many_grades_and_favours_the_better_ones() {
    let oracle = oracle(Rules::default(), men(5));
    let start = game("......../.W....../.....B.. w 4,4", "");
    let draws = oracle.replies(start.position()).unwrap();
    let grade_of = |m| draws.iter().find(|draw| draw.play == m).expect("a drawing move").grade;
    let played: Vec<_> = (0..cases(40) as u64)
        .map(|seed| grade_of(choice(Level::Hard, seed, &oracle, &start).play))
        .collect();
    let mean = |grades: &[u16]| f64::from(grades.iter().sum::<u16>()) / grades.len() as f64;
    let all: Vec<_> = draws.iter().map(|draw| draw.grade).collect();
    assert!(played.iter().collect::<HashSet<_>>().len() >= 3, "{played:?} of {all:?}");
    assert!(mean(&played) > mean(&all), "{played:?} of {all:?}");
}

#[test]
fn hard_follows_the_games_rules_and_not_the_oracles() {
    let (start, sliding) = (position("B.WWW.B./.....B../........ w"), rules(false, "100"));
    let (own, other) = (Oracle::open(no_tables(), sliding), oracle(Rules::default(), men(5)));
    let game = Game::new(start, sliding);
    assert_eq!(choice(Level::Hard, 1, &other, &game), choice(Level::Hard, 1, &own, &game));
}

#[test]
fn without_tables_hard_searches_and_is_not_exact() {
    let oracle = Oracle::open(no_tables(), Rules::default());
    let mut game = Game::new(Position::START, oracle.rules());
    let mut players = [Player::new(Level::Hard, 1), Player::new(Level::Easy, 1)];
    while let Some(chosen) = players[game.moves().len() % 2].choose(&oracle, &game).unwrap() {
        assert!(!chosen.exact || game.moves().len() > 10);
        game.play(chosen.play).unwrap();
    }
    assert_eq!(game.winner(), Some(Side::White));
}

#[test]
fn with_only_the_endgames_an_exact_move_keeps_the_value() {
    let whole = oracle(Rules::default(), men(5));
    let endgames = oracle(Rules::default(), men(5).endgames_only());
    let mut unproved = 0;
    for position in positions(whole.rules(), men(5)).take(cases(50)) {
        let chosen = choice(Level::Hard, 1, &endgames, &Game::new(position, whole.rules()));
        let is_kept =
            verdict_of(&whole, position, chosen.play).value == whole.value(position).unwrap();
        let placements = position.hand(Side::White) + position.hand(Side::Black);
        assert!(if chosen.exact { is_kept } else { placements > 5 }, "{position}");
        unproved += usize::from(!chosen.exact);
    }
    assert!(unproved > 0);
}

#[test]
fn a_damaged_table_is_an_error_for_hard_alone() {
    let folder = damaged_tables();
    let (oracle, game) = (Oracle::open(&folder, Rules::default()), game(FIVE_A_SIDE, ""));
    let error = Player::new(Level::Hard, 1).choose(&oracle, &game).unwrap_err();
    assert!(error.to_string().contains("5-5-0-0.table is damaged"), "{error}");
    assert!(!choice(Level::Medium, 1, &oracle, &game).exact);
}

#[test]
fn without_tables_hard_does_not_chase_an_early_mill() {
    // The whole game's tables give these as the only moves that draw.
    let (oracle, game) =
        (Oracle::open(no_tables(), Rules::default()), game("start", "d6 d2 b4 b2 f2"));
    let played = hard(&oracle, &game).to_string();
    assert!("a1 a4 c3 c4 d5 d7 f4 f6".contains(&played), "{played}");
}
