//! `merels query --batch`: a position a line in, an answer a line out.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc;

use rayon::prelude::*;
use serde_json::json;

use super::failure::{Failure, Failures, Outcome, Status};
use super::output::{or_dash, write_json};
use crate::json::{Answer, Details};
use crate::notation::{Lines, ParseError, text};
use crate::oracle::Oracle;
use crate::rules::{Game, Position};

/// A line's number, and its position.
type Numbered = (u64, Result<Position, ParseError>);

/// The most lines that are answered together. Cores wait for a chunk's slowest line, so it is long.
const CHUNK: usize = 2048;
/// The most lines that a core takes on at once, since a searched position costs many stored ones.
const SHARE: usize = 8;

pub(super) fn run(oracle: &Oracle, file: &Path, details: Details, json: bool) -> Outcome {
    let unreadable = |cause: io::Error| Failure::unreadable(file.display(), &cause);
    let input: Box<dyn Read + Send> = if file == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    // A thread of its own reads ahead, so that whatever has arrived is answered without waiting
    // for more: a co-process sends its next line only after our answer.
    let (sender, lines) = mpsc::sync_channel(CHUNK);
    let reader = std::thread::Builder::new().spawn(move || send(input, &sender));
    let reader = reader.map_err(Failure::no_thread)?;

    let (mut out, mut failures) = (io::stdout().lock(), Failures::default());
    while let Ok(first) = lines.recv() {
        let chunk: Vec<_> = std::iter::once(first).chain(lines.try_iter().take(CHUNK)).collect();
        let replies: Vec<_> = chunk
            .into_par_iter()
            .with_max_len(SHARE)
            .map(|line| reply(oracle, line, details, json))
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
    reader
        .join()
        .map_err(|_| Failure::new(Status::System, "reading the input failed"))?
        .map_err(unreadable)?;
    failures.outcome("lines")
}

/// Sends the position of each line that is neither empty nor a comment.
fn send(input: impl Read, positions: &mpsc::SyncSender<Numbered>) -> io::Result<()> {
    let mut lines = Lines::new(input)?;
    for number in 1.. {
        let Some(line) = lines.read()? else { break };
        let is_skipped = line.as_ref().is_ok_and(|line| {
            // A spreadsheet writes an empty row as its separators.
            let first =
                text::plain(line).chars().find(|&c| !c.is_whitespace() && !",;\"".contains(c));
            first.is_none_or(|c| c == '#')
        });
        if !is_skipped && positions.send((number, line.and_then(|line| line.parse()))).is_err() {
            break;
        }
    }
    Ok(())
}

/// The line to print, and the failure if it is an error line.
fn reply(
    oracle: &Oracle,
    (number, position): Numbered,
    details: Details,
    json: bool,
) -> io::Result<(Vec<u8>, Option<Failure>)> {
    let answer = || -> Outcome<Answer> {
        Ok(Answer::new(oracle, &Game::new(position?, oracle.rules()), details)?)
    };
    let mut line = Vec::new();
    let answer = answer();
    match &answer {
        Ok(answer) if json => write_json(&mut line, answer)?,
        Ok(answer) => write_columns(&mut line, answer)?,
        Err(failure) if json => {
            write_json(&mut line, &json!({"error": failure.message, "line": number}))?
        }
        Err(failure) => {
            writeln!(line, "error\tline {number}: {}", failure.message.replace('\n', "; "))?
        }
    }
    Ok((
        line,
        answer.err().map(|failure| {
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
