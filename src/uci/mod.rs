//! Sanmill's dialect of UCI, from both ends: merels as an engine, and other engines in a match.
//!
//! As an engine, one thread reads commands and never waits, so that `stop` and `isready` are heard
//! at once. Another answers each `go` in turn.

mod go;
mod lines;
mod outside;
mod settings;
mod thinker;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

pub(crate) use outside::{Engine, EngineError, EngineSetup};
pub(crate) use settings::Settings;

use self::go::Go;
use self::lines::Output;
use self::thinker::{Question, Thinker};
use crate::notation::{Lines, ParseError, read_uci_position};
use crate::oracle::Oracle;
use crate::rules::{Game, Move, Position};

/// How long a search may go on after `quit`. A piped script gets the answers it would have waited
/// for, and a long search still ends soon.
const GRACE: Duration = Duration::from_secs(1);

/// Obeys commands until `quit` or the end of the input. Fails only if the output does.
pub(crate) fn serve(
    input: impl BufRead,
    output: impl Write + Send,
    settings: Settings,
) -> io::Result<()> {
    let output = &Output::new(output);
    let (questions, asked) = mpsc::channel();
    let (answered, answers) = mpsc::sync_channel(1);
    std::thread::scope(|threads| {
        let thinker = threads.spawn(move || {
            let mut thinker = Thinker::new(output);
            asked.into_iter().try_for_each(|question| {
                thinker.answer(&question).inspect(|()| _ = answered.try_send(()))
            })
        });
        let mut session = Session::new(settings, output, questions);
        let heard = session.listen(input);
        let stop = session.close();
        while answers.recv_timeout(GRACE).is_ok() {}
        stop.store(true, Ordering::Relaxed);
        heard.and(thinker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A move as the dialect writes it: the capture is a token of its own.
fn tokens(m: Move) -> impl Iterator<Item = Move> {
    m.without_capture().into_iter().chain(m.capture().map(Move::removal))
}

struct Session<'a, W> {
    output: &'a Output<W>,
    questions: Sender<Question>,
    settings: Settings,
    oracle: Arc<Oracle>,
    /// The last `position` command. A change of rules plays it again.
    setup: String,
    game: Arc<Game>,
    /// This game's seed, unless one is set.
    fresh_seed: u64,
    /// Shared by every `go` since the last `stop`.
    stop: Arc<AtomicBool>,
    last_go: Option<Go>,
}

impl<'a, W: Write> Session<'a, W> {
    fn new(settings: Settings, output: &'a Output<W>, questions: Sender<Question>) -> Self {
        Self {
            output,
            questions,
            oracle: Arc::new(Oracle::open(&settings.folder, settings.rules)),
            setup: "startpos".into(),
            game: Arc::new(Game::new(Position::START, settings.rules)),
            fresh_seed: fastrand::u64(..),
            stop: Arc::default(),
            last_go: None,
            settings,
        }
    }

    fn listen(&mut self, input: impl BufRead) -> io::Result<()> {
        let unreadable = |cause| self.output.inform(format!("cannot read commands: {cause}"));
        let mut lines = match Lines::new(input) {
            Ok(lines) => lines,
            Err(cause) => return unreadable(cause),
        };
        loop {
            let line = match lines.read() {
                Ok(Some(Ok(line))) => line,
                Ok(Some(Err(refusal))) => {
                    self.output.inform(refusal)?;
                    continue;
                }
                Ok(None) => return Ok(()),
                Err(cause) => return unreadable(cause),
            };
            let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            match command {
                "" | "debug" | "ponderhit" => {}
                "uci" => self.introduce()?,
                "isready" => self.output.say("readyok")?,
                "setoption" => self.set_option(rest)?,
                "ucinewgame" => {
                    self.fresh_seed = fastrand::u64(..);
                    self.set_position("startpos")?;
                }
                "position" => self.set_position(rest)?,
                "go" => self.go(rest)?,
                // A `stop` may cross the answer to its `go`, and must not draw a second one.
                "stop" if self.last_go.is_none() => {
                    self.output.say("info score 0 bestmove none")?
                }
                "stop" => self.stop(),
                "quit" => return Ok(()),
                _ => {
                    self.output.inform(ParseError::found("the command", command, "one of UCI's"))?
                }
            }
        }
    }

    fn introduce(&self) -> io::Result<()> {
        self.output.say(format_args!(
            "id name merels {}\nid author the merels project\n{}\nuciok",
            env!("CARGO_PKG_VERSION"),
            self.settings.options().join("\n")
        ))
    }

    fn set_option(&mut self, text: &str) -> io::Result<()> {
        if let Err(complaint) = self.settings.set(text) {
            return self.output.inform(format!("ignored: {complaint}"));
        }
        let Settings { folder, rules, .. } = &self.settings;
        if (self.oracle.folder(), self.oracle.rules()) == (folder, *rules) {
            return Ok(());
        }
        self.oracle = Arc::new(Oracle::open(folder, *rules));
        self.set_position(&self.setup.clone())
    }

    /// What cannot be read or played is reported, and the rest stands.
    fn set_position(&mut self, text: &str) -> io::Result<()> {
        let (start, moves) = read_uci_position(text);
        if let Err(error) = &start {
            self.output.inform(format!("{error}; the start position is used"))?;
        }
        let mut game = Game::new(start.unwrap_or(Position::START), self.settings.rules);
        let play = |token: &str| {
            let m: Move = token.parse().map_err(|error: ParseError| error.to_string())?;
            game.play_partly(m).map_err(|rule| format!("`{m}` is illegal: {rule}"))
        };
        if let Err(error) = moves.split_whitespace().try_for_each(play) {
            self.output.inform(format!("{error}; the moves before it stand"))?;
        }
        (self.setup, self.game) = (text.into(), Arc::new(game));
        Ok(())
    }

    fn go(&mut self, text: &str) -> io::Result<()> {
        self.end_infinite_search();
        let (go, complaints) = Go::read(text, self.game.position().turn());
        complaints.into_iter().try_for_each(|complaint| self.output.inform(complaint))?;
        self.last_go = Some(go);
        let question = Question {
            oracle: self.oracle.clone(),
            game: self.game.clone(),
            level: self.settings.level,
            seed: self.settings.seed.unwrap_or(self.fresh_seed),
            go: go.or_within(self.settings.move_time()),
            stop: self.stop.clone(),
        };
        // The thinker ends early only when the output has failed.
        self.questions.send(question).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn stop(&mut self) {
        std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
    }

    fn end_infinite_search(&mut self) {
        if self.last_go.is_some_and(|go| go.is_infinite) {
            self.stop();
        }
    }

    /// Asks nothing more, and returns the flag that stops what has been asked.
    fn close(mut self) -> Arc<AtomicBool> {
        self.end_infinite_search();
        self.stop
    }
}
