//! The library, the terminal, HTTP and UCI answer alike under any stated rules. Python's tests hold it to
//! the terminal.

use merels::rules::{StatedRules, Switch};
use merels::{Game, Oracle, Position, Value, read_moves};
use serde_json::json;

use super::Server;
use crate::common::{is_thorough, men, no_tables, random_position, run, run_with_input};

/// What each switch may be stated as. It may also be left open.
fn settings(switch: &Switch) -> &[&'static str] {
    match switch.name {
        "variant" => &["nine", "twelve", "morabaraba", "morabaraba-tournament", "lasker"],
        "draw_after" => &["100", "5", "never"],
        "endgame_draw_after" => &["4", "never"],
        _ => &["true", "false"],
    }
}

type Statement = (&'static Switch, &'static str);

fn every_combination() -> Vec<Vec<Statement>> {
    Switch::ALL.iter().fold(vec![vec![]], |open, switch| {
        let with =
            |setting| open.iter().map(move |earlier| [earlier, &[(switch, setting)][..]].concat());
        settings(switch).iter().copied().flat_map(with).chain(open.clone()).collect()
    })
}

fn flag(&(switch, setting): &Statement) -> String {
    let name = switch.name.replace('_', "-");
    match setting {
        "true" => format!("--{name}"),
        "false" => format!("--no-{name}"),
        _ => format!("--{name}={setting}"),
    }
}

/// Moves that go round in a circle, or that end with a flight. Not all rules allow them.
fn any_moves(rng: &mut fastrand::Rng, start: Position) -> String {
    let mut game = Game::new(start, merels::Rules::default());
    for _ in 0..2 {
        let quiet = game.legal_moves().into_iter().filter(|m| m.is_quiet());
        let is_slide = |m: &merels::Move| {
            start.variant().neighbours(m.from().unwrap()).contains(m.to().unwrap())
        };
        let flies = rng.u8(..6) == 0;
        game.play(rng.choice(Vec::from_iter(quiet.filter(|m| flies || is_slide(m)))).unwrap())
            .unwrap();
    }
    let there = game.moves().iter().map(ToString::to_string);
    let back = game.moves().iter().map(|m| format!("{}-{}", m.to().unwrap(), m.from().unwrap()));
    let plies = rng.choice([0, 2, 6, 7]).unwrap();
    Vec::from_iter(there.chain(back).cycle().take(plies)).join(" ")
}

#[test]
fn every_front_end_gives_the_same_answer_or_the_same_refusal() {
    let server = Server::start(&no_tables(), &[]);
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut all = every_combination();
    rng.shuffle(&mut all);
    let mut refusals = 0;
    for statements in all.iter().take(if is_thorough() { 500 } else { 24 }) {
        let mut stated = StatedRules::default();
        statements.iter().for_each(|(switch, setting)| stated.state(switch.name, setting).unwrap());
        let rules = stated.rules();
        let start = random_position(rng, men(3).with_variant(rules.variant()).endgames_only());
        let start = Position::parse(&format!("{} w", &start.to_string()[..26]), rules.variant());
        let Ok(start) = start else { continue };
        let moves = any_moves(rng, start);
        let case = format!("{rules:?}: {start} {moves}");

        let mut game = Game::new(start, rules);
        let played = read_moves(&moves).unwrap().into_iter().try_for_each(|m| game.play(m));
        let flags: Vec<String> = statements.iter().map(flag).collect();
        let position = start.to_string();
        let mut args = vec!["query", &position, "--moves", &moves, "--json"];
        args.extend(flags.iter().map(String::as_str));
        let terminal = run(&no_tables(), &args);
        let params =
            statements.iter().map(|(switch, setting)| format!("&{}={setting}", switch.name));
        let http = server.get(&format!(
            "/api/query?position={start}&moves={moves}{}",
            String::from_iter(params)
        ));
        let options = statements.iter().map(|(switch, setting)| {
            format!("setoption name {} value {}\n", switch.sanmill, setting.replace("never", "0"))
        });
        let commands =
            format!("{}position fen {start} moves {moves}\ngo\n", String::from_iter(options));
        let uci = run_with_input(&no_tables(), &["uci"], commands).ok();

        if let Err(refusal) = played {
            let cause = refusal.to_string();
            terminal.fails(2, &[&cause]);
            http.fails(400, &cause);
            assert!(uci.contains(&cause), "{case}: {uci}");
            refusals += 1;
            continue;
        }
        let oracle = Oracle::open(no_tables(), rules);
        let verdict = oracle.verdict_in(&game).unwrap();
        let best = oracle.best_move(&game).unwrap().map(|best| best.play);
        let answer = terminal.json();
        assert_eq!(http.json(), answer, "{case}");
        assert_eq!(
            json!([answer["rules"], answer["value"], answer["dtz"], answer["best"]]),
            json!([rules, verdict.value, verdict.dtz, best]),
            "{case}"
        );
        let token = uci.rsplit_once("bestmove ").unwrap().1.trim();
        let mut held = oracle.ranked_moves_in(&game).unwrap();
        held.retain(|m| m.verdict.value == verdict.value);
        assert_eq!(
            held.iter().any(|m| m.play.to_string().starts_with(token)),
            best.is_some(),
            "{case}"
        );
        assert_eq!(
            !uci.contains("score cp 0 ") && best.is_some(),
            best.is_some() && verdict.value != Value::Draw,
            "{case}: {uci}"
        );
    }
    assert!(refusals > 0);
}

#[test]
fn numbers_are_read_in_the_numbering_that_is_named() {
    let server = Server::start(&no_tables(), &[]);
    let query = |params| server.get(&format!("/api/query?position={}&{params}", super::THREE_EACH));
    let after = query("moves=g4-a4").json();
    assert_eq!(query("moves=369&numbering=openspiel").json(), after);
    assert_eq!(query("moves=E4-E8&numbering=mssa").json(), after);
    query("moves=1&numbering=roman").fails(400, "numbering");
}
