//! The routes, each of which reads a request into a question. That takes no table.
//!
//! Scripts rely on those under `/api/`: add parameters and fields, but never change one. Those under
//! `/internal/` are the page's own, and change whenever it does.

use serde::Deserialize;

use super::error::{Error, Result};
use super::request::{Request, game_from, to_json};
use super::scene::Scene;
use super::{page, study};
use crate::index::Scope;
use crate::json::{Details, Wording};
use crate::notation::{LONGEST_RECORD, ParseError, Record};
use crate::player::Level;
use crate::puzzles::{Length, Phase, Task, Wish};
use crate::repertoire::RepertoireWish;
use crate::review::Theme;
use crate::rules::{Ending, Game, IllegalMove, Rules, Side, StatedRules};

pub(crate) struct Route {
    pub path: &'static str,
    /// `None` if it takes only parameters.
    pub body: Option<Body>,
    pub(super) read: fn(Request, StatedRules) -> Result<Question>,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    what: &'static str,
    pub most: usize,
}

impl Body {
    pub fn too_large(self) -> Error {
        Error::TooLarge { what: self.what, most: self.most }
    }
}

/// There is room for the longest position and the longest game.
const JSON: Option<Body> = Some(Body { what: "a JSON body", most: 512 << 10 });
const RECORD: Option<Body> = Some(Body { what: "a record", most: LONGEST_RECORD });

pub(crate) const ROUTES: &[Route] = &[
    Route { path: "/api/query", body: None, read: query },
    Route { path: "/api/move", body: JSON, read: choose_move },
    Route { path: "/api/review", body: RECORD, read: review },
    Route { path: "/internal/review", body: RECORD, read: review },
    Route { path: "/internal/summary", body: RECORD, read: summary },
    Route { path: "/internal/repertoire", body: RECORD, read: repertoire },
    Route { path: "/internal/rules", body: None, read: rules },
    Route { path: "/internal/page", body: None, read: page },
    Route { path: "/internal/reach", body: None, read: reach },
    Route { path: "/internal/scene", body: JSON, read: scene },
    Route { path: "/internal/values", body: JSON, read: values },
    Route { path: "/internal/read", body: RECORD, read: read_study },
    Route { path: "/internal/study", body: RECORD, read: check_study },
    Route { path: "/internal/puzzle", body: None, read: puzzle },
];

pub(super) enum Question {
    Query {
        game: Game,
        details: Details,
    },
    Move {
        game: Game,
        level: Level,
        seed: u64,
    },
    Review {
        record: Record,
        rules: Rules,
        games: usize,
        wording: Wording,
    },
    Summary {
        records: Vec<Record>,
        unread: usize,
        rules: Rules,
    },
    Repertoire {
        game: Game,
        wish: RepertoireWish,
    },
    Puzzle {
        wish: Wish,
        theme: Option<Theme>,
        rules: Rules,
        seed: u64,
    },
    /// How far the tables go.
    Reach(Rules),
    /// Reading was all the work, and this is its JSON.
    Answered(String),
}

fn query(request: Request, stated: StatedRules) -> Result<Question> {
    let moves = request.param("moves")?;
    let position = match moves {
        Some(_) => request.param("position")?,
        None => Some(request.required("position")?),
    };
    let game =
        game_from(position, moves.unwrap_or_default(), request.numbering()?, stated.rules())?;
    let line = request.is_on("line")?;
    let traps = request.is_on("traps")?;
    let why = request.is_on("why")?.then_some(Wording::English);
    Ok(Question::Query {
        game,
        details: Details { dtm: true, moves: true, best: true, line, traps, why },
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveBody {
    position: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// A name or a number.
    level: Option<serde_json::Value>,
    seed: Option<u64>,
}

fn choose_move(request: Request, stated: StatedRules) -> Result<Question> {
    let body: MoveBody = request.json()?;
    let level = match body.level {
        None => Level::Hard,
        Some(serde_json::Value::String(text)) => text.parse()?,
        Some(number) => number.to_string().parse()?,
    };
    let game = game_from(
        body.position.as_deref(),
        &body.moves.join(" "),
        request.numbering()?,
        stated.rules(),
    )?;
    if let Some(ending) = game.ending() {
        return Err(Error::input(IllegalMove::GameOver(ending, game.position().turn())));
    }
    Ok(Question::Move { game, level, seed: body.seed.unwrap_or_else(|| fastrand::u64(..)) })
}

fn review(request: Request, stated: StatedRules) -> Result<Question> {
    let (record, games) = request.record(stated)?;
    let wording = if request.route.starts_with("/api/") { Wording::English } else { Wording::Page };
    Ok(Question::Review { rules: stated.over(record.rules()), record, games, wording })
}

fn summary(request: Request, toolbar: StatedRules) -> Result<Question> {
    let (records, unread) = study::read_all(request, toolbar)?;
    Ok(Question::Summary { records, unread, rules: toolbar.rules() })
}

/// The body may have games to learn from.
fn repertoire(request: Request, stated: StatedRules) -> Result<Question> {
    let side = match request.required("for")? {
        "white" => Side::White,
        "black" => Side::Black,
        other => return Err(ParseError::found("for", other, "white or black").into()),
    };
    let games =
        if request.body.is_empty() { Vec::new() } else { study::read_all(request, stated)?.0 };
    let wish = RepertoireWish::new(side).with_games(games, request.param("player")?);
    let game = game_from(request.param("position")?, "", None, stated.rules())?;
    Ok(Question::Repertoire { game, wish })
}

fn rules(_: Request, stated: StatedRules) -> Result<Question> {
    Ok(Question::Answered(to_json(&stated.rules())))
}

fn page(_: Request, stated: StatedRules) -> Result<Question> {
    Ok(Question::Answered(to_json(&page::facts(stated.rules()))))
}

fn reach(_: Request, stated: StatedRules) -> Result<Question> {
    Ok(Question::Reach(stated.rules()))
}

#[derive(Deserialize)]
struct LineBody {
    position: String,
    moves: Vec<String>,
    /// Whether best play is wanted instead of the moves' values.
    #[serde(default)]
    line: bool,
    #[serde(default)]
    traps: bool,
    /// Or the reason for the best move.
    #[serde(default)]
    why: bool,
}

impl LineBody {
    /// The game, and the last draw that it plays on from.
    fn game(&self, rules: Rules) -> Result<(Game, Option<Ending>)> {
        let mut game = game_from(Some(&self.position), "", None, rules)?;
        let mut passed_draw = None;
        for play in &self.moves {
            passed_draw = game.pass_draw().or(passed_draw);
            game.play_partly(play.parse()?).map_err(Error::input)?;
        }
        Ok((game, passed_draw))
    }
}

fn scene(request: Request, stated: StatedRules) -> Result<Question> {
    let (game, passed_draw) = request.json::<LineBody>()?.game(stated.rules())?;
    Ok(Question::Answered(to_json(&Scene::new(&game, passed_draw))))
}

/// Like `/api/query`, for games that are too long for a URL.
fn values(request: Request, stated: StatedRules) -> Result<Question> {
    let body: LineBody = request.json()?;
    let (game, _) = body.game(stated.rules())?;
    let LineBody { line, traps, why, .. } = body;
    let moves = !line && !why;
    let why = why.then_some(Wording::Page);
    Ok(Question::Query {
        game,
        details: Details { dtm: moves, moves, best: moves, line, traps, why },
    })
}

fn read_study(request: Request, stated: StatedRules) -> Result<Question> {
    study::read(request, stated).map(Question::Answered)
}

fn check_study(request: Request, stated: StatedRules) -> Result<Question> {
    study::check(request, stated.rules()).map(Question::Answered)
}

fn puzzle(request: Request, stated: StatedRules) -> Result<Question> {
    let length = || match request.required("difficulty")? {
        "easy" => Ok(Length::Short),
        "medium" => Ok(Length::Medium),
        "hard" => Ok(Length::Long),
        other => Err(Error::from(ParseError::found("difficulty", other, "easy, medium or hard"))),
    };
    let task = match request.required("goal")? {
        "only-move" => Task::OnlyMove(length()?),
        "win" => Task::Win(length()?),
        "hold" => Task::Hold,
        "win-in" => {
            let text = request.required("moves")?;
            let moves = text.parse().map_err(|_| ParseError::found("moves", text, "a number"))?;
            Task::WinIn(moves..=moves)
        }
        other => {
            return Err(ParseError::found("goal", other, "only-move, win, win-in or hold").into());
        }
    };
    let rules = stated.rules();
    let whole = Scope::whole(rules.variant());
    let text = request.required("men")?;
    let (phase, men) = match text.parse().ok().and_then(|men| whole.with_men(men)) {
        Some(scope) => (Phase::Moving, Some(scope.men())),
        // Wins in so many moves are found with as many men as there are tables for.
        None if text == "placing" && matches!(task, Task::WinIn(_)) => (Phase::Placing, None),
        None if text == "placing" => (Phase::Placing, Some(whole.men())),
        None => return Err(Error::input("`men` must be a number of men, or `placing`")),
    };
    let theme =
        request.param("theme")?.filter(|name| !name.is_empty()).map(str::parse).transpose()?;
    let wish = Wish { task, phase: Some(phase), men, keeps_men: phase == Phase::Moving };
    Ok(Question::Puzzle { wish, theme, rules, seed: fastrand::u64(..) })
}
