//! In a game with a history, a move that draws by repetition is a draw wherever it is judged.

use std::collections::HashSet;

use merels::rules::Ending;
use merels::{Game, Move, Oracle, Position, Rules, Value, default_folder, read_records, write_pgn};

use crate::common::{cases, men, no_tables, oracle, random_position, run, run_with_input};

/// A game in which both sides go there and back, with their best moves first, for so many plies.
fn in_a_circle(oracle: &Oracle, start: Position, plies: usize) -> Option<Game> {
    let [first, reply, ..] = oracle.line(start).unwrap()[..] else { return None };
    let back = |m: Move| Some(Move::step(m.to()?, m.from()?)).filter(|_| m.is_quiet());
    let mut game = Game::new(start, oracle.rules());
    let circle = [first, reply, back(first)?, back(reply)?];
    circle.into_iter().cycle().take(plies).try_for_each(|m| game.play(m)).ok()?;
    Some(game).filter(|game| game.ending().is_none())
}

fn circles(oracle: &Oracle) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(1);
    let starts = std::iter::repeat_with(move || random_position(&mut rng, men(5).endgames_only()));
    let decided = starts.filter(|&start| oracle.value(start).unwrap() != Value::Draw);
    decided.flat_map(move |start| (4..8).filter_map(move |plies| in_a_circle(oracle, start, plies)))
}

#[test]
fn best_play_ends_as_the_verdict_says_and_only_the_loser_repeats() {
    let oracle = oracle(Rules::default(), men(5));
    let mut changes = HashSet::new();
    for mut game in circles(&oracle).take(cases(400)) {
        let case = write_pgn(&game, &[]);
        let value = oracle.verdict_in(&game).unwrap().value;
        let moves = oracle.ranked_moves_in(&game).unwrap();
        assert_eq!(moves[0].verdict.value, value);
        for m in moves.iter().filter(|m| game.draws_by_repetition(m.play)) {
            assert_eq!((m.verdict.value, m.dtm), (Value::Draw, None), "{case}");
            changes.insert((oracle.value(game.position()).unwrap(), value));
        }
        let winner = match value {
            Value::Win => Some(game.position().turn()),
            Value::Draw => None,
            Value::Loss => Some(!game.position().turn()),
        };
        let line = oracle.line_in(&game).unwrap();
        assert_eq!(oracle.best_move(&game).unwrap().unwrap().play, line[0]);
        line.into_iter().for_each(|m| game.play(m).unwrap());
        assert_eq!(game.winner(), winner, "{case}");
    }
    for change in [(Value::Win, Value::Win), (Value::Loss, Value::Draw)] {
        assert!(changes.contains(&change), "{changes:?}");
    }
}

#[test]
fn a_review_marks_the_move_that_lets_a_win_go_by_repetition() {
    let oracle = oracle(Rules::default(), men(5));
    let mut marked = 0;
    for mut game in circles(&oracle).take(cases(200)) {
        let is_won = oracle.verdict_in(&game).unwrap().value == Value::Win;
        let repeating = game.legal_moves().into_iter().find(|&m| game.draws_by_repetition(m));
        let Some(m) = repeating.filter(|_| is_won) else { continue };
        game.play(m).unwrap();
        let record = read_records(write_pgn(&game, &[]).as_bytes()).unwrap().remove(0).unwrap();
        let review = oracle.review(&record).unwrap();
        let last = review.plies.last().unwrap();
        assert_eq!((last.before, last.after.value), (Value::Win, Value::Draw));
        assert!(!last.best.contains(&m) && review.to_pgn().contains(&format!("{m}? ")));
        assert_eq!(review.ending, Some(Ending::Repetition));
        marked += 1;
    }
    assert!(marked > 0);
}

#[test]
fn every_command_reads_a_record_that_plays_on_past_a_repetition() {
    let game =
        format!("W.W.W.../.B.B.B../........ w{} a7-a4", " a7-d7 d6-b6 d7-a7 b6-d6".repeat(2));
    for command in [&["query"][..], &["review"], &["play", "--friend", "--from"]] {
        let run = run_with_input(&no_tables(), &[command, &[&game]].concat(), "");
        assert!(
            run.status == 0 && format!("{}{}", run.out, run.err).contains("plays on"),
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "needs the whole game's tables"]
fn best_play_in_a_whole_game_keeps_clear_of_a_repetition() {
    let moves = "b4 d2 d6 f4 b6 d7 f6xf4 b2 f2 f4 g4 d3 d1 a7 g7 g1 e3 d5 e3-e4 d3-c3 e4-e3 c3-d3 \
                 e3-e4 d3-c3 e4-e3";
    let query = |moves: &str| run(&default_folder(), &["query", moves, "--line", "--json"]).json();
    let answer = query(moves);
    let line = answer["line"].as_array().unwrap().iter().map(|m| m.as_str().unwrap());
    let end = query(&format!("{moves} {}", Vec::from_iter(line).join(" ")));
    assert_eq!(answer["value"] == "draw", end["over"] == "repetition", "{answer}");
    assert_eq!(answer["best"], answer["line"][0]);
}
