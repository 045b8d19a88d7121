//! Move numbers. They add nothing to the moves, but they show where a game begins, and where a
//! move has been left out.

use arrayvec::ArrayVec;

use crate::notation::error::{Flaw, ParseError};
use crate::notation::moves::tokens::MoveNumber;
use crate::notation::positions::board::Described;
use crate::rules::Side;

#[derive(Clone, Debug, Default)]
pub(super) struct MoveNumbers {
    /// The last number, and the plies before it.
    last: Option<(MoveNumber, usize)>,
    before_last: Option<usize>,
    /// The ways of counting that fit all numbers since the last misfit.
    counts: ArrayVec<Count, 3>,
    first_misfit: Option<Misfit>,
    /// Whether the last number is back in step, so that any misfit was only mistyped.
    is_back_in_step: bool,
}

/// A number that does not fit the moves before it.
#[derive(Clone, Debug)]
struct Misfit {
    number: usize,
    line: usize,
    plies: usize,
    /// The ways of counting that fitted until then.
    counts: ArrayVec<Count, 3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Count {
    /// A number for two plies. The plies before a row are twice its number, and this many more.
    Pairs(i128),
    Plies,
}

impl MoveNumbers {
    pub fn is_next(&self, number: MoveNumber) -> bool {
        self.last.is_some_and(|(last, _)| number.value.checked_sub(last.value) == Some(1))
    }

    /// Whether this number carries on from an earlier one, after the last has jumped ahead.
    pub fn goes_back(&self, number: MoveNumber) -> bool {
        let has_jumped = |(last, _): (MoveNumber, usize)| last.value > number.value;
        self.last.is_some_and(has_jumped) && self.before_last == number.value.checked_sub(1)
    }

    /// The plies of the last row, if a game of this many plies has rows.
    pub fn in_row(&self, plies: usize) -> Option<usize> {
        self.last.map(|(last, before)| plies - before + usize::from(last.dots > 1))
    }

    /// Whether this number, after this many plies, must be the first of another game.
    pub fn restart_at(&self, number: MoveNumber, plies: usize) -> bool {
        match self.last {
            _ if number.value > 1 || self.is_next(number) => false,
            Some(_) => plies >= 2,
            None => plies >= 1 && number.dots == 1,
        }
    }

    /// Whether a number without a dot is one, and not a point that has lost its letter.
    pub fn expect(&self, number: MoveNumber, plies: usize, heads_line: bool) -> bool {
        match self.last {
            None => plies == 0 && number.value <= 1,
            Some((last, _)) if number.value == last.value => heads_line && last.dots == 0,
            Some((last, _)) => self.is_next(number) && (heads_line || last.dots == 0),
        }
    }

    /// Takes a number that follows this many plies, and tells whether it proves that none is missing.
    pub fn add(&mut self, number: MoveNumber, plies: usize, start: Described, line: usize) -> bool {
        let offset = plies as i128 - 2 * number.value as i128;
        let pairs = Count::Pairs(offset - i128::from(number.dots > 1));
        let counts = self.counts.clone();
        let (fits, proves) = match self.last {
            Some((last, before)) if last.value == number.value && plies <= before + 1 => {
                return plies == before + 1;
            }
            Some((_, before)) => {
                let is_one_ply = self.is_next(number) && plies == before + 1;
                let was_settled = self.counts.len() == 1;
                self.counts.retain(|count| *count == pairs || *count == Count::Plies && is_one_ply);
                // A first row of one ply is as likely to have lost its second.
                let fits = !self.counts.is_empty();
                (fits, self.counts.contains(&pairs) || fits && was_settled)
            }
            None => {
                let is_late = !start.is_empty();
                let fits =
                    pairs == Count::Pairs(-2) || plies == 0 && (number.value <= 1 || is_late);
                (fits, fits)
            }
        };
        if !fits {
            self.first_misfit.get_or_insert(Misfit { number: number.value, line, plies, counts });
        }
        self.is_back_in_step =
            self.first_misfit.as_ref().is_some_and(|misfit| misfit.counts.contains(&pairs));
        if self.counts.is_empty() {
            self.counts.extend([pairs, Count::Plies]);
            // If Black begins, the first row may have one ply or two, whatever its dots.
            if plies == 0 && start.turn() == Side::Black {
                self.counts.push(Count::Pairs(offset - i128::from(number.dots <= 1)));
            }
        }
        self.before_last = self.last.replace((number, plies)).map(|(last, _)| last.value);
        proves
    }

    /// Refuses a game of so many plies, if some stand under numbers that have stayed out of step.
    pub fn check(&self, plies: usize) -> Result<(), ParseError> {
        let is_fault = |misfit: &&Misfit| misfit.plies < plies && !self.is_back_in_step;
        let Some(Misfit { number, line, .. }) = self.first_misfit.as_ref().filter(is_fault) else {
            return Ok(());
        };
        let fault = format!(
            "the move number {number} does not fit the moves before it: one may be missing or written twice"
        );
        Err(Flaw::MoveNumbers.saying(fault).on_line(*line))
    }
}
