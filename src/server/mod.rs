//! The web board and the HTTP API.
//!
//! The routes under `/api/` are stable. Those under `/internal/` are the page's own, and change
//! with it.

mod address;
mod api;
mod app;
mod assets;
mod builder;
mod connection;
mod error;
mod guard;
mod internal;
mod request;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::{Router, middleware};

pub(crate) use self::address::url;
use self::app::App;
pub(crate) use self::app::Settings;
use self::connection::Connections;
use self::error::ApiError;

/// Answers requests until the process ends.
pub(crate) fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let app = Arc::new(App::new(settings, listener.local_addr()?.ip().is_loopback()));
    listener.set_nonblocking(true)?;
    // One thread is enough to move bytes. All thinking is done by the app's workers.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(app::workers())
        .enable_all()
        .build()?;
    runtime.block_on(async {
        axum::serve(Connections(tokio::net::TcpListener::from_std(listener)?), router(app)).await
    })
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        .nest("/api", api::routes())
        .nest("/internal", internal::routes())
        .layer(middleware::from_fn_with_state(app.clone(), guard::take_turns))
        .merge(assets::routes())
        .fallback(async || ApiError::NoSuchRoute)
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .layer(middleware::from_fn_with_state(app.clone(), guard::check_host))
        .layer(middleware::map_response(guard::add_policies))
        .with_state(app)
}
