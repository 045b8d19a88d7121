//! Single moves, and lists of them.

use std::str::FromStr;

use super::described::Described;
use super::error::{Cause, ParseError, excerpt};
use super::note::Note;
use super::spelling::{Numbering, Spelling};
use super::tokens::{Token, Tokens, hides_moves};

use crate::rules::{DrawLimit, Game, Move, PointSet, Position, Rules};

const MOST_PLIES: usize = 20_000;

/// Reads `d6xb4`, PlayOK's `5x11`, GoldToken's `Place to d6, take b4` and `(2,1) -(2,7)`.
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
    let mut plies = Plies::new(Position::START, None);
    plies.read(text, None)?;
    Ok(plies.list.iter().map(|ply| ply.play).collect())
}

/// Plays a list of moves in any spelling. A removal may be a token of its own.
pub(crate) fn play_moves(game: &mut Game, text: &str) -> Result<(), ParseError> {
    play_numbered_moves(game, text, None).map(drop)
}

/// The same, with a note if a numbering had to be assumed.
pub(crate) fn play_numbered_moves(
    game: &mut Game,
    text: &str,
    numbering: Option<Numbering>,
) -> Result<Option<Note>, ParseError> {
    let mut plies = Plies::new(game.position(), numbering);
    plies.read(text, None)?;
    (0..plies.list.len()).try_for_each(|i| play_ply(game, &plies.list, i))?;
    Ok(plies.assumption())
}

/// Plays the ply at this index. If the one before it closed a mill and took nothing, that one is
/// to blame.
pub(super) fn play_ply(game: &mut Game, plies: &[Written], index: usize) -> Result<(), ParseError> {
    let fault = |cause, i: usize| ParseError::of(cause).at_ply(plies[i].line, i + 1);
    let (position, play) = (game.position(), plies[index].play);
    let blamed = index.saturating_sub(position.owes_capture().into());
    game.play_partly(play)
        .map_err(|rule| fault(Cause::Illegal(plies[blamed].play, rule), blamed))?;
    let takes_again = plies.get(index + 1).is_some_and(|next| next.play.to().is_none());
    if takes_again && play.capture().is_some() && closes_two_mills(position, play) {
        let sign = "takes two men for two mills, which is another rule: here a move takes one";
        return Err(fault(Cause::Syntax(format!("`{play}` {sign}")), index));
    }
    Ok(())
}

fn closes_two_mills(position: Position, play: Move) -> bool {
    let (men, Some(to)) = (position.after(play).men(position.turn()), play.to()) else {
        return false;
    };
    let is_closed = |&mill: &PointSet| mill.contains(to) && (mill - men).is_empty();
    position.variant().mills().filter(is_closed).count() > 1
}

/// A ply as it stands in a text, which need not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub play: Move,
    /// Its line, if the text is a file.
    line: Option<usize>,
}

/// The plies of one game, as they are read.
#[derive(Clone, Debug)]
pub(super) struct Plies {
    pub list: Vec<Written>,
    pub spelling: Option<Spelling>,
    /// The numbering that was asked for, or that the text's layout shows.
    pub numbering: Option<Numbering>,
    /// The start. It follows OpenSpiel's actions, whose captures look like placements.
    pub position: Position,
}

impl Plies {
    pub fn new(start: Position, numbering: Option<Numbering>) -> Self {
        Self { list: Vec::new(), spelling: None, numbering, position: start }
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
        let is_action =
            spelling == Spelling::Numbers && self.numbering == Some(Numbering::OpenSpiel);
        let play = if is_action { self.follow(play) } else { play };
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

    pub fn assumption(&self) -> Option<Note> {
        (self.spelling == Some(Spelling::Numbers) && self.numbering.is_none())
            .then_some(Note::BareNumbers)
    }

    /// Whether these plies begin with the earlier ones.
    pub fn continues(&self, earlier: &Self) -> bool {
        shared_plies(&earlier.list, self.list.iter().map(|ply| ply.play)) == earlier.list.len()
    }

    /// The error for a word that stands where the next move belongs.
    pub fn unknown(&self, word: &str, line: Option<usize>) -> ParseError {
        let by_word = word.starts_with(|c: char| c.is_ascii_digit()).then_some(Spelling::Numbers);
        let expected = match self.spelling.or(by_word) {
            Some(Spelling::Numbers) if self.numbering == Some(Numbering::OpenSpiel) => {
                "one of OpenSpiel's actions, from 0 to 599"
            }
            Some(Spelling::Numbers) => {
                "made of the points 1 to 24, as in `5`, `2x11`, `23-24` or `10-1x23`, unless the \
                 numbering is `openspiel`"
            }
            Some(Spelling::Rings) => {
                "made of rings 1 to 3 and points 1 to 8, as in `(2,1)`, `(2,1)->(2,2)` or `-(1,3)`"
            }
            _ => return self.at_next_ply(not_a_move(word), line),
        };
        self.at_next_ply(ParseError::found("the move", word, expected), line)
    }

    pub fn hidden_moves(&self, line: Option<usize>) -> ParseError {
        let fault = "`;` starts a comment, but moves follow it: put spaces or commas between moves";
        self.at_next_ply(ParseError::new(fault), line)
    }

    fn at_next_ply(&self, fault: ParseError, line: Option<usize>) -> ParseError {
        fault.at_ply(line, self.list.len() + 1)
    }
}

/// How many of the written plies the moves begin with. One that lacks its capture counts.
pub(super) fn shared_plies(written: &[Written], moves: impl IntoIterator<Item = Move>) -> usize {
    let agree =
        |(old, new): &(&Written, Move)| old.play == *new || Some(old.play) == new.without_capture();
    written.iter().zip(moves).take_while(agree).count()
}

/// A move that takes nothing and a bare removal, as one ply.
pub(super) fn joined(m: Move, removal: Move) -> Option<Move> {
    let man = removal.capture().filter(|_| removal.to().is_none() && m.capture().is_none())?;
    Some(m.taking(man))
}

fn not_a_move(text: &str) -> ParseError {
    let expected = "made of the board's points, as in `d6`, `d6xb4`, `a1-a4` or `a1-a4xg7`";
    ParseError::found("the move", text, expected)
}
