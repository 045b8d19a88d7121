//! What a trace of `generate` says about its time on more cores than there are.

use std::fs;

use crate::harness::{Bench, Outcome, heading, measure, merels, row, scope_flags};

const CORES: u32 = 16;

/// A line of the trace. Times are seconds of CPU.
struct Job {
    holds_memory: bool,
    work: f64,
    span: f64,
    gate: usize,
    after: Vec<usize>,
}

impl Job {
    fn read(line: &str) -> Outcome<Self> {
        let [_, chore, _, work, span, gate, after] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            return Err(format!("the trace has a strange line: {line}").into());
        };
        Ok(Self {
            holds_memory: chore != "write",
            work: work.parse()?,
            span: span.parse()?,
            gate: gate.parse()?,
            after: after.split_whitespace().map(str::parse).collect::<Result<_, _>>()?,
        })
    }
}

pub fn run(bench: &Bench) -> Outcome {
    heading(format_args!("A projection to {CORES} cores"));
    let folder = bench.emptied()?;
    let trace = bench.scratch("trace");
    let mut command = merels(&folder);
    command.args(["generate", &format!("--threads={CORES}")]).args(scope_flags(bench.scope));
    let usage = measure(command.env("MERELS_TRACE", &trace))?;
    let jobs =
        fs::read_to_string(trace)?.lines().skip(1).map(Job::read).collect::<Outcome<Vec<_>>>()?;

    let work: f64 = jobs.iter().map(|job| job.work).sum();
    let untraced = usage.cpu.as_secs_f64() - work;
    let chain = longest_chain(&jobs);
    row("peak memory", format_args!("{:.2} GB", usage.peak_memory as f64 / 1e9));
    row(
        format_args!("work of {} jobs", jobs.len()),
        format_args!("{work:.1} s, and {untraced:.1} s outside them"),
    );
    row("longest chain", format_args!("{chain:.2} s"));
    row("work over the longest chain", format_args!("{:.1}", work / chain));
    // No schedule that keeps its cores busy takes longer than this.
    let at_worst = (work - chain) / f64::from(CORES) + chain;
    row(
        format_args!("speed-up on {CORES} cores, at worst"),
        format_args!("{:.1}", work / at_worst),
    );
    Ok(())
}

/// The time on any number of cores. Jobs wait for their inputs, and at their gates for memory.
fn longest_chain(jobs: &[Job]) -> f64 {
    let mut ends = Vec::new();
    let mut gates = vec![0.0];
    for (number, job) in jobs.iter().enumerate() {
        let start = job.after.iter().map(|&earlier| ends[earlier]).fold(gates[job.gate], f64::max);
        ends.push(start + job.span);
        gates.push(if job.holds_memory {
            gates[number].max(start + job.span)
        } else {
            gates[number]
        });
    }
    ends.into_iter().fold(0.0, f64::max)
}
