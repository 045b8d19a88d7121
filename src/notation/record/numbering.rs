//! Move numbers. They add nothing to the moves, but they show where a game begins, and where a
//! move has been left out.

use super::note::Note;
use crate::notation::tokens::MoveNumber;

#[derive(Debug, Default)]
pub(super) struct Numbering {
    /// The last number, and the plies before the pair that it heads.
    last: Option<(MoveNumber, isize)>,
    /// The first number that does not fit two plies to a number, and its line.
    misfit: Option<(usize, usize)>,
    /// Whether some number does not fit one ply to a number either.
    skips_plies: bool,
}

impl Numbering {
    /// Whether this number, after this many plies, must be the first of another game.
    pub fn restarts(&self, number: MoveNumber, plies: usize) -> bool {
        match self.last {
            _ if number.value != 1 => false,
            Some(_) => plies >= 2,
            None => plies >= 1 && number.dots == 1,
        }
    }

    /// Whether a number without a dot is one, and not a point that has lost its letter.
    pub fn expects(&self, number: MoveNumber, plies: usize, heads_line: bool) -> bool {
        match self.last {
            None => plies == 0 && number.value == 1,
            Some((last, _)) => match number.value.checked_sub(last.value) {
                Some(0) => heads_line && last.dots == 0,
                Some(1) => heads_line || last.dots == 0,
                _ => false,
            },
        }
    }

    /// Notes a number that follows this many plies. If Black began, the first pair has only one.
    pub fn add(&mut self, number: MoveNumber, plies: usize, black_began: bool, line: usize) {
        let resumes = number.dots > 1 || black_began && plies == 0;
        let before = plies.cast_signed() - isize::from(resumes);
        if let Some((last, last_before)) = self.last {
            if number.value == last.value {
                return;
            }
            let numbers = number.value.checked_sub(last.value);
            let plies = usize::try_from(before - last_before).ok();
            if numbers.is_none() || numbers.and_then(|numbers| numbers.checked_mul(2)) != plies {
                self.misfit.get_or_insert((number.value, line));
            }
            self.skips_plies |= (numbers, plies) != (Some(1), Some(1));
        }
        self.last = Some((number, before));
    }

    pub fn doubt(&self) -> Option<Note> {
        let (number, line) = self.misfit.filter(|_| self.skips_plies)?;
        Some(Note::Misfit { number, line })
    }
}
