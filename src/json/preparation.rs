//! What a player prepares with: reasons, summaries, openings and puzzles.

use serde_json::{Value as Json, json};

use super::fields::{MistakesJson, Text, Worth};
use super::messages::Wording;
use crate::openings::{OpeningMove, Openings};
use crate::puzzles::Puzzle;
use crate::repertoire::Repertoire;
use crate::review::{Explained, OpeningResults, PlayerSummary, RecurringMistake, Why};
use crate::rules::Rules;

fn explained_json(explained: &Explained, wording: Wording) -> Json {
    let mut json = json!(Worth { verdict: explained.verdict, dtm: explained.dtm });
    json["move"] = json!(explained.play);
    json["line"] = json!(explained.line);
    json["key_plies"] = json!(explained.key_plies);
    json["reasons"] = wording.all(&explained.motifs).into();
    json
}

pub(super) fn why_json(why: &Why, wording: Wording) -> Json {
    let mut json = explained_json(&why.best, wording);
    json["alternatives"] =
        why.alternatives.iter().map(|other| explained_json(other, wording)).collect();
    json
}

pub(crate) fn player_json(player: &PlayerSummary, rules: &[Rules], wording: Wording) -> Json {
    let recurring = |RecurringMistake { game, times, played, review }: &RecurringMistake| {
        let motifs = review.refutation.as_ref().map_or(&[][..], |refutation| &refutation.motifs);
        json!({
            "position": Text(game.position()),
            "times": times,
            "played": played,
            "best": review.best,
            "before": review.before,
            "after": review.after.value,
            "reasons": wording.all(motifs),
            "start": Text(game.start()),
            "moves": game.moves(),
            "rules": game.rules(),
        })
    };
    let opening = |results: &OpeningResults| {
        json!({
            "side": results.side,
            "start": Text(results.start),
            "moves": results.moves,
            "rules": results.rules,
            "games": results.games,
            "won": results.won,
            "drawn": results.drawn,
            "lost": results.lost,
        })
    };
    json!({
        "name": player.name,
        "games": player.tally.games,
        "placing": MistakesJson::from(player.tally.placing),
        "moving": MistakesJson::from(player.tally.moving),
        "rules": rules,
        "recurring": Json::from_iter(player.recurring.iter().map(recurring)),
        "openings": Json::from_iter(player.openings.iter().map(opening)),
    })
}

pub(crate) fn openings_json(openings: &Openings, wording: Wording) -> Json {
    let move_json = |m: &OpeningMove| {
        let mut json = json!({
            "ply": m.ply,
            "move": m.play,
            "mark": m.mark(),
            "value": m.after,
            "symmetric": m.symmetric,
            "transposes_to": m.transposes_to,
        });
        if let Some(refutation) = &m.refutation {
            json["refutation"] =
                json!({"line": refutation.line, "reasons": wording.all(&refutation.motifs)});
        }
        json
    };
    json!({
        "position": Text(openings.game.position()),
        "rules": openings.game.rules(),
        "moves": Json::from_iter(openings.moves.iter().map(move_json)),
    })
}

pub(crate) fn repertoire_json(repertoire: &Repertoire, wording: Wording) -> Json {
    let mut json = openings_json(&repertoire.tree, wording);
    json["for"] = json!(repertoire.side);
    let coverage = repertoire.coverage.iter();
    json["coverage"] =
        coverage.map(|(level, share)| json!({"level": level.number(), "share": share})).collect();
    json
}

pub(crate) fn puzzle_json(puzzle: &Puzzle, wording: Wording) -> Json {
    json!({
        "position": Text(puzzle.position),
        "rules": puzzle.rules,
        "task": puzzle.goal,
        "dtm": puzzle.dtm.map(|dtm| dtm.plies),
        "keys": puzzle.keys,
        "line": puzzle.line,
        "key_plies": puzzle.key_plies,
        "theme": puzzle.theme.name(),
        "difficulty": puzzle.difficulty,
        "reasons": wording.all(&puzzle.motifs),
        "mistake": puzzle.mistake.as_ref().map(|mistake| explained_json(mistake, wording)),
    })
}
