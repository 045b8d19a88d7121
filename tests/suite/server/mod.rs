//! `merels serve`, over real HTTP. The page itself is tested in `tests/browser`.

mod agreement;
mod api;
mod building;
mod fairness;
mod guards;
mod released;
mod studies;
mod variants;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

const THREE_EACH: &str = "B.WWW.B./.....B../........ w";
/// Too many men to be solved without tables.
const FIVE_EACH: &str = "WW.W.B../..B..BW./W...B..B w";

/// A running server, which ends with this value.
struct Server {
    process: Child,
    /// Its first line of output.
    announced: String,
    /// Such as `http://127.0.0.1:4711`.
    origin: String,
    /// The secret in the link that it prints, if it has one.
    key: Option<String>,
    agent: ureq::Agent,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    headers: HeaderMap,
    body: String,
}

impl Server {
    fn start(tables: &Path, flags: &[&str]) -> Self {
        Self::start_with(Command::new(env!("CARGO_BIN_EXE_merels")), tables, flags)
    }

    fn start_with(mut program: Command, tables: &Path, flags: &[&str]) -> Self {
        let mut process = program
            .args(["serve", "--port", "0"])
            .args(flags)
            .env("MERELS_TABLES", tables)
            // The page must not depend on the checkout.
            .current_dir(std::env::temp_dir())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap()).lines();
        let announced = output.next().unwrap().unwrap();
        let link = (!flags.contains(&"--host")).then(|| output.next().unwrap().unwrap());
        let key = link.map(|link| link.split_once("?key=").unwrap().1.to_owned());
        let port = announced.trim_end_matches('/').rsplit(':').next().unwrap();
        let origin = format!("http://127.0.0.1:{port}");
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { process, announced, origin, key, agent: config.build().into() }
    }

    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let uri = format!("{}{}", self.origin, path.replace(' ', "+"));
        let request = headers
            .iter()
            .fold(Request::builder().method(method).uri(uri), |request, &(name, value)| {
                request.header(name, value)
            });
        let (head, mut body) = self.agent.run(request.body(body).unwrap()).unwrap().into_parts();
        let body = body.read_to_string().unwrap();
        Reply { status: head.status.as_u16(), headers: head.headers, body }
    }

    /// A connection that has sent these bytes, for what an HTTP library will not do.
    fn connect(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.origin.trim_start_matches("http://")).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, &[], body.to_string().as_bytes())
    }

    fn query(&self, position: &str) -> Reply {
        self.get(&format!("/api/query?position={position}"))
    }

    /// Asks as the page does that was opened by the printed link.
    fn as_owner(&self, method: &str, path: &str) -> Reply {
        let key = self.key.as_deref().unwrap_or_default();
        self.send(method, path, &[("Origin", &self.origin), ("Merels-Key", key)], b"")
    }

    fn order(&self, path: &str) -> Reply {
        self.as_owner("POST", path)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Reply {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    /// Asserts the status, and that the error holds these words.
    #[track_caller]
    fn fails(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        let body: Value = serde_json::from_str(&self.body).unwrap();
        assert!(body["error"].as_str().unwrap().contains(words), "no `{words}` in: {body}");
    }
}
