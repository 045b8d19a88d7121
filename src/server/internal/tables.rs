//! How far the tables of a rule set are, and building the rest.

use std::sync::Arc;

use axum::extract::State;
use serde::Serialize;

use crate::generate::Generator;
use crate::index::Scope;
use crate::json::AllRules;
use crate::json::Text;
use crate::rules::RuleOverrides;
use crate::rules::Rules;
use crate::server::app::App;
use crate::server::builder::Activity;
use crate::server::error::{Reply, json};
use crate::server::guard::OwnPage;
use crate::store::{Folder, Size};

#[derive(Serialize)]
struct Report {
    rules: AllRules,
    /// The men a side up to which every position has its value.
    perfect_up_to: u8,
    offer: Option<Offer>,
    may_build: bool,
    /// The one that is running, for whichever rules.
    build: Option<Build>,
    failure: Option<String>,
}

#[derive(Serialize)]
struct Offer {
    disk: Text<Size>,
    memory: Text<Size>,
    command: String,
}

#[derive(Serialize)]
struct Build {
    rules: Text<Rules>,
    done: f64,
}

pub(super) async fn report(State(app): State<Arc<App>>, flags: RuleOverrides) -> Reply {
    app.answer(move |app| json(Report::new(app, flags.rules()))).await
}

pub(super) async fn build(app: State<Arc<App>>, _: OwnPage, flags: RuleOverrides) -> Reply {
    app.builder.start(generator(&app, flags.rules()), flags.rules())?;
    report(app, flags).await
}

pub(super) async fn cancel(app: State<Arc<App>>, _: OwnPage, flags: RuleOverrides) -> Reply {
    app.builder.cancel();
    report(app, flags).await
}

fn generator(app: &App, rules: Rules) -> Generator {
    Generator::new(&app.settings.folder, rules).scope(app.settings.scope)
}

impl Report {
    fn new(app: &App, rules: Rules) -> Self {
        // Read before the folder is, so that a build that has ended has left all its files.
        let (build, failure) = match app.builder.activity() {
            Activity::Building { rules, done } => (Some(Build { rules: Text(rules), done }), None),
            Activity::Failed { rules: failed, reason } if failed == rules => (None, Some(reason)),
            _ => (None, None),
        };
        let (folder, scope) = (Folder::new(&app.settings.folder, rules), app.settings.scope);
        let perfect_up_to = Scope::WHOLE_GAME
            .sectors()
            .filter(|&sector| !folder.is_solved(sector))
            .map(|missing| missing.most_men() - 1)
            .fold(Scope::WHOLE_GAME.men(), u8::min);
        let offer = (perfect_up_to < scope.men()).then(|| {
            let needs = generator(app, rules).estimate();
            let [disk, memory] = [needs.disk, needs.memory].map(|bytes| Text(Size(bytes)));
            Offer { disk, memory, command: folder.command(scope) }
        });
        Self { rules: rules.into(), perfect_up_to, offer, may_build: app.is_local, build, failure }
    }
}
