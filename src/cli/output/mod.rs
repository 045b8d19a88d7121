//! The two output streams. Colour and progress bars show only on a terminal.

pub(super) mod board;
pub(super) mod sheet;
pub(super) mod words;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::rules::Value;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

pub(super) fn style_of(value: Value) -> Style {
    match value {
        Value::Win => GOOD,
        Value::Draw => Style::new(),
        Value::Loss => BAD,
    }
}

/// Standard output. Flush it at the end, or a failure to write goes unnoticed.
pub(super) fn results() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub(super) fn note(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// A path that is safe to print. Escape codes in a file's name would drive the terminal.
pub(super) fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

pub(super) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A bar on standard error that shows the time left.
pub(super) fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta:>4} left  {msg:16}")
        .expect("the template is valid");
    ProgressBar::new(len).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// A distance, or `-` for none.
pub(super) fn or_dash(dtz: Option<u16>) -> String {
    dtz.map_or("-".into(), |dtz| dtz.to_string())
}
