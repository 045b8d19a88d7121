//! Another program as a player. Nothing that it does or fails to do can hold us up for long.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::dialect::{GameOptions, option_key, tokens};
use super::process::Process;
use crate::notation::{LineReader, ParseError};
use crate::rules::{DrawLimit, Field, Game, IllegalMove, Move, Rules, Setting, Switch};

/// The lines of one answer that are kept, besides the last.
const MOST_LINES: usize = 500;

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
    #[error("refuses {0}")]
    RefusedRule(Objection),
    #[error("gave no move: {0}")]
    NoMove(ParseError),
    #[error("played `{0}`, which is illegal: {1}")]
    Illegal(Move, IllegalMove),
}

/// Why an option may not have been set.
#[derive(Debug, Error)]
#[error("{name}={value}: {reason}")]
pub(crate) struct Objection {
    pub name: String,
    pub value: String,
    pub reason: String,
}

/// A running engine, set up for one game from the empty board. Dropping it ends the process.
pub(crate) struct Engine {
    _process: Process,
    commands: Sender<String>,
    lines: Receiver<String>,
    go: String,
    patience: Duration,
    /// Those that do not keep it from playing.
    pub objections: Vec<Objection>,
}

impl Engine {
    pub fn start(setup: &EngineSetup, rules: Rules, seed: u64) -> Result<Self, EngineError> {
        let mut engine = Self::spawn(setup).map_err(EngineError::NotStarted)?;
        let listed = engine.ask("uci", "uciok")?;
        // No engine knows all of these, so a complaint means nothing.
        let seed = seed % i32::MAX as u64;
        let rules = rules.simplified();
        if rules.endgame_draw_limit() == DrawLimit::NEVER {
            // Sanmill cannot do without one, but the same limit changes nothing.
            engine.set("EndgameNMoveRule", rules.draw_limit().plies().unwrap_or(0))?;
        }
        engine.set("DeveloperMode", false)?;
        engine.set("SearchShuffleSeed", format_args!("{seed:#x}"))?;
        engine.set("Seed", seed)?;

        let is_users =
            |name| setup.options.iter().any(|(own, _)| option_key(own) == option_key(name));
        let knows_variants = listed.iter().any(|line| declares(line, "Variant"));
        let usual = rule_options(Rules::default(), knows_variants);
        for (name, value) in rule_options(rules, knows_variants) {
            let is_usual = usual.contains(&(name, value.clone()));
            let is_listed = listed.iter().any(|line| declares(line, name));
            if !is_users(name) && (!is_usual || is_listed || EXPECTED_OPTIONS.contains(&name)) {
                engine.set_rule(name, &value, is_usual, &listed)?;
            }
        }
        if !knows_variants && rules != rules.with_fly_after_placing(true).simplified() {
            let reason =
                "Sanmill flies only once its hand is empty: add --fly-after-placing".into();
            engine.objections.push(Objection {
                name: "FlyAfterPlacing".into(),
                value: "false".into(),
                reason,
            });
        }
        for (name, value) in setup.options.iter().cloned() {
            let reply = engine.set(&name, &value)?;
            engine.objections.extend(reply.map(|reason| Objection { name, value, reason }));
        }
        engine.send("ucinewgame");
        engine.ask("isready", "readyok")?;
        Ok(engine)
    }

    /// An engine may be taken to follow a usual rule unasked, but any other it must accept.
    fn set_rule(
        &mut self,
        name: &str,
        value: &str,
        is_usual: bool,
        listed: &[String],
    ) -> Result<(), EngineError> {
        let objection = |reason| Objection { name: name.into(), value: value.into(), reason };
        let declared = listed.iter().find(|line| declares(line, name));
        match self.set(name, value)?.or_else(|| out_of_range(declared?, value)) {
            Some(reason) if is_usual => self.objections.push(objection(reason)),
            Some(reason) => return Err(EngineError::RefusedRule(objection(reason))),
            None if is_usual || declared.is_some() => {}
            None => self.objections.push(objection("it lists no such option".into())),
        }
        Ok(())
    }

    /// Sets an option, and returns the reply. An engine that obeys gives none.
    fn set(&self, name: &str, value: impl Display) -> Result<Option<String>, EngineError> {
        self.send(format!("setoption name {name} value {value}"));
        let mut lines = self.ask("isready", "readyok")?;
        lines.pop();
        let reply = lines.iter().find(|line| !line.is_empty());
        Ok(reply.map(|line| format!("it says \"{}\"", line.trim_start_matches("info string "))))
    }

    /// Both pipes get a thread, since either can block for ever.
    fn spawn(setup: &EngineSetup) -> io::Result<Self> {
        let (its_input, mut input) = io::pipe()?;
        let (output, its_output) = io::pipe()?;
        let (commands, to_send) = mpsc::channel::<String>();
        let (heard, lines) = mpsc::sync_channel(64);
        thread::Builder::new().spawn(move || {
            to_send.into_iter().try_for_each(|line| input.write_all((line + "\n").as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let Ok(mut lines) = LineReader::new(output) else { return };
            while let Ok(Some(line)) = lines.read()
                && heard.send(line.unwrap_or_default()).is_ok()
            {}
        })?;
        let mut command = Command::new(setup.program);
        command.args(setup.arguments).stdin(its_input).stdout(its_output).stderr(Stdio::null());
        let _process = Process::spawn(&mut command)?;
        let go = format!("go {}", setup.go).trim_end().to_owned();
        Ok(Self { _process, commands, lines, go, patience: setup.patience, objections: Vec::new() })
    }

    /// Asks for one token and plays it. After a mill, the game may still owe its capture.
    pub fn play(&self, game: &mut Game) -> Result<(), EngineError> {
        let played: String =
            game.moves().iter().flat_map(|&m| tokens(m)).map(|token| format!(" {token}")).collect();
        let moves = if played.is_empty() { "" } else { " moves" };
        self.send(format!("position startpos{moves}{played}"));
        let answer = self.ask(&self.go, "bestmove")?.pop().unwrap_or_default();
        let m = word_after(&answer, "bestmove").unwrap_or_default();
        let m = m.parse().map_err(EngineError::NoMove)?;
        game.play_partly(m).map_err(|rule| EngineError::Illegal(m, rule))
    }

    /// An engine that has gone is noticed when its answer is due.
    fn send(&self, line: impl Into<String>) {
        let _ = self.commands.send(line.into());
    }

    /// Sends a command, and returns the lines up to one that has this word anywhere in it.
    fn ask(&self, command: &str, word: &'static str) -> Result<Vec<String>, EngineError> {
        self.send(command);
        let mut lines = Vec::new();
        let started = Instant::now();
        while let Some(left) = self.patience.checked_sub(started.elapsed()) {
            let line = match self.lines.recv_timeout(left) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::Ended(word)),
            };
            let is_last = !line.starts_with("info string")
                && line.split_whitespace().any(|found| found == word);
            lines.truncate(MOST_LINES);
            lines.push(line);
            if is_last {
                return Ok(lines);
            }
        }
        Err(EngineError::Silent(word, self.patience))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.send("quit");
    }
}

/// The rules that an engine is told even if they are the usual ones, and it lists no option for them.
const EXPECTED_OPTIONS: [&str; 3] = ["MayFly", "NMoveRule", "ThreefoldRepetitionRule"];

fn rule_options(rules: Rules, knows_variants: bool) -> Vec<(&'static str, String)> {
    let mut options = Vec::new();
    for switch in Switch::ALL {
        match switch.field {
            Field::Variant(_) if !knows_variants => {
                options.extend(GameOptions::of(rules.variant()).named())
            }
            Field::Limit(..)
                if switch.setting(rules) == Setting::Limit(DrawLimit::NEVER)
                    && switch.is_default(rules) => {}
            // It has no setting there.
            Field::Toggle(..) if switch.sanmill == switch.tag && !knows_variants => {}
            _ => options.push((switch.sanmill, switch.sanmill_setting(rules))),
        }
    }
    options
}

/// Whether a line of the answer to `uci` is about this option.
fn declares(line: &str, name: &str) -> bool {
    option_key(line).starts_with(&option_key(&format!("option name {name} type")))
}

/// Some engines pass over a number outside the range that they declare, and say nothing.
fn out_of_range(line: &str, value: &str) -> Option<String> {
    let number = |word| word_after(line, word)?.parse::<i64>().ok();
    let min = number("min")?;
    let max = number("max")?;
    (!(min..=max).contains(&value.parse().ok()?)).then(|| format!("its range is {min} to {max}"))
}

fn word_after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    line.split_whitespace().skip_while(|&found| found != word).nth(1)
}
