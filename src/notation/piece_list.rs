//! A position as a list of men: `white a1 d1 g4 black b2 b4 f6 turn black hands 2,3 counter 12`.

use super::error::ParseError;
use super::native::{read_counter, read_hands, read_side};
use crate::rules::{Point, PointSet, Setup};

const KEYWORDS: [&str; 6] = ["white", "black", "turn", "hands", "counter", "x"];

pub(super) fn is_keyword(word: &str) -> bool {
    let word = word.trim_end_matches(':');
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub(super) fn read(fields: &[&str]) -> Result<Setup, ParseError> {
    let mut setup = Setup::default();
    let mut turn = None;
    let mut words = fields.iter().map(|field| field.trim_end_matches(':')).peekable();
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_lowercase();
        let mut argument =
            || words.next().ok_or_else(|| ParseError::new(format!("nothing follows `{keyword}`")));
        match keyword.as_str() {
            "turn" => turn = Some(read_side(argument()?)?),
            "hands" => {
                let counts: Vec<&str> = words.by_ref().take(2).collect();
                (setup.white_hand, setup.black_hand) = read_hands(&counts)?;
            }
            "counter" => setup.counter = read_counter(argument()?)?,
            "x" => setup.owes_capture = true,
            "white" | "black" => {
                let men = if keyword == "white" { &mut setup.white } else { &mut setup.black };
                while let Some(name) = words.next_if(|word| !is_keyword(word)) {
                    add_man(men, name.parse()?)?;
                }
            }
            _ => {
                return Err(ParseError::found(
                    "a keyword",
                    word,
                    "`white`, `black`, `turn`, `hands` or `counter`",
                ));
            }
        }
    }
    setup.turn = turn.ok_or_else(|| {
        ParseError::new("the side to move is missing: add `turn white` or `turn black`")
    })?;
    Ok(setup)
}

fn add_man(men: &mut PointSet, point: Point) -> Result<(), ParseError> {
    if men.contains(point) {
        return Err(ParseError::new(format!("{point} is listed twice")));
    }
    *men = men.with(point);
    Ok(())
}
