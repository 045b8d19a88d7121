//! Values, distances and play under these rules.

use std::collections::HashSet;

use merels::rules::{Ending, IllegalMove};
use merels::{
    Distance, DrawLimit, Game, Level, Oracle, Player, Position, Rules, Side, Symmetry, Variant,
    stats,
};
use serde_json::json;

use super::plain_search::by_moves;
use super::{BANNED, BEFORE, FLAG, five_men, position, tournament, with_two_mills};
use crate::common::{cases, men, no_tables, oracle, run, tables};
use crate::players::hard::assert_converts;
use crate::reference::{counts, matches_positions, rows};

#[test]
fn counts_and_positions_are_those_of_the_reference() {
    let lasker = Rules::from(Variant::Lasker).with_fly_after_placing(true);
    for (name, rules, most, flags) in [
        ("morabaraba-flying-100-return-ban-endgame-10", tournament(), 5, &[FLAG][..]),
        (
            "lasker-flying-100-fly-after-placing",
            lasker,
            4,
            &["--variant=lasker", "--fly-after-placing"],
        ),
    ] {
        let folder = tables(rules, men(most));
        assert!(folder.join(name).is_dir());
        assert_eq!(counts(&folder, flags), rows(&format!("counts-{name}.tsv")), "{name}");
        matches_positions(&format!("positions-{name}.tsv"), &folder, flags);
    }
    matches_positions("positions-with-bans.tsv", five_men().folder(), &[FLAG]);
}

#[test]
fn a_ban_lasts_one_turn_and_only_while_both_mills_stand() {
    let back = "a1-b2xf4".parse().unwrap();
    let after = |moves: &str| {
        let mut game = Game::new(position(BEFORE), tournament());
        moves.split(' ').for_each(|m| game.play_partly(m.parse().unwrap()).unwrap());
        game.position()
    };
    let banned = after("b2-a1 xe3 g4-g1");
    assert!(matches!(banned.play(back, tournament()), Err(IllegalMove::Banned(..))));
    assert!(!banned.legal_moves(tournament()).contains(&back));
    assert!(banned.play(back, tournament().with_return_ban(false)).is_ok());
    assert_eq!(after("b2-a1").ban(Side::White), back.without_capture());
    for moves in ["b2-a1xe3 d2-b2", "b2-a1xe3 g4-g1 a7-d7"] {
        assert!(!after(moves).has_ban(), "{moves}");
    }
    for symmetry in Symmetry::all() {
        let image = banned.image(symmetry);
        assert_eq!(
            image.ban(Side::White),
            Some(symmetry.of_move(banned.ban(Side::White).unwrap()))
        );
        assert_eq!(image.canonical(), banned.canonical());
    }
}

#[test]
fn a_plain_search_agrees_where_both_sides_are_under_a_ban_or_could_be() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let short =
        Rules::default().with_return_ban(true).with_draw_limit(DrawLimit::after(6).unwrap());
    let mut changes = HashSet::new();
    for rules in [tournament(), short] {
        let oracle = oracle(rules, men(5).endgames_only());
        for case in 0..cases(2_000) {
            let own = with_two_mills(rng, rules.variant(), 5, case % 3 > 0);
            let own = own.with_counter(rng.u32(..4));
            let verdict = oracle.verdict(own).unwrap();
            assert_eq!((verdict.value, verdict.dtz), by_moves(&oracle, own), "{own}");
            assert_eq!(oracle.value(own).unwrap(), verdict.value);
            changes.insert(oracle.value(own.without_bans()).unwrap() != verdict.value);
        }
    }
    assert_eq!(changes.len(), 2, "some bans change a value, and some do not");
}

#[test]
fn the_tables_are_proved_without_the_generator() {
    let report = run(five_men().folder(), &["verify", "--deep", "--samples=20000", FLAG]).ok();
    assert!(report.contains("match the published checksums"), "{report}");
}

#[test]
fn a_histogram_has_the_wins_and_losses_that_the_table_counts() {
    let oracle = five_men();
    let stats = |more: &[&str]| {
        run(oracle.folder(), &[&["stats", "--json", "--sector=5-4", FLAG], more].concat()).json()
    };
    let histogram = stats(&["--histogram"]);
    for value in ["wins", "losses"] {
        let boards =
            histogram[value].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
        assert_eq!(json!(boards.sum::<u64>()), stats(&[])["sectors"][0][value]);
    }
}

#[test]
fn no_level_plays_a_banned_move() {
    let oracle = five_men();
    let rng = &mut fastrand::Rng::with_seed(1);
    for seed in 0..cases(100) as u64 {
        let game = Game::new(with_two_mills(rng, Variant::Morabaraba, 5, true), tournament());
        for &level in Level::ALL {
            let play = Player::new(level, seed).choose(&oracle, &game).unwrap().unwrap().play;
            assert_ne!(play.without_capture(), game.position().ban(Side::White));
            assert!(game.legal_moves().contains(&play));
        }
    }
}

#[test]
fn hard_converts_the_longest_wins_and_those_under_a_ban() {
    let oracle = five_men();
    for sector in men(5).with_variant(Variant::Morabaraba).endgames_only().sectors() {
        let longest = stats::longest_win(&oracle, sector, Distance::ToCapture).unwrap();
        assert_converts(&oracle, longest.unwrap());
    }
    assert_converts(&oracle, position(BANNED));
}

#[test]
fn the_endgames_limit_counts_only_with_three_men_and_bounds_an_exact_dtm() {
    let at =
        |board: &str, counter| position(&format!("{board} w 0,0 {counter}")).ending(tournament());
    assert_eq!(at("W.W.W.../.B.B.B.B/........", 9), None);
    assert_eq!(at("W.W.W.../.B.B.B.B/........", 10), Some(Ending::Counter));
    assert_eq!(at("W.W.W.W./.B.B.B.B/........", 10), None);

    let oracle = Oracle::open(no_tables(), tournament());
    let longest = stats::longest_win(
        &oracle,
        merels::Sector::parse("4-4", Variant::Morabaraba).unwrap(),
        Distance::ToCapture,
    );
    assert!(!oracle.dtm(longest.unwrap().unwrap()).unwrap().unwrap().exact);
    assert!(oracle.dtm(position("WW.W..../BB.B..../........ w")).unwrap().unwrap().exact);
}

#[test]
fn a_switch_that_changes_nothing_needs_no_tables_of_its_own() {
    let folder = tables(Rules::default(), men(5));
    let five = "W......./......BW/BWW.WBBB w";
    for flag in ["--fly-after-placing", "--endgame-draw-after=100"] {
        assert_eq!(run(&folder, &["query", five, "--json", flag]).json()["value"], "win");
    }
    run(&folder, &["query", five, "--endgame-draw-after=99"])
        .fails(3, &["--endgame-draw-after 99"]);
    run(&folder, &["query", five, "--return-ban"]).fails(3, &["--return-ban"]);
    run(&folder, &["query", five, "--endgame-draw-after=2"]).fails(2, &["from 3 to 1000"]);
}

#[test]
fn an_oracle_without_the_ban_refuses_a_position_under_one() {
    let oracle = Oracle::open(no_tables(), Rules::from(Variant::Morabaraba));
    let refusal = oracle.value(position(BANNED)).unwrap_err().to_string();
    assert!(refusal.contains("`return_ban`"), "{refusal}");
    assert!(BANNED.parse::<Position>().is_err());
}
