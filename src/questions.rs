//! The questions that build on the oracle's answers, as its methods. The work is done by the module
//! that each one names.

use crate::index::Sector;
use crate::notation::Record;
use crate::openings::{self, Openings, OpeningsError, Replies};
use crate::oracle::Oracle;
use crate::puzzles::{self, Puzzle, PuzzleFilter};
use crate::review::{self, Review, ReviewError, Tally};
use crate::rules::{Distance, Game, Position, Verdict};
use crate::sample::{self, DataSet};
use crate::stats::{self, Histogram};
use crate::store::TableError;

impl Oracle {
    /// Values every move of a record, under the rules that it and this oracle state.
    ///
    /// A record that plays on past a draw is reviewed to its end, with a note. If the counter had
    /// run out, it restarts at 0 there.
    ///
    /// ```
    /// use merels::{Oracle, read_records};
    ///
    /// let record = read_records(b"BBBW..../.....W../W....... w g4-g1 a7-d5")?.remove(0)?;
    /// let review = Oracle::open("tables", record.rules()).review(&record)?;
    /// assert_eq!(review.decided_at, Some(1));
    /// println!("{}", review.summary());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, record: &Record) -> Result<Review, ReviewError> {
        review::review(&*self.for_rules(record.stated_rules())?, record)
    }

    /// White's and Black's mistakes in a record. They are those that a [review](Self::review) marks,
    /// but this is much quicker.
    ///
    /// ```
    /// use merels::{Oracle, read_records};
    ///
    /// let record = read_records(b"BBBW..../.....W../W....... w g4-g1 a7-d5")?.remove(0)?;
    /// let [white, black] = Oracle::open("tables", record.rules()).tally(&record)?;
    /// assert_eq!((white.moving.draws_let_go, black.moving.count()), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(&self, record: &Record) -> Result<[Tally; 2], ReviewError> {
        review::tally(&*self.for_rules(record.stated_rules())?, record)
    }

    /// The replies to each drawing move. Those with the most losing replies come first, and ties go
    /// by name.
    ///
    /// ```
    /// use merels::{Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let draws = oracle.replies("BBBW..../.....W../W....... w".parse()?)?;
    /// assert_eq!((draws.len(), draws[0].play), (1, "d2-d5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replies(&self, position: Position) -> Result<Vec<Replies>, TableError> {
        self.value(position)?;
        openings::replies(self, &Game::new(position, self.rules()))
    }

    /// The same where a game stands.
    pub fn replies_in(&self, game: &Game) -> Result<Vec<Replies>, TableError> {
        openings::replies(&*self.for_game(game)?, game)
    }

    /// The tree of safe moves from where a game stands, `depth` plies deep but 100 at most.
    ///
    /// ```
    /// use merels::{Game, Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let game = Game::new("BBBW..../.....W../W....... w".parse()?, oracle.rules());
    /// assert!(oracle.openings(&game, 1)?.to_pgn().contains("1. d2-d5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn openings(&self, game: &Game, depth: usize) -> Result<Openings, OpeningsError> {
        openings::openings(&*self.for_game(game)?, game, depth)
    }

    /// Random positions with their verdicts. Large sets are valued [in bulk](Self::values).
    /// [`DataSet`] has an example.
    pub fn data_set<'a>(
        &'a self,
        wanted: &DataSet,
    ) -> Result<
        impl Iterator<Item = Result<(Position, Verdict), TableError>> + Send + use<'a>,
        TableError,
    > {
        sample::data_set(self, wanted)
    }

    /// Random puzzles from different games, no two of them alike under any symmetry. They end when
    /// many games in a row have had no new one. The same seed and tables give the same puzzles.
    ///
    /// ```
    /// use merels::{Oracle, PuzzleFilter, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let filter = PuzzleFilter::default().with_men(3).with_win_in(3..=3);
    /// assert_eq!(oracle.puzzles(filter, 7)?.next().unwrap()?.line.len(), 5);
    /// # Ok::<(), merels::TableError>(())
    /// ```
    ///
    /// # Errors
    /// [`TableError::Missing`] if the dtm of the phase has not been generated.
    pub fn puzzles(
        &self,
        filter: PuzzleFilter,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Puzzle, TableError>>, TableError> {
        puzzles::puzzles(self, filter, seed)
    }

    /// Counts every board of a sector. While men are in hand there is no dtz, and its histogram is
    /// empty. The largest sectors take seconds, and 4 GB of memory.
    ///
    /// ```
    /// use merels::{Distance, Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let histogram = oracle.histogram("3-3".parse()?, Distance::ToEnd)?;
    /// assert_eq!((histogram.wins.iter().sum::<u64>(), histogram.losses.len()), (2_232_160, 27));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, sector: Sector, distance: Distance) -> Result<Histogram, TableError> {
        stats::histogram(self, sector, distance)
    }
}
