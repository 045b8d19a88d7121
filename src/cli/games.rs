//! Working through files of games, where one bad game does not stop the rest.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::failure::{Failure, Failures, Outcome};
use super::input::{self, Reading, tell};
use super::options::Options;
use super::output::{BAD, STRONG, note, progress_bar, results, shown, write_json};
use crate::notation::{Record, Records};
use crate::oracle::Oracle;
use crate::review::Season;
use crate::rules::StatedRules;

/// How the answers for several games are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// A line each.
    Lines,
    /// A line each, which ends as a game does where there are several.
    Games,
    /// A line each, and an error object in the place of a bad game.
    JsonLines,
    /// An empty line between them.
    Paragraphs,
    /// A heading with the game's number.
    Headed,
}

/// Prints what `answer` writes for each game that the arguments give. The highest exit status comes
/// at the end.
pub(super) fn for_each(
    reading: Reading,
    options: &Options,
    words: &[OsString],
    layout: Layout,
    answer: impl FnMut(&Record, &mut Vec<u8>) -> Outcome,
) -> Outcome {
    let reading = reading.under(options.stated());
    let mut printer =
        Printer { out: results(), layout, answer, failures: Failures::default(), has_begun: false };
    if !input::are_several_files(words) {
        printer.add_games(reading.games(words)?, None)?;
        return printer.failures.outcome("games");
    }
    for file in words.iter().map(Path::new) {
        match input::contents(file).and_then(|bytes| reading.records(&bytes)) {
            Ok(games) => printer.add_games(games, Some(file))?,
            Err(failure) => printer.add_failure(failure, Some(file), 1)?,
        }
    }
    printer.failures.outcome("games")
}

/// The games of some files, each with the rules that it is asked about under.
pub(super) struct Collection {
    pub records: Vec<Record>,
    /// How the command ends, if nothing else goes wrong. A bad game has been named, and left out.
    pub outcome: Outcome,
}

impl Collection {
    pub fn read(reading: Reading, options: &Options, words: &[OsString]) -> Outcome<Self> {
        let mut records = Vec::new();
        let outcome = for_each(reading, options, words, Layout::Lines, |record, _| {
            tell(record.notes());
            let rules = options.stated().over(record.rules());
            record.replay(rules)?;
            records.push(record.clone().with_rules(rules));
            Ok(())
        });
        if records.is_empty() {
            outcome.clone()?;
        }
        Ok(Self { records, outcome })
    }

    /// Values every move on all cores, and shows how far it is.
    pub fn season(&mut self, options: &Options, player: Option<&str>) -> Outcome<Season> {
        let oracle = Oracle::open(options.folder(), StatedRules::default());
        let bar = progress_bar(self.records.len() as u64).with_message("games");
        let season = Season::of(&oracle, &self.records, player, &|| bar.inc(1))?;
        let mut failures = Failures::default();
        season.failures.iter().for_each(|(_, error)| failures.add(error.clone().into()));
        let valued = failures.outcome("games");
        if season.players.is_empty() {
            valued.clone()?;
        }
        self.outcome = valued.and(self.outcome.clone());
        Ok(season)
    }
}

struct Printer<W, F> {
    out: W,
    layout: Layout,
    answer: F,
    failures: Failures,
    has_begun: bool,
}

impl<W: Write, F: FnMut(&Record, &mut Vec<u8>) -> Outcome> Printer<W, F> {
    /// `file` is named where there are several.
    fn add_games(&mut self, games: Records, file: Option<&Path>) -> Outcome {
        // Counting them all reads the file twice, so it is done only for the headings.
        let is_headed = self.layout == Layout::Headed;
        let count = games.clone().take(if is_headed { usize::MAX } else { 2 }).count();
        let is_alone = count == 1 && file.is_none();
        for (number, game) in (1..).zip(games) {
            let mut text = Vec::new();
            match game.map_err(Failure::from).and_then(|record| (self.answer)(&record, &mut text)) {
                Ok(()) => {
                    if self.has_begun && (is_headed || self.layout == Layout::Paragraphs) {
                        writeln!(self.out)?;
                    }
                    if is_headed && !is_alone {
                        let file =
                            file.map_or(String::new(), |file| format!(" in {}", shown(file)));
                        writeln!(self.out, "{STRONG}Game {number} of {count}{file}{STRONG:#}")?;
                    }
                    if self.layout == Layout::Games && !is_alone {
                        text.splice(text.trim_ascii_end().len().., *b" *\n");
                    }
                    self.has_begun = true;
                    self.out.write_all(&text)?;
                    // Somebody may wait for each of these. The other layouts make files.
                    if is_headed || self.layout == Layout::JsonLines {
                        self.out.flush()?;
                    }
                }
                Err(failure) if is_alone => return Err(failure),
                Err(failure) => self.add_failure(failure, file, number)?,
            }
        }
        Ok(self.out.flush()?)
    }

    fn add_failure(&mut self, failure: Failure, file: Option<&Path>, number: usize) -> Outcome {
        let Failure { status, message } = failure;
        let place = file.map_or(String::new(), |file| format!("{}, ", shown(file)));
        let placed = format!("{place}game {number}: {message}");
        if self.layout == Layout::JsonLines {
            let mut line = json!({"error": message, "game": number});
            if let Some(file) = file {
                line["file"] = file.to_string_lossy().into();
            }
            write_json(&mut self.out, &line)?;
        } else {
            note(format_args!("{BAD}error:{BAD:#} {placed}"));
        }
        self.failures.add(Failure::new(status, placed));
        Ok(self.out.flush()?)
    }
}
