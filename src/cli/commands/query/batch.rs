//! `merels query --batch`: a position a line in, an answer a line out.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde_json::json;

use super::questions::{self, Question};
use crate::cli::failure::{Failure, Failures, Outcome, Status};
use crate::cli::input::{self, Reading, tell};
use crate::cli::options::Options;
use crate::cli::output::{note, or_dash, write_json};
use crate::json::{Answer, Details, Worth};
use crate::notation::{Entry, Numbering};
use crate::openings::ungraded_replies;
use crate::oracle::Oracle;
use crate::rules::{Move, Position, Rules, StatedRules};

/// The most lines that a core takes on at once, since a searched position costs many stored ones.
const SHARE: usize = 8;

pub(super) fn run(
    options: &Options,
    file: &Path,
    reading: Reading,
    details: Details,
    json: bool,
) -> Outcome {
    let oracle = &options.oracle();
    let input = input::open(file)?;
    let file = file.to_owned();
    // A thread of its own reads ahead, so that whatever has arrived is answered without waiting
    // for more: a co-process sends its next line only after our answer.
    let (sender, entries) = mpsc::sync_channel(PIECE);
    let reader = std::thread::Builder::new()
        .spawn(move || questions::send(input, &file, &sender))
        .map_err(Failure::no_thread)?;

    let mut chunks =
        Chunks { entries, flags: options.stated(), numbering: reading.numbering, noted: 0 };
    let mut out = io::stdout().lock();
    let mut failures = Failures::default();
    let mut asked = 0;
    // The first answers come soon, and the later ones in bulk.
    let most = |asked| if details.has_lists() || asked < PIECE { PIECE } else { MOST_LINES };
    while let Some(questions) = chunks.next(most(asked)) {
        asked += questions.len();
        let worths = worths(oracle, &questions, details);
        for (questions, worths) in questions.chunks(PIECE).zip(worths.chunks(PIECE)) {
            let replies: Vec<_> = (questions.par_iter().zip(worths).with_max_len(SHARE))
                .map(|(question, &worth)| reply(oracle, question, worth, details, json))
                .collect();
            let mut text = Vec::new();
            for reply in replies {
                let (line, failure) = reply?;
                text.extend(line);
                failure.into_iter().for_each(|failure| failures.add(failure));
            }
            out.write_all(&text)?;
            out.flush()?;
        }
    }
    if let noted @ 2.. = chunks.noted {
        note(format_args!("note: Lines with text passed over: {noted}."));
    }
    reader.join().map_err(|_| Failure::new(Status::System, "reading the input failed"))??;
    failures.outcome("lines")
}

/// What can be found in bulk. A question that fails is left to be asked again, for its message.
fn worths(oracle: &Oracle, questions: &[Question], details: Details) -> Vec<Option<Worth>> {
    let mut worths = vec![None; questions.len()];
    let mut by_rules = HashMap::<Rules, Vec<u32>, foldhash::fast::RandomState>::default();
    for (index, question) in (0..).zip(questions).filter(|_| !details.has_lists()) {
        if let Some((_, rules)) = question.position() {
            by_rules.entry(rules).or_default().push(index);
        }
    }
    let position_of =
        |&index: &u32| -> Option<Position> { Some(questions[index as usize].position()?.0) };
    for (rules, indices) in by_rules {
        let oracle = oracle.with_rules(rules);
        let Ok(found) = oracle.ask_about(&indices, position_of, |probe, index| {
            let worth = position_of(index).and_then(|position| {
                let verdict = probe.verdict(position).ok()?;
                details.worth(&oracle, position, verdict).ok()
            });
            Ok::<_, Infallible>(worth)
        });
        indices.into_iter().zip(found).for_each(|(index, worth)| worths[index as usize] = worth);
    }
    worths
}

/// The line to print, and the failure that it tells of.
fn reply(
    usual: &Oracle,
    question: &Question,
    worth: Option<Worth>,
    details: Details,
    json: bool,
) -> io::Result<(Vec<u8>, Option<Failure>)> {
    let answer = question.game().and_then(|game| {
        if let Some(worth) = worth {
            return Ok(Answer::without_lists(&game, worth));
        }
        let oracle = usual.with_rules(game.rules());
        let mut answer =
            Answer::new(&oracle, &game, Details { traps: details.traps && json, ..details })?;
        // The column of traps has only counts, which take much less time than grades.
        if details.traps && !json {
            answer.traps = Some(ungraded_replies(&oracle, &game)?);
        }
        Ok(answer)
    });
    let number = question.line;
    let mut line = Vec::new();
    match &answer {
        Ok(answer) if json => write_json(&mut line, answer)?,
        Ok(answer) => write_columns(&mut line, answer, usual.rules())?,
        Err(failure) if json => {
            write_json(&mut line, &json!({"error": failure.message, "line": number}))?
        }
        Err(failure) => {
            writeln!(line, "error\tline {number}: {}", failure.message.replace('\n', "; "))?
        }
    }
    let placed = |failure: Failure| {
        Failure::new(failure.status, format!("line {number}: {}", failure.message))
    };
    Ok((line, answer.err().map(placed)))
}

/// A last column names the rules, if they are not the `usual` ones.
fn write_columns(out: &mut impl Write, answer: &Answer, usual: Rules) -> io::Result<()> {
    let verdict = answer.worth.verdict;
    write!(out, "{}\t{}\t{}", answer.position, verdict.value, or_dash(verdict.dtz))?;
    let moves = answer.moves.as_ref().map(|moves| {
        column(moves, |m| format!("{}:{}:{}", m.play, m.verdict.value, or_dash(m.verdict.dtz)))
    });
    let line = answer.line.as_ref().map(|line| column(line, Move::to_string));
    let traps = answer.traps.as_ref().map(|traps| {
        column(traps, |trap| format!("{}:{}/{}", trap.play, trap.losing.len(), trap.count()))
    });
    let rules = (answer.rules != usual).then(|| answer.rules.to_string());
    [moves, line, traps, rules]
        .into_iter()
        .flatten()
        .try_for_each(|column| write!(out, "\t{column}"))?;
    writeln!(out)
}

fn column<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    items.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// The most lines that are read, or written, together. Cores wait for the slowest, so they are many.
const PIECE: usize = 2048;
/// So many are held at once, which bounds the memory.
const MOST_LINES: usize = 1 << 21;
/// A sender that has got further ahead than this is not waiting for each answer.
const FEW: u32 = 16;
/// Each line beyond those allows so much more time for the next.
const PATIENCE: Duration = Duration::from_micros(10);

/// Takes as many lines together as come without keeping anybody waiting.
struct Chunks {
    entries: Receiver<Entry>,
    flags: StatedRules,
    numbering: Option<Numbering>,
    /// The lines so far with text passed over. Standard error hears of the first.
    pub noted: usize,
}

impl Chunks {
    /// The next questions, up to about this [weight](Question::weight). `None` once the input has ended.
    pub fn next(&mut self, most: usize) -> Option<Vec<Question>> {
        let Self { entries, flags, numbering, noted } = self;
        let mut lines = arriving(entries)?.fuse();
        let mut questions = Vec::new();
        let mut weight = 0;
        while weight < most {
            let piece: Vec<Entry> = lines.by_ref().take(PIECE).collect();
            if piece.is_empty() {
                break;
            }
            let read = piece.into_par_iter().map(|line| Question::new(line, *flags, *numbering));
            for (question, note) in read.collect::<Vec<_>>() {
                if *noted == 0 {
                    tell(note.as_slice());
                }
                *noted += usize::from(note.is_some());
                weight += question.weight();
                questions.push(question);
            }
        }
        Some(questions)
    }
}

/// Waits for one line, and goes on for as long as more keep coming.
fn arriving(lines: &Receiver<Entry>) -> Option<impl Iterator<Item = Entry>> {
    let first = lines.recv().ok()?;
    let started = Instant::now();
    let more = (0_u32..).map_while(move |count| {
        let left = || (PATIENCE * count.saturating_sub(FEW)).saturating_sub(started.elapsed());
        lines.try_recv().or_else(|_| lines.recv_timeout(left())).ok()
    });
    Some(std::iter::once(first).chain(more))
}
