//! Every name and call that the docs of version 0.1.0 show in Rust: the README, the manual and the
//! examples in the source. Programs were copied from those, so change nothing here to suit a change.

use std::sync::atomic::AtomicBool;

use merels::{
    DataSet, Distance, DrawLimit, Game, Generator, Level, Move, Oracle, ParseError, Player,
    Position, Records, Rules, SampleFilter, Scope, Sector, Setup, Side, Symmetry, Value, Variant,
    read_records, write_pgn,
};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn the_readmes_program() -> Outcome {
    let oracle = Oracle::open(merels::default_folder(), Rules::default());
    let position: Position = "B.WWW.B./.....B../........ w".parse()?;
    assert!(format!("{:?}", oracle.verdict(position)?).contains("23"));
    let best = format!("{}", oracle.ranked_moves(position)?[0].play);
    assert_eq!(oracle.verdict(position.play(best.parse()?, oracle.rules())?)?.dtz, Some(22));
    Ok(())
}

#[test]
fn rules_positions_and_games() -> Outcome {
    let rules = Rules::default().with_flying(false).with_draw_limit(DrawLimit::NEVER);
    assert_eq!(rules.draw_limit().plies(), None);

    let position = Position::START.play("d6".parse()?, Rules::default())?;
    assert_eq!(position.to_string(), "......../.W....../........ b 8,9 0");
    assert_eq!(position.legal_moves(Rules::default()).len(), 23);
    assert_eq!(merels::perft(Position::START, Rules::default(), 3), 12_144);

    let start = Position::parse("start", Variant::Twelve)?;
    assert_eq!(start.to_string(), "......../......../........ w 12,12 0");
    assert_eq!(Sector::all().count(), 498);

    let mut setup = Setup::default();
    (setup.white_hand, setup.black_hand) = (9, 9);
    assert_eq!(Position::try_from(setup), Ok(Position::START));

    let mut game = Game::new(Position::START, Rules::default());
    game.play("d6".parse()?)?;
    assert!(game.play("d6".parse()?).is_err());
    assert_eq!(game.moves().len(), 1);
    Ok(())
}

#[test]
fn symmetries() -> Outcome {
    let rules = Rules::default();
    let corner: Move = "a1".parse()?;
    let position = Position::START.play(corner, rules)?;
    for symmetry in Symmetry::all() {
        let image = Position::START.play(symmetry.of_move(corner), rules)?;
        assert_eq!(image, position.image(symmetry));
        assert_eq!(image.image(symmetry.inverse()), position);
        assert_eq!(image.canonical(), position.canonical());
    }
    Ok(())
}

#[test]
fn reading() -> Result<(), ParseError> {
    let moves = merels::read_moves("1. d6 f4 2. d5 b4 3. d7 xb4")?;
    assert_eq!((moves.len(), moves[4].to_string()), (5, "d7xb4".into()));
    assert_eq!(merels::read_moves("d6 f9").unwrap_err().ply(), Some(2));

    let record = read_records(b"1. d6 f4 2. d5 b4 3. d7xb4 g4")?.remove(0)?;
    let game = record.game(record.rules())?;
    assert_eq!(game.position().to_string(), ".W.B..../.W.B..../.W...... w 6,6 0");
    assert!(record.warnings().is_empty());

    let mut records = Records::new(b"1. d6 f4 1-0  1. d6 f9 *")?;
    assert_eq!(records.clone().count(), 2);
    assert_eq!(records.nth(1).unwrap().unwrap_err().ply(), Some(2));
    Ok(())
}

#[test]
fn writing() -> Outcome {
    assert_eq!(
        merels::write_fen(Position::START),
        "********/********/******** w p p 0 9 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes",
    );

    let svg = merels::write_svg("WW....../BB....../........ w 7,7".parse()?);
    assert!(svg.starts_with("<svg") && svg.contains("White to move"));

    let mut game = Game::new(Position::START, Rules::default().with_flying(false));
    game.play("d6".parse()?)?;
    let text = write_pgn(&game, &[("White", "Human")]);
    let record = read_records(text.as_bytes())?.remove(0)?;
    assert_eq!(record.game(record.rules())?, game);
    Ok(())
}

#[test]
fn generating() -> Outcome {
    let folder = tempfile::tempdir()?;
    let generator = Generator::new(&folder, Rules::default()).scope(Scope::up_to(3).unwrap());
    generator.prepare()?.run(&AtomicBool::new(false), |progress| println!("{progress:?}"))?;
    assert_eq!(generator.estimate().sectors, 0);
    Ok(())
}

#[test]
fn asking_the_oracle() -> Outcome {
    let oracle = Oracle::open("tables", Rules::default());
    let position: Position = "B.WWW.B./.....B../........ w".parse()?;
    let verdict = oracle.verdict(position)?;
    let moves = oracle.ranked_moves(position)?;
    assert_eq!((verdict.value, verdict.dtz, moves[0].verdict), (Value::Win, Some(23), verdict));

    let dtm = oracle.dtm(position)?.unwrap();
    assert_eq!((dtm.plies, dtm.to_string()), (23, "12 moves".into()));

    let positions = [position, "BBB...../......../WW...... w".parse()?];
    assert_eq!(oracle.values(&positions)?, [Value::Win, Value::Loss]);

    let histogram = oracle.histogram("3-3".parse()?, Distance::ToEnd)?;
    assert_eq!((histogram.wins.iter().sum::<u64>(), histogram.losses.len()), (2_232_160, 27));
    Ok(())
}

#[test]
fn coaching() -> Outcome {
    let oracle = Oracle::open("tables", Rules::default());
    let game = Game::new("BBBW..../.....W../W....... w".parse()?, oracle.rules());
    let openings = oracle.openings(&game, 1)?;
    assert_eq!(openings.moves.iter().filter(|m| !m.is_mistake()).count(), 1);
    assert!(openings.to_pgn().contains("1. d2-d5"));
    assert_eq!(oracle.replies(game.position())?.len(), 1);

    let text = "[FEN \"WW.W.B../..B..BW./.......B b\"] 1... d2-f2 2. g4-g7xc4";
    let record = read_records(text.as_bytes())?.remove(0)?;
    let review = oracle.review(&record)?;
    assert_eq!(review.plies.len(), 2);
    assert!(!review.summary().is_empty());

    let record = read_records(b"BBBW..../.....W../W....... w g4-g1 a7-d5")?.remove(0)?;
    let [white, black] = oracle.tally(&record)?;
    assert_eq!((white.moving.draws_let_go, black.moving.count()), (1, 0));

    // The manual names this method, and shows neither its arguments nor what it returns.
    let _ = Oracle::puzzles;
    Ok(())
}

#[test]
fn sampling() -> Outcome {
    let wins = SampleFilter::default().with_sectors(["4-3".parse()?]).with_value(Value::Win);
    assert_eq!(wins.with_dtz(5..=9).dtz, Some(5..=9));

    let filter = SampleFilter::default().with_sectors(["3-3".parse()?]);
    let wanted = DataSet::new(30).with_filter(filter).with_balance(true).with_distinct(true);
    let oracle = Oracle::open("tables", Rules::default());
    let rows = oracle.data_set(&wanted)?.collect::<Result<Vec<_>, _>>()?;
    assert_eq!(rows.iter().filter(|(_, verdict)| verdict.value == Value::Draw).count(), 10);
    Ok(())
}

#[test]
fn playing() -> Outcome {
    assert_eq!(Level::numbered(7), Some(Level::Medium));
    assert_eq!("9".parse::<Level>()?.number(), 9);

    let oracle = Oracle::open("tables", Rules::default());
    let mut game = Game::new("B.WWW.B./.....B../........ w".parse()?, oracle.rules());
    let mut player = Player::new(Level::Hard, 1);
    while let Some(choice) = player.choose(&oracle, &game)? {
        game.play(choice.play)?;
    }
    assert_eq!(game.winner(), Some(Side::White));
    Ok(())
}
