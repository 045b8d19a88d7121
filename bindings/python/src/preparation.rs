//! Reasons, summaries, repertoires and puzzles, as tuples.

use merels::puzzles::{Goal, Phase, Puzzle};
use merels::review::{Explained, Mistakes, PlayerSummary};
use merels::rules::StatedRules;
use merels::{PuzzleFilter, Record, Records, RepertoireWish, Rules, Side};
use pyo3::prelude::*;

use crate::errors::{bad_input, of_games, of_openings, of_review};
use crate::game::Game;
use crate::oracle::{Oracle, Worth, worth};
use crate::position::{Position, names};
use crate::rules::scope;

/// A move, its worth, its line and its reasons.
type Explanation = (String, Worth, Vec<String>, Vec<String>);
/// The moves, the wins let go and the draws let go.
type Counts = (u64, u64, u64);
/// The position, how often, the moves played, those that hold, and the reasons.
type Recurring = (Position, u64, Vec<String>, Vec<String>, Vec<String>);
/// The side, the start, the moves, and the games: all, won, drawn and lost.
type Opening = (String, Position, Vec<String>, u64, u64, u64, u64);
type Player = (String, u64, Counts, Counts, Vec<Recurring>, Vec<Opening>);
/// Its PGN, its size, and the share of each level's replies that it covers.
type Repertoire = (String, usize, Vec<(u8, f64)>);
/// The position, the dtm, the line, the task, the keys, the theme, the difficulty, the reasons and the mistake.
type Task = (
    Position,
    Option<u16>,
    Vec<String>,
    &'static str,
    Vec<String>,
    &'static str,
    u8,
    Vec<String>,
    Option<Explanation>,
);

/// The texts of some files, and the player who is meant. What cannot be read is named in a warning.
#[derive(FromPyObject)]
pub struct Games(Vec<Vec<u8>>, Option<String>);

impl Games {
    fn records(&self, py: Python<'_>, oracle: &Oracle) -> PyResult<Vec<Record>> {
        let mut sound = Vec::new();
        for text in &self.0 {
            for (number, record) in
                (1..).zip(Records::under(text, None, oracle.stated).map_err(bad_input)?)
            {
                let played = record.and_then(|record| {
                    record.replay(oracle.stated.over(record.rules()))?;
                    Ok(record)
                });
                match played {
                    Ok(record) => sound.push(record),
                    Err(fault) => {
                        py.import("warnings")?.call_method1(
                            "warn",
                            (format!("game {number} is left out: {fault}"),),
                        )?;
                    }
                }
            }
        }
        Ok(sound)
    }

    fn player(&self) -> Option<&str> {
        self.1.as_deref()
    }
}

fn under(inner: merels::Position, rules: Rules) -> Position {
    Position { inner, stated: StatedRules::all(rules) }
}

fn explanation(explained: &Explained) -> Explanation {
    (
        explained.play.to_string(),
        worth(explained.verdict, explained.dtm),
        names(&explained.line),
        explained.reasons(),
    )
}

#[pyfunction]
pub fn why(py: Python<'_>, oracle: &Oracle, game: Game) -> PyResult<Vec<Explanation>> {
    let why = oracle.ask_about(py, &game, merels::Oracle::why)?;
    Ok(why
        .iter()
        .flat_map(|why| [&why.best].into_iter().chain(&why.alternatives))
        .map(explanation)
        .collect())
}

#[pyfunction]
pub fn summary(py: Python<'_>, oracle: &Oracle, games: Games) -> PyResult<Vec<Player>> {
    let records = games.records(py, oracle)?;
    let summary = oracle.ask(py, oracle.stated, |inner| {
        Ok(inner.with_rules(oracle.stated).summary(&records, games.player()))
    })?;
    let summary = summary.map_err(of_games)?;
    if let Some((_, error)) = summary.failures.into_iter().next() {
        return Err(of_review(error));
    }
    Ok(summary.players.into_iter().map(player).collect())
}

fn player(player: PlayerSummary) -> Player {
    let counts = |phase: Mistakes| (phase.moves, phase.wins_let_go, phase.draws_let_go);
    let recurring = player.recurring.iter().map(|mistake| {
        let reasons = mistake.review.refutation.iter().flat_map(|refutation| refutation.reasons());
        let position = under(mistake.game.position(), mistake.game.rules());
        (
            position,
            mistake.times,
            names(&mistake.played),
            names(&mistake.review.best),
            reasons.collect(),
        )
    });
    let openings = player.openings.iter().map(|own| {
        let side = own.side.to_string().to_lowercase();
        (
            side,
            under(own.start, own.rules),
            names(&own.moves),
            own.games,
            own.won,
            own.drawn,
            own.lost,
        )
    });
    let tally = player.tally;
    (
        player.name,
        tally.games,
        counts(tally.placing),
        counts(tally.moving),
        recurring.collect(),
        openings.collect(),
    )
}

#[pyfunction]
pub fn repertoire(
    py: Python<'_>,
    oracle: &Oracle,
    game: Game,
    side: &str,
    size: (usize, usize),
    games: Games,
) -> PyResult<Repertoire> {
    let side = match side {
        "white" => Side::White,
        "black" => Side::Black,
        _ => return Err(bad_input("the side must be white or black")),
    };
    let mut wish = RepertoireWish::new(side).with_games(games.records(py, oracle)?, games.player());
    (wish.depth, wish.most_moves) = size;
    let made = oracle
        .ask_about(py, &game, |oracle, game| Ok(oracle.repertoire(game, &wish)))?
        .map_err(of_openings)?;
    let coverage = made.coverage.iter().map(|&(level, share)| (level.number(), share)).collect();
    Ok((made.to_pgn(), made.tree.moves.len(), coverage))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    count: usize,
    win_in: (u16, u16),
    phase: Option<String>,
    men: Option<i64>,
    task: Option<String>,
    theme: Option<String>,
    seed: u64,
    games: Option<Games>,
}

impl Wanted {
    fn filter(&self, rules: Rules) -> PyResult<PuzzleFilter> {
        let mut filter = PuzzleFilter::default().with_win_in(self.win_in.0..=self.win_in.1);
        filter.set_size = self.count;
        filter.men = self
            .men
            .map(|_| scope(rules.variant(), self.men))
            .transpose()?
            .map(|scope| scope.men());
        filter.theme = self.theme.as_deref().map(str::parse).transpose().map_err(bad_input)?;
        filter.phase = match self.phase.as_deref() {
            None => None,
            Some("placing") => Some(Phase::Placing),
            Some("moving") => Some(Phase::Moving),
            Some(_) => return Err(bad_input("the phase must be placing or moving")),
        };
        filter.goal = match self.task.as_deref() {
            None => None,
            Some("win") => Some(Goal::Win),
            Some("hold") => Some(Goal::Hold),
            Some(_) => return Err(bad_input("the task must be win or hold")),
        };
        Ok(filter)
    }
}

#[pyfunction]
pub fn puzzles(py: Python<'_>, oracle: &Oracle, wanted: Wanted) -> PyResult<Vec<Task>> {
    let filter = wanted.filter(oracle.inner.rules())?;
    let found: Vec<Puzzle> = match &wanted.games {
        None => oracle.ask(py, oracle.stated, |inner| {
            inner.puzzles(filter, wanted.seed)?.take(wanted.count).collect()
        })?,
        Some(games) => {
            let records = games.records(py, oracle)?;
            let found = oracle.ask(py, oracle.stated, |inner| {
                match inner.with_rules(oracle.stated).puzzles_from(&records, games.player(), filter)
                {
                    Ok(puzzles) => puzzles.take(wanted.count).collect::<Result<_, _>>().map(Ok),
                    Err(error) => Ok(Err(error)),
                }
            });
            found?.map_err(of_games)?
        }
    };
    Ok(found.iter().map(task).collect())
}

fn task(puzzle: &Puzzle) -> Task {
    (
        under(puzzle.position, puzzle.rules),
        puzzle.dtm.map(|dtm| dtm.plies),
        names(&puzzle.line),
        if puzzle.goal == Goal::Hold { "hold" } else { "win" },
        names(&puzzle.keys),
        puzzle.theme.name(),
        puzzle.difficulty,
        puzzle.reasons(),
        puzzle.mistake.as_ref().map(explanation),
    )
}
