//! Single moves, and lists of them.

use std::fmt;
use std::str::FromStr;

use super::spelling::{Numbering, Points, joined, split_move};
use super::tokens::{Token, Tokens, hides_moves, numbering_of};
use crate::notation::error::{Flaw, ParseError, Remedy, excerpt};
use crate::notation::positions::board::Described;
use crate::rules::{DrawLimit, Game, Move, PointSet, Position, Rules, Side, Variant};

const MOST_PLIES: usize = 20_000;

/// Reads `d6xb4`, PlayOK's `5x11`, GoldToken's `Place to d6, take b4` and `(2,1) -(2,7)`.
///
/// ```
/// assert_eq!("5x11".parse::<merels::Move>()?.to_string(), "d6xb4");
/// # Ok::<(), merels::ParseError>(())
/// ```
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut tokens = Tokens::new(text).filter(|token| match token {
            Ok(Token::LineComment(comment)) => hides_moves(comment),
            token => !token.as_ref().is_ok_and(Token::is_aside),
        });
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
    let mut plies = Plies::new(Position::START, numbering_of(text));
    plies.read(text, None)?;
    Ok(plies.list)
}

/// Plays a list of moves in any spelling.
pub(crate) fn play_moves(
    game: &mut Game,
    text: &str,
    numbering: Option<Numbering>,
) -> Result<(), ParseError> {
    let mut plies = Plies::new(game.position(), numbering.or_else(|| numbering_of(text)));
    plies.read(text, None)?;
    plies.check_numbering(game.rules().variant())?;
    (0..plies.list.len()).try_for_each(|i| play_ply(game, &plies.list, i))
}

/// Plays the ply at this index. If the one before it closed a mill and took nothing, that one is
/// to blame.
pub(crate) fn play_ply(game: &mut Game, moves: &[Move], index: usize) -> Result<(), ParseError> {
    let position = game.position();
    let play = moves[index];
    let blamed = index.saturating_sub(position.owes_capture().into());
    game.play_partly(play).map_err(|rule| ParseError::illegal(moves[blamed], blamed + 1, rule))?;
    let takes_again = moves.get(index + 1).is_some_and(|next| next.to().is_none());
    if takes_again && play.capture().is_some() && closes_two_mills(position, play) {
        let sign = "takes two men for two mills, which is another rule: here a move takes one";
        return Err(Flaw::OtherGame.saying(format!("`{play}` {sign}")).at_ply(index + 1));
    }
    Ok(())
}

fn closes_two_mills(position: Position, play: Move) -> bool {
    let Some(to) = play.to() else { return false };
    let men = position.after(play, Rules::default()).men(position.turn());
    let is_closed = |&mill: &PointSet| mill.contains(to) && (mill - men).is_empty();
    position.variant().mills().filter(is_closed).count() > 1
}

/// The plies of one game as they are read, which need not be legal.
#[derive(Clone, Debug)]
pub(crate) struct Plies {
    pub list: Vec<Move>,
    /// Where each stands, if the text is a file.
    pub line_numbers: Vec<usize>,
    pub spelling: Option<Points>,
    /// The numbering that was asked for, or that the text's layout shows.
    pub numbering: Option<Numbering>,
    /// Whether each move so far has another meaning in a numbering that has not been ruled out.
    is_ambiguous: bool,
    /// The start. It follows OpenSpiel's actions, whose captures look like placements.
    position: Position,
}

impl Plies {
    pub fn new(start: Position, numbering: Option<Numbering>) -> Self {
        Self {
            list: Vec::new(),
            line_numbers: Vec::new(),
            spelling: None,
            numbering,
            is_ambiguous: numbering.is_none(),
            position: start,
        }
    }

    /// For a start whose variant is not known yet. OpenSpiel has only Nine Men's Morris.
    pub fn after(start: Described, numbering: Option<Numbering>) -> Self {
        Self::new(start.exactly(Rules::default()).unwrap_or(Position::START), numbering)
    }

    /// Adds the moves of a text that holds nothing else of weight.
    pub fn read(&mut self, text: &str, line: Option<usize>) -> Result<(), ParseError> {
        // Numbers without dots must count the rows from the first move on.
        let mut rows = 0;
        for token in Tokens::new(text).numbered(self.numbering) {
            match token.map_err(|fault| self.at_next_ply(fault, line))? {
                Token::Move(m, spelling, word) => self.push(m, spelling, word, line)?,
                Token::Number(number) if number.dots > 0 => self.know_numbering(),
                Token::Number(number)
                    if number.value == rows + 1 && (rows > 0 || self.list.is_empty()) =>
                {
                    rows += 1
                }
                Token::Number(number) => return Err(self.unknown(&number.value.to_string(), line)),
                Token::Slip(word) | Token::Word(word) | Token::Tag(word, _) => {
                    return Err(self.unknown(word, line));
                }
                Token::LineComment(comment) if hides_moves(comment) => {
                    return Err(self.hidden_moves(line));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds a ply, or the removal that completes the last one.
    pub fn push(
        &mut self,
        play: Move,
        spelling: Points,
        word: &str,
        line: Option<usize>,
    ) -> Result<(), ParseError> {
        // A name that has lost its letter must not pass for one of PlayOK's numbers.
        let first = *self.spelling.get_or_insert(spelling);
        if (first == Points::Numbered) != (spelling == Points::Numbered) {
            let word = excerpt(word);
            let fault = format!("`{word}` and the moves before it mix named and numbered points");
            return Err(self.at_next_ply(Flaw::Numbering.saying(fault), line));
        }
        self.is_ambiguous &= match spelling {
            Points::Numbered => word.parse().is_ok_and(|number: u8| number < 24),
            _ => word.contains(['E', 'A']) && split_move(word, Numbering::Mssa).is_some(),
        };
        let is_action =
            spelling == Points::Numbered && self.numbering == Some(Numbering::OpenSpiel);
        let play = if is_action { self.follow(play) } else { play };
        if let Some(last) = self.list.last_mut()
            && let Some(whole) = joined(*last, play)
        {
            *last = whole;
        } else if self.list.len() < MOST_PLIES {
            self.list.push(play);
            self.line_numbers.extend(line);
        } else {
            let fault = Flaw::TooLong.saying("a game may have at most 20,000 plies");
            return Err(self.at_next_ply(fault, line));
        }
        Ok(())
    }

    /// What one of OpenSpiel's actions means here. An illegal one is found when the game is played.
    fn follow(&mut self, action: Move) -> Move {
        let man = action.to().filter(|_| action.from().is_none() && self.position.owes_capture());
        let play = man.map_or(action, Move::removal);
        let lenient = Rules::default().with_draw_limit(DrawLimit::NEVER);
        self.position = self.position.play_partly(play, lenient).unwrap_or(self.position);
        play
    }

    /// Numbered points among move numbers, or below PlayOK's tags, are PlayOK's.
    pub fn know_numbering(&mut self) {
        self.numbering.get_or_insert_default();
    }

    /// Refuses moves that two numberings would read in different ways.
    pub fn check_numbering(&self, variant: Variant) -> Result<(), ParseError> {
        let (fault, other) = match self.spelling.filter(|_| self.is_ambiguous) {
            Some(Points::Numbered) if self.numbering.is_none() => (
                "the numbers may be PlayOK's points, from 1, which take move numbers or the numbering \
                 `playok`, but they may also be OpenSpiel's, from 0",
                Remedy::OpenSpielNumbering,
            ),
            Some(Points::Named) if variant.has_diagonals() => (
                "the points may be merels' own, which you can write in lower case, but they may also \
                 be those of Mind Sports South Africa, where `E4` is g4",
                Remedy::MssaNumbering,
            ),
            _ => return Ok(()),
        };
        Err(Flaw::Numbering.saying(fault).with_remedy(Some(other)))
    }

    /// Whether these plies begin with the earlier ones.
    pub fn continues(&self, earlier: &Self) -> bool {
        shared_plies(&earlier.list, &self.list) == earlier.list.len()
    }

    /// The error for a word that stands where the next move belongs.
    pub fn unknown(&self, word: &str, line: Option<usize>) -> ParseError {
        let by_word = word.starts_with(|c: char| c.is_ascii_digit()).then_some(Points::Numbered);
        let expected = match self.spelling.or(by_word) {
            Some(Points::Numbered) if self.numbering == Some(Numbering::OpenSpiel) => {
                "one of OpenSpiel's actions, from 0 to 599"
            }
            Some(Points::Numbered) => {
                "made of the points 1 to 24, as in `5`, `2x11`, `23-24` or `10-1x23`, unless the \
                 numbering is `openspiel`"
            }
            _ if self.numbering == Some(Numbering::Mssa) => {
                "made of the rings E, A and R and the places 1 to 8, as in `E1` or `E7-E8xR2`"
            }
            Some(Points::ByRing) => {
                "made of rings 1 to 3 and points 1 to 8, as in `(2,1)`, `(2,1)->(2,2)` or `-(1,3)`"
            }
            _ => return self.at_next_ply(not_a_move(word), line),
        };
        self.at_next_ply(no_move(word, expected), line)
    }

    pub fn hidden_moves(&self, line: Option<usize>) -> ParseError {
        let fault = "`;` starts a comment, but moves follow it: put spaces or commas between moves";
        self.at_next_ply(ParseError::new(fault), line)
    }

    fn at_next_ply(&self, fault: ParseError, line: Option<usize>) -> ParseError {
        fault.on_line(line).at_ply(self.list.len() + 1)
    }
}

/// How many of the earlier plies the later ones begin with. One that lacked its capture counts.
pub(crate) fn shared_plies(earlier: &[Move], later: &[Move]) -> usize {
    let agree = |&(&old, &new): &(&Move, &Move)| old == new || Some(old) == new.without_capture();
    earlier.iter().zip(later).take_while(agree).count()
}

fn not_a_move(text: &str) -> ParseError {
    let expected = "made of the board's points, as in `d6`, `d6xb4`, `a1-a4` or `a1-a4xg7`";
    no_move(text, expected)
}

fn no_move(text: &str, expected: &str) -> ParseError {
    ParseError::found("the move", text, expected).with_flaw(Flaw::NoMove(excerpt(text).into()))
}

/// A move and its place in a game. It prints as `3. a4`, or as `3... d2` if it is Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NumberedMove {
    /// Counted from 0, which is White's even where Black begins.
    half_move: usize,
    pub play: Move,
}

impl NumberedMove {
    /// A move of a game that began at `start`. Its `ply` is counted from 1.
    pub fn new(start: Position, ply: usize, play: Move) -> Self {
        Self { half_move: ply - usize::from(start.turn() == Side::White), play }
    }

    /// Some moves in a row, the first of which is made at `ply`.
    pub fn line(start: Position, ply: usize, moves: &[Move]) -> Vec<Self> {
        (ply..).zip(moves).map(|(ply, &play)| Self::new(start, ply, play)).collect()
    }

    fn is_whites(self) -> bool {
        self.half_move.is_multiple_of(2)
    }
}

impl fmt::Display for NumberedMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dots = if self.is_whites() { "." } else { "..." };
        f.pad(&format!("{}{dots} {}", self.half_move / 2 + 1, self.play))
    }
}

/// The moves of a line as they are written. Of Black's, only a first one has its number.
pub(crate) fn written(line: &[NumberedMove]) -> Vec<String> {
    let word = |(i, m): (usize, &NumberedMove)| {
        if i == 0 || m.is_whites() { m.to_string() } else { m.play.to_string() }
    };
    line.iter().enumerate().map(word).collect()
}
