//! Seeded random games and positions, through each writer and back.

use merels::{
    DrawLimit, Game, Position, Rules, Scope, Variant, read_records, write_fen, write_pgn,
};

use super::{games, names, random_game, record};
use crate::common::random_position;

/// Games under any rules. They may begin anywhere, and begin or end with a capture owed.
fn any_games() -> impl Iterator<Item = Game> {
    (0..).map(|seed| {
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

const CASES: usize = 600;

#[test]
fn positions_come_back_from_native_and_fen() {
    for game in any_games().take(CASES) {
        for &position in game.positions() {
            assert_eq!(position.to_string().parse(), Ok(position));
            assert_eq!(write_fen(position).parse(), Ok(position));
        }
    }
}

/// Half of its characters mean something in PGN. The rest come from any script.
fn any_name(rng: &mut fastrand::Rng) -> String {
    const MEANINGFUL: [char; 9] = ['"', '“', '”', '\\', '[', ']', '{', '}', ';'];
    let length = rng.usize(..=12);
    let characters = std::iter::repeat_with(|| match rng.u8(..6) {
        0 => rng.char(' '..='~'),
        1 => rng.char('\u{a0}'..='\u{3000}'),
        2 => rng.char('\u{3000}'..='\u{2a6df}'),
        _ => rng.choice(MEANINGFUL).unwrap(),
    });
    let is_printed = |c: &char| c.is_ascii() || c.is_whitespace() || c.escape_debug().len() == 1;
    characters.filter(is_printed).take(length).collect()
}

#[test]
fn games_come_back_from_pgn_with_their_rules_and_tags() {
    let mut rng = fastrand::Rng::with_seed(9);
    for game in any_games().take(CASES) {
        let name = any_name(&mut rng);
        let saved = record(write_pgn(&game, &[("White", &name), ("Flying", "stale")]));
        assert_eq!(saved.game(saved.rules()), Ok(game));
        assert_eq!(saved.tags()[0].1, name);
    }
}

#[test]
fn games_come_back_from_a_plain_list_below_their_start() {
    for game in any_games().take(CASES) {
        let saved = record(format!("{}\n{}", game.start(), names(game.moves())));
        assert_eq!(saved.game(game.rules()), Ok(game));
    }
}

#[test]
fn saved_games_come_back_from_one_file() {
    let mut source = any_games();
    for count in (1..4).cycle().take(CASES) {
        let all: Vec<_> = source.by_ref().take(count).collect();
        let text: String = all.iter().map(|game| write_pgn(game, &[])).collect();
        let expected: Vec<_> = all.iter().map(|game| Ok(names(game.moves()))).collect();
        assert_eq!(games(text), expected);
    }
}

/// Some scraps, alone or somewhere in a sound text.
fn jumble(rng: &mut fastrand::Rng, sound: &str) -> String {
    let is_alone = rng.bool();
    let count = if is_alone { rng.usize(..40) } else { rng.usize(1..3) };
    let scraps: String = (0..count).map(|_| rng.choice(SCRAPS).unwrap()).collect();
    if is_alone {
        return scraps;
    }
    let (before, after) = sound.split_at(rng.usize(..=sound.len()));
    format!("{before}{scraps}{after}")
}

#[test]
fn a_jumble_gives_games_that_come_back_or_an_error_that_points_into_it() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut with_moves = 0;
    let mut located = 0;
    for _ in 0..2000 {
        let text = jumble(&mut rng, "1. d6 f4\n2. d5 b4\n3. d7xb4 g4");
        let records = read_records(text.as_bytes()).unwrap_or_else(|error| vec![Err(error)]);
        assert!(!records.is_empty(), "{text:?}");
        for read in records {
            match read.and_then(|read| read.game(read.rules())) {
                Ok(game) => {
                    let saved = record(write_pgn(&game, &[]));
                    assert_eq!(saved.game(saved.rules()).as_ref(), Ok(&game), "{text:?}");
                    with_moves += usize::from(!game.moves().is_empty());
                }
                Err(error) => {
                    let Some(line) = error.line() else { continue };
                    assert!((1..=text.split('\n').count()).contains(&line), "{text:?}: {error}");
                    assert!(error.to_string().contains(&format!("line {line}")), "{error}");
                    located += 1;
                }
            }
        }
    }
    assert!(with_moves > 100 && located > 100, "{with_moves} games, {located} errors with a line");
}

#[test]
fn a_jumble_gives_a_position_that_comes_back_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut accepted = 0;
    for _ in 0..2000 {
        let text = jumble(&mut rng, "white a7 d7 g4 black b2 d5 e3 turn white counter 4");
        if let Ok(position) = text.parse::<Position>() {
            assert_eq!(position.to_string().parse(), Ok(position), "{text:?}");
            accepted += 1;
        }
    }
    assert!((10..1000).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_column_that_is_named_like_a_move_is_read_back_as_a_tag() {
    let record = read_records(b"f2,moves\nd6,d6 f4\n").unwrap().remove(0).unwrap();
    let pgn = record.to_pgn(record.rules()).unwrap();
    let [Ok(again)] = &read_records(pgn.as_bytes()).unwrap()[..] else { panic!("{pgn}") };
    assert_eq!(again.tag("f2"), Some("d6"), "{pgn}");
    assert_eq!(again.game(again.rules()), record.game(record.rules()));
}
