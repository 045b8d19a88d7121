//! Taking as many lines together as come without keeping anybody waiting.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::questions::{Line, Question};
use crate::cli::input::{Reading, tell};
use crate::rules::Rules;

/// The most lines that are read, or written, together. Cores wait for the slowest, so they are many.
pub(super) const PIECE: usize = 2048;
/// A sender that has got further ahead than this is not waiting for each answer.
const FEW: u32 = 16;
/// Each line beyond those allows so much more time for the next.
const PATIENCE: Duration = Duration::from_micros(10);

pub(super) struct Chunks {
    lines: Receiver<Line>,
    reading: Reading,
    rules: Rules,
    /// The lines so far with text passed over or numbers assumed. Standard error hears of the first.
    pub noted: usize,
}

impl Chunks {
    pub fn new(lines: Receiver<Line>, reading: Reading, rules: Rules) -> Self {
        Self { lines, reading, rules, noted: 0 }
    }

    /// The next questions, up to about this [weight](Question::weight). `None` once the input has ended.
    pub fn next(&mut self, most: usize) -> Option<Vec<Question>> {
        let Self { lines, reading, rules, noted } = self;
        let (mut lines, mut questions, mut weight) = (arriving(lines)?.fuse(), Vec::new(), 0);
        while weight < most {
            let piece: Vec<Line> = lines.by_ref().take(PIECE).collect();
            if piece.is_empty() {
                break;
            }
            let read = piece.into_par_iter().map(|line| Question::new(line, *reading, *rules));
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
fn arriving(lines: &Receiver<Line>) -> Option<impl Iterator<Item = Line>> {
    let (first, started) = (lines.recv().ok()?, Instant::now());
    let more = (0_u32..).map_while(move |count| {
        let left = || (PATIENCE * count.saturating_sub(FEW)).saturating_sub(started.elapsed());
        lines.try_recv().or_else(|_| lines.recv_timeout(left())).ok()
    });
    Some(std::iter::once(first).chain(more))
}
