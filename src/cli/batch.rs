//! `merels query --batch`: a position a line in, an answer a line out.

mod questions;

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;

use rayon::prelude::*;
use serde_json::json;

use self::questions::Question;
use super::failure::{Failure, Failures, Outcome, Status};
use super::input::{self, Reading};
use super::output::{note, or_dash, write_json};
use crate::json::{Answer, Details};
use crate::notation::Note;
use crate::oracle::Oracle;

/// The most lines that are answered together. Cores wait for a chunk's slowest line, so it is long.
const CHUNK: usize = 2048;
/// The most lines that a core takes on at once, since a searched position costs many stored ones.
const SHARE: usize = 8;

pub(super) fn run(
    oracle: &Oracle,
    file: &Path,
    reading: Reading,
    details: Details,
    json: bool,
) -> Outcome {
    let unreadable = |cause: io::Error| Failure::unreadable(file.display(), &cause);
    let (input, is_file) = (input::open(file)?, file.is_file());
    // A thread of its own reads ahead, so that whatever has arrived is answered without waiting
    // for more: a co-process sends its next line only after our answer.
    let (sender, lines) = mpsc::sync_channel(CHUNK);
    let reader = std::thread::Builder::new()
        .spawn(move || questions::send(input, is_file, &sender))
        .map_err(Failure::no_thread)?;

    let (mut out, mut failures) = (io::stdout().lock(), Failures::default());
    let mut noted = 0;
    while let Ok(first) = lines.recv() {
        let chunk: Vec<_> = std::iter::once(first).chain(lines.try_iter().take(CHUNK)).collect();
        let replies: Vec<_> = chunk
            .into_par_iter()
            .with_max_len(SHARE)
            .map(|line| reply(oracle, line, reading, details, json))
            .collect();
        let mut text = Vec::new();
        for reply in replies {
            let (line, outcome) = reply?;
            text.extend(line);
            match outcome {
                Ok(None) => {}
                Ok(Some(said)) => {
                    noted += 1;
                    if noted == 1 {
                        input::tell(&[said]);
                    }
                }
                Err(failure) => failures.add(failure),
            }
        }
        out.write_all(&text)?;
        out.flush()?;
    }
    if noted > 1 {
        note(format_args!("note: Lines with text passed over or numbers assumed: {noted}."));
    }
    reader
        .join()
        .map_err(|_| Failure::new(Status::System, "reading the input failed"))?
        .map_err(unreadable)?;
    failures.outcome("lines")
}

/// The line to print, and what standard error is to hear of it.
fn reply(
    oracle: &Oracle,
    (number, text): Question,
    reading: Reading,
    details: Details,
    json: bool,
) -> io::Result<(Vec<u8>, Outcome<Option<Note>>)> {
    let answer = || -> Outcome<_> {
        let (game, note) = questions::read(&text?, number, reading, oracle.rules())?;
        Ok((Answer::new(oracle, &game, details)?, note))
    };
    let mut line = Vec::new();
    let answer = answer();
    match &answer {
        Ok((answer, _)) if json => write_json(&mut line, answer)?,
        Ok((answer, _)) => write_columns(&mut line, answer)?,
        Err(failure) if json => {
            write_json(&mut line, &json!({"error": failure.message, "line": number}))?
        }
        Err(failure) => {
            writeln!(line, "error\tline {number}: {}", failure.message.replace('\n', "; "))?
        }
    }
    Ok((
        line,
        answer.map(|(_, note)| note).map_err(|failure| {
            Failure::new(failure.status, format!("line {number}: {}", failure.message))
        }),
    ))
}

fn write_columns(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    write!(
        out,
        "{}\t{}\t{}",
        answer.position.0,
        answer.verdict.0.value,
        or_dash(answer.verdict.0.dtz)
    )?;
    let moves = answer.moves.as_ref().map(|moves| {
        column(moves, |m| {
            format!("{}:{}:{}", m.play.0, m.verdict.0.value, or_dash(m.verdict.0.dtz))
        })
    });
    let line = answer.line.as_ref().map(|line| column(line, |m| m.0.to_string()));
    let traps = answer.traps.as_ref().map(|traps| {
        column(traps, |trap| format!("{}:{}/{}", trap.play.0, trap.losing_replies, trap.replies))
    });
    [moves, line, traps].into_iter().flatten().try_for_each(|column| write!(out, "\t{column}"))?;
    writeln!(out)
}

fn column<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    items.iter().map(word).collect::<Vec<_>>().join(" ")
}
