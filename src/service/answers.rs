//! Answering questions, with an oracle for each set of rules that they come under.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::json;

use super::error::{Error, Result};
use super::request::{Request, to_json};
use super::routes::{Question, ROUTES};
use crate::json::{Answer, ReviewJson, Text};
use crate::oracle::Oracle;
use crate::player::Player;
use crate::puzzles::{PuzzleMaker, Task};
use crate::review::{Review, review};
use crate::rules::{Move, Rules, SideNames, StatedRules};
use crate::store::{Source, TableError};

/// Each keeps its tables open.
const MOST_ORACLES: usize = 4;
/// The page's usual colours.
const IN_BLUE: SideNames = SideNames(["Blue", "White"], SideNames::USUAL.1);

/// Answers requests under any rules, from one table folder. Share it between threads by reference.
pub struct Service {
    source: Arc<dyn Source>,
    usual: StatedRules,
    /// The one used last comes first.
    oracles: Mutex<VecDeque<Arc<Oracle>>>,
}

/// A request that has been read, and found sound.
pub(crate) struct Accepted {
    question: Question,
    /// What the sides are called, if it comes from the page.
    page_names: Option<SideNames>,
}

/// How long an answer may take. A server keeps each kind from holding up the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few probes.
    Query,
    /// A fraction of a second, as a move or the review of a real game takes.
    Thinking,
    LongReview,
    Puzzle,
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
        self.work_out(self.accept(request)?, stop)
    }

    /// The first half of answering, after which a server knows how long the second may take.
    pub(crate) fn accept(&self, request: Request) -> Result<Accepted> {
        let route = ROUTES.iter().find(|route| route.path == request.route);
        let route = route.ok_or(Error::NoSuchRoute)?;
        if let Some(body) = route.body.filter(|body| request.body.len() > body.most) {
            return Err(body.too_large());
        }
        let mut page_names = None;
        if route.path.starts_with("/internal/") {
            page_names = Some(if request.is_on("blue")? { IN_BLUE } else { SideNames::USUAL });
        }
        let question = (route.read)(request, request.stated(self.usual)?);
        Ok(Accepted { question: worded(question, page_names)?, page_names })
    }

    pub(crate) fn effort(&self, accepted: &Accepted) -> Effort {
        match &accepted.question {
            Question::Answered(_) => Effort::Query,
            Question::Query { game, details } => {
                // Under new rules the small endgames may have to be solved first.
                let oracles = self.oracles.lock().unwrap_or_else(PoisonError::into_inner);
                let mut known =
                    oracles.iter().map(|oracle| oracle.rules()).chain([self.usual.rules()]);
                let is_quick = !details.line
                    && !details.traps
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
            Question::Puzzle { .. } => Effort::Puzzle,
        }
    }

    pub(crate) fn work_out(&self, accepted: Accepted, stop: Arc<AtomicBool>) -> Result<String> {
        let Accepted { question, page_names } = accepted;
        worded(self.json_for(question, page_names.is_some(), stop), page_names)
    }

    fn json_for(
        &self,
        question: Question,
        is_for_page: bool,
        stop: Arc<AtomicBool>,
    ) -> Result<String> {
        let oracle = |rules| self.oracle(rules).until(stop);
        Ok(match question {
            Question::Answered(json) => json,
            Question::Query { game, details } => {
                to_json(&Answer::new(&oracle(game.rules()), &game, details)?)
            }
            Question::Move { game, level, seed } => {
                let rules = game.rules();
                let choice = Player::new(level, seed).choose(&oracle(rules), &game)?;
                // Only a search that was stopped finds no move in a game that goes on.
                let choice = choice.ok_or(TableError::Cancelled)?;
                to_json(&ChosenMove { r#move: choice.play, exact: choice.exact, rules })
            }
            Question::Review { record, rules, games } => {
                review_json(&review(&oracle(rules), &record)?, games, is_for_page)
            }
            Question::Puzzle { task, phase, men, rules } => {
                let oracle = oracle(rules);
                let has_length = matches!(task, Task::WinIn(_));
                let mut maker =
                    PuzzleMaker::new(&oracle, task, Some(phase), men, fastrand::u64(..))?;
                let none =
                    || Error::input("no such puzzle was found; try other men or other rules");
                let start = maker.find()?.ok_or_else(none)?;
                let dtm = if has_length { oracle.dtm(start)? } else { None };
                to_json(&json!({ "start": Text(start), "dtm": dtm.map(|dtm| dtm.plies) }))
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

fn worded<T>(outcome: Result<T>, page_names: Option<SideNames>) -> Result<T> {
    let Some(names) = page_names else { return outcome };
    outcome.map_err(|error| error.for_page(names))
}

/// The page gets it in both pairs of colours, so that changing them takes no second review.
fn review_json(review: &Review, games: usize, is_for_page: bool) -> String {
    #[derive(Serialize)]
    struct OneOfMany<'a> {
        #[serde(flatten)]
        review: ReviewJson<'a>,
        games: usize,
    }
    if !is_for_page {
        return to_json(&OneOfMany { review: ReviewJson::new(review, SideNames::USUAL), games });
    }
    let with_names =
        |names: SideNames| ReviewJson::new(review, names.counting_moves(review.start.turn()));
    to_json(&[IN_BLUE, SideNames::USUAL].map(with_names))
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
