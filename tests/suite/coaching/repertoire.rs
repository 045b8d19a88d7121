//! A repertoire for one side.

use merels::repertoire::Repertoire;
use merels::{Game, Oracle, Position, RepertoireWish, Rules, Side, default_folder, read_records};

use super::{folder, oracle};
use crate::common::{position, run};

/// A game of five men a side, after the first placement.
const START: &str = "......../.W....../........ b 4,5";

/// Checks each move against the oracle. Returns the game after each.
#[track_caller]
fn assert_sound(oracle: &Oracle, repertoire: &Repertoire) -> Vec<Game> {
    let mut game = repertoire.tree.game.clone();
    let moves = &repertoire.tree.moves;
    let mut games = Vec::new();
    for (i, m) in moves.iter().enumerate() {
        let has_sibling = game.moves().len() >= m.ply;
        while game.moves().len() >= m.ply {
            game.undo();
        }
        let is_own = game.position().turn() == repertoire.side;
        let before = oracle.verdict_in(&game).unwrap().value;
        game.play(m.play).unwrap();
        let after = -oracle.verdict_in(&game).unwrap().value;
        assert_eq!((m.before, m.after), (before, after));
        assert_eq!(m.refutation.is_some(), after < before);
        if is_own {
            assert!(after == before && !has_sibling, "{}", m.play);
        } else if m.transposes_to.is_none() && game.ending().is_none() {
            assert_eq!(moves[i + 1].ply, m.ply + 1, "each reply has its answer");
        }
        games.push(game.clone());
    }
    games
}

#[test]
fn it_has_one_sound_move_at_each_turn_within_its_size_and_covers_more_if_it_is_larger() {
    let oracle = oracle();
    let game = Game::new(position(START), oracle.rules());
    for side in [Side::White, Side::Black] {
        let [small, large] = [12, 40].map(|most_moves| {
            let mut wish = RepertoireWish::new(side).with_depth(6);
            wish.most_moves = most_moves;
            let repertoire = oracle.repertoire(&game, &wish).unwrap();
            assert_sound(&oracle, &repertoire);
            let moves = &repertoire.tree.moves;
            assert!((most_moves - 6..=most_moves).contains(&moves.len()));
            assert!((5..=6).contains(&moves.iter().map(|m| m.ply).max().unwrap()));
            repertoire.coverage.iter().map(|(_, share)| share).sum::<f64>()
        });
        assert!(small < large && large <= 3.0, "{small} {large}");
    }
}

#[test]
fn a_players_sound_moves_are_kept_and_every_reply_that_they_met_is_covered() {
    let oracle = oracle();
    let game = Game::new(position(START), oracle.rules());
    let text = format!(
        "[Black \"Anna\"][FEN \"{START}\"] a1 g1 c3 *\n\n[Black \"Anna\"][FEN \"{START}\"] a1 e3 *\n\n\
         [Black \"Ben\"][FEN \"{START}\"] f4 *\n\n[Black \"Ben\"][FEN \"{START}\"] f4 *"
    );
    let games = read_records(text.as_bytes()).unwrap().into_iter().map(Result::unwrap).collect();
    let mut wish = RepertoireWish::new(Side::Black).with_depth(3).with_games(games, Some("anna"));
    wish.most_moves = 1;
    let reached = assert_sound(&oracle, &oracle.repertoire(&game, &wish).unwrap());
    for line in ["a1 g1 c3", "a1 e3"] {
        let mut played = game.clone();
        line.split(' ').for_each(|m| played.play(m.parse().unwrap()).unwrap());
        assert!(
            reached.iter().any(|own| own.position().canonical() == played.position().canonical()),
            "{line}"
        );
    }
    wish.player = Some("Eve".into());
    assert!(oracle.repertoire(&game, &wish).unwrap_err().to_string().contains("Anna; Ben"));
}

#[test]
fn the_terminal_gives_it_as_text_as_json_and_as_a_record() {
    let made = |flags: &[&str]| {
        run(&folder(), &[&["openings", START, "--for", "white", "--most-moves=12"], flags].concat())
    };
    let json = made(&["--json"]).json();
    let moves = json["moves"].as_array().unwrap();
    assert_eq!([&json["coverage"][0]["level"], &json["coverage"][2]["level"]], [5, 9]);
    assert!(
        made(&[])
            .ok()
            .contains(&format!("for White, with {} moves.\nReplies covered: ", moves.len()))
    );
    let record = read_records(made(&["--pgn"]).ok().as_bytes()).unwrap().remove(0).unwrap();
    assert_eq!(record.main_line().nodes[0].play.to_string(), moves[0]["move"]);
}

#[test]
#[ignore = "needs the whole game's tables"]
fn a_repertoire_for_either_side_can_be_learnt() {
    let oracle = Oracle::open(default_folder(), Rules::default());
    for side in [Side::White, Side::Black] {
        let game = Game::new(Position::START, oracle.rules());
        let repertoire = oracle.repertoire(&game, &RepertoireWish::new(side)).unwrap();
        let games = assert_sound(&oracle, &repertoire);
        assert!(
            (250..=300).contains(&games.len()) && games.iter().any(|game| game.moves().len() >= 9)
        );
    }
}
