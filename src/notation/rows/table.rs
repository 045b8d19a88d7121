//! Tables. What each column is, is decided once.

use super::csv::{Cells, DELIMITERS, first_rows, split_row};
use super::row::{MOVES_NAMES, POSITION_NAMES, Row};
use crate::notation::moves::tokens::{Token, Tokens, is_date_or_time, is_only_moves, names_a_move};
use crate::notation::positions::find::PositionLine;
use crate::notation::positions::native::{is_keyword, read_side};
use crate::notation::record::settings::Setting;
use crate::notation::text::{head, is_same, plain};
use crate::rules::Side;

/// The columns that may complete a bare board, in the order of a position's fields.
const FIELD_NAMES: [&str; 7] =
    ["side", "turn", "to move", "hands", "white hand", "black hand", "counter"];
const SIDE_NAMES: [&str; 4] = ["side", "player", "colour", "color"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    delimiter: u8,
    /// The line of the header, or else of the first row, counted from 1.
    pub first_line: usize,
    /// Empty if there is no header.
    names: Vec<String>,
    position: Option<usize>,
    moves: Option<usize>,
    /// Empty unless the rows are those of a score sheet. Then each column, in the order of play.
    pub sheet: Vec<(usize, SheetColumn)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SheetColumn {
    Number,
    /// Whose ply comes next.
    Side,
    /// One ply, perhaps always of one side.
    Ply(Option<Side>),
    Remark,
}

impl Table {
    /// The table that a text is, or that it has below a title.
    pub fn find(text: &str) -> Option<Self> {
        let text = head(text);
        let delimiters = DELIMITERS.into_iter().filter(|byte| text.as_bytes().contains(byte));
        let splits: Vec<_> =
            delimiters.map(|delimiter| (delimiter, first_rows(text, delimiter))).collect();
        // In PGN, what looks like a cell is a part of some comment.
        let has_pgn = text.lines().any(opens_pgn);
        let above_pgn =
            text.lines().take_while(|line| !opens_pgn(line) && !line.contains('{')).count();
        let headed = |(delimiter, rows): &(u8, Vec<Cells>)| {
            let table = Self::with_header(rows).filter(|table| table.first_line <= above_pgn)?;
            Some(Self { delimiter: *delimiter, ..table })
        };
        let bare = |(delimiter, rows): &(u8, Vec<Cells>)| {
            Some(Self { delimiter: *delimiter, ..Self::without_header(rows).filter(|_| !has_pgn)? })
        };
        splits.iter().find_map(headed).or_else(|| splits.iter().find_map(bare))
    }

    fn with_header(rows: &[Cells]) -> Option<Self> {
        let is_whole = |cell: &String| is_position(cell) || is_game(cell);
        let above = rows.iter().take_while(|(_, cells)| !cells.iter().any(is_whole)).count();
        let headed = |i: usize| {
            let (first_line, names) = rows[i].clone();
            (names.len() > 1)
                .then(|| (Self { first_line, names, ..Self::default() }, &rows[i + 1..]))
        };
        let headers = (0..above).filter_map(headed);
        let sheet = headers.clone().find_map(|(table, below)| table.over_sheet(below));
        // Unless a row is plainly the header, the earlier ones are titles.
        let plain =
            headers.clone().filter(|(table, _)| table.named(&["position", "fen"]).count() > 0);
        sheet.or_else(|| {
            plain.chain(headers.rev()).find_map(|(table, below)| table.over_list(below))
        })
    }

    /// This header over positions or games, if the rows `below` it bear that out.
    fn over_list(mut self, below: &[Cells]) -> Option<Self> {
        let has_known_name = self.named(&POSITION_NAMES).chain(self.named(&MOVES_NAMES)).count()
            > 0
            || self.named(&["white", "black"]).count() == 2
            || self.names.iter().any(|name| Setting::new(name, "", 0).is_some())
                && self.names.len() > 2;
        let any = (0..self.names.len()).filter(|_| has_known_name);
        let has_board = |cell: &str| cell.matches('/').count() == 2 && !is_date_or_time(cell);
        let has_no_play =
            !below.iter().any(|(_, cells)| cells.iter().any(|cell| names_a_move(cell)));
        let position = column_with(below, self.named(&POSITION_NAMES), |cell| {
            is_position(cell) || has_board(cell)
        })
        .or_else(|| column_with(below, any.clone(), is_position))
        .or_else(|| {
            let is_empty = |&column: &usize| {
                column_with(below, [column].into_iter(), |cell| !cell.is_empty()).is_none()
            };
            self.named(&["position", "fen"]).find(|column| has_no_play || is_empty(column))
        });
        let moves = column_with(below, self.named(&MOVES_NAMES), has_moves);
        self.moves =
            moves.or_else(|| column_with(below, any, is_game).filter(|_| position.is_none()));
        self.position = position;
        position.or(self.moves).map(|_| self)
    }

    /// This header over the plies of a game, if the first row `below` it is such.
    fn over_sheet(mut self, below: &[Cells]) -> Option<Self> {
        let only = |name| {
            Some(Vec::from_iter(self.named(&[name]))).filter(|all| all.len() == 1).map(|all| all[0])
        };
        let plies = match (only("white"), only("black")) {
            (Some(white), Some(black)) => {
                vec![(white, Some(Side::White)), (black, Some(Side::Black))]
            }
            _ => vec![(only("move")?, None)],
        };
        let mut rows = below.iter().map(|(_, cells)| cells).filter(|cells| cells.len() > 1);
        let first = rows.next()?;
        let filled = plies.iter().filter_map(|&(column, _)| first.get(column));
        let filled: Vec<_> = filled.filter(|cell| cell.contains(char::is_alphanumeric)).collect();
        let is_whole = |cell: &String| is_position(cell) || is_game(cell);
        if filled.is_empty()
            || !filled.iter().all(|cell| is_ply(cell))
            || first.iter().any(is_whole)
        {
            return None;
        }
        let second = rows.next();
        let counts = |&column: &usize| {
            let number = |cells: &Vec<String>| row_number(cells.get(column)?);
            let next = second.map_or(number(first).map(|one| one + 1), number);
            plies.iter().all(|ply| ply.0 != column)
                && number(first).is_some_and(|one| one <= 1 && next == Some(one + 1))
        };
        let number = (0..self.names.len()).rfind(counts);
        let side = self.named(&SIDE_NAMES).next().filter(|_| plies.len() == 1);
        let mut sheet = Vec::from_iter(number.map(|column| (column, SheetColumn::Number)));
        sheet.extend(side.map(|column| (column, SheetColumn::Side)));
        for column in (plies[0].0..self.names.len()).chain(0..plies[0].0) {
            match plies.iter().find(|ply| ply.0 == column) {
                Some(&(_, side)) => sheet.push((column, SheetColumn::Ply(side))),
                None if Some(column) == number || Some(column) == side => {}
                None => sheet.push((column, SheetColumn::Remark)),
            }
        }
        self.sheet = sheet;
        Some(self)
    }

    /// Rows in which a cell is a whole position, or in which a name comes before a whole game.
    fn without_header(rows: &[Cells]) -> Option<Self> {
        let position = rows.iter().filter(|(_, cells)| cells.len() > 1).find_map(|(_, cells)| {
            let column = cells.iter().position(|cell| is_position(cell))?;
            // After a space, a typed line may go on with the position's fields or its moves.
            let next = cells.get(1).and_then(|cell| cell.strip_prefix(' ')?.split(' ').next());
            let goes_on =
                |word: &str| word.parse::<u32>().is_ok() || is_keyword(word) || names_a_move(word);
            (column > 0 || !next.is_some_and(goes_on)).then_some(column)
        });
        let is_name = |cell: &str| {
            let is_move_number =
                cell.trim_end().ends_with(['.', ')', ':']) && row_number(cell).is_some();
            !is_move_number && read_side(cell.trim()).is_err() && !is_list(cell)
        };
        let with_play = || {
            rows.iter()
                .map(|(_, cells)| cells)
                .filter(|cells| cells.iter().any(|cell| is_list(cell)))
        };
        let games = with_play().find_map(|cells| cells.iter().position(|cell| is_game(cell)));
        // After a game's moves, a word may as well be a remark. It is a name if several rows have one.
        let has_names = |&column: &usize| {
            let name = usize::from(column == 0);
            let is_named = |cells: &Vec<String>| {
                cells.len() > column.max(name)
                    && is_name(&cells[name])
                    && (column > 0 || is_word(&cells[name]))
            };
            with_play().all(is_named) && (column > 0 || with_play().count() > 1)
        };
        let moves = games.filter(|column| position.is_none() && has_names(column));
        position.or(moves).map(|_| Self { first_line: 1, position, moves, ..Self::default() })
    }

    /// The columns that have one of these names, in the names' order.
    fn named<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        names.iter().flat_map(|name| {
            (0..self.names.len()).filter(|&column| is_same(&self.names[column], name))
        })
    }

    /// The cells of the row that a text begins with, and its length. `None` if a quote is never closed.
    pub fn split_row(&self, text: &str) -> Option<(Vec<String>, usize)> {
        split_row(text, self.delimiter)
    }

    pub fn has_header(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn is_header(&self, cells: &[String]) -> bool {
        self.has_header() && cells.iter().zip(&self.names).all(|(cell, name)| is_same(cell, name))
    }

    pub fn row(&self, mut cells: Vec<String>) -> Row {
        let unnamed =
            || cells.iter().position(|cell| is_position(cell)).filter(|_| !self.has_header());
        let position = self.position.map(|column| unnamed().unwrap_or(column));
        let moves =
            self.moves.filter(|&column| cells.get(column).is_some_and(|cell| has_moves(cell)));
        let mut take = |column: Option<usize>| Some(std::mem::take(cells.get_mut(column?)?));
        let position = take(position).unwrap_or_default();
        let mut row = Row { position, moves: take(moves).unwrap_or_default(), others: Vec::new() };
        if row.position.contains('/') && !row.position.trim().contains(' ') {
            for field in self.named(&FIELD_NAMES).filter_map(|column| take(Some(column))) {
                row.position += &format!(" {field}");
            }
        }
        let names = self
            .names
            .iter()
            .map(|name| name.trim().into())
            .chain(std::iter::repeat(String::new()));
        row.others = names.zip(cells).filter(|(_, cell)| !cell.trim().is_empty()).collect();
        row
    }
}

/// A row's number, which a spreadsheet may write as `1.0`.
pub(crate) fn row_number(cell: &str) -> Option<usize> {
    let cell = cell.trim().trim_end_matches(['.', ')', ':']);
    cell.split_once(['.', ','])
        .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
        .map_or(cell, |(whole, _)| whole)
        .parse()
        .ok()
}

/// The first of some columns in which some row has such a cell.
fn column_with(
    rows: &[Cells],
    mut columns: impl Iterator<Item = usize>,
    is_such: impl Fn(&str) -> bool,
) -> Option<usize> {
    columns.find(|&column| {
        rows.iter().any(|(_, cells)| cells.get(column).is_some_and(|cell| is_such(cell)))
    })
}

/// Whether a cell is a whole position, with no label.
fn is_position(cell: &str) -> bool {
    let cell = plain(cell);
    let is_whole = |line: PositionLine| line.position.is_ok() && line.beside().count() == 0;
    cell.trim().contains(' ') && PositionLine::of(&cell).is_some_and(is_whole)
}

/// How many moves a cell has besides removals, if it has no other words and no number without a dot.
fn count_moves(cell: &str) -> usize {
    let mut moves = 0;
    for token in Tokens::new(cell) {
        match token {
            Ok(Token::Move(m, ..)) => moves += usize::from(m.to().is_some()),
            Ok(Token::Number(number)) if number.dots == 0 => return 0,
            Ok(Token::Word(_)) | Err(_) => return 0,
            _ => {}
        }
    }
    moves
}

fn is_game(cell: &str) -> bool {
    count_moves(cell) >= 3 && names_a_move(cell)
}

/// A name such as `B2` is one move at most.
fn is_list(cell: &str) -> bool {
    count_moves(cell) >= 2 && names_a_move(cell)
}

/// One number may be a count, and not one of PlayOK's points.
fn has_moves(cell: &str) -> bool {
    names_a_move(cell) || count_moves(cell) >= 2 && is_only_moves(cell)
}

fn is_word(cell: &str) -> bool {
    matches!(Tokens::new(cell).next(), Some(Ok(Token::Word(_)))) && !cell.trim().contains(' ')
}

fn is_ply(cell: &str) -> bool {
    matches!(Tokens::new(cell).next(), Some(Ok(Token::Move(..) | Token::Slip(_))))
}

/// Whether a line begins with a tag, or with `1.` and a move.
fn opens_pgn(line: &str) -> bool {
    let mut tokens = Tokens::new(line);
    match tokens.next() {
        Some(Ok(Token::Tag(..))) => true,
        Some(Ok(Token::Number(_))) if line.starts_with("1. ") => {
            matches!(tokens.next(), Some(Ok(Token::Move(..))))
        }
        _ => false,
    }
}
