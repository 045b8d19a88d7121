//! Studies in and out of the page: reading pasted text, and checking and writing a tree.

use serde::{Deserialize, Serialize};

use super::error::{Error, Result};
use super::request::{Request, game_from, to_json};
use crate::json::Text;
use crate::notation::{Node, Record, Records, Study};
use crate::rules::{Position, Rules, StatedRules, Switch};

/// How many games of a file are tried, to find one that can be shown.
const MOST_TRIED: usize = 100;

#[derive(Serialize)]
struct Tree {
    start: Text<Position>,
    rules: Rules,
    tags: Vec<(String, String)>,
    nodes: Vec<Ply>,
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
    fn new(Study { start, tags, preface, nodes }: Study, rules: Rules) -> Self {
        let root = Ply { ply: 0, play: String::new(), mark: String::new(), comment: preface };
        let ply =
            |Node { ply, play, mark, comment }| Ply { ply, play: play.to_string(), mark, comment };
        let nodes = std::iter::once(root).chain(nodes.into_iter().map(ply)).collect();
        Self { start: Text(start), rules, tags, nodes }
    }
}

impl Draft {
    fn study(self, rules: Rules) -> Result<Study> {
        let start = game_from(Some(&self.start), "", rules)?.start();
        let mut plies = self.nodes.into_iter();
        let preface = plies.next().map(|root| root.comment).unwrap_or_default();
        let node =
            |Ply { ply, play, mark, comment }| Ok(Node { ply, play: play.parse()?, mark, comment });
        Ok(Study {
            start,
            tags: self.tags,
            preface,
            nodes: plies.map(node).collect::<Result<_>>()?,
        })
    }
}

pub(super) fn check(request: Request, rules: Rules) -> Result<String> {
    let study = request.json::<Draft>()?.study(rules)?;
    let pgn = study.to_pgn(rules).map_err(Error::in_game_from(study.start))?;
    Ok(to_json(&serde_json::json!({ "tree": Tree::new(study, rules), "pgn": pgn })))
}

#[derive(Serialize)]
struct Pasted {
    tree: Tree,
    game: usize,
    games: usize,
    notes: Vec<String>,
}

/// Reads the game that is asked for, or else the first that can be read.
pub(super) fn read(request: Request, toolbar: StatedRules) -> Result<String> {
    let number = request.game_number()?;
    // A position with more than nine men reads only in its own game.
    let picked = request.record(None).or_else(|_| request.record(toolbar.variant()));
    let first = picked
        .and_then(|(record, games)| Pasted::new(&record, toolbar, number.unwrap_or(1), games));
    if first.is_ok() || number.is_some() {
        return Ok(to_json(&first?));
    }
    let records = Records::new(request.body)?;
    let games = records.clone().count();
    let mut later = (1..).zip(records).take(MOST_TRIED).skip(1);
    let found =
        later.find_map(|(game, record)| Pasted::new(&record.ok()?, toolbar, game, games).ok());
    let mut pasted = found.map_or(first, Ok)?;
    pasted.notes.insert(0, format!("Game 1 cannot be read, so this is game {}.", pasted.game));
    Ok(to_json(&pasted))
}

impl Pasted {
    /// The rules that a record states outrank the toolbar's.
    fn new(record: &Record, toolbar: StatedRules, game: usize, games: usize) -> Result<Self> {
        let stated = record.stated_rules();
        let mut assumed = toolbar.rules();
        // A saved game names its variant, and leaves out some rules that are at their default.
        if stated.variant().is_some() {
            for switch in Switch::ALL.iter().filter(|switch| !switch.is_always_saved) {
                switch.copy(Rules::default(), &mut assumed);
            }
        }
        let rules = stated.over(assumed);
        let (study, misfits) =
            Study::of(record, rules).map_err(Error::in_game_from(record.start()))?;
        let mut notes = record.warnings();
        if misfits > 0 {
            notes.push("A side line that cannot be played is kept as a comment.".into());
        }
        Ok(Self { tree: Tree::new(study, rules), game, games, notes })
    }
}
