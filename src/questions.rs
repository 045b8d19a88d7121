//! The questions that build on the oracle's answers, as its methods. The work is done by the module
//! that each one names.

use crate::index::Sector;
use crate::notation::Record;
use crate::openings::{self, Openings, OpeningsError, Replies};
use crate::oracle::Oracle;
use crate::puzzles::{self, Puzzle, PuzzleFilter};
use crate::repertoire::{self, Repertoire, RepertoireWish};
use crate::review::{self, GamesError, Review, ReviewError, Season, Summary, Tally, Why};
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

    /// Each player's mistakes and results over many games, or one player's. A bad game is left out.
    ///
    /// ```
    /// use merels::{Oracle, Rules, read_records};
    ///
    /// let game = read_records(b"BBBW..../.....W../W....... w g4-g1 a7-d5")?.remove(0)?;
    /// let summary = Oracle::open("tables", Rules::default()).summary(&[game.clone(), game], None)?;
    /// assert_eq!(summary.players[1].recurring[0].times, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn summary(&self, games: &[Record], player: Option<&str>) -> Result<Summary, GamesError> {
        Ok(review::summary(Season::of(self, games, player, &|| ())?)?)
    }

    /// The reason behind the best move where a game stands, unless it is over.
    ///
    /// ```
    /// use merels::{Game, Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let game = Game::new("BBB.W.../.....W../W....... b".parse()?, oracle.rules());
    /// assert!(oracle.why(&game)?.unwrap().best.reasons()[0].starts_with("Two threats at once"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why(&self, game: &Game) -> Result<Option<Why>, TableError> {
        review::why(&*self.for_game(game)?, game)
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

    /// What one side should play from where a game stands. The same wish and tables give the same moves.
    ///
    /// ```
    /// use merels::{Game, Oracle, RepertoireWish, Rules, Side};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let game = Game::new("BBBW..../.....W../W....... w".parse()?, oracle.rules());
    /// let repertoire = oracle.repertoire(&game, &RepertoireWish::new(Side::White).with_depth(3))?;
    /// assert!(repertoire.to_pgn().contains("1. d2-d5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repertoire(
        &self,
        game: &Game,
        wish: &RepertoireWish,
    ) -> Result<Repertoire, OpeningsError> {
        repertoire::repertoire(&*self.for_game(game)?, game, wish)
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
    /// [`TableError::Missing`] if the phase has no tables, or no dtm for wins of more than four moves.
    pub fn puzzles(
        &self,
        filter: PuzzleFilter,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Puzzle, TableError>>, TableError> {
        puzzles::puzzles(self, filter, seed)
    }

    /// The positions of some games in which a player went wrong, or anyone did, the most frequent first. Of
    /// the filter, the goal, the phase and the theme count.
    ///
    /// ```
    /// use merels::{Oracle, PuzzleFilter, Rules, read_records};
    ///
    /// let games = [read_records(b"BBBW..../.....W../W....... w g4-g1 a7-d5")?.remove(0)?];
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let mut puzzles = oracle.puzzles_from(&games, Some("White"), PuzzleFilter::default())?;
    /// assert_eq!(puzzles.next().unwrap()?.keys, ["d2-d5".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no game has that player, or one lacks its tables. A game with an illegal move is left out.
    pub fn puzzles_from(
        &self,
        games: &[Record],
        player: Option<&str>,
        filter: PuzzleFilter,
    ) -> Result<impl Iterator<Item = Result<Puzzle, TableError>> + use<>, GamesError> {
        let season = Season::of(self, games, player, &|| ())?;
        season.table_failure().map_or(Ok(()), Err)?;
        Ok(puzzles::puzzles_from(season, filter))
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
