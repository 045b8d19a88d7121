//! Another program as a player. Nothing that it does or fails to do can hold us up for long.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::tokens;
use crate::notation::{Lines, ParseError};
use crate::rules::{Game, IllegalMove, Move, Rules};

/// How long an engine gets to leave by itself.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// How to run an engine.
pub(crate) struct EngineSetup<'a> {
    pub program: &'a str,
    pub arguments: &'a [String],
    /// Names and values, set after the rules.
    pub options: &'a [(String, String)],
    /// What follows the word `go`.
    pub go: &'a str,
    /// The longest wait for an answer.
    pub patience: Duration,
}

#[derive(Debug, Error)]
pub(crate) enum EngineError {
    #[error("cannot be started: {0}")]
    NotStarted(io::Error),
    #[error("ended before it said `{0}`")]
    Ended(&'static str),
    #[error("did not say `{}` within {} s", .0, .1.as_secs())]
    Silent(&'static str, Duration),
    #[error("gave no move: {0}")]
    NoMove(ParseError),
    #[error("played `{0}`, which is illegal: {1}")]
    Illegal(Move, IllegalMove),
}

/// A running engine, set up for one game from the empty board. Dropping it ends the process.
pub(crate) struct Engine {
    process: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    go: String,
    patience: Duration,
}

impl Engine {
    pub fn start(setup: &EngineSetup, rules: Rules, seed: u64) -> Result<Self, EngineError> {
        let engine = Self::spawn(setup).map_err(EngineError::NotStarted)?;
        engine.send("uci");
        engine.wait_for("uciok")?;
        let limit = rules.draw_limit().plies().unwrap_or(0).to_string();
        let ours = [
            ("MayFly", rules.flying().to_string()),
            ("NMoveRule", limit.clone()),
            ("EndgameNMoveRule", limit),
            ("ThreefoldRepetitionRule", rules.repetition().to_string()),
            ("Seed", (seed % i32::MAX as u64).to_string()),
        ];
        let users = setup.options.iter().map(|(name, value)| (name.as_str(), value.clone()));
        for (name, value) in ours.into_iter().chain(users) {
            engine.send(format!("setoption name {name} value {value}"));
        }
        engine.send("ucinewgame");
        engine.send("isready");
        engine.wait_for("readyok")?;
        Ok(engine)
    }

    /// Both pipes get a thread, since either can block for ever.
    fn spawn(setup: &EngineSetup) -> io::Result<Self> {
        let ((its_input, mut input), (output, its_output)) = (io::pipe()?, io::pipe()?);
        let (commands, to_send) = mpsc::channel::<String>();
        let (heard, lines) = mpsc::sync_channel(64);
        thread::Builder::new().spawn(move || {
            to_send.into_iter().try_for_each(|line| input.write_all((line + "\n").as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let Ok(mut lines) = Lines::new(output) else { return };
            while let Ok(Some(line)) = lines.read()
                && heard.send(line.unwrap_or_default()).is_ok()
            {}
        })?;
        let process = Command::new(setup.program)
            .args(setup.arguments)
            .stdin(its_input)
            .stdout(its_output)
            .stderr(Stdio::null())
            .spawn()?;
        let go = format!("go {}", setup.go).trim_end().to_owned();
        Ok(Self { process, commands, lines, go, patience: setup.patience })
    }

    /// Asks for one token and plays it. After a mill, the game may still owe its capture.
    pub fn play(&self, game: &mut Game) -> Result<(), EngineError> {
        let played: String =
            game.moves().iter().flat_map(|&m| tokens(m)).map(|token| format!(" {token}")).collect();
        let moves = if played.is_empty() { "" } else { " moves" };
        self.send(format!("position startpos{moves}{played}"));
        self.send(&self.go);
        let m = self.wait_for("bestmove")?.parse().map_err(EngineError::NoMove)?;
        game.play_partly(m).map_err(|rule| EngineError::Illegal(m, rule))
    }

    /// An engine that has gone is noticed when its answer is due.
    fn send(&self, line: impl Into<String>) {
        let _ = self.commands.send(line.into());
    }

    /// Reads up to a line that has this word anywhere in it, and returns the word after it.
    fn wait_for(&self, word: &'static str) -> Result<String, EngineError> {
        let started = Instant::now();
        while let Some(left) = self.patience.checked_sub(started.elapsed()) {
            let line = match self.lines.recv_timeout(left) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::Ended(word)),
            };
            let mut words = line.split_whitespace();
            if !line.starts_with("info string") && words.any(|found| found == word) {
                return Ok(words.next().unwrap_or_default().to_owned());
            }
        }
        Err(EngineError::Silent(word, self.patience))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.send("quit");
        let started = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) && started.elapsed() < TIME_TO_QUIT {
            thread::sleep(Duration::from_millis(2));
        }
        // Both fail only if the process has gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
