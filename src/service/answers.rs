//! Answering questions, with an oracle for each set of rules that they come under.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::{Value, json};

use super::error::{Error, Result};
use super::request::{Request, to_json};
use super::routes::{Question, ROUTES};
use super::scene::men_of;
use crate::index::Sector;
use crate::json::{Answer, ReviewJson, Wording, player_json, puzzle_json, repertoire_json};
use crate::oracle::Oracle;
use crate::player::Player;
use crate::puzzles::PuzzleMaker;
use crate::repertoire::repertoire;
use crate::review::{Season, review, summary};
use crate::rules::{Distance, Move, Rules, StatedRules};
use crate::store::{Source, TableError};

/// Each keeps its tables open.
const MOST_ORACLES: usize = 4;

/// Answers requests under any rules, from one table folder. Share it between threads by reference.
pub struct Service {
    source: Arc<dyn Source>,
    usual: StatedRules,
    /// The one used last comes first.
    oracles: Mutex<VecDeque<Arc<Oracle>>>,
}

/// A request that has been read, and found sound.
pub(crate) struct Accepted(Question);

/// How long an answer may take. A server keeps each kind from holding up the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few probes.
    Query,
    /// A fraction of a second, as a move or the review of a real game takes.
    Thinking,
    LongReview,
    /// Seconds on all cores, as a puzzle, a report or a repertoire takes.
    Bulk,
}

/// Few real games are longer.
const MOST_USUAL_PLIES: usize = 300;

impl Service {
    /// A service whose requests have the `usual` rules, as far as they state no others.
    pub fn new(source: Arc<dyn Source>, usual: StatedRules) -> Self {
        Self { source, usual, oracles: Mutex::default() }
    }

    /// The answer, as JSON. The work ends soon after `stop` is set.
    pub fn answer(&self, request: Request, stop: Arc<AtomicBool>) -> Result<String> {
        self.work_out(&self.accept(request)?, |oracle| oracle.until(stop))
    }

    /// The first half of answering, after which a server knows how long the second may take.
    pub(crate) fn accept(&self, request: Request) -> Result<Accepted> {
        let route = ROUTES.iter().find(|route| route.path == request.route);
        let route = route.ok_or(Error::NoSuchRoute)?;
        if let Some(body) = route.body.filter(|body| request.body.len() > body.most) {
            return Err(body.too_large());
        }
        (route.read)(request, request.stated(self.usual)?).map(Accepted)
    }

    pub(crate) fn effort(&self, accepted: &Accepted) -> Effort {
        match &accepted.0 {
            Question::Answered(_) | Question::Reach(_) => Effort::Query,
            Question::Query { game, details } => {
                // Under new rules the small endgames may have to be solved first.
                let oracles = self.oracles.lock().unwrap_or_else(PoisonError::into_inner);
                let mut known =
                    oracles.iter().map(|oracle| oracle.rules()).chain([self.usual.rules()]);
                let is_quick = !details.line
                    && !details.traps
                    && details.why.is_none()
                    && !game.may_repeat()
                    && known.any(|rules| rules == game.rules());
                if is_quick { Effort::Query } else { Effort::Thinking }
            }
            Question::Review { record, .. }
                if record.main_line().nodes.len() > MOST_USUAL_PLIES =>
            {
                Effort::LongReview
            }
            Question::Move { .. } | Question::Review { .. } => Effort::Thinking,
            Question::Puzzle { .. } | Question::Summary { .. } | Question::Repertoire { .. } => {
                Effort::Bulk
            }
        }
    }

    /// The second half. `fit` makes the oracle for this one question.
    pub(crate) fn work_out(
        &self,
        accepted: &Accepted,
        fit: impl FnOnce(&Oracle) -> Oracle,
    ) -> Result<String> {
        let oracle = |rules| fit(&self.oracle(rules));
        Ok(match accepted.0 {
            Question::Answered(ref json) => json.clone(),
            Question::Reach(rules) => to_json(&reach(&oracle(rules))),
            Question::Query { ref game, details } => {
                to_json(&Answer::new(&oracle(game.rules()), game, details)?)
            }
            Question::Move { ref game, level, seed } => {
                let rules = game.rules();
                let choice = Player::new(level, seed).choose(&oracle(rules), game)?;
                // Only a search that was stopped finds no move in a game that goes on.
                let choice = choice.ok_or(TableError::Cancelled)?;
                to_json(&ChosenMove { r#move: choice.play, exact: choice.exact, rules })
            }
            Question::Review { ref record, rules, games, wording } => {
                let review = review(&oracle(rules), record)?;
                to_json(&OneOfMany { review: ReviewJson::new(&review, wording), games })
            }
            Question::Puzzle { ref wish, theme, rules, seed } => {
                let oracle = oracle(rules);
                let mut maker = PuzzleMaker::new(&oracle, wish.clone(), seed)?;
                let puzzle = maker.find(|own| theme.is_none_or(|theme| theme == own))?;
                to_json(&puzzle_json(&puzzle.ok_or(Error::NoPuzzle)?, Wording::Page))
            }
            Question::Summary { ref records, unread, rules } => {
                let oracle = oracle(rules).with_rules(StatedRules::default());
                to_json(&report(Season::of(&oracle, records, None, &|| ())?, unread)?)
            }
            Question::Repertoire { ref game, ref wish } => {
                let repertoire = repertoire(&oracle(game.rules()), game, wish)?;
                to_json(&repertoire_json(&repertoire, Wording::Page))
            }
        })
    }

    /// The rules that some parameters ask for.
    pub(crate) fn rules(&self, params: &[(&str, &str)]) -> Result<Rules> {
        Ok(Request { route: "", params, body: &[] }.stated(self.usual)?.rules())
    }

    /// Closes all tables, and forgets what was read from them.
    pub(crate) fn close_tables(&self) {
        self.oracles.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    fn oracle(&self, rules: Rules) -> Arc<Oracle> {
        let mut oracles = self.oracles.lock().unwrap_or_else(PoisonError::into_inner);
        let known = oracles.iter().position(|oracle| oracle.rules() == rules);
        let oracle = known.and_then(|i| oracles.remove(i)).unwrap_or_else(|| {
            // They share one cache, and the endgames that were solved in memory.
            let sibling = oracles.front().map(|oracle| oracle.with_rules(rules));
            Arc::new(sibling.unwrap_or_else(|| Oracle::from_source(self.source.clone(), rules)))
        });
        oracles.push_front(oracle.clone());
        oracles.truncate(MOST_ORACLES);
        oracle
    }
}

#[derive(Serialize)]
struct ChosenMove {
    r#move: Move,
    exact: bool,
    rules: Rules,
}

#[derive(Serialize)]
struct OneOfMany<'a> {
    #[serde(flatten)]
    review: ReviewJson<'a>,
    games: usize,
}

/// The men a side up to which every position has its value.
fn reach(oracle: &Oracle) -> Value {
    let stored = oracle.table_folder(Distance::ToCapture).reach(true).unwrap_or(0);
    json!({"rules": oracle.rules(), "perfect_up_to": stored.max(Sector::SMALL_MEN)})
}

/// Each player's summary, with the boards of its positions, and how many games were left out.
fn report(season: Season, unread: usize) -> Result<Value> {
    season.table_failure().map_or(Ok(()), Err)?;
    let summary = summary(season)?;
    let with_boards = |player| {
        let mut json = player_json(player, &summary.rules, Wording::Page);
        for (i, mistake) in player.recurring.iter().enumerate() {
            json["recurring"][i]["men"] = json!(men_of(mistake.game.position()));
        }
        json
    };
    let players = Value::from_iter(summary.players.iter().map(with_boards));
    Ok(json!({"players": players, "left_out": unread + summary.failures.len()}))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::DrawLimit;

    fn service() -> Service {
        Service::new(Arc::new(HashMap::new()), StatedRules::default())
    }

    #[test]
    fn only_the_oracles_used_last_stay_open() {
        let service = service();
        let usual = Arc::downgrade(&service.oracle(Rules::default()));
        let open_other = |plies| {
            service.oracle(Rules::default());
            let rules = Rules::default().with_draw_limit(DrawLimit::after(plies).unwrap());
            Arc::downgrade(&service.oracle(rules))
        };
        let others: Vec<_> = (1..=20).map(open_other).collect();
        assert!(usual.upgrade().is_some());
        assert_eq!(others.iter().filter_map(|oracle| oracle.upgrade()).count(), MOST_ORACLES - 1);
    }

    #[test]
    fn every_route_that_reads_tables_stops_when_it_is_told_to() {
        let small = "B.WWW.B./.....B../........ w";
        let line = json!({"position": small, "moves": []}).to_string();
        let puzzle = [("goal", "win-in"), ("men", "4"), ("moves", "3")];
        for (route, params, body) in [
            ("/api/query", &[("position", small)][..], ""),
            ("/api/move", &[], &line),
            ("/api/review", &[], small),
            ("/internal/review", &[], small),
            ("/internal/values", &[], &line),
            ("/internal/summary", &[], &format!("{small} g4-a4")),
            ("/internal/repertoire", &[("for", "white"), ("position", small)], ""),
            ("/internal/puzzle", &puzzle, ""),
        ] {
            let request = Request { route, params, body: body.as_bytes() };
            let answer = service().answer(request, Arc::new(true.into()));
            assert!(
                matches!(answer, Err(Error::Table(TableError::Cancelled))),
                "{route}: {answer:?}"
            );
        }
    }
}
