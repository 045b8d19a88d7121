//! Sets of puzzles: made ones with mixed themes, and a player's own mistakes.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::filter::{Goal, PuzzleFilter, is_in};
use super::maker::{PuzzleMaker, Wish};
use super::puzzle::Puzzle;
use super::task::Task;
use crate::oracle::Oracle;
use crate::review::{Season, Stumble, Theme, likeness, oracle_for};
use crate::store::TableError;

type Made = Result<Puzzle, TableError>;

pub(crate) fn puzzles(
    oracle: &Oracle,
    filter: PuzzleFilter,
    seed: u64,
) -> Result<impl Iterator<Item = Made>, TableError> {
    let PuzzleFilter { win_in, phase, men, goal, theme, set_size } = filter;
    let task = if goal == Some(Goal::Hold) { Task::Hold } else { Task::WinIn(win_in) };
    let maker = PuzzleMaker::new(oracle, Wish { task, phase, men, keeps_men: false }, seed)?;
    let mut set =
        Set { maker, theme, size: set_size, themes: Vec::new(), is_mixed: theme.is_none() };
    Ok(std::iter::from_fn(move || set.next().transpose()))
}

struct Set<'a> {
    maker: PuzzleMaker<'a>,
    theme: Option<Theme>,
    size: usize,
    /// Those of its puzzles so far.
    themes: Vec<Theme>,
    /// Until the filter turns out to leave too few themes.
    is_mixed: bool,
}

impl Set<'_> {
    fn next(&mut self) -> Result<Option<Puzzle>, TableError> {
        if self.themes.len() >= self.size {
            self.themes.clear();
        }
        let mut found = None;
        // Any theme will do for the first, however long that takes to find.
        if self.is_mixed && !self.themes.is_empty() {
            let has_room = |theme| {
                self.themes.iter().filter(|&&own| own == theme).count() < (self.size / 3).max(1)
            };
            found = self.maker.find_soon(has_room)?;
            self.is_mixed = found.is_some();
        }
        if found.is_none() {
            found = self.maker.find(|theme| self.theme.is_none_or(|wanted| theme == wanted))?;
        }
        self.themes.extend(found.as_ref().map(|puzzle| puzzle.theme));
        Ok(found)
    }
}

/// The positions in which the players went wrong, the most frequent first.
pub(crate) fn puzzles_from(season: Season, filter: PuzzleFilter) -> impl Iterator<Item = Made> {
    let Season { players, oracles, .. } = season;
    let mut stumbles: Vec<Stumble> =
        players.into_iter().flat_map(|player| player.stumbles).collect();
    stumbles.sort_by_key(|stumble| Reverse(stumble.times()));
    let mut seen = HashSet::new();
    let mut set_by = move |stumble: Stumble| {
        let game = stumble.game();
        let position = game.position();
        if !is_in(filter.phase, position.is_placing())
            || !seen.insert((likeness(position), game.rules()))
        {
            return Ok(None);
        }
        let puzzle =
            Puzzle::keeping(&oracle_for(&oracles, &game), position, Some(stumble.played[0].0))?;
        let passes = |puzzle: &Puzzle| {
            filter.goal.is_none_or(|goal| goal == puzzle.goal)
                && filter.theme.is_none_or(|theme| theme == puzzle.theme)
        };
        Ok(puzzle.filter(passes).map(Puzzle::rated))
    };
    stumbles.into_iter().filter_map(move |stumble| set_by(stumble).transpose())
}
