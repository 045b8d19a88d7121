//! The page's files, which are part of the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use rust_embed::Embed;

use super::app::App;
use crate::json::AllRules;

#[derive(Embed)]
#[folder = "src/server/web"]
struct Files;

pub(super) fn routes() -> Router<Arc<App>> {
    let files = Files::iter().filter(|path| path != "index.html");
    let files = files.filter_map(|path| Some((format!("/{path}"), Files::get(&path)?.data)));
    files.fold(Router::new().route("/", get(page)), |router, (path, bytes)| {
        router.route(&path, get(([(CONTENT_TYPE, content_type(&path))], bytes)))
    })
}

/// The page learns the server's rules from an attribute, since it may run no inline script.
async fn page(State(app): State<Arc<App>>) -> Html<String> {
    let rules = serde_json::json!(AllRules::from(app.settings.flags.rules()));
    let page = Files::get("index.html").map(|file| file.data).unwrap_or_default();
    Html(String::from_utf8_lossy(&page).replace("<body>", &format!("<body data-rules='{rules}'>")))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}
