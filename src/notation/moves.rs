//! Single moves, and lists of them.

use std::str::FromStr;

use super::error::{Cause, ParseError, excerpt};
use super::spelling::Spelling;
use super::text::plain;
use super::tokens::{Token, Tokens};
use crate::rules::{Game, Move};

const MOST_PLIES: usize = 20_000;

/// Reads `d6xb4`, PlayOK's `5x11`, GoldToken's `Place to d6, take b4` and `(2,1) -(2,7)`.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let plain = plain(text);
        let mut tokens = Tokens::new(&plain).filter(|token| *token != Ok(Token::Remark));
        let m = match [tokens.next(), tokens.next(), tokens.next()] {
            [Some(Ok(Token::Move(m, ..))), None, _] => Some(m),
            [Some(Ok(Token::Move(m, ..))), Some(Ok(Token::Move(removal, ..))), None] => {
                joined(m, removal)
            }
            _ => None,
        };
        m.ok_or_else(|| not_a_move(text))
    }
}

/// Reads a list of moves in any spelling, with or without move numbers. A removal is joined to the
/// move before it. Whether the moves are legal is for [`Game::play`] to say.
///
/// ```
/// let moves = merels::read_moves("1. d6 f4 2. d5 b4 3. d7 xb4")?;
/// assert_eq!((moves.len(), moves[4].to_string()), (5, "d7xb4".into()));
/// assert_eq!(merels::read_moves("d6 f9").unwrap_err().ply(), Some(2));
/// # Ok::<(), merels::ParseError>(())
/// ```
///
/// # Errors
/// The first word that is no move, with its ply.
pub fn read_moves(text: &str) -> Result<Vec<Move>, ParseError> {
    Ok(read_plies(text)?.iter().map(|ply| ply.play).collect())
}

fn read_plies(text: &str) -> Result<Vec<Written>, ParseError> {
    let mut plies = Plies::default();
    plies.read(&plain(text), None).map(|()| plies.list)
}

/// Plays a list of moves in any spelling. A removal may be a token of its own.
pub(crate) fn play_moves(game: &mut Game, text: &str) -> Result<(), ParseError> {
    let plies = read_plies(text)?;
    (0..plies.len()).try_for_each(|i| play_ply(game, &plies, i))
}

/// Plays the ply at this index. If the one before it closed a mill and took nothing, that one is
/// to blame.
pub(super) fn play_ply(game: &mut Game, plies: &[Written], index: usize) -> Result<(), ParseError> {
    let blamed = index.saturating_sub(game.position().owes_capture().into());
    game.play_partly(plies[index].play).map_err(|rule| {
        let Written { play, line } = plies[blamed];
        ParseError::of(Cause::Illegal(play, rule)).at_ply(line, blamed + 1)
    })
}

/// A ply as it stands in a text, which need not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub play: Move,
    /// Its line, if the text is a file.
    line: Option<usize>,
}

/// The plies of one game, as they are read.
#[derive(Clone, Debug, Default)]
pub(super) struct Plies {
    pub list: Vec<Written>,
    spelling: Option<Spelling>,
}

impl Plies {
    /// Adds the moves of a plain text that holds nothing else of weight.
    pub fn read(&mut self, text: &str, line: Option<usize>) -> Result<(), ParseError> {
        // Numbers without dots must count the rows from the first move on.
        let mut rows = 0;
        for token in Tokens::new(text) {
            match token.map_err(|fault| self.at_next_ply(fault, line))? {
                Token::Move(m, spelling, word) => self.push(m, spelling, word, line)?,
                Token::Number(number) if number.dots > 0 => {}
                Token::Number(number)
                    if number.value == rows + 1 && (rows > 0 || self.list.is_empty()) =>
                {
                    rows += 1
                }
                Token::Number(number) => return Err(self.unknown(&number.value.to_string(), line)),
                Token::Unknown(word) | Token::Tag(word, _) => return Err(self.unknown(word, line)),
                Token::Result(_) | Token::Remark => {}
            }
        }
        Ok(())
    }

    /// Adds a ply, or the removal that completes the last one.
    pub fn push(
        &mut self,
        play: Move,
        spelling: Spelling,
        word: &str,
        line: Option<usize>,
    ) -> Result<(), ParseError> {
        // A name that has lost its letter must not pass for one of PlayOK's numbers.
        let first = *self.spelling.get_or_insert(spelling);
        if (first == Spelling::Numbers) != (spelling == Spelling::Numbers) {
            let word = excerpt(word);
            let fault = format!("`{word}` and the moves before it mix named and numbered points");
            return Err(self.at_next_ply(ParseError::new(fault), line));
        }
        if let Some(last) = self.list.last_mut()
            && let Some(whole) = joined(last.play, play)
        {
            last.play = whole;
        } else if self.list.len() < MOST_PLIES {
            self.list.push(Written { play, line });
        } else {
            let fault = ParseError::new("a game may have at most 20,000 plies");
            return Err(self.at_next_ply(fault, line));
        }
        Ok(())
    }

    /// Whether these plies begin with the earlier ones, the last of which may lack its capture.
    pub fn continues(&self, earlier: &Self) -> bool {
        let agree = |(old, new): (&Written, &Written)| {
            old.play == new.play || Some(old.play) == new.play.without_capture()
        };
        earlier.list.len() <= self.list.len() && earlier.list.iter().zip(&self.list).all(agree)
    }

    /// The error for a word that stands where the next move belongs.
    pub fn unknown(&self, word: &str, line: Option<usize>) -> ParseError {
        let fault = match self.spelling {
            Some(Spelling::Numbers) => ParseError::found(
                "the move",
                word,
                "made of the points 1 to 24, as in `5`, `2x11`, `23-24` or `10-1x23`",
            ),
            Some(Spelling::Rings) => ParseError::found(
                "the move",
                word,
                "made of rings 1 to 3 and points 1 to 8, as in `(2,1)`, `(2,1)->(2,2)` or `-(1,3)`",
            ),
            _ => not_a_move(word),
        };
        self.at_next_ply(fault, line)
    }

    fn at_next_ply(&self, fault: ParseError, line: Option<usize>) -> ParseError {
        fault.at_ply(line, self.list.len() + 1)
    }
}

/// A move that takes nothing and a bare removal, as one ply.
fn joined(m: Move, removal: Move) -> Option<Move> {
    let man = removal.capture().filter(|_| removal.to().is_none() && m.capture().is_none())?;
    Some(m.taking(man))
}

fn not_a_move(text: &str) -> ParseError {
    let expected = "made of the board's points, as in `d6`, `d6xb4`, `a1-a4` or `a1-a4xg7`";
    ParseError::found("the move", text, expected)
}
