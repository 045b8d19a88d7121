//! `merels query --batch`: a position a line in, an answer a line out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};

use rayon::prelude::*;
use serde_json::json;

use super::failure::{Failure, Outcome, Status};
use super::output::{or_dash, write_json};
use crate::json::{Answer, Details};
use crate::notation::LONGEST_LINE;
use crate::oracle::Oracle;
use crate::rules::Game;

/// The most lines that are answered together.
const CHUNK: usize = 512;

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
    let reader = std::thread::spawn(move || send_lines(BufReader::new(input), &sender));

    let mut out = io::stdout().lock();
    let (mut worst, mut failures): (Option<Failure>, u64) = (None, 0);
    while let Ok(first) = lines.recv() {
        let chunk: Vec<(u64, String)> =
            std::iter::once(first).chain(lines.try_iter().take(CHUNK)).collect();
        let answers: Vec<_> = chunk
            .par_iter()
            .map(|(number, text)| reply(oracle, *number, text, details, json))
            .collect();
        let mut text = Vec::new();
        for answer in answers {
            let (line, failure) = answer?;
            text.extend(line);
            failures += u64::from(failure.is_some());
            worst = [failure, worst].into_iter().flatten().max_by_key(|failure| failure.status);
        }
        out.write_all(&text)?;
        out.flush()?;
    }
    reader
        .join()
        .map_err(|_| Failure::new(Status::System, "reading the input failed"))?
        .map_err(unreadable)?;
    worst.map_or(Ok(()), |worst| {
        Err(Failure::new(
            worst.status,
            format!("lines without an answer: {failures}; {}", worst.message),
        ))
    })
}

/// Sends each line that is neither empty nor a comment, with its number. Of a line that is too
/// long, it keeps just enough for the parser to refuse it.
fn send_lines(mut input: impl BufRead, lines: &SyncSender<(u64, String)>) -> io::Result<()> {
    const KEPT: usize = LONGEST_LINE + "\r\n".len();
    for number in 1.. {
        let mut bytes = Vec::new();
        if input.by_ref().take(KEPT as u64).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let is_cut = bytes.len() == KEPT && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = if is_cut { &text } else { text.trim() };
        if !text.is_empty()
            && !text.starts_with('#')
            && lines.send((number, text.to_owned())).is_err()
        {
            break;
        }
    }
    Ok(())
}

/// The line to print, and the failure if it is an error line.
fn reply(
    oracle: &Oracle,
    number: u64,
    text: &str,
    details: Details,
    json: bool,
) -> io::Result<(Vec<u8>, Option<Failure>)> {
    let answer = || -> Outcome<Answer> {
        Ok(Answer::new(oracle, &Game::new(text.parse()?, oracle.rules()), details)?)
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
