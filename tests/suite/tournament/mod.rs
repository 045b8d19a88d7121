//! The rules that people play by: the return ban, the endgame's limit, and flying after placing.

mod front_ends;
mod notation;
pub mod plain_search;
mod values;

use merels::rules::{Point, PointSet};
use merels::{Move, Oracle, Position, Rules, Setup, Variant};

use crate::common::{men, oracle};

const FLAG: &str = "--variant=morabaraba-tournament";
/// White slides from the mill on the b file into that on the a file, by `b2-a1`.
const BEFORE: &str = "W..B...W/W..B.BWW/....B... w 0,0 0";
/// That slide has taken a man, and Black has replied.
const BANNED: &str = "W..B..WW/W..B.B.W/........ w 0,0 1 ban:a1-b2";

fn tournament() -> Rules {
    Rules::morabaraba_tournament()
}

fn position(text: &str) -> Position {
    Position::parse(text, tournament()).unwrap()
}

fn five_men() -> Oracle {
    oracle(tournament(), men(5))
}

/// A position in which each side has so many men, and a slide from one mill into another. If it `is_banned`,
/// both have just come the other way.
pub fn with_two_mills(
    rng: &mut fastrand::Rng,
    variant: Variant,
    men: u8,
    is_banned: bool,
) -> Position {
    let mills: Vec<PointSet> = variant.mills().collect();
    let mut side = || loop {
        let [own, other] = [(); 2].map(|()| *rng.choice(&mills).unwrap());
        let from = rng.choice(Vec::from_iter(own)).unwrap();
        let to = (variant.neighbours(from) & other).into_iter().next();
        if let Some(to) = to.filter(|_| (own & other).is_empty()) {
            return ((own | other).without(to), Move::step(from, to));
        }
    };
    let ((white, white_ban), (black, black_ban)) = std::iter::repeat_with(|| (side(), side()))
        .find(|&((white, one), (black, other))| {
            (white.with(one.to().unwrap()) & black.with(other.to().unwrap())).is_empty()
        })
        .unwrap();
    let mut free = Vec::from_iter(!(white | black));
    free.retain(|&point| ![white_ban.to(), black_ban.to()].contains(&Some(point)));
    rng.shuffle(&mut free);
    let mut more = || -> PointSet {
        free.drain(..usize::from(men) - 5).collect::<Vec<Point>>().into_iter().collect()
    };
    let mut setup = Setup::default();
    setup.white = white | more();
    setup.black = black | more();
    setup.white_ban = is_banned.then_some(white_ban);
    setup.black_ban = is_banned.then_some(black_ban);
    Position::from_setup(setup, variant).unwrap()
}
