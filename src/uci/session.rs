//! merels as an engine. One thread reads commands and never waits, so that `stop` and `isready`
//! are heard at once. Another answers one `go` after the other.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::dialect::play_as_sanmill_counts;
use super::go::{Go, read_search_moves};
use super::settings::Settings;
use super::thinker::{Output, Question, Thinker};
use crate::notation::{LineReader, ParseError, read_uci_position};
use crate::oracle::Oracle;
use crate::rules::{Game, Move, Position};

/// How long a search may go on after `quit`. A piped script gets the answers it would have waited
/// for, and a long search still ends soon.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) enum ServeError {
    Thread(io::Error),
    Output(io::Error),
}

/// Obeys commands until `quit` or the end of the input.
pub(crate) fn serve(
    input: impl BufRead,
    output: impl Write + Send,
    settings: Settings,
) -> Result<(), ServeError> {
    let output = &Output::new(output);
    let (questions, asked) = mpsc::channel();
    let (answered, answers) = mpsc::sync_channel(1);
    thread::scope(|threads| {
        let think = move || {
            let mut thinker = Thinker::new(output);
            asked.into_iter().try_for_each(|question| {
                thinker.answer(&question).inspect(|()| _ = answered.try_send(()))
            })
        };
        let thinker =
            thread::Builder::new().spawn_scoped(threads, think).map_err(ServeError::Thread)?;
        let mut session = Session::new(settings, output, questions);
        let heard = session.listen(input);
        let stop = session.close();
        while answers.recv_timeout(GRACE).is_ok() {}
        stop.store(true, Ordering::Relaxed);
        let said = thinker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        heard.and(said).map_err(ServeError::Output)
    })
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
    /// Whether the last `go` was `go ponder`, and no `ponderhit` has come since.
    is_pondering: Arc<AtomicBool>,
    last_go: Option<Go>,
}

impl<'a, W: Write> Session<'a, W> {
    fn new(settings: Settings, output: &'a Output<W>, questions: Sender<Question>) -> Self {
        Self {
            output,
            questions,
            oracle: Arc::new(Oracle::open(&settings.folder, settings.rules)),
            setup: "startpos".into(),
            game: Arc::new(Game::new(Position::start(settings.rules.variant()), settings.rules)),
            fresh_seed: fastrand::u64(..),
            stop: Arc::default(),
            is_pondering: Arc::default(),
            last_go: None,
            settings,
        }
    }

    fn listen(&mut self, input: impl BufRead) -> io::Result<()> {
        let unreadable = |cause| self.output.inform(format!("cannot read commands: {cause}"));
        let mut lines = match LineReader::new(input) {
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
            let line = line.trim();
            let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if let Some(misfit) =
                self.settings.misfit().filter(|_| matches!(command, "isready" | "go"))
            {
                self.output.inform(misfit)?;
            }
            match command {
                "" | "debug" => {}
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
                "ponderhit" => self.is_pondering.store(false, Ordering::Relaxed),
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
        self.oracle = Arc::new(if self.oracle.folder() == folder {
            self.oracle.with_rules(*rules)
        } else {
            Oracle::open(folder, *rules)
        });
        self.set_position(&self.setup.clone())
    }

    /// What cannot be read or played is reported, and the rest stands.
    fn set_position(&mut self, text: &str) -> io::Result<()> {
        let (start, moves) = read_uci_position(text);
        let start = start.and_then(|start| start.position(self.settings.rules));
        if let Err(error) = &start {
            self.output.inform(format!("{error}; the start position is used"))?;
        }
        let mut game = Game::new(
            start.unwrap_or(Position::start(self.settings.rules.variant())),
            self.settings.rules,
        );
        let play = |token: &str| {
            let m: Move = token.parse().map_err(|error: ParseError| error.to_string())?;
            play_as_sanmill_counts(&mut game, m).map_err(|rule| format!("`{m}` is illegal: {rule}"))
        };
        if let Err(error) = moves.split_whitespace().try_for_each(play) {
            self.output.inform(format!("{error}; the moves before it stand"))?;
        }
        self.setup = text.into();
        self.game = Arc::new(game);
        Ok(())
    }

    fn go(&mut self, text: &str) -> io::Result<()> {
        self.end_waiting_search();
        let (go, complaints) = Go::read(text, self.game.position().turn());
        let (moves, refused) = read_search_moves(text, &self.game);
        complaints
            .iter()
            .chain(&refused)
            .try_for_each(|complaint| self.output.inform(complaint))?;
        self.last_go = Some(go);
        self.is_pondering = Arc::new(go.ponders.into());
        let question = Question {
            oracle: self.oracle.clone(),
            game: self.game.clone(),
            moves,
            level: self.settings.level,
            seed: self.settings.seed.unwrap_or(self.fresh_seed),
            go: go.or_within(self.settings.move_time()),
            stop: self.stop.clone(),
            is_pondering: self.is_pondering.clone(),
        };
        // The thinker ends early only when the output has failed.
        self.questions.send(question).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn stop(&mut self) {
        std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
    }

    fn end_waiting_search(&mut self) {
        if self.last_go.is_some_and(|go| go.is_infinite)
            || self.is_pondering.load(Ordering::Relaxed)
        {
            self.stop();
        }
    }

    /// Asks nothing more, and returns the flag that stops what has been asked.
    fn close(mut self) -> Arc<AtomicBool> {
        self.end_waiting_search();
        self.stop
    }
}
