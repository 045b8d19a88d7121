//! Splitting CSV into cells, at any of the usual delimiters.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::notation::positions::native::{BAN, read_side};
use crate::notation::text::head;

pub(super) const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The rows from which the columns are told.
const FIRST_ROWS: usize = 30;

/// A row's line and its cells.
pub(super) type Cells = (usize, Vec<String>);

/// The first rows that are not empty.
pub(super) fn first_rows(mut text: &str, delimiter: u8) -> Vec<Cells> {
    let mut rows = Vec::new();
    let mut line = 1;
    while rows.len() < FIRST_ROWS
        && !text.is_empty()
        && let Some((cells, length)) = split_row(text, delimiter)
    {
        // What a tag, a comment or JSON holds is its own.
        let is_other =
            ["[", "{", "(", "# ", "; "].iter().any(|mark| text.trim_start().starts_with(mark));
        if !is_other && cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
            rows.push((line, cells));
        }
        line += text[..length].matches('\n').count();
        text = &text[length..];
    }
    rows
}

pub(super) fn split_row(text: &str, delimiter: u8) -> Option<(Vec<String>, usize)> {
    // A reader takes far longer to build than to run.
    thread_local!(static READERS: RefCell<[Reader; 4]> =
        DELIMITERS.map(|delimiter| ReaderBuilder::new().delimiter(delimiter).build()).into());
    if text.starts_with('\n') {
        return Some((Vec::new(), 1));
    }
    READERS.with_borrow_mut(|readers| {
        let reader = &mut readers[DELIMITERS.iter().position(|&own| own == delimiter)?];
        reader.reset();
        let text = head(text).as_bytes();
        let mut cells = Vec::new();
        let mut cell = Vec::new();
        let mut length = 0;
        let mut buffer = [0; 256];
        loop {
            // The last line may lack its break.
            let input = if length < text.len() { &text[length..] } else { &b"\n"[..] };
            let (outcome, read, written) = reader.read_field(input, &mut buffer);
            cell.extend(&buffer[..written]);
            length += read;
            match outcome {
                ReadFieldResult::Field { record_end } => {
                    add_cell(&mut cells, &String::from_utf8_lossy(&cell), delimiter);
                    cell.clear();
                    if record_end {
                        return Some((cells, length.min(text.len())));
                    }
                }
                _ if length > text.len() => return None,
                _ => {}
            }
        }
    })
}

/// The comma between a position's two hands, or its two bans, ends no cell, even if the writer forgot the quotes.
fn add_cell(cells: &mut Vec<String>, cell: &str, delimiter: u8) {
    let lacks_hand = |last: &str| {
        let words: Vec<&str> = last.split_whitespace().take(4).collect();
        matches!(words[..], [board, side, hand] if board.contains('/') && read_side(side).is_ok() && hand.parse::<u8>().is_ok())
    };
    let is_second_ban =
        |last: &str| last.contains(BAN) && cell.len() == "g7-d7".len() && cell.contains('-');
    match cells.last_mut() {
        Some(last) if delimiter == b',' && (lacks_hand(last) || is_second_ban(last)) => {
            *last += &format!(",{cell}")
        }
        _ => cells.push(cell.into()),
    }
}
