//! What the distances to the end do for answers, lines, samples and Hard.

use std::cmp::Reverse;
use std::collections::HashSet;

use merels::rules::Dtm;
use merels::sample::Samples;
use merels::stats::counts;
use merels::{Distance, Game, Level, Oracle, Player, Position, Rules, SampleFilter, Sector, Value};
use serde_json::{Value as Json, json};

use crate::common::{
    cases, copy_of, men, no_tables, random_position, rules, run, run_with_input, tables,
    timed_tables,
};

const THREE_A_SIDE: &str = "B.WWW.B./.....B../........ w";

fn timed_oracle() -> Oracle {
    Oracle::open(timed_tables(Rules::default(), men(5)), Rules::default())
}

/// Random positions of up to five men a side that are won or lost, with their distances.
fn decided(oracle: &Oracle, counter: u32) -> impl Iterator<Item = (Position, Dtm)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let scopes = [men(5), men(5).endgames_only()].into_iter().cycle();
    let positions = scopes.map(move |scope| random_position(&mut rng, scope).with_counter(counter));
    positions.filter_map(|position| Some((position, oracle.dtm(position).unwrap()?)))
}

/// A win with five men a side whose capture comes well before its end.
fn long_win(oracle: &Oracle) -> (Position, u16, u16) {
    let filter = SampleFilter::default().with_sectors(["5-5".parse().unwrap()]);
    let wins = Samples::new(oracle, filter.with_value(Value::Win).with_dtz(5..=99), 1).unwrap();
    let found = wins.take(100).find_map(|sample| {
        let (won, verdict) = sample.unwrap();
        let (dtz, dtm) = (verdict.dtz?, oracle.dtm(won).unwrap()?.plies);
        (dtm > dtz).then_some((won, dtz, dtm))
    });
    found.unwrap()
}

#[test]
fn a_position_has_the_distance_of_its_best_move_and_its_line_that_length() {
    let oracle = timed_oracle();
    for (position, dtm) in decided(&oracle, 0).take(150) {
        let (value, moves) =
            (oracle.value(position).unwrap(), oracle.ranked_moves(position).unwrap());
        assert!(moves.is_sorted_by_key(|m| {
            let plies = m.dtm.map_or(0, |dtm| i32::from(dtm.plies));
            let urgency = if m.verdict.value == Value::Win { plies } else { -plies };
            let next = position.play(m.play, oracle.rules()).unwrap();
            (Reverse(m.verdict), next.ending(oracle.rules()).is_none(), urgency, m.play)
        }));
        assert!(moves.iter().all(|m| m.dtm.is_some() == (m.verdict.value != Value::Draw)));
        let plies = moves.iter().filter(|m| m.verdict.value == value).map(|m| m.dtm.unwrap().plies);
        let best = if value == Value::Win { plies.min() } else { plies.max() };
        assert_eq!((best.unwrap_or(0), dtm.exact), (dtm.plies, true), "{position}");
        assert_eq!(dtm.plies % 2 == 1, value == Value::Win);
        assert_eq!(oracle.line(position).unwrap().len(), usize::from(dtm.plies), "{position}");
    }
}

#[test]
fn hard_wins_by_the_shortest_way_and_resists_longest() {
    let oracle = timed_oracle();
    for (seed, (position, dtm)) in (0..60).zip(decided(&oracle, 0)) {
        let (mut game, mut player) =
            (Game::new(position, oracle.rules()), Player::new(Level::Hard, seed));
        while let Some(choice) = player.choose(&oracle, &game).unwrap() {
            game.play(choice.play).unwrap();
        }
        assert_eq!(game.moves().len(), usize::from(dtm.plies), "{position}");
    }
}

#[test]
fn a_distance_that_the_counter_might_cut_short_is_a_lower_bound() {
    let oracle = timed_oracle();
    let (won, dtz, plies) = long_win(&oracle);
    let at = |counter: u16| {
        oracle.dtm(won.with_counter(counter.into())).unwrap().map(|dtm| (dtm.plies, dtm.exact))
    };
    assert_eq!(
        [at(100 - plies), at(100 - dtz), at(101 - dtz)],
        [Some((plies, true)), Some((plies, false)), None]
    );

    let late = won.with_counter((100 - dtz).into());
    let text = run(oracle.folder(), &["query", &late.to_string()]).ok();
    assert!(
        text.contains(&format!("White wins in {} moves or more.", plies.div_ceil(2))),
        "{text}"
    );
    let mut game = Game::new(late, oracle.rules());
    oracle.line(late).unwrap().into_iter().for_each(|m| game.play(m).unwrap());
    assert_eq!(game.winner(), Some(won.turn()));
}

#[test]
fn a_capture_resets_the_counter_so_the_win_through_it_is_exact() {
    let oracle = timed_oracle();
    let mut seen = 0;
    for (position, dtm) in
        decided(&oracle, 99).filter(|(p, dtm)| !p.is_placing() && dtm.plies > 1).take(60)
    {
        let moves = oracle.ranked_moves(position).unwrap();
        let is_fastest_capture = |m: &merels::oracle::RankedMove| {
            m.play.capture().is_some()
                && m.verdict.value == Value::Win
                && m.dtm.unwrap().plies == dtm.plies
        };
        assert_eq!(dtm.exact, moves.iter().any(is_fastest_capture), "{position}");
        seen += usize::from(dtm.exact);
    }
    assert!(seen > 10);
}

#[test]
fn a_removal_that_is_owed_is_the_rest_of_its_ply() {
    let oracle = timed_oracle();
    let mut values = HashSet::new();
    for (position, _) in decided(&oracle, 0).take(3000) {
        let moves = position.legal_moves(oracle.rules());
        let Some(mill) =
            moves.iter().find(|m| m.capture().is_some()).and_then(|m| m.without_capture())
        else {
            continue;
        };
        let owing = position.play_partly(mill, oracle.rules()).unwrap();
        let value = oracle.value(owing).unwrap();
        let whole = oracle
            .ranked_moves(position)
            .unwrap()
            .into_iter()
            .filter(|m| m.play.without_capture() == Some(mill) && m.verdict.value == value);
        let plies = whole.filter_map(|m| Some(m.dtm?.plies));
        let best = if value == Value::Win { plies.min() } else { plies.max() };
        assert_eq!(oracle.dtm(owing).unwrap().map(|dtm| dtm.plies), best, "{owing}");
        values.insert(value);
    }
    assert!(values.contains(&Value::Win) && values.contains(&Value::Loss));
}

#[test]
fn four_men_a_side_need_no_files_and_more_are_told_once_how_to_get_them() {
    let answer = run(&no_tables(), &["query", "--json", THREE_A_SIDE]).json();
    let distances = |of: &Json| json!([of["dtz"], of["dtm"], of["dtm_exact"]]);
    assert_eq!(
        [distances(&answer), distances(&answer["moves"][0])],
        [json!([23, 23, true]), json!([23, 23, true])]
    );
    let text = run(&no_tables(), &["query", THREE_A_SIDE]).ok();
    assert!(
        text.contains("White wins in 12 moves.\nNext capture or end within 23 plies.")
            && !text.contains("--to-end"),
        "{text}"
    );

    let (won, dtz, _) = long_win(&timed_oracle());
    let plain = tables(Rules::default(), men(5));
    let answer = run(&plain, &["query", "--json", &won.to_string()]).json();
    assert_eq!(distances(&answer), json!([dtz, null, null]));
    assert!(answer["moves"].as_array().unwrap().iter().all(|m| m.get("dtm") == Some(&Json::Null)));
    let text = run(&plain, &["query", &won.to_string()]).ok();
    assert_eq!(
        text.matches("merels generate --to-end --men 5 --endgames-only").count(),
        1,
        "{text}"
    );
    run(&plain, &["sample", "--dtm", "5"]).fails(3, &["merels generate --to-end --men 5"]);
}

#[test]
fn text_sorts_moves_by_their_distance_to_the_end() {
    let oracle = timed_oracle();
    let wins = |position| -> Vec<u16> {
        let moves = oracle.ranked_moves(position).unwrap().into_iter();
        moves.filter(|m| m.verdict.value == Value::Win).map(|m| m.dtm.unwrap().moves()).collect()
    };
    let filter =
        SampleFilter::default().with_sectors(["5-4".parse().unwrap(), "5-5".parse().unwrap()]);
    let samples = Samples::new(&oracle, filter.with_value(Value::Win), 1).unwrap().take(20_000);
    let position =
        samples.map(|sample| sample.unwrap().0).find(|&won| !wins(won).is_sorted()).unwrap();
    let text = run(oracle.folder(), &["query", "--all", &position.to_string()]).ok();
    let listed: Vec<u16> = text
        .split(" win in ")
        .skip(1)
        .map(|rest| rest.split(' ').next().unwrap().parse().unwrap())
        .collect();
    assert!(listed.is_sorted() && listed.len() == wins(position).len(), "{text}");
}

#[test]
fn without_distances_a_losing_line_weighs_its_captures() {
    // With flying, a side that can take a man is hardly ever lost among so few.
    let sliding = rules(false, "100");
    let oracle = Oracle::open(tables(sliding, men(6)), sliding);
    let filter =
        SampleFilter::default().with_sectors(["5-6".parse().unwrap()]).with_value(Value::Loss);
    let mut captures = 0;
    for sample in Samples::new(&oracle, filter, 1).unwrap().take(400) {
        let (lost, _) = sample.unwrap();
        let moves = lost.legal_moves(oracle.rules());
        if moves.iter().any(|m| m.capture().is_some()) && moves.iter().any(|m| m.is_quiet()) {
            let dtz_after = |m| oracle.verdict(lost.play(m, oracle.rules()).unwrap()).unwrap().dtz;
            let first = oracle.line(lost).unwrap()[0];
            assert_eq!(Some(dtz_after(first)), moves.into_iter().map(dtz_after).max(), "{lost}");
            captures += usize::from(first.capture().is_some());
        }
    }
    assert!(captures > 0);
}

#[test]
fn samples_have_the_distances_asked_for_however_rare() {
    let oracle = timed_oracle();
    let stats = counts(&oracle, Distance::ToEnd).unwrap();
    let longest = |sector: Sector| stats.iter().find(|stats| stats.sector == sector).unwrap();
    for sector in
        ["5-4", "4-5", "3-3", "4-4-1-1", "4-3-1-0"].map(|name| name.parse::<Sector>().unwrap())
    {
        for plies in
            [longest(sector).longest_win, longest(sector).longest_loss].into_iter().flatten()
        {
            let filter = SampleFilter::default().with_sectors([sector]).with_dtm(plies..=999);
            let samples =
                Samples::new(&oracle, filter.clone().with_dtm(plies..=plies), 1).unwrap().take(3);
            let found: Vec<_> = samples
                .map(|sample| oracle.dtm(sample.unwrap().0).unwrap().unwrap().plies)
                .collect();
            assert_eq!(found, [plies; 3], "{sector}");
        }
    }
    let line = run(oracle.folder(), &["sample", "1", "--dtm", "7", "--json"]).json();
    assert_eq!(json!([line["value"], line["dtm"]]), json!(["win", 7]));
    let row =
        run(oracle.folder(), &["sample", "1", "--dtm", "6", "--show-dtm", "--format", "csv"]).ok();
    assert!(row.starts_with("position,value,dtz,dtm\n") && row.ends_with(",6\n"), "{row}");
    run(oracle.folder(), &["sample", "--dtm", "200-"]).fails(2, &["no position passes"]);
}

#[test]
fn a_review_times_every_decided_move() {
    let game = "BBBW..../.....W../W....... w\ng4-g1 a7-d5 c5-a1 d5-a7xa1";
    let review = run_with_input(&no_tables(), &["review", "--json", "-"], game).json();
    let plies: Vec<&Json> =
        review["moves"].as_array().unwrap().iter().map(|ply| &ply["dtm"]).collect();
    assert_eq!(json!([plies, review["final"]["dtm"]]), json!([[4, 3, 2, 1], 0]));
    let text = run_with_input(&no_tables(), &["review", "--all", "-"], game).ok();
    assert!(
        text.contains("Won in") && text.contains("2 moves\n") && text.contains("1 move\n"),
        "{text}"
    );
}

#[test]
fn all_draw_limits_share_the_files_and_flying_does_not() {
    let oracle = timed_oracle();
    let (won, _, plies) = long_win(&oracle);
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--men", "5", "--endgames-only", "--draw-after", "never"];
    std::fs::create_dir(folder.path().join("flying-to-end")).unwrap();
    for file in
        std::fs::read_dir(oracle.folder().join("flying-to-end")).unwrap().map(Result::unwrap)
    {
        std::fs::copy(file.path(), folder.path().join("flying-to-end").join(file.file_name()))
            .unwrap();
    }
    let report = run(folder.path(), &[&["generate", "--to-end"][..], &flags].concat()).ok();
    assert!(report.contains("9 solved, 9 already there"), "{report}");
    let unlimited = Oracle::open(folder.path(), rules(true, "never"));
    assert_eq!(
        unlimited.dtm(won.with_counter(500)).unwrap().map(|dtm| (dtm.plies, dtm.exact)),
        Some((plies, true))
    );
    assert!(
        counts(&unlimited.with_rules(rules(false, "never")), Distance::ToEnd).unwrap().is_empty()
    );
}

#[test]
fn a_move_that_ends_the_game_comes_first_and_is_the_best() {
    let won = "..B...../...WB.../...W.... w 1,1";
    let answer = run(&no_tables(), &["query", won, "--json"]).json();
    assert_eq!([&answer["moves"][0]["move"], &answer["best"]], ["g4xf2"; 2]);
}

#[test]
fn a_line_is_never_shorter_than_the_least_distance_beside_it() {
    let oracle = timed_oracle();
    let bounds = decided(&oracle, 85).filter(|(_, dtm)| !dtm.exact);
    for (position, dtm) in bounds.take(cases(200)) {
        assert!(oracle.line(position).unwrap().len() >= dtm.plies.into(), "{position}");
    }
}

#[test]
fn a_missing_file_of_distances_is_no_draw_and_spoils_no_line() {
    let whole = timed_oracle();
    let (won, ..) = long_win(&whole);
    for sector in ["5-5", "5-4", "4-5"] {
        let folder = copy_of(whole.folder());
        std::fs::remove_file(folder.path().join(format!("flying-to-end/{sector}-0-0.table")))
            .unwrap();
        let oracle = Oracle::open(folder.path(), Rules::default());
        assert!(oracle.dtm(won).map_or_else(|error| error.is_missing(), |dtm| dtm.is_some()));
        let mut game = Game::new(won, oracle.rules());
        oracle.line(won).unwrap().into_iter().for_each(|m| game.play(m).unwrap());
        assert_eq!(game.winner(), Some(won.turn()), "{sector}");
    }
}

#[test]
fn the_distances_answer_with_no_limit_and_show_where_only_the_limit_draws() {
    let folder = timed_tables(rules(true, "3"), men(5).endgames_only());
    let (won, _, dtm) = long_win(&timed_oracle());
    let query = |flags: &[&str]| run(&folder, &[&["query", &won.to_string()], flags].concat());
    let text = query(&["--draw-after=3"]).ok();
    assert!(text.contains("Only the draw limit makes it a draw. With no limit, "), "{text}");
    let unlimited = query(&["--draw-after=never", "--json"]).json();
    assert_eq!(json!([unlimited["value"], unlimited["dtm"]]), json!(["win", dtm]));
}

#[test]
fn a_search_for_what_cannot_exist_ends_and_says_so() {
    let folder = timed_tables(Rules::default(), men(5));
    run(&folder, &["puzzles", "--win-in", "0"]).fails(2, &["--win-in"]);
    run(&folder, &["puzzles", "--draw-after", "1"]).fails(2, &["under these rules"]);
    run(&folder, &["sample", "--dtm", "8", "--value", "win"]).fails(2, &["no position passes"]);
}
