//! The HTTP API under fifty clients, with every answer checked against the library, and then under
//! clients that would keep it to themselves.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use merels::oracle::RankedMove;
use merels::{Oracle, Position, Rules, Sector};
use serde_json::{Value, json};
use ureq::Agent;

use crate::harness::{Bench, Outcome, heading, merels, percentile, random_position, row};

const CLIENTS: u64 = 50;
const HEAP_READINGS: u32 = 6;
const BETWEEN_READINGS: Duration = Duration::from_secs(10);
/// Their pages are many times what the cache holds, so it keeps turning over.
const POSITIONS: usize = 20_000;
/// One request in this many asks for Hard's move. The others are queries.
const MOVE_EVERY: usize = 20;

/// A position, with the library's word on it. That is worked out beforehand, so that checking
/// takes little from the server's cores.
struct Case {
    position: Position,
    moves: Vec<RankedMove>,
}

#[derive(Default)]
struct Tally {
    milliseconds: Vec<f64>,
    errors: usize,
    wrong: usize,
}

pub fn run(bench: &Bench) -> Outcome {
    let folder = bench.whole_game()?;
    let cases = cases(&Oracle::open(&folder, Rules::default()))?;
    let (server, url) = Server::start(&folder)?;
    let tally = Mutex::default();
    let started = Instant::now();
    let deadline = started + HEAP_READINGS * BETWEEN_READINGS;
    let heap: Vec<String> = thread::scope(|threads| {
        for seed in 0..CLIENTS {
            let url = &url;
            let cases = &cases;
            let tally = &tally;
            threads.spawn(move || client(url, cases, seed, deadline, tally));
        }
        let read_later = |_| {
            thread::sleep(BETWEEN_READINGS);
            server.heap().map_or("unknown".into(), |bytes| format!("{:.0}", bytes as f64 / 1e6))
        };
        (0..HEAP_READINGS).map(read_later).collect()
    });
    let seconds = started.elapsed().as_secs_f64();
    let Tally { milliseconds, errors, wrong } = tally.into_inner()?;
    let [median, slow] = [50, 99].map(|percent| percentile(milliseconds.iter().copied(), percent));

    heading(format_args!("The HTTP API, {CLIENTS} clients for {seconds:.0} s"));
    row("requests", milliseconds.len());
    row("requests a second", format_args!("{:.0}", milliseconds.len() as f64 / seconds));
    row("time to an answer", format_args!("median {median:.1} ms, 99th percentile {slow:.1} ms"));
    row("errors", errors);
    row("wrong answers", wrong);
    row(format_args!("the server's heap every {BETWEEN_READINGS:?}, in MB"), heap.join(", "));
    if errors + wrong == 0 { Ok(()) } else { Err("some requests were not answered rightly".into()) }
}

/// The time to a query's answer while other clients ask for a great deal, or stall.
pub fn under_load(bench: &Bench) -> Outcome {
    const POSITION: &str = "B.WWW.B./.....B../........ w";
    const QUERIES: usize = 40;
    let upload = |length, body: &str| {
        format!("POST /api/review HTTP/1.1\r\nContent-Length: {length}\r\n\r\n{body}")
    };
    let game = format!("{POSITION}\ng4-a4{}", " d2-d3 a4-b4 d3-d2 b4-a4".repeat(4999));
    let (_server, url) = Server::start(&bench.scratch("no-tables"))?;
    let query = || -> Outcome<f64> {
        // Each has a connection of its own, as a newcomer's would.
        let (agent, asked): (Agent, _) =
            (Agent::config_builder().proxy(None).build().into(), Instant::now());
        agent
            .get(format!("{url}api/query"))
            .query("position", POSITION)
            .call()?
            .body_mut()
            .read_to_vec()?;
        Ok(1e3 * asked.elapsed().as_secs_f64())
    };
    query()?;
    heading(format_args!("The slowest of {QUERIES} queries over HTTP, beside other clients"));
    for (load, clients, request) in [
        ("none", 0, String::new()),
        ("8 reviews of 20,000 plies", 8, upload(game.len(), &game)),
        ("100 uploads that send no body", 100, upload(1 << 20, "")),
        ("100 requests that stop within their headers", 100, "GET / HTTP/1.1\r\nHo".into()),
    ] {
        let connect = |_| {
            let mut client =
                TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/'))?;
            client.write_all(request.as_bytes()).map(|()| client)
        };
        let _clients = (0..clients).map(connect).collect::<Result<Vec<_>, _>>()?;
        let query_later = |_| {
            thread::sleep(Duration::from_millis(50));
            query()
        };
        let slowest = (0..QUERIES)
            .map(query_later)
            .collect::<Outcome<Vec<_>>>()?
            .into_iter()
            .fold(0.0, f64::max);
        row(load, format_args!("{slowest:.1} ms"));
        if slowest > 1e3 {
            return Err("a query took more than a second".into());
        }
    }
    Ok(())
}

/// Unfinished positions, each from a sector drawn by lot.
fn cases(oracle: &Oracle) -> Outcome<Vec<Case>> {
    let sectors = Sector::all().collect::<Vec<_>>();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cases = Vec::new();
    while cases.len() < POSITIONS {
        let lot = rng.usize(..sectors.len());
        let position = random_position(&mut rng, &sectors[lot..=lot])?;
        if position.ending(oracle.rules()).is_none() {
            cases.push(Case { position, moves: oracle.ranked_moves(position)? });
        }
    }
    Ok(cases)
}

fn client(url: &str, cases: &[Case], seed: u64, deadline: Instant, tally: &Mutex<Tally>) {
    let agent: Agent = Agent::config_builder().proxy(None).build().into();
    let mut rng = fastrand::Rng::with_seed(seed);
    while Instant::now() < deadline {
        let case = &cases[rng.usize(..cases.len())];
        let asked = Instant::now();
        let is_right = match rng.usize(..MOVE_EVERY) {
            0 => case.check_move(&agent, url),
            _ => case.check_query(&agent, url),
        };
        let mut tally = tally.lock().expect("no client panics");
        tally.milliseconds.push(1e3 * asked.elapsed().as_secs_f64());
        tally.errors += usize::from(is_right.is_err());
        tally.wrong += usize::from(is_right.is_ok_and(|is_right| !is_right));
    }
}

impl Case {
    fn check_query(&self, agent: &Agent, url: &str) -> Outcome<bool> {
        let position = self.position.to_string();
        let request = agent.get(format!("{url}api/query")).query("position", &position);
        let answer: Value = serde_json::from_slice(&request.call()?.body_mut().read_to_vec()?)?;
        let states = |answer: &Value, RankedMove { verdict, .. }: &RankedMove| {
            answer["value"] == verdict.value.name() && answer["dtz"] == json!(verdict.dtz)
        };
        let agree = |(answer, ranked): (&Value, &RankedMove)| {
            answer["move"] == ranked.play.to_string() && states(answer, ranked)
        };
        let moves = answer["moves"].as_array().ok_or("no moves")?;
        Ok(answer["position"] == position
            && states(&answer, &self.moves[0])
            && moves.len() == self.moves.len()
            && moves.iter().zip(&self.moves).all(agree))
    }

    fn check_move(&self, agent: &Agent, url: &str) -> Outcome<bool> {
        let body = json!({"position": self.position.to_string(), "level": "hard"}).to_string();
        let mut response = agent.post(format!("{url}api/move")).send(body)?;
        let answer: Value = serde_json::from_slice(&response.body_mut().read_to_vec()?)?;
        let chosen = self.moves.iter().find(|ranked| answer["move"] == ranked.play.to_string());
        let keeps_value = |chosen: &RankedMove| chosen.verdict.value == self.moves[0].verdict.value;
        Ok(answer["exact"] == true && chosen.is_some_and(keeps_value))
    }
}

/// It ends with this value.
struct Server(Child);

impl Server {
    /// The server, and its URL.
    fn start(tables: &Path) -> Outcome<(Self, String)> {
        let mut command = merels(tables);
        command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Self(command.spawn()?);
        let output = BufReader::new(server.0.stdout.take().ok_or("no output")?);
        Ok((server, output.lines().next().ok_or("the server did not start")??))
    }

    /// Its resident bytes without the mapped tables, where Linux tells them.
    fn heap(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let field = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
        Some(field.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
