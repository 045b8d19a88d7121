//! Answering a `go`, and writing lines from either thread.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::dialect::first_token;
use super::go::Go;
use crate::advice;
use crate::oracle::Oracle;
use crate::player::{Choice, Level, Player};
use crate::rules::{Game, Move, Side, Value};
use crate::search::Limits;

/// A `go`, with all that held when it was given.
pub(super) struct Question {
    pub oracle: Arc<Oracle>,
    pub game: Arc<Game>,
    /// The moves to choose from.
    pub moves: Vec<Move>,
    pub level: Level,
    pub seed: u64,
    pub go: Go,
    pub stop: Arc<AtomicBool>,
    pub is_pondering: Arc<AtomicBool>,
}

impl Question {
    fn must_wait(&self) -> bool {
        let is_held = self.go.is_infinite || self.is_pondering.load(Ordering::Relaxed);
        is_held && !self.stop.load(Ordering::Relaxed)
    }
}

pub(super) struct Thinker<'a, W> {
    output: &'a Output<W>,
    /// The game as it stands after our last answer, if that closed a mill, and the whole move.
    unfinished: Option<(Game, Level, Choice)>,
    /// The last advice on tables, which is not worth saying twice.
    advice: String,
}

impl<'a, W: Write> Thinker<'a, W> {
    pub fn new(output: &'a Output<W>) -> Self {
        Self { output, unfinished: None, advice: String::new() }
    }

    pub fn answer(&mut self, question: &Question) -> io::Result<()> {
        let game = &*question.game;
        let limits = question.go.limits(&question.stop);
        let planned = self.unfinished.take().and_then(|(owing, level, whole)| {
            let play = Move::removal(whole.play.capture()?);
            let still_holds = owing == *game && level == question.level;
            (still_holds && question.moves.contains(&play)).then_some(Choice { play, ..whole })
        });
        let best = match planned {
            None => self.choose(question, &question.moves, limits)?,
            removal => removal,
        };
        self.rank(question, best, limits)?;
        while question.must_wait() {
            std::thread::sleep(Duration::from_millis(2));
        }
        let Some(best) = best else {
            let is_drawn = game.ending().is_some_and(|ending| ending.value() == Value::Draw);
            let word = if is_drawn { "draw" } else { "none" };
            return self
                .output
                .say(format_args!("info depth 0 score cp 0 nodes 0 bestmove {word}"));
        };
        let token = first_token(best.play);
        let mut next = game.clone();
        if next.play_partly(token).is_ok() && next.position().owes_capture() {
            self.unfinished = Some((next, question.level, best));
        }
        let Choice { depth, nodes, .. } = best;
        let score = score(best, game.position().turn());
        self.output.say(format_args!(
            "info depth {} score {score} nodes {nodes} bestmove {token}",
            depth.max(1)
        ))
    }

    /// Lists as many moves as `topn` asks for, each the best of those that are left.
    fn rank(
        &mut self,
        question: &Question,
        best: Option<Choice>,
        limits: Limits,
    ) -> io::Result<()> {
        let mut moves = question.moves.clone();
        let mut next = best;
        for rank in 1..=question.go.top {
            if rank > 1 {
                next = self.choose(question, &moves, limits)?;
            }
            let Some(Choice { play, score, .. }) = next else { break };
            let token = first_token(play);
            let score = for_white(score, question.game.position().turn());
            self.output.say(format_args!("info topn rank {rank} move {token} score cp {score}"))?;
            moves.retain(|&m| first_token(m) != token);
        }
        Ok(())
    }

    /// A damaged table is reported, and the move is then found without tables.
    fn choose(
        &mut self,
        question: &Question,
        moves: &[Move],
        limits: Limits,
    ) -> io::Result<Option<Choice>> {
        let Question { oracle, game, level, seed, .. } = question;
        let mut player = Player::at_ply(*level, *seed, game);
        match player.choose_among(oracle, game, moves, limits) {
            Ok(choice) => {
                if *level == Level::Hard && choice.is_some_and(|choice| !choice.exact) {
                    self.advise(oracle, game)?;
                }
                Ok(choice)
            }
            Err(error) => {
                self.output.inform(format!("error: {}", advice::on_table(&error)))?;
                Ok(player.choose_without_tables(game, moves, limits))
            }
        }
    }

    fn advise(&mut self, oracle: &Oracle, game: &Game) -> io::Result<()> {
        match advice::on_hard(oracle, game.start()).filter(|advice| *advice != self.advice) {
            Some(advice) => self.output.inform(&advice).map(|()| self.advice = advice),
            None => Ok(()),
        }
    }
}

/// `cp S`, or `mate N` in moves.
fn score(choice: Choice, mover: Side) -> String {
    let score = for_white(choice.score, mover);
    match choice.plies_to_end {
        Some(plies) => format!("mate {}", score.signum() * i32::from(plies.div_ceil(2))),
        None => format!("cp {score}"),
    }
}

fn for_white(score: i32, mover: Side) -> i32 {
    const HIGHEST: i32 = 30_000;
    if mover == Side::White { score } else { -score }.clamp(-HIGHEST, HIGHEST)
}

/// The engine's output, which two threads write whole lines to.
pub(super) struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    pub fn new(output: W) -> Self {
        Self(Mutex::new(output))
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }

    /// A message for people. Runners look for `bestmove` anywhere in a line, even in quoted input.
    pub fn inform(&self, message: impl Display) -> io::Result<()> {
        let message = message
            .to_string()
            .replace(".\n", ". ")
            .replace('\n', ". ")
            .replace("bestmove", "best move");
        self.say(format_args!("info string {message}"))
    }
}
