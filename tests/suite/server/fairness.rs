//! No client holds up the rest. These tests look at the order of things; `tools/bench` times them.

use std::io::ErrorKind;
use std::net::TcpStream;

use super::{Server, THREE_EACH};
use crate::common::{men, no_tables, timed_tables};

fn upload(path: &str, length: usize, body: &str) -> String {
    format!("POST {path} HTTP/1.1\r\nContent-Length: {length}\r\n\r\n{body}")
}

fn is_waiting(client: &TcpStream) -> bool {
    client.set_nonblocking(true).unwrap();
    client.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

fn assert_answers(server: &Server) {
    assert_eq!(server.query(THREE_EACH).json()["dtz"], 23);
    let game = format!("{THREE_EACH}\ng4-a4 d2-g4 a4-b4 g4-a4xb4");
    assert_eq!(server.post("/api/review", game).json()["decided_at"], 3);
}

#[test]
fn huge_reviews_hold_up_neither_a_query_nor_a_short_review() {
    let server = Server::start(&no_tables(), &[]);
    assert_answers(&server);
    let game = format!("{THREE_EACH}\ng4-a4{}", " d2-d3 a4-b4 d3-d2 b4-a4".repeat(4999));
    let request = upload("/api/review", game.len(), &game);
    // There are more of them than threads for quick answers, whatever the machine.
    let reviews = 4 * std::thread::available_parallelism().unwrap().get().clamp(2, 50);
    let clients: Vec<_> = (0..reviews).map(|_| server.connect(&request)).collect();
    assert_answers(&server);
    assert!(clients.iter().filter(|client| is_waiting(client)).count() > reviews / 2);
}

#[test]
fn puzzles_that_take_long_hold_up_neither() {
    let server = Server::start(&timed_tables(merels::Rules::default(), men(5)), &[]);
    assert_answers(&server);
    // There is no such win, so each search goes on until it gives up.
    let request = "GET /internal/puzzle?goal=win-in&men=4&moves=8 HTTP/1.1\r\n\r\n";
    let puzzles = 4 * std::thread::available_parallelism().unwrap().get().clamp(2, 50);
    let clients: Vec<_> = (0..puzzles).map(|_| server.connect(request)).collect();
    assert_answers(&server);
    assert!(clients.iter().filter(|client| is_waiting(client)).count() > puzzles / 2);
    drop(clients);
    server.get("/internal/puzzle?goal=win-in&men=3&moves=2").json();
}

#[test]
fn stalled_uploads_hold_up_nobody() {
    let server = Server::start(&no_tables(), &[]);
    let sent = ["", &" ".repeat(70_000)].map(|body| upload("/api/review", 1 << 20, body));
    let clients: Vec<_> = (0..140).map(|i| server.connect(&sent[i % 2])).collect();
    assert_answers(&server);
    assert!(clients.iter().all(is_waiting), "the answers came only once these had timed out");
}

#[cfg(target_os = "linux")]
mod limits {
    use std::process::Command;

    use super::*;

    fn limited(limit: &str) -> Command {
        let mut shell = Command::new("sh");
        let script = format!("ulimit {limit} && exec \"$0\" \"$@\"");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_merels")]);
        shell
    }

    #[test]
    fn idle_connections_and_stalled_bodies_make_room_when_there_is_none() {
        for request in [String::new(), upload("/api/review", 100, "d6")] {
            let server = Server::start_with(limited("-n 64"), &no_tables(), &[]);
            let clients: Vec<_> = (0..70).map(|_| server.connect(&request)).collect();
            assert_answers(&server);
            assert!(!is_waiting(&clients[0]) && clients.iter().any(is_waiting));
        }
    }

    #[test]
    fn a_thread_that_cannot_start_ends_it_with_the_cause() {
        let mut server = limited("-v 2000000");
        let server = server.args(["serve", "--port", "0"]).env("RUST_MIN_STACK", "4000000000");
        let output = server.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*output.stdout), (Some(1), &[][..]), "{message}");
        assert!(message.contains("thread") && !message.contains("panicked"), "{message}");
    }
}
