//! A sitting at the board: one game after another, until the player leaves.

use std::io::{self, Write};
use std::path::PathBuf;

use super::command::{Command, HELP, Prompt};
use super::saving::{Computer, Origin};
use super::screen;
use crate::advice;
use crate::cli::commands::generate;
use crate::cli::commands::review::report;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::{BAD, FAINT, note, results, shown, words};
use crate::generate::Generator;
use crate::index::Scope;
use crate::notation::Record;
use crate::oracle::Oracle;
use crate::player::{Choice, Level, Player, USUAL_LIMITS};
use crate::review::ReviewError;
use crate::rules::{Game, Side};
use crate::store::Size;

pub(super) struct Session {
    oracle: Oracle,
    game: Game,
    /// `None` between friends.
    computer: Option<Computer>,
    seed: u64,
    resigned: Option<Side>,
    origin: Origin,
    /// The first damaged table. The game goes on, but the exit status tells.
    fault: Option<Failure>,
    prompt: Prompt,
}

impl Session {
    pub fn new(
        oracle: Oracle,
        game: Game,
        origin: Origin,
        computer: Option<Computer>,
        seed: u64,
    ) -> Self {
        let prompt = Prompt::new();
        Self { oracle, game, computer, seed, resigned: None, origin, fault: None, prompt }
    }

    pub fn run(mut self) -> Outcome {
        let out = &mut results();
        writeln!(out, "{FAINT}Rules: {}.{FAINT:#}", self.game.rules())?;
        writeln!(out, "Type a move, such as d6 or a1-a4, or `help`.")?;
        if self.computer.is_some_and(|computer| computer.level == Level::Hard) {
            self.offer_tables(out)?;
        }
        self.begin(out)?;
        loop {
            let turn = if self.is_over() { String::new() } else { self.turn().to_string() };
            let Some(line) = self.prompt.ask(out, &format!("{turn}> "))? else { break };
            match Command::read(&line, self.game.position()) {
                _ if line.is_empty() => {}
                Ok(Command::Quit) => break,
                Ok(command) => self.obey(out, command)?,
                Err(complaint) => writeln!(out, "{complaint}.")?,
            }
        }
        self.leave_game(out)?;
        out.flush()?;
        self.fault.map_or(Ok(()), Err)
    }

    fn obey(&mut self, out: &mut impl Write, command: Command) -> io::Result<()> {
        match command {
            Command::Play(_) | Command::Moves | Command::Hint | Command::Resign
                if self.is_over() =>
            {
                let result = screen::result(&self.game, self.resigned).unwrap_or_default();
                writeln!(
                    out,
                    "The game is over. {result}. Type review, rematch, undo, save or quit."
                )
            }
            Command::Play(m) => match self.game.play_partly(m) {
                Ok(()) => self.reply_and_show(out),
                Err(rule) => writeln!(out, "{m} is illegal: {rule}."),
            },
            Command::Moves => {
                let moves = screen::sorted(&self.game.legal_moves());
                writeln!(out, "Legal moves:\n{}", words::wrapped(moves))
            }
            Command::Hint => match self.choose(out, Level::Hard)? {
                Some(choice) => writeln!(out, "{}", screen::hint(choice, &self.game)),
                None => Ok(()),
            },
            Command::Undo => {
                if self.undo() {
                    self.reply_and_show(out)
                } else {
                    writeln!(out, "There is no move of yours to take back.")
                }
            }
            Command::Board => screen::show(out, &self.game, self.resigned),
            Command::History => self.list_history(out),
            Command::Review => self.review(out),
            Command::Save(named) => self.save(out, named),
            Command::Resign => {
                self.resigned = Some(self.turn());
                screen::show(out, &self.game, self.resigned)
            }
            Command::Rematch => self.rematch(out),
            Command::Build => self.build(out),
            Command::Help => writeln!(out, "{HELP}"),
            Command::Quit => Ok(()),
        }
    }

    fn turn(&self) -> Side {
        self.game.position().turn()
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.ending().is_some()
    }

    fn begin(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(Computer { level, side }) = self.computer {
            writeln!(out, "You are {}, against {level}.", !side)?;
        }
        self.reply_and_show(out)
    }

    fn reply_and_show(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(Computer { level, side }) = self.computer
            && side == self.turn()
            && let Some(choice) = self.choose(out, level)?
        {
            self.game.play(choice.play).expect("a player's move is legal");
            writeln!(out, "{level} plays {}.", choice.play)?;
        }
        screen::show(out, &self.game, self.resigned)
    }

    /// A damaged table does not cost the game: it is reported, and the move found without tables.
    fn choose(&mut self, out: &mut impl Write, level: Level) -> io::Result<Option<Choice>> {
        out.flush()?;
        let mut player = Player::at_ply(level, self.seed, &self.game);
        Ok(player.choose(&self.oracle, &self.game).unwrap_or_else(|error| {
            let advice = advice::on_table(&error);
            note(format_args!("{BAD}error:{BAD:#} {advice}\nHard searches instead, and may err."));
            self.fault.get_or_insert(error.into());
            player.choose_without_tables(&self.game, &self.game.legal_moves(), USUAL_LIMITS)
        }))
    }

    /// Takes back a resignation, or else a person's last move and whatever followed it.
    fn undo(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        let computer = self.computer.map(|computer| computer.side);
        let before_moves = &self.game.positions()[..self.game.moves().len()];
        let kept = before_moves.iter().rposition(|position| Some(position.turn()) != computer);
        while kept.is_some_and(|kept| self.game.moves().len() > kept) {
            self.game.undo();
        }
        kept.is_some()
    }

    /// The players change colours, and start where the last game did.
    fn rematch(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.leave_game(out)?;
        self.game = Game::new(self.game.start(), self.game.rules());
        self.resigned = None;
        self.origin = Origin::default();
        self.seed = self.seed.wrapping_add(1);
        match &mut self.computer {
            Some(computer) => computer.side = !computer.side,
            None => writeln!(out, "Change colours: the other player goes first.")?,
        }
        self.begin(out)
    }

    /// Whoever leaves by accident can paste the moves into a file, and resume.
    fn leave_game(&self, out: &mut impl Write) -> io::Result<()> {
        if self.game.moves().is_empty() { Ok(()) } else { self.list_history(out) }
    }

    fn list_history(&self, out: &mut impl Write) -> io::Result<()> {
        match self.game.moves() {
            [] => writeln!(out, "No move has been played."),
            moves => writeln!(out, "Moves played:\n{}", words::wrapped(moves)),
        }
    }

    fn review(&self, out: &mut impl Write) -> io::Result<()> {
        match self.oracle.review(&Record::of_game(&self.game)) {
            Ok(review) => report::write(out, &self.oracle, &review, false),
            Err(ReviewError::Table(error)) if error.is_missing() => {
                writeln!(
                    out,
                    "A review needs the tables. Type `build` to build them, and ask again."
                )
            }
            Err(error) => writeln!(out, "No review: {}", Failure::from(error).message),
        }
    }

    fn save(&mut self, out: &mut impl Write, named: Option<PathBuf>) -> io::Result<()> {
        match self.origin.save(&self.game, self.computer, self.resigned, named) {
            Ok(path) => writeln!(out, "Saved to {}.", shown(path)),
            Err(failure) => writeln!(out, "Not saved: {}.", failure.message),
        }
    }

    fn generator(&self) -> Generator {
        let scope = Scope::needed_for(self.game.start());
        Generator::new(self.oracle.folder(), self.oracle.rules()).scope(scope)
    }

    fn offer_tables(&mut self, out: &mut impl Write) -> Outcome {
        let Some(advice) = advice::on_hard(&self.oracle, self.game.start()) else { return Ok(()) };
        let needs = self.generator().estimate();
        let time = screen::roughly(needs.time);
        let [disk, memory] = [needs.disk, needs.memory].map(Size);
        writeln!(out, "\n{advice}")?;
        writeln!(out, "That takes {time}, and up to {disk} of disk and {memory} of memory.")?;
        // A script's first line is a move, and no answer to a question it could not foresee.
        if self.prompt.is_interactive()
            && let Some(answer) = self.prompt.ask(out, "Build them now? [y/N] ")?
            && ["y", "yes", "build"].contains(&answer.to_ascii_lowercase().as_str())
        {
            return Ok(self.build(out)?);
        }
        Ok(writeln!(out, "Type `build` to build them at any time.\n")?)
    }

    fn build(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.flush()?;
        match generate::build(&self.generator()) {
            Ok(_) => {
                self.fault = None;
                writeln!(out, "The tables are ready: Hard and the hints are perfect.")
            }
            Err(failure) => writeln!(out, "Not built: {}", failure.message),
        }
    }
}
