//! The tables and the games that version 0.1.0 wrote open whole.

use merels::stats::counts;
use merels::{Distance, Oracle, Record, Rules, read_records};

use crate::common::{data, men, no_tables, oracle, random_position, rules, run, run_with_input};

#[test]
fn its_tables_are_sound_and_give_todays_answers() {
    let (folder, rules) = (data("0.1.0/tables"), rules(false, "7"));
    let command = "verify --deep --men 3 --no-flying --draw-after 7";
    let report = run(&folder, &command.split(' ').collect::<Vec<_>>()).ok();
    assert!(report.contains("All 6 tables"), "{report}");

    let (released, today) = (Oracle::open(folder, rules), oracle(rules, men(3)));
    assert_eq!(
        counts(&released, Distance::ToCapture).unwrap(),
        counts(&today, Distance::ToCapture).unwrap()
    );
    let mut rng = fastrand::Rng::with_seed(1);
    for position in std::iter::repeat_with(|| random_position(&mut rng, men(3))).take(500) {
        assert_eq!(released.verdict(position).unwrap(), today.verdict(position).unwrap());
    }
}

fn records(name: &str) -> Vec<Record> {
    let bytes = std::fs::read(data("0.1.0/games").join(name)).unwrap();
    read_records(&bytes).unwrap().into_iter().map(Result::unwrap).collect()
}

#[test]
fn its_games_keep_their_rules_moves_and_players() {
    let (usual, endless) = (Rules::default(), rules(false, "never").with_repetition(false));
    for (name, nth, rules, plies, end, black) in [
        ("computer.pgn", 0, endless, 5, "..B...B./WW.....W/........ b 6,7 0", Some("Human")),
        ("friends.pgn", 0, usual, 5, ".W....../.W.B...B/.W...... w 6,7 0 x", Some("Human")),
        ("match.pgn", 0, usual, 33, "..WBW.B./WWWWW.../...WW... b 0,0 0", Some("Easy")),
        ("match.pgn", 1, usual, 34, ".B.WW.BB/.B..B..B/.B.B..B. w 0,0 0", Some("Medium")),
        ("reviewed.pgn", 0, usual, 4, "BBB.W.../.....W../........ w 0,0 0", None),
        (
            "resigned.pgn",
            0,
            rules(true, "60"),
            2,
            ".W.W.B.W/..BW.BW./B.....B. w 0,0 9",
            Some("merels Easy"),
        ),
    ] {
        let record = &records(name)[nth];
        let game = record.game(record.rules()).unwrap();
        assert_eq!((game.rules(), game.moves().len()), (rules, plies), "{name}");
        assert_eq!(game.position().to_string(), end, "{name}");
        let tag = record.tags().iter().find(|(tag, _)| tag == "Black");
        assert_eq!(tag.map(|(_, player)| player.as_str()), black, "{name}");
    }
}

#[test]
fn play_resumes_its_games() {
    for (name, phrase) in [
        ("computer.pgn", "You are Black, against Medium"),
        ("friends.pgn", "Take one of: xb4 xf4"),
        ("resigned.pgn", "You are White, against Easy"),
    ] {
        let file = data("0.1.0/games").join(name);
        let args = ["play", "--from", file.to_str().unwrap()];
        let screen = run_with_input(&no_tables(), &args, "").ok();
        assert!(screen.contains(phrase), "{screen}");
    }
}
