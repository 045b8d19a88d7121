//! How far the tables of a rule set are, and building the rest.

use std::sync::Arc;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;

use super::api::Params;
use super::app::{App, Asker};
use super::builder::{Activity, Failure, Job, Step};
use super::error::{ApiError, Reply, Result};
use crate::advice;
use crate::generate::Generator;
use crate::index::Scope;
use crate::json::Text;
use crate::rules::Rules;
use crate::service::Effort;
use crate::store::{Folder, Size};

pub(super) fn routes() -> Router<Arc<App>> {
    let report = |State(app), asker, params| reply(app, asker, params, report);
    let build = |State(app), asker, params| reply(app, asker, params, build);
    let cancel = |State(app), asker, params| reply(app, asker, params, cancel);
    Router::new()
        .route("/internal/tables", get(report))
        .route("/internal/tables/build", post(build))
        .route("/internal/tables/cancel", post(cancel))
}

type Work = fn(&App, Asker, Rules) -> Result<Report>;

async fn reply(app: Arc<App>, asker: Asker, params: Params, work: Work) -> Reply {
    let rules = app.service.rules(&params.pairs())?;
    let shared = app.clone();
    // An offer takes a plan of the whole build.
    let workers = app.workers.for_answering(Effort::Thinking);
    Ok(Json(workers.run(move |_| work(&shared, asker, rules)).await?).into_response())
}

#[derive(Serialize)]
struct Report {
    rules: Rules,
    /// The men a side up to which every position has its value.
    perfect_up_to: u8,
    /// The men a side up to which the page may build.
    most_men: u8,
    offer: Option<Offer>,
    may_build: bool,
    /// The one that is running, for whichever rules.
    build: Option<Build>,
    /// Whether the last build ran to its end.
    finished: bool,
    failure: Option<Failure>,
}

/// The next thing to build, and what it takes.
#[derive(Serialize)]
struct Offer {
    step: Step,
    disk: Text<Size>,
    memory: Text<Size>,
    seconds: u64,
    command: String,
    #[serde(skip)]
    order: (Generator, Job),
}

#[derive(Serialize)]
struct Build {
    step: Step,
    rules: Rules,
    done: f64,
    seconds_left: u64,
}

fn report(app: &App, asker: Asker, rules: Rules) -> Result<Report> {
    Ok(Report::new(app, asker, rules))
}

fn build(app: &App, asker: Asker, rules: Rules) -> Result<Report> {
    admit(asker)?;
    let mut report = Report::new(app, asker, rules);
    if let Some((generator, mut job)) = report.offer.as_ref().map(|offer| offer.order.clone()) {
        job.head_start = job.head_start.max(app.builder.head_start(job.step, rules));
        app.builder.start(generator, job)?;
        // The page hears that it began, however soon it ends.
        report.build = Some(Build::new(job, 0.0, job.expected.as_secs()));
    }
    Ok(Report { failure: None, ..report })
}

fn cancel(app: &App, asker: Asker, rules: Rules) -> Result<Report> {
    admit(asker)?;
    app.builder.cancel();
    report(app, asker, rules)
}

fn admit(asker: Asker) -> Result<()> {
    let refusal = "only the link with the key that `merels serve` prints may start or cancel a build; \
                   open that, or run `merels generate`";
    if asker == Asker::Owner { Ok(()) } else { Err(ApiError::Forbidden(refusal)) }
}

impl Report {
    fn new(app: &App, asker: Asker, rules: Rules) -> Self {
        let may_build = asker == Asker::Owner;
        // Read before the folder is, so that a build that has ended has left all its files.
        let (build, finished, failure) = match app.builder.activity() {
            Activity::Building { job, done, left } => {
                (Some(Build::new(job, done, left.as_secs())), false, None)
            }
            Activity::Failed { rules: failed, failure } if failed == rules && may_build => {
                (None, false, Some(failure))
            }
            activity => (None, matches!(activity, Activity::Finished), None),
        };
        app.notice_repairs();
        let scope = app.settings.scope.with_variant(rules.variant());
        let values = Folder::new(&app.settings.folder, rules);
        let repair = values.of_each_kind().iter().find_map(|folder| {
            Some(Offer::new(folder, app.damage.within(&folder.path())?, Step::Repair, asker))
        });
        let offer = repair.or_else(|| {
            let folders = [&values, &values.for_dtm()];
            let steps = folders.into_iter().zip([Step::Tables, Step::Distances]);
            let mut steps = steps.take(if scope.can_have_dtm(rules) { 2 } else { 1 });
            let (folder, step) = steps.find(|(folder, _)| solved_up_to(folder) < scope.men())?;
            Some(Offer::new(folder, scope, step, asker))
        });
        let perfect_up_to = solved_up_to(&values);
        let most_men = scope.men();
        Self { rules, perfect_up_to, most_men, offer, may_build, build, finished, failure }
    }
}

/// The men a side up to which a folder lacks no sector.
fn solved_up_to(folder: &Folder) -> u8 {
    let missing = folder.sectors().filter(|&sector| !folder.is_solved(sector));
    missing.map(|sector| sector.most_men() - 1).fold(folder.rules().variant().men(), u8::min)
}

impl Offer {
    fn new(folder: &Folder, scope: Scope, step: Step, asker: Asker) -> Self {
        let mut tables = folder.within(scope);
        if asker == Asker::Visitor {
            tables.folder.clear();
        }
        let generator = Generator::new(folder.root(), folder.rules())
            .scope(scope)
            .with_every_ply(folder.kind().is_every_ply())
            .with_dtm(folder.kind().is_dtm());
        let needs = generator.estimate();
        let written = if step == Step::Repair { 0 } else { folder.bytes(scope.sectors()) };
        let head_start = written as f64 / (written + needs.disk).max(1) as f64;
        Self {
            step,
            disk: Text(Size(needs.disk)),
            memory: Text(Size(needs.memory)),
            seconds: needs.time.as_secs(),
            command: advice::command(&tables),
            order: (
                generator,
                Job { step, rules: folder.rules(), head_start, expected: needs.time },
            ),
        }
    }
}

impl Build {
    fn new(job: Job, done: f64, seconds_left: u64) -> Self {
        Self { step: job.step, rules: job.rules, done: job.share_at(done), seconds_left }
    }
}
