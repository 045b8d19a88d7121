//! Positions, records and commands in the other games of the family.

use merels::{Position, Rules, Sector, Variant, write_fen, write_pgn};
use serde_json::json;

use super::{games, random_game, record, refused, sample};
use crate::common::{no_tables, run, run_with_input};

/// White closes the diagonal by d5-c5, and wins.
const DIAGONAL: &str = "W...B.../W..B..../.W...B.. w";

#[test]
fn games_and_their_positions_come_back_in_every_variant() {
    let rng = &mut fastrand::Rng::with_seed(4);
    for (&variant, takes) in Variant::ALL.iter().flat_map(|v| [(v, false), (v, true)]) {
        let rules = Rules::default().with_variant(variant).with_take_from_mills(takes);
        let whole = random_game(rng, Position::start(variant), rules, 40);
        for &start in whole.positions() {
            assert_eq!(Position::parse(&start.to_string(), variant), Ok(start));
            assert_eq!(Position::parse(&write_fen(start), variant), Ok(start));
            assert_eq!(serde_json::from_value::<Position>(json!(start)).unwrap(), start);
            let sector = Sector::of(start);
            assert_eq!(serde_json::from_value::<Option<Sector>>(json!(sector)).unwrap(), sector);
            let game = random_game(rng, start, rules, 6);
            let saved = record(write_pgn(&game, &[]));
            assert_eq!((saved.rules(), saved.game(saved.rules())), (rules, Ok(game)));
        }
    }
}

#[test]
fn a_variant_may_be_stated_before_or_after_the_start() {
    let hands = "W......./......../........ b 11,12";
    for (text, variant) in [
        (format!("[FEN \"{hands}\"][Variant \"Twelve Men's Morris\"] d6"), Variant::Twelve),
        (format!("{hands}\nd6\nPiecesCount = 12\nHasDiagonalLines = true"), Variant::Twelve),
        ("[Game \"Lasker Morris\"] d6".into(), Variant::Lasker),
        ("PiecesCount = 9\n[Variant \"morabaraba\"] d6".into(), Variant::Morabaraba),
        ("Variant: Morabaraba\nPiecesCount: 12\nd6".into(), Variant::Morabaraba),
        ("PiecesCount=10\nMayMoveInPlacingPhase=1\nstart\nd6 f4 d6-d5".into(), Variant::Lasker),
    ] {
        let record = record(&text);
        assert_eq!(record.game(record.rules()).unwrap().start().variant(), variant, "{text}");
        assert_eq!(record.warnings(), [""; 0], "{text}");
    }
    assert!(record("MayRemoveFromMillsAlways = true\nd6").rules().take_from_mills());
    refused("PiecesCount = 10\nHasDiagonalLines = 1\nd6", &["PiecesCount", "HasDiagonalLines"]);
    assert!(games(sample("bad-other-game.txt"))[0].is_ok());
}

#[test]
fn what_is_legal_only_under_other_rules_names_their_flag() {
    let convert = |input: &[u8], flags: &[&str]| {
        run_with_input(&no_tables(), &[&["convert", "-", "--to", "moves"], flags].concat(), input)
    };
    let untagged = sample("rules-twelve-untagged.txt");
    convert(&untagged, &[]).fails(2, &["ply 18", "--variant twelve"]);
    assert_eq!(convert(&untagged, &["--variant", "twelve"]).ok().split(' ').count(), 26);
    convert(b"d6 f4 d6-d5", &[]).fails(2, &["ply 3", "--variant lasker"]);
    convert(b"W......./......../........ b 11,12", &[]).fails(2, &["--variant twelve"]);
    convert(&sample("bad-takes-from-mill.txt"), &[]).fails(2, &["ply 8", "--take-from-mills"]);
    for slip in [&b"d6 d6"[..], b"[Variant \"Nine Men's Morris\"] d6 f4 d6-d5"] {
        let run = convert(slip, &[]);
        assert!(run.status == 2 && !run.err.contains("--"), "{run:?}");
    }
}

#[test]
fn the_commands_follow_the_variant() {
    let twelve = |args: &[&str], input: &str| {
        run_with_input(&no_tables(), &[args, &["--variant", "twelve"]].concat(), input).ok()
    };
    let text = twelve(&["query", DIAGONAL], "");
    assert!(
        text.contains("| \\         |         / |") && text.contains("wins in 1 move"),
        "{text}"
    );
    assert!(twelve(&["query", "--batch", "--no-moves"], DIAGONAL).ends_with("\twin\t1\n"));
    assert!(twelve(&["play", "--friend"], "d6").contains("In hand: White 11, Black 12."));
    assert_eq!(twelve(&["sample", "3", "--sector", "3-3"], "").lines().count(), 3);
    assert!(twelve(&["convert", "start", "--to", "svg"], "").contains("M50 30L100 80"));
    let tagged = format!("[Variant \"Twelve Men's Morris\"][FEN \"{DIAGONAL}\"] d5-c5xg1");
    let review = run_with_input(&no_tables(), &["review", "-", "--json"], tagged).json();
    assert_eq!(json!([review["rules"]["variant"], review["over"]]), json!(["twelve", "two-men"]));

    // The third ply places a man, or slides the first along one of 32 lines.
    assert_eq!(
        run(&no_tables(), &["perft", "3", "--variant", "lasker"]).ok(),
        format!("{}\n", 24 * 23 * 22 + 64 * 22)
    );
    let lasker =
        run(&no_tables(), &["query", "WW....../BB....../........ w 1,1 7", "--variant=lasker"]);
    let text = lasker.ok();
    assert!(text.contains("In hand: White 1, Black 1. Quiet plies: 7 of 100."), "{text}");
    assert!(text.contains("Next capture, placement or end within 1 ply."), "{text}");
}
