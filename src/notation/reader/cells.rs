//! Reading rows into games: those of a table, and objects of JSON.

use super::draft::Stage;
use super::scanner::Scanner;
use crate::notation::moves::tokens::{MoveNumber, Token, Tokens};
use crate::notation::positions::find::{PositionLine, describe};
use crate::notation::positions::native::read_side;
use crate::notation::record::settings::Setting;
use crate::notation::rows::row::Row;
use crate::notation::rows::table::{SheetColumn, Table, row_number};
use crate::notation::text::plain;

/// Reads the row that a text begins with, if it does, and returns its length.
pub(super) fn read_row(
    scanner: &mut Scanner,
    table: Option<&Table>,
    text: &str,
    line: usize,
) -> Option<usize> {
    let indent = text.len() - text.trim_start().len();
    // In a saved game, braces hold a comment.
    let may_be_json =
        scanner.games.draft.stage == Stage::Over || !scanner.games.draft.has_tag("DrawAfter");
    if may_be_json && let Some((row, length)) = Row::split_json(&text[indent..]) {
        match row {
            Ok(row) if row.is_empty() => {
                let settings =
                    row.others.iter().flat_map(|(name, value)| Setting::of_pair(name, value, line));
                scanner.games.between.settings.extend(settings);
            }
            Ok(row) => read_game(scanner, row, line),
            Err(fault) => {
                scanner.games.begin(Stage::Header, false);
                scanner.games.fail(fault.on_line(line));
                scanner.games.close();
            }
        }
        return Some(indent + length);
    }
    let table = table.filter(|table| line >= table.first_line && !text.starts_with("# "))?;
    let (cells, length) = table.split_row(text).filter(|(cells, _)| cells.len() > 1)?;
    if table.is_header(&cells) || !cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
        return Some(length);
    } else if !table.sheet.is_empty() {
        read_plies(scanner, table, &cells, line);
        return Some(length);
    }
    // Any other line is read as if it were typed.
    let row = Some(table.row(cells)).filter(|row| !row.is_empty())?;
    let is_game = table.has_header()
        || PositionLine::of(&plain(&row.position)).is_some()
        || !row.moves.is_empty();
    is_game.then(|| read_game(scanner, row, line)).map(|()| length)
}

/// Reads a row as a whole game. Its other cells become tags, and so may state rules.
pub(super) fn read_game(scanner: &mut Scanner, row: Row, line: usize) {
    scanner.games.begin(Stage::Header, false);
    scanner.games.draft.is_excerpt = true;
    for (name, cell) in row.others {
        if name.is_empty() || name.eq_ignore_ascii_case("FEN") {
            scanner.pass_over(&cell, line);
        } else {
            let name = name.replace(char::is_control, " ");
            scanner.games.draft.add_tag(&name, cell.trim().replace(char::is_control, " "), line);
        }
    }
    let position = plain(&row.position);
    match PositionLine::of(&position) {
        Some(found) => scanner.games.add_start(found.position, found.moves, line),
        None if position.trim().is_empty() => {}
        None => scanner.games.add_start(describe(&position), "", line),
    }
    read_cell(scanner, &row.moves, line);
    scanner.games.close();
}

/// Reads a row of a score sheet.
fn read_plies(scanner: &mut Scanner, table: &Table, cells: &[String], line: usize) {
    for &(column, role) in &table.sheet {
        let Some(cell) = cells.get(column).filter(|cell| cell.contains(char::is_alphanumeric))
        else {
            continue;
        };
        let first = Tokens::new(cell).numbered(scanner.games.numbering).next();
        let play = if let Some(Ok(Token::Move(play, ..))) = first { Some(play) } else { None };
        match (role, row_number(cell)) {
            (SheetColumn::Number, Some(value)) => {
                scanner.games.add_number(MoveNumber { value, dots: 1, side: None }, line, true);
            }
            (SheetColumn::Side, _) => {
                read_side(cell.trim())
                    .into_iter()
                    .for_each(|side| scanner.games.expect_turn(side, line));
            }
            (SheetColumn::Ply(side), _) => {
                if let Some(side) = side.filter(|_| play.is_some_and(|play| play.to().is_some())) {
                    scanner.games.expect_turn(side, line);
                }
                read_cell(scanner, cell, line);
            }
            // Captures may have a column of their own.
            _ if cell.trim().len() == "xd6".len()
                && play.is_some_and(|play| play.to().is_none()) =>
            {
                read_cell(scanner, cell, line)
            }
            _ => scanner.pass_over(cell, line),
        }
    }
    scanner.games.attach();
    scanner.games.draft.is_excerpt = true;
}

fn read_cell(scanner: &mut Scanner, cell: &str, line: usize) {
    let mut tokens = Tokens::new(cell).numbered(scanner.games.numbering);
    tokens.place.line = line;
    tokens.place.heads_line = false;
    while scanner.read_token(&mut tokens) {}
}
