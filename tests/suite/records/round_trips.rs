//! Seeded random games and positions, through each writer and back.

use merels::{
    DrawLimit, Game, Position, Rules, Scope, Variant, read_records, write_fen, write_pgn,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{games, names, random_game, record};
use crate::common::random_position;

/// Games under any rules. They may begin anywhere, and begin or end with a capture owed.
fn any_game() -> impl Strategy<Value = Game> {
    any::<u64>().prop_map(|seed| {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let rules = Rules::default()
            .with_flying(rng.bool())
            .with_draw_limit(DrawLimit::after(rng.u16(..60)).unwrap_or(DrawLimit::NEVER))
            .with_repetition(rng.bool());
        let anywhere =
            random_position(rng, Scope::whole(Variant::Nine)).with_counter(rng.u32(..20));
        let start = if rng.bool() { Position::START } else { anywhere };
        let start = maybe_owing(rng, Game::new(start, rules)).position();
        let plies = rng.usize(..120);
        let game = random_game(rng, start, rules, plies);
        maybe_owing(rng, game)
    })
}

fn maybe_owing(rng: &mut fastrand::Rng, mut game: Game) -> Game {
    let capture = game.legal_moves().iter().copied().find(|m| m.capture().is_some());
    if let Some(mill) = capture.and_then(|m| m.without_capture()).filter(|_| rng.bool()) {
        game.play_partly(mill).unwrap();
    }
    game
}

/// Pieces of every layout, for jumbling.
const SCRAPS: [&str; 36] = [
    "d6",
    "f4",
    "x",
    "-",
    "->",
    "1",
    "24",
    ".",
    "...",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "\"",
    ";",
    ",",
    " ",
    "\n",
    "\t",
    "*",
    "1-0",
    "$",
    "é",
    "×",
    "Place to",
    "position",
    " fen ",
    "moves",
    "=",
    ":",
    "[FEN \"",
    "********/********/********",
    "MFEN/1.0",
    "99999999999999999999",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn positions_come_back_from_native_and_fen(game in any_game()) {
        for &position in game.positions() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
            prop_assert_eq!(write_fen(position).parse(), Ok(position));
        }
    }

    #[test]
    fn games_come_back_from_pgn_with_their_rules_and_tags(game in any_game(), name in r#"(\PC|["“”\\\[\]{};]){0,12}"#) {
        let saved = record(write_pgn(&game, &[("White", &name), ("Flying", "stale")]));
        prop_assert_eq!(saved.game(saved.rules()), Ok(game));
        prop_assert_eq!(&saved.tags()[0].1, &name);
    }

    #[test]
    fn games_come_back_from_a_plain_list_below_their_start(game in any_game()) {
        let saved = record(format!("{}\n{}", game.start(), names(game.moves())));
        prop_assert_eq!(saved.game(game.rules()), Ok(game));
    }

    #[test]
    fn saved_games_come_back_from_one_file(all in prop::collection::vec(any_game(), 1..4)) {
        let text: String = all.iter().map(|game| write_pgn(game, &[])).collect();
        prop_assert_eq!(games(text), all.iter().map(|game| Ok(names(game.moves()))).collect::<Vec<_>>());
    }

    #[test]
    fn a_jumble_gives_games_or_an_error(scraps in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..40)) {
        let text = scraps.concat();
        prop_assert!(read_records(text.as_bytes()).map_or(true, |records| !records.is_empty()));
        prop_assert!(text.parse::<Position>().map_or(true, |position| position.to_string().parse() == Ok(position)));
    }
}
