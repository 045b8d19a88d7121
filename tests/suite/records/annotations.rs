//! Whatever merels writes, in any form, it reads back as the same games.

use fastrand::Rng;
use merels::notation::{Line, Variation};
use merels::{Game, Record, Rules, read_records};

use super::{random_game, record, sample};
use crate::common::{any_rules, cases, men, no_tables, oracle, random_position, run_with_input};

/// What people write in comments, and what would mean something outside one.
const WORDS: &str = "good|a1 was better|[%clk 0:04:58]|{|}|:-}|(|)|;|#|*|1-0|2.|$4|\"so\"|好|Zoë|\
    Flying: no|MayFly = false|[White \"X\"]|position startpos|\\|%|\n|\n\n|\t|<b>";

fn any_comment(rng: &mut Rng) -> String {
    let words: Vec<&str> = WORDS.split('|').collect();
    let chosen: Vec<&str> = (0..rng.usize(1..4)).map(|_| *rng.choice(&words).unwrap()).collect();
    let text = chosen.join(" ");
    if text.contains(['}', '\n']) {
        text.lines().map(|line| format!("\n; {line}\n")).collect()
    } else {
        format!("{{{text}}}")
    }
}

/// The moves of a game as PGN, with marks, comments and variations.
fn annotated(rng: &mut Rng, game: &Game, depth: usize) -> String {
    let mut text = String::new();
    for (play, &before) in game.moves().iter().zip(game.positions()) {
        text += &format!(" {play}{}", rng.choice(["", "", "", "!", "?!", " $14"]).unwrap());
        if rng.u8(..3) == 0 {
            text += &format!(" {}", any_comment(rng));
        }
        while depth < 3 && rng.u8(..5) == 0 {
            let other = random_game(rng, before, game.rules(), 3);
            text += &format!(" ({})", annotated(rng, &other, depth + 1));
        }
    }
    text
}

/// A saved game of a few men, under these rules.
fn any_record(rng: &mut Rng, rules: Rules) -> Record {
    let start = random_position(rng, men(4).with_variant(rules.variant()));
    let plies = rng.usize(..12);
    let game = random_game(rng, start, rules, plies);
    let tags = merels::write_pgn(&Game::new(start, rules), &[("Annotator", "Coach")]);
    let (tags, _) = tags.rsplit_once(']').unwrap();
    let moves = annotated(rng, &game, 0);
    let record = record(format!("{tags}]\n\n{}{moves} *", any_comment(rng)));
    assert_eq!(record.game(record.rules()), Ok(game), "{moves}");
    record
}

fn records(text: &str) -> Vec<Record> {
    read_records(text.as_bytes()).expect(text).into_iter().map(|read| read.expect(text)).collect()
}

fn game(record: &Record) -> Game {
    record.game(record.rules()).unwrap()
}

#[test]
fn pgn_keeps_the_rules_marks_comments_and_variations() {
    for seed in 0..cases(5_000) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let rules = any_rules(rng);
        let first = any_record(rng, rules);
        let pgn = first.to_pgn(rules).unwrap();
        let second = record(&pgn);
        assert_eq!((game(&second), second.main_line()), (game(&first), first.main_line()), "{pgn}");
        assert_eq!(second.to_pgn(rules).unwrap(), pgn);
    }
}

#[test]
fn every_form_that_convert_writes_of_several_games_reads_back_as_those() {
    for seed in 0..cases(100) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let all = Vec::from_iter((0..rng.usize(1..5)).map(|_| {
            let rules = if rng.bool() { Rules::default() } else { any_rules(rng) };
            any_record(rng, rules)
        }));
        let file: String = all.iter().map(|one| one.to_pgn(one.rules()).unwrap()).collect();
        let convert = |form| run_with_input(&no_tables(), &["convert", "-", "--to", form], &*file);
        for form in ["pgn", "moves"] {
            let written = convert(form).ok();
            assert!(records(&written).iter().map(game).eq(all.iter().map(game)), "{written}");
        }
        let ends = || all.iter().map(|one| game(one).position());
        let is_usual = all.iter().all(|one| one.rules().with_repetition(true) == Rules::default());
        for form in ["native", "fen"] {
            match convert(form) {
                written if is_usual => {
                    assert!(records(&written.ok()).iter().map(Record::start).eq(ends()), "{file}")
                }
                refusal => refusal.fails(2, &["a position cannot carry"]),
            }
        }
    }
}

/// Whether a line says all that an earlier one did.
fn keeps(new: &Line, old: &Line) -> bool {
    let has = |own: &[Variation], variation| own.contains(variation);
    new.comment.starts_with(&old.comment)
        && new.nodes.len() == old.nodes.len()
        && new.nodes.iter().zip(&old.nodes).all(|(new, old)| {
            new.play == old.play
                && new.mark.starts_with(&old.mark)
                && new.comment.starts_with(&old.comment)
                && old.variations.iter().all(|variation| has(&new.variations, variation))
        })
}

#[test]
fn a_review_adds_to_what_a_record_says_and_its_json_is_the_same_game() {
    let oracle = oracle(Rules::default(), men(5));
    let rng = &mut Rng::with_seed(1);
    let all = Vec::from_iter((0..cases(500)).map(|_| any_record(rng, oracle.rules())));
    let file: String = all.iter().map(|one| one.to_pgn(one.rules()).unwrap()).collect();
    let review = |form| run_with_input(oracle.folder(), &["review", "-", form], &*file).ok();
    let reviewed = records(&review("--pgn"));
    assert!(reviewed.iter().map(game).eq(all.iter().map(game)));
    for (new, old) in reviewed.iter().zip(&all) {
        assert!(keeps(new.main_line(), old.main_line()), "{new:#?}\n{old:#?}");
        assert_eq!(new.tag("Annotator"), Some("Coach"));
    }
    assert!(records(&review("--json")).iter().map(game).eq(all.iter().map(game)));
}

#[test]
fn a_coachs_file_keeps_its_clock_and_a_control_character_breaks_nothing() {
    let to_pgn = |bytes| run_with_input(&no_tables(), &["convert", "-", "--to", "pgn"], bytes).ok();
    let moves = "1. b4 {[%clk 0:04:58] the usual start} f4 $1\n2. d6 (2. d2 {also holds}) d2\n";
    assert!(to_pgn(sample("game-annotated.pgn")).contains(moves));
    let written = to_pgn(b"d6 {a\x0bb\x1b[31mc\x7f} f4 ; {d}".to_vec());
    let comments = record(written)
        .main_line()
        .nodes
        .iter()
        .map(|node| node.comment.clone())
        .collect::<Vec<_>>();
    assert_eq!(comments, ["a bc", "{d}"]);
}

#[test]
fn a_comment_is_never_the_header_of_a_table() {
    for tags in ["[Event \"x\"]\n\n", ""] {
        for comment in ["|position", "a quiet move, position, tempo", "id;moves;\nposition;fen\n"] {
            let text = format!("{tags}1. d6 {{{comment}}} f4 *\n");
            let record = merels::read_records(text.as_bytes()).unwrap().remove(0).unwrap();
            let nodes = &record.main_line().nodes;
            assert_eq!((nodes.len(), nodes[0].comment.as_str()), (2, comment.trim()), "{text}");
        }
    }
}

#[test]
fn a_comment_that_quotes_annotated_moves_is_read_back() {
    let text = "1. d6\n; f4 {sad} 2. b4\n*\n";
    let record = merels::read_records(text.as_bytes()).unwrap().remove(0).unwrap();
    let nodes = &record.main_line().nodes;
    assert_eq!((nodes.len(), nodes[0].comment.as_str()), (1, "f4 {sad} 2. b4"));
}
