//! The page's files, which are part of the binary.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use rust_embed::Embed;

use super::app::App;
use crate::service::page_facts;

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

/// The page learns the games and the server's rules from an attribute, since it may run no inline script.
async fn page(State(app): State<Arc<App>>) -> Html<String> {
    let catalogue =
        |path: Cow<str>| Some(path.strip_prefix("words/")?.strip_suffix(".ftl")?.to_owned());
    let mut facts = page_facts(app.settings.flags.rules());
    facts["languages"] = Files::iter().filter_map(catalogue).collect();
    let body = format!("<body data-facts='{}'>", facts.to_string().replace('\'', "&#39;"));
    let page = Files::get("index.html").map(|file| file.data).unwrap_or_default();
    Html(String::from_utf8_lossy(&page).replace("<body>", &body))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    }
}
