//! An independent solver for up to four men a side, one position at a time. It shares no code with
//! merels: it has its own board, symmetries and rules. Bit `i` is the native notation's point `i`.

use std::sync::LazyLock;

use merels::Value;

/// The mover's and the opponent's men on the board, then in hand.
pub type SectorKey = [u32; 4];
/// The mover's and the opponent's men.
pub type Board = (u32, u32);
pub type Answer = (Value, Option<u16>);

pub fn points(men: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(men), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(u32::trailing_zeros)
}

fn along(point: u32, steps: u32) -> u32 {
    point / 8 * 8 + (point + steps) % 8
}

/// The rules, spelt out.
#[derive(Clone, Copy)]
pub struct PlainRules {
    pub flying: bool,
    pub limit: u16,
    pub diagonals: bool,
    pub from_mills: bool,
    pub moves_while_placing: bool,
}

impl PlainRules {
    fn is_on_spoke(self, point: u32) -> bool {
        point % 2 == 1 || self.diagonals
    }

    fn neighbours(self, point: u32) -> u32 {
        let spoke = (1 << point << 8 | 1 << point >> 8) & 0xff_ffff;
        1 << along(point, 1)
            | 1 << along(point, 7)
            | if self.is_on_spoke(point) { spoke } else { 0 }
    }

    fn in_mill(self, men: u32, point: u32) -> bool {
        let holds = |a: u32, b: u32| men >> a & men >> b & 1 == 1;
        let on_ring = match point % 2 {
            0 => holds(along(point, 1), along(point, 2)) || holds(along(point, 7), along(point, 6)),
            _ => holds(along(point, 1), along(point, 7)),
        };
        on_ring || self.is_on_spoke(point) && holds((point + 8) % 24, (point + 16) % 24)
    }

    fn lets_move(self, [.., hand, _]: SectorKey) -> bool {
        hand == 0 || self.moves_while_placing
    }
}

/// All sets of up to four points, numbered within their size, with their 16 images.
struct Sets {
    by_size: [Vec<u32>; 5],
    /// By size and number, the numbers of the images.
    images: [Vec<[u16; 16]>; 5],
    /// By size, the sets that come first among their images.
    firsts: [Vec<u32>; 5],
    /// By size and number, which of `firsts` it is an image of, and by which symmetry.
    to_first: [Vec<(usize, usize)>; 5],
}

/// How many sets of its size come before this one: a sum of binomial coefficients.
fn number(men: u32) -> usize {
    const CHOOSE: [[u16; 32]; 4] = {
        let mut choose = [[0; 32]; 4];
        let mut n = 1;
        while n < 24 {
            choose[0][n] = n as u16;
            choose[1][n] = choose[1][n - 1] + choose[0][n - 1];
            choose[2][n] = choose[2][n - 1] + choose[1][n - 1];
            choose[3][n] = choose[3][n - 1] + choose[2][n - 1];
            n += 1;
        }
        choose
    };
    CHOOSE.iter().zip(points(men)).map(|(row, point)| usize::from(row[point as usize])).sum()
}

static SETS: LazyLock<Sets> = LazyLock::new(|| {
    let mut by_size = <[Vec<u32>; 5]>::default();
    for men in (0..1u32 << 24).filter(|men| men.count_ones() <= 4) {
        assert_eq!(number(men), by_size[men.count_ones() as usize].len());
        by_size[men.count_ones() as usize].push(men);
    }
    let images = by_size.each_ref().map(|sets| -> Vec<[u16; 16]> {
        sets.iter()
            .map(|&men| std::array::from_fn(|symmetry| number(image(men, symmetry)) as u16))
            .collect()
    });
    let (mut firsts, mut to_first) =
        (<[Vec<u32>; 5]>::default(), <[Vec<(usize, usize)>; 5]>::default());
    for size in 0..5 {
        for (own, images) in images[size].iter().enumerate() {
            let symmetry = (0..16).min_by_key(|&symmetry| images[symmetry]).unwrap();
            let first = to_first[size]
                .get(images[symmetry] as usize)
                .map_or(firsts[size].len(), |first| first.0);
            if first == firsts[size].len() {
                firsts[size].push(by_size[size][own]);
            }
            to_first[size].push((first, symmetry));
        }
    }
    Sets { by_size, images, firsts, to_first }
});

pub fn image(men: u32, symmetry: usize) -> u32 {
    let moved = |point: u32| {
        let (ring, place) = (point / 8, point % 8);
        let place = if symmetry & 4 == 0 { place } else { 8 - place };
        8 * if symmetry & 8 == 0 { ring } else { 2 - ring } + (place + 2 * symmetry as u32) % 8
    };
    points(men).map(|point| 1 << moved(point)).sum()
}

fn index([size, other_size, ..]: SectorKey, (mover, opponent): Board) -> usize {
    let sets = &*SETS;
    let (first, symmetry) = sets.to_first[size as usize][number(mover)];
    let images = &sets.images[other_size as usize];
    first * images.len() + images[number(opponent)][symmetry] as usize
}

/// A number below 625 for each sector.
fn slot(sector: SectorKey) -> usize {
    sector.iter().fold(0, |slot, &men| 5 * slot + men as usize)
}

/// At least one board of each symmetry class.
pub fn boards([mover, opponent, ..]: SectorKey) -> impl Iterator<Item = Board> {
    let with_opponents =
        move |&men: &u32| SETS.by_size[opponent as usize].iter().map(move |&others| (men, others));
    SETS.firsts[mover as usize]
        .iter()
        .flat_map(with_opponents)
        .filter(|(men, others)| men & others == 0)
}

pub struct PlainSolver {
    rules: PlainRules,
    /// By slot. A sector that is not solved yet is empty.
    solved: Vec<Vec<Answer>>,
}

impl PlainSolver {
    pub fn new(rules: PlainRules) -> Self {
        Self { rules, solved: vec![Vec::new(); 625] }
    }

    pub fn answer(&self, sector: SectorKey, board: Board) -> Answer {
        self.solved[slot(sector)][index(sector, board)]
    }

    /// Sectors must come smallest first.
    pub fn solve(&mut self, sector: SectorKey) {
        match sector {
            _ if !self.solved[slot(sector)].is_empty() => {}
            _ if self.rules.lets_move(sector) => self.solve_moving(sector),
            _ => self.solve_placing(sector),
        }
    }

    fn table([mover, opponent, ..]: SectorKey) -> Vec<Answer> {
        vec![
            (Value::Draw, None);
            SETS.firsts[mover as usize].len() * SETS.by_size[opponent as usize].len()
        ]
    }

    /// Calls `quiet` with what each step without a mill leads to, and returns the best other move.
    fn each_move(
        &self,
        sector: SectorKey,
        (men, others): Board,
        mut quiet: impl FnMut(Board),
    ) -> Option<Value> {
        let (rules, [mover, opponent, hand, other_hand]) = (self.rules, sector);
        let empty = 0xff_ffff & !(men | others);
        let mut best = None;
        let mut arrive = |men: u32, to: u32, placed: u32| {
            let next = |taken| [opponent - taken, mover + placed, other_hand, hand - placed];
            match (rules.in_mill(men, to), placed) {
                (false, 0) => quiet((others, men)),
                (false, _) => best = best.max(Some(-self.answer(next(0), (others, men)).0)),
                (true, _) if opponent + other_hand == 3 => best = Some(Value::Win),
                (true, _) => {
                    let is_open = |&man: &u32| {
                        rules.from_mills
                            || !rules.in_mill(others, man)
                            || points(others).all(|other| rules.in_mill(others, other))
                    };
                    for man in points(others).filter(is_open) {
                        best = best.max(Some(-self.answer(next(1), (others ^ 1 << man, men)).0));
                    }
                }
            }
        };
        points(empty).filter(|_| hand > 0).for_each(|to| arrive(men | 1 << to, to, 1));
        for from in points(men).filter(|_| rules.lets_move(sector)) {
            let flies = rules.flying && mover + hand == 3;
            let reach = if flies { empty } else { empty & rules.neighbours(from) };
            points(reach).for_each(|to| arrive(men ^ 1 << from | 1 << to, to, 0));
        }
        best
    }

    fn solve_placing(&mut self, sector: SectorKey) {
        let mut table = Self::table(sector);
        for board in boards(sector) {
            table[index(sector, board)] = (self.each_move(sector, board, |_| ()).unwrap(), None);
        }
        self.solved[slot(sector)] = table;
    }

    fn solve_moving(&mut self, sector: SectorKey) {
        let [mover, opponent, hand, other_hand] = sector;
        let mut sectors = vec![sector];
        sectors.extend((mover > 0).then_some([opponent, mover, other_hand, hand]));
        sectors.dedup();
        let mut tables: Vec<_> = sectors.iter().map(|&sector| Self::table(sector)).collect();
        // Each position that is not blocked: its sector, index, best other move and quiet successors.
        let (mut open, mut successors) = (Vec::new(), Vec::new());
        for (side, &sector) in sectors.iter().enumerate() {
            let turned = [sector[1], sector[0], sector[3], sector[2]];
            for board in boards(sector) {
                let start = successors.len();
                let quiet = |after| successors.push(index(turned, after) as u32);
                match self.each_move(sector, board, quiet) {
                    None if successors.len() == start => {
                        tables[side][index(sector, board)] = (Value::Loss, Some(0))
                    }
                    capture => {
                        open.push((side, index(sector, board), capture, start..successors.len()))
                    }
                }
            }
        }
        for level in 1..=self.rules.limit {
            let before: Vec<Vec<Value>> = tables
                .iter()
                .rev()
                .map(|table| table.iter().map(|answer| answer.0).collect())
                .collect();
            let count = open.len();
            open.retain(|(side, at, capture, quiet)| {
                let replies =
                    successors[quiet.clone()].iter().map(|&next| -before[*side][next as usize]);
                let value = replies.max().max(*capture).unwrap();
                tables[*side][*at] = (value, (value != Value::Draw).then_some(level));
                value == Value::Draw
            });
            if open.len() == count {
                break;
            }
        }
        for (sector, table) in sectors.into_iter().zip(tables) {
            self.solved[slot(sector)] = table;
        }
    }
}
