//! Taking connections at an address, and letting go of those that only sit there.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use sysinfo::Networks;
use tokio::net::TcpListener;
use tokio::sync::{Notify, Semaphore};
use tokio::time::sleep;
use tokio_io_timeout::TimeoutWriter;

use super::connection::Connection;

/// The time in which a client must bring a request's headers, or take some of its answer.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// A client may wait this long before it has to make room for others.
const GRACE: Duration = Duration::from_millis(200);
const BETWEEN_TRIES: Duration = Duration::from_millis(20);
/// The file descriptors that connections leave for tables and the rest.
#[cfg(unix)]
const SPARE_FILES: u64 = 32;

/// Tells those who only sit there when there is no room for another connection.
#[derive(Default)]
pub(super) struct Crowd(Notify);

impl Crowd {
    pub async fn needs_room(&self) {
        sleep(GRACE).await;
        self.0.notified().await;
    }
}

pub(super) async fn serve(
    listener: TcpListener,
    crowd: Arc<Crowd>,
    router: Router,
    patience: Duration,
) -> ! {
    let seats = Arc::new(Semaphore::new(most_connections()));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        let accepted = match seats.clone().try_acquire_owned() {
            Ok(seat) => listener.accept().await.ok().map(|(stream, _)| (stream, seat)),
            Err(_) => None,
        };
        let Some((stream, seat)) = accepted else {
            crowd.0.notify_waiters();
            sleep(BETWEEN_TRIES).await;
            continue;
        };
        let mut stream = TimeoutWriter::new(Connection::new(stream));
        stream.set_timeout(Some(patience));
        let service = TowerToHyperService::new(router.clone());
        let mut connection =
            Box::pin(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
        let crowd = crowd.clone();
        tokio::spawn(async move {
            let _seat = seat;
            tokio::select! {
                _ = &mut connection => return,
                // This closes it at once, unless a request is under way.
                () = crowd.needs_room() => connection.as_mut().graceful_shutdown(),
            }
            let _ = connection.await;
        });
    }
}

fn most_connections() -> usize {
    #[cfg(unix)]
    if let Some(files) = rustix::process::getrlimit(rustix::process::Resource::Nofile).current {
        return files.saturating_sub(SPARE_FILES).clamp(4, 1 << 20) as usize;
    }
    Semaphore::MAX_PERMITS
}

/// The URL of a server that listens here. For one that listens everywhere, it names this computer
/// as other devices know it.
pub(crate) fn url(bound: SocketAddr) -> String {
    if !bound.ip().is_unspecified() {
        return format!("http://{bound}/");
    }
    // The busiest interface is the real network, not a bridge for containers.
    let networks = Networks::new_with_refreshed_list();
    let addresses = networks.values().flat_map(|network| {
        network.ip_networks().iter().map(|ip| (network.total_received(), ip.addr))
    });
    let reachable = |address: &IpAddr| matches!(address, IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local());
    match addresses.filter(|(_, address)| reachable(address)).max() {
        Some((_, address)) => format!("http://{address}:{}/", bound.port()),
        None => format!("http://localhost:{}/", bound.port()),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;
    use tokio::sync::mpsc;

    use super::*;
    use crate::server::workers::Pool;

    async fn send(router: Router, request: &str) -> TcpStream {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        client.write_all(request.as_bytes()).await.unwrap();
        tokio::spawn(serve(listener, Arc::default(), router, Duration::from_millis(100)));
        client
    }

    #[tokio::test]
    async fn silent_halting_and_idle_clients_are_let_go() {
        for (request, answers) in
            [("", 0), ("GET / HTTP/1.1\r\nHo", 0), ("GET / HTTP/1.1\r\n\r\n", 1)]
        {
            let mut client = send(Router::new().route("/", get("hello")), request).await;
            let mut heard = String::new();
            let closed =
                tokio::time::timeout(Duration::from_secs(60), client.read_to_string(&mut heard));
            closed.await.unwrap().unwrap();
            assert_eq!(heard.matches("hello").count(), answers);
        }
    }

    #[tokio::test]
    async fn a_client_that_never_reads_is_let_go() {
        let router = Router::new().route("/", get(async || vec![0; 1 << 20]));
        let mut client = send(router, "").await;
        let flood = async { while client.write_all(b"GET / HTTP/1.1\r\n\r\n").await.is_ok() {} };
        tokio::time::timeout(Duration::from_secs(60), flood).await.unwrap();
    }

    #[tokio::test]
    async fn work_learns_that_its_client_has_left() {
        let pool = Arc::new(Pool::start(1).unwrap());
        let (tell, mut news) = mpsc::unbounded_channel();
        let work = move |stop: Arc<AtomicBool>| {
            tell.send("started").unwrap();
            while !stop.load(Ordering::Relaxed) {
                std::thread::sleep(BETWEEN_TRIES);
            }
            tell.send("stopped").unwrap();
            Ok(())
        };
        let router = Router::new().route("/", get(move || async move { pool.run(work).await }));
        let client = send(router, "GET / HTTP/1.1\r\n\r\n").await;
        assert_eq!(news.recv().await, Some("started"));
        drop(client);
        assert_eq!(
            tokio::time::timeout(Duration::from_secs(60), news.recv()).await,
            Ok(Some("stopped"))
        );
    }
}
