//! The web board and the HTTP API: a shell around the [service](crate::service), the page's files, and
//! building tables for the page.

mod api;
mod app;
mod assets;
mod builder;
mod connection;
mod damage;
mod error;
mod guard;
mod listener;
mod tables;
mod workers;

use std::error::Error;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::{Router, middleware};

use self::app::App;
pub(crate) use self::app::Settings;
use self::error::ApiError;
pub(crate) use self::listener::url;
use crate::service;

/// Starts its threads, calls `ready`, and then answers requests until the process ends.
pub(crate) fn serve(
    socket: TcpListener,
    settings: Settings,
    ready: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let no_thread = |cause| io::Error::other(format!("a thread cannot start: {cause}"));
    let app =
        Arc::new(App::start(settings, socket.local_addr()?.ip().is_loopback()).map_err(no_thread)?);
    // Left to itself, rayon would start its threads within some request, and panic if it could not.
    let searchers = rayon::ThreadPoolBuilder::new().build_global();
    if let Some(cause) = searchers.err().filter(|error| error.source().is_some()) {
        return Err(no_thread(io::Error::other(cause)));
    }
    socket.set_nonblocking(true)?;
    // One thread is enough to move bytes. All thinking is done in the app's workers.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let socket = tokio::net::TcpListener::from_std(socket)?;
        ready()?;
        listener::serve(socket, app.crowd.clone(), router(app), listener::PATIENCE).await
    })
}

fn router(app: Arc<App>) -> Router {
    api::routes()
        .merge(tables::routes())
        .merge(assets::routes())
        .fallback(async || ApiError::Service(service::Error::NoSuchRoute))
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .layer(guard::share_with(app.settings.origins.clone()))
        .layer(middleware::from_fn_with_state(app.clone(), guard::check_site))
        .layer(middleware::from_fn_with_state(app.clone(), guard::check_host))
        .layer(middleware::map_response(guard::add_policies))
        .with_state(app)
}
