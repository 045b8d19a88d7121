//! The page's files, which are part of the binary.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use rust_embed::Embed;
use serde_json::{Value, json};

use super::app::App;
use crate::review::Theme;
use crate::rules::{Point, PointSet, Rules, Variant};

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

/// The page learns the games and the server's rules from attributes, since it may run no inline script.
async fn page(State(app): State<Arc<App>>) -> Html<String> {
    let games = Variant::ALL.iter().copied().map(traits).collect();
    let catalogue =
        |path: Cow<str>| Some(path.strip_prefix("words/")?.strip_suffix(".ftl")?.to_owned());
    let [rules, defaults, tournament, games, languages, themes] = [
        json!(app.settings.flags.rules()),
        json!(Rules::default()),
        json!(Rules::morabaraba_tournament()),
        games,
        Files::iter().filter_map(catalogue).collect(),
        Theme::ALL.iter().map(|theme| theme.name()).collect(),
    ]
    .map(|data: Value| data.to_string().replace('\'', "&#39;"));
    let body = format!(
        "<body data-rules='{rules}' data-defaults='{defaults}' data-tournament='{tournament}' \
         data-games='{games}' data-languages='{languages}' data-themes='{themes}'>"
    );
    let page = Files::get("index.html").map(|file| file.data).unwrap_or_default();
    Html(String::from_utf8_lossy(&page).replace("<body>", &body))
}

/// What the page needs to draw a game and to explain it.
fn traits(variant: Variant) -> Value {
    let points = |line: PointSet| line.into_iter().map(Point::name).collect::<Vec<_>>();
    json!({
        "variant": variant,
        "men": variant.men(),
        "lines": variant.mills().map(points).collect::<Vec<_>>(),
        "has_diagonals": variant.has_diagonals(),
        "full_board_draws": variant.full_board_draws(),
        "moves_while_placing": variant.moves_while_placing(),
    })
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    }
}
