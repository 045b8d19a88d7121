//! The tables, distances and games that the second release of 0.1.0 wrote open whole.

use std::path::PathBuf;

use merels::stats::counts;
use merels::{Distance, Oracle, Rules, Variant, read_records};

use crate::common::{
    data, men, no_tables, random_position, rules, run, run_with_input, timed_tables,
};

fn released(name: &str) -> PathBuf {
    data("0.1.0-8a4f8f5").join(name)
}

fn game_of(variant: Variant) -> Rules {
    Rules::default().with_variant(variant)
}

#[test]
fn its_tables_and_distances_are_sound_and_give_todays_answers() {
    let folder = released("tables");
    let odd = rules(false, "50").with_variant(Variant::Morabaraba).with_take_from_mills(true);
    for (rules, flags) in [
        (Rules::default(), ""),
        (game_of(Variant::Twelve), "--variant twelve"),
        (game_of(Variant::Lasker), "--variant lasker"),
        (odd, "--variant morabaraba --no-flying --draw-after 50 --take-from-mills"),
    ] {
        let command = format!("verify --to-end --men 3 {flags}");
        run(&folder, &command.split_whitespace().collect::<Vec<_>>()).ok();

        // Counts come from files alone, so these show that nothing was solved in memory instead.
        let scope = men(3).with_variant(rules.variant());
        let old = Oracle::open(&folder, rules);
        let new = Oracle::open(timed_tables(rules, scope), rules);
        for distance in [Distance::ToCapture, Distance::ToEnd] {
            let counted = counts(&old, distance).unwrap();
            assert_eq!(counted.len(), scope.sectors().count());
            assert_eq!(counted, counts(&new, distance).unwrap());
        }

        let mut rng = fastrand::Rng::with_seed(1);
        for position in std::iter::repeat_with(|| random_position(&mut rng, scope)).take(500) {
            assert_eq!(
                old.verdict(position).unwrap(),
                new.verdict(position).unwrap(),
                "{position}"
            );
            assert_eq!(old.dtm(position).unwrap(), new.dtm(position).unwrap(), "{position}");
        }
    }
}

#[test]
fn its_games_keep_their_rules_moves_and_players() {
    let nine = Rules::default();
    let twelve = game_of(Variant::Twelve);
    let morabaraba = game_of(Variant::Morabaraba).with_take_from_mills(true);
    let lasker = game_of(Variant::Lasker);
    let sliding = rules(false, "30").with_variant(Variant::Lasker).with_repetition(false);
    let fifty = rules(true, "50");
    let name = Some("Åsa \"Mill\" Öberg");
    for (file, nth, rules, plies, end, white) in [
        ("twelve", 0, twelve, 4, "W......./W.B...../B....... w 10,10 0", Some("Human")),
        ("morabaraba", 0, morabaraba, 5, "W....B../W....B../W....... w 9,10 0 x", Some("Human")),
        ("lasker", 0, sliding, 5, "......../....WW.W/.B...... b 7,9 0", Some("merels Level 9")),
        ("match", 0, lasker, 29, ".....W../WWWWWW.W/...BBW.. b 0,0 0", Some("Level 4")),
        ("match", 1, lasker, 40, "..B.WBB./W..B..BB/BBB.B... w 0,0 0", Some("Level 2")),
        ("openings", 0, nine, 1, "BBBW..../......../WW...... b 0,0 1", None),
        ("reviewed", 0, nine, 4, "B.W.W.BB/......../........ w 0,0 0", name),
        ("study", 0, fifty, 3, "......../.W.B..../.W...... b 7,8 0", name),
    ] {
        let bytes = std::fs::read(released(&format!("games/{file}.pgn"))).unwrap();
        let record = read_records(&bytes).unwrap().remove(nth).unwrap();
        let game = record.game(record.rules()).unwrap();
        assert_eq!((game.rules(), game.moves().len()), (rules, plies), "{file}");
        assert_eq!(game.position().to_string(), end, "{file}");
        let warnings = record.warnings();
        assert!(!warnings.iter().any(|said| said.contains("passed over")), "{file}: {warnings:?}");
        let tag = record.tags().iter().find(|(tag, _)| tag == "White");
        assert_eq!(tag.map(|(_, player)| player.as_str()), white, "{file}");
    }
}

#[test]
fn play_resumes_its_games() {
    for (name, phrase) in [
        ("twelve", "You are White, against Level 5"),
        ("morabaraba", "Take one of: xd1 xd2"),
        ("lasker", "You are Black, against Level 9"),
    ] {
        let file = released(&format!("games/{name}.pgn"));
        let args = ["play", "--from", file.to_str().unwrap()];
        let screen = run_with_input(&no_tables(), &args, "").ok();
        assert!(screen.contains(phrase), "{screen}");
    }
}
