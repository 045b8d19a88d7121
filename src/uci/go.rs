//! What a `go` command asks for.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::dialect::first_token;
use crate::notation::ParseError;
use crate::player::USUAL_LIMITS;
use crate::rules::{Game, Move, Side};
use crate::search::Limits;

/// The moves that the time on a clock is spread over, unless `movestogo` says.
const MOVES_TO_GO: u64 = 20;
/// The time kept back to get the answer out.
const RESERVE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    depth: Option<u8>,
    nodes: Option<u64>,
    time: Option<Duration>,
    /// Whether the answer must wait for `stop`.
    pub is_infinite: bool,
    /// Whether it must wait for `ponderhit` or `stop`.
    pub ponders: bool,
    /// How many moves to rank.
    pub top: usize,
}

impl Go {
    /// A `go` must be answered, so a bad number is only left out, and complained of.
    pub fn read(text: &str, mover: Side) -> (Self, Vec<ParseError>) {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut complaints = Vec::new();
        let mut number = |name: &str| {
            let found = *words.get(words.iter().position(|&word| word == name)? + 1).unwrap_or(&"");
            // A clock that has run out may be sent as a negative time.
            let number = found.parse::<i128>().map(|n| n.clamp(0, u64::MAX.into()) as u64);
            number.map_err(|_| complaints.push(ParseError::found(name, found, "a number"))).ok()
        };
        let [clock, increment] =
            if mover == Side::White { ["wtime", "winc"] } else { ["btime", "binc"] };
        let clock = number(clock);
        let increment = number(increment).unwrap_or(0);
        let moves_to_go = number("movestogo").filter(|&n| n > 0).unwrap_or(MOVES_TO_GO);
        let share = clock.map(|left| (left / moves_to_go).saturating_add(increment).min(left / 2));
        // A win in so many moves ends with the winner's ply.
        let mate = number("mate").filter(|&n| n > 0).map(|moves| moves.saturating_mul(2) - 1);
        let depth = number("depth").filter(|&n| n > 0).into_iter().chain(mate).min();
        let go = Self {
            depth: depth.map(|n| n.try_into().unwrap_or(u8::MAX)),
            nodes: number("nodes").filter(|&n| n > 0),
            time: number("movetime").into_iter().chain(share).min().map(Duration::from_millis),
            is_infinite: words.contains(&"infinite"),
            ponders: words.contains(&"ponder"),
            top: number("topn").map_or(0, |n| n.try_into().unwrap_or(usize::MAX)),
        };
        (go, complaints)
    }

    /// With the time that the options allow a move, unless the command has its own.
    pub fn or_within(self, time: Option<Duration>) -> Self {
        Self { time: self.time.or(time).filter(|_| !self.is_infinite), ..self }
    }

    /// The limits of a search that starts now.
    pub fn limits(self, stop: &AtomicBool) -> Limits<'_> {
        let is_bare = self == Self { top: self.top, ponders: self.ponders, ..Self::default() };
        let limits = if is_bare { USUAL_LIMITS } else { Limits::NONE };
        let deadline =
            self.time.and_then(|time| Instant::now().checked_add(time - RESERVE.min(time / 4)));
        Limits { deadline, stop: Some(stop), ..limits }
            .at_most(self.depth.unwrap_or(u8::MAX), self.nodes.unwrap_or(u64::MAX))
    }
}

/// The legal moves that `searchmoves` names, or all if it names none, and what is wrong with the
/// rest of its list. A mill without its removal stands for each of its captures.
pub(super) fn read_search_moves(text: &str, game: &Game) -> (Vec<Move>, Vec<ParseError>) {
    let legal = game.legal_moves();
    let mut named = Vec::new();
    let mut complaints = Vec::new();
    let words = text.split_whitespace().skip_while(|&word| word != "searchmoves").skip(1);
    // Each move has a digit, and none of the words that may follow the list has.
    for word in words.take_while(|word| word.contains(|c: char| c.is_ascii_digit())) {
        match word.parse() {
            Ok(given) if legal.iter().any(|&m| is_named(m, given)) => named.push(given),
            _ => complaints.push(ParseError::found("a move to search", word, "a legal move")),
        }
    }
    let is_wanted = |&m: &Move| named.is_empty() || named.iter().any(|&given| is_named(m, given));
    (legal.into_iter().filter(is_wanted).collect(), complaints)
}

fn is_named(m: Move, given: Move) -> bool {
    given == m || given == first_token(m)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_comes_from_the_command_the_movers_clock_or_the_options() {
        let millis = |text, mover| {
            let go = Go::read(text, mover).0.or_within(Some(Duration::from_millis(777)));
            go.time.map(|time| time.as_millis())
        };
        assert_eq!(millis("movetime 50", Side::White), Some(50));
        assert_eq!(millis("wtime 2000 btime 8000 winc 10 binc 30", Side::White), Some(110));
        assert_eq!(millis("wtime 2000 btime 8000 winc 10 binc 30", Side::Black), Some(430));
        assert_eq!(millis("wtime 100 winc 5000", Side::White), Some(50));
        assert_eq!(millis("wtime 2000 movestogo 4", Side::White), Some(500));
        assert_eq!(millis("wtime -3", Side::White), Some(0));
        assert_eq!(millis("depth 0", Side::White), Some(777));
        assert_eq!(millis("infinite", Side::White), None);
    }

    #[test]
    fn a_mate_in_so_many_moves_bounds_the_depth() {
        let depth = |text| Go::read(text, Side::White).0.depth;
        assert_eq!(
            [depth("mate 3"), depth("mate 3 depth 2"), depth("mate 0")],
            [Some(5), Some(2), None]
        );
    }
}
