//! Studies in and out of the page: reading pasted text, and checking and writing a tree.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::{Error, Result};
use super::request::{Request, game_from, to_json};
use crate::json::{Said, Text};
use crate::notation::{
    Flaw, Layout, Line, Node, Note, ParseError, Record, Records, Variation, append, is_only_marks,
};
use crate::rules::{DrawLimit, IllegalMove, Position, Rules, StatedRules, Switch};

/// How many games of a file are tried, to find one that can be shown.
const MOST_TRIED: usize = 100;
/// What PGN's `$1` to `$6` stand for.
const SIGNS: [(&str, &str); 6] =
    [("$1", "!"), ("$2", "?"), ("$3", "!!"), ("$4", "??"), ("$5", "!?"), ("$6", "?!")];

/// A record as the page holds it: the start and then the moves, depth first, and all of them legal.
#[derive(Serialize)]
struct Tree {
    start: Text<Position>,
    rules: Rules,
    tags: Vec<(String, String)>,
    nodes: Vec<Ply>,
    /// What is wrong with the first variation that had to become a comment.
    #[serde(skip)]
    misfit: Option<ParseError>,
}

/// A tree that has yet to be checked.
#[derive(Deserialize)]
struct Draft {
    start: String,
    tags: Vec<(String, String)>,
    nodes: Vec<Ply>,
}

#[derive(Deserialize, Serialize)]
struct Ply {
    ply: usize,
    /// Empty for the start.
    #[serde(rename = "move")]
    play: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    mark: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
}

impl Tree {
    fn new(record: &Record, rules: Rules) -> Result<Self> {
        let in_game = || Error::in_game_from(record.start());
        let start = record.replay(rules).map_err(in_game())?.start;
        let comment = record.main_line().comment.clone();
        let nodes = vec![Ply { ply: 0, play: String::new(), mark: String::new(), comment }];
        let tags = record.tags().to_vec();
        let mut tree = Self { start: Text(start), rules, tags, nodes, misfit: None };
        tree.add(&record.main_line().nodes, "", 1, start).map_err(in_game())?;
        Ok(tree)
    }

    /// Adds a line and its variations, or nothing if the line is illegal.
    fn add(
        &mut self,
        line: &[Node],
        preface: &str,
        first_ply: usize,
        start: Position,
    ) -> Played<()> {
        let positions = positions_before(line, first_ply, start, self.rules)?;
        let first = self.nodes.len();
        for (i, node) in line.iter().enumerate() {
            let mut comment = node.comment.clone();
            if i == 0 && !preface.is_empty() {
                comment = format!("{preface} {comment}").trim_end().into();
            }
            let play = node.play.to_string();
            self.nodes.push(Ply { ply: first_ply + i, play, mark: in_signs(&node.mark), comment });
        }
        // Depth first, the variations that leave last come first.
        for (i, node) in line.iter().enumerate().rev() {
            for variation in &node.variations {
                self.add_variation(variation, first + i, positions[i]);
            }
        }
        Ok(())
    }

    /// Adds a variation of the node at `index`, or a comment if it cannot be played.
    fn add_variation(&mut self, variation: &Variation, index: usize, position: Position) {
        let ply = self.nodes[index].ply;
        let (text, fault) = match variation {
            Variation::Line(line) => match self.add(&line.nodes, &line.comment, ply, position) {
                Ok(()) => return,
                Err(fault) => (line.to_pgn(self.start.0, ply, Layout::Inline), fault),
            },
            Variation::Text(text) => {
                (text.clone(), ParseError::found("a variation", text, "moves"))
            }
        };
        append(&mut self.nodes[index].comment, &text);
        self.misfit.get_or_insert(fault);
    }
}

type Played<T> = std::result::Result<T, ParseError>;

/// The position before each move of a line, which may play on past a draw.
fn positions_before(
    line: &[Node],
    first_ply: usize,
    mut position: Position,
    rules: Rules,
) -> Played<Vec<Position>> {
    let rules = rules.with_draw_limit(DrawLimit::NEVER);
    let mut positions = Vec::new();
    for (ply, &Node { play, .. }) in (first_ply..).zip(line) {
        let illegal = |rule| ParseError::illegal(play, ply, rule);
        // Only a whole move may be followed by another.
        if position.owes_capture() && ply > first_ply {
            return Err(illegal(IllegalMove::MustCapture(position.turn())));
        }
        positions.push(position);
        position = position.play_partly(play, rules).map_err(illegal)?;
    }
    Ok(positions)
}

/// Marks as the page shows them: with signs for `$1` to `$6`, and at most two signs in a row.
fn in_signs(marks: &str) -> String {
    let mut shown = String::new();
    let mut has_code = false;
    for mark in marks.split_whitespace() {
        let mark = SIGNS.iter().find(|(code, _)| *code == mark).map_or(mark, |(_, sign)| sign);
        has_code |= mark.starts_with('$');
        if has_code {
            append(&mut shown, mark);
        } else if shown.len() + mark.len() <= 2 {
            shown += mark;
        }
    }
    shown
}

impl Draft {
    fn record(self, rules: Rules) -> Result<Record> {
        let start = game_from(Some(&self.start), "", None, rules)?.start();
        let mut plies = self.nodes.into_iter();
        let comment = plies.next().map(|root| root.comment).unwrap_or_default();
        let mut list = Vec::new();
        for Ply { ply, play, mark, comment } in plies {
            if !is_only_marks(&mark) {
                return Err(ParseError::found("the mark", &mark, "like `!`, `?!` or `$14`").into());
            }
            list.push((ply, Node { play: play.parse()?, mark, comment, variations: Vec::new() }));
        }
        Ok(Record::new(start, rules, self.tags, Line { comment, ..Line::from_list(list)? }))
    }
}

pub(super) fn check(request: Request, rules: Rules) -> Result<String> {
    let record = request.json::<Draft>()?.record(rules)?;
    let tree = Tree::new(&record, rules)?;
    if let Some(fault) = tree.misfit {
        return Err(Error::in_game_from(record.start())(fault));
    }
    Ok(to_json(&json!({ "tree": tree, "pgn": record.to_pgn(rules)? })))
}

#[derive(Serialize)]
struct Pasted {
    tree: Tree,
    game: usize,
    games: usize,
    notes: Vec<Value>,
}

/// Reads the game that is asked for, or else the first that can be read.
pub(super) fn read(request: Request, toolbar: StatedRules) -> Result<String> {
    let number = request.game_number()?;
    // A position with more than nine men, or with a ban, reads only under its own rules.
    let picked = request.record(StatedRules::default()).or_else(|_| request.record(toolbar));
    let first = picked
        .and_then(|(record, games)| Pasted::new(&record, toolbar, number.unwrap_or(1), games));
    if first.is_ok() || number.is_some() {
        return Ok(to_json(&first?));
    }
    let records = Records::with(request.body, request.numbering()?, None)?;
    let games = records.clone().count();
    let mut later = (1..).zip(records).take(MOST_TRIED).skip(1);
    let found =
        later.find_map(|(game, record)| Pasted::new(&record.ok()?, toolbar, game, games).ok());
    let mut pasted = found.map_or(first, Ok)?;
    pasted.notes.insert(0, json!({"id": "note-later-game", "game": pasted.game}));
    Ok(to_json(&pasted))
}

/// Every game that can be read, under the rules that it would be shown under, and how many cannot.
pub(super) fn read_all(request: Request, toolbar: StatedRules) -> Result<(Vec<Record>, usize)> {
    let mut games = Vec::new();
    let mut unread = 0;
    for record in Records::with(request.body, request.numbering()?, None)? {
        match record {
            Ok(record) => {
                let rules = rules_of(&record, toolbar);
                games.push(record.with_rules(rules));
            }
            Err(_) => unread += 1,
        }
    }
    Ok((games, unread))
}

/// The rules that a record states outrank the toolbar's.
fn rules_of(record: &Record, toolbar: StatedRules) -> Rules {
    let stated = record.stated_rules();
    let mut assumed = toolbar.rules();
    // A saved game names its variant, and leaves out some rules that are at their default.
    if stated.variant().is_some() {
        for switch in Switch::ALL.iter().filter(|switch| !switch.is_always_saved) {
            switch.copy(Rules::default(), &mut assumed);
        }
    }
    stated.over(assumed)
}

impl Pasted {
    fn new(record: &Record, toolbar: StatedRules, game: usize, games: usize) -> Result<Self> {
        let tree = Tree::new(record, rules_of(record, toolbar))?;
        if record.notes().contains(&Note::TooManyMoves) {
            return Err(Flaw::TooLong
                .saying("a game's lines may have at most 50,000 moves together")
                .into());
        }
        let mut notes = Vec::from_iter(record.notes().iter().map(Said::message));
        if tree.misfit.is_some() {
            notes.push(json!({"id": "note-misfit"}));
        }
        Ok(Self { tree, game, games, notes })
    }
}
