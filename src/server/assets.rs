//! The page's files, which are part of the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

use super::app::App;
use crate::json::AllRules;

macro_rules! embed {
    ($($path:literal,)*) => { &[$((concat!("/", $path), include_str!(concat!("web/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "api.js",
    "board/board.js",
    "board/choices.js",
    "board/input.js",
    "board/marks.js",
    "board/motion.js",
    "board/points.js",
    "board/seats.js",
    "dialogs.js",
    "dom.js",
    "icon.svg",
    "main.js",
    "state.js",
    "storage.js",
    "style/board.css",
    "style/controls.css",
    "style/page.css",
    "style/panels.css",
    "tables.js",
    "task.js",
    "toolbar.js",
    "types.js",
    "views/analysis.js",
    "views/editor.js",
    "views/link.js",
    "views/play.js",
    "views/practice.js",
    "views/ranking.js",
    "views/review.js",
    "views/score.js",
    "views/strip.js",
    "views/switch.js",
    "words.js",
];

pub(super) fn routes() -> Router<Arc<App>> {
    FILES.iter().fold(Router::new().route("/", get(page)), |router, &(path, text)| {
        router.route(path, get(([(CONTENT_TYPE, content_type(path))], text)))
    })
}

/// The page learns the server's rules from an attribute, since it may run no inline script.
async fn page(State(app): State<Arc<App>>) -> Html<String> {
    let rules = serde_json::json!(AllRules::from(app.settings.flags.rules()));
    Html(include_str!("web/index.html").replace("<body>", &format!("<body data-rules='{rules}'>")))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}
