//! `merels puzzles`

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::games::Collection;
use crate::cli::input::Reading;
use crate::cli::options::{Options, range};
use crate::cli::output::{FAINT, STRONG, board, note, results, sheet, words, write_json};
use crate::json::{Wording, puzzle_json};
use crate::notation::{NumberedMove, write_svg, written};
use crate::puzzles::{Goal, Phase, Puzzle, PuzzleFilter, puzzles_from};
use crate::review::Theme;
use crate::rules::{PointSet, Value};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many puzzles [default: 6, or with --games up to 12]
    #[arg(value_name = "N")]
    count: Option<usize>,
    /// The winner's moves to the end of the game: 3, 2-5, 10- or -4
    #[arg(long, value_name = "MOVES", value_parser = range, allow_hyphen_values = true)]
    #[arg(default_value = "2-5")]
    win_in: RangeInclusive<u16>,
    /// Only puzzles that begin in this phase
    #[arg(long, value_enum)]
    phase: Option<Phase>,
    /// Win, or hold a draw with the only move that does [default: win, or both with --games]
    #[arg(long, value_enum)]
    task: Option<Goal>,
    /// Only puzzles with this reason [default: a mix]
    #[arg(long, value_name = "NAME", value_parser = themes())]
    theme: Option<Theme>,
    /// Set the positions of these games in which somebody went wrong, the most frequent first
    #[arg(long, value_name = "FILES", num_args = 1.., conflicts_with_all = ["win_in", "seed"])]
    games: Vec<OsString>,
    /// Only that player's mistakes, as the White and Black tags name them
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    /// The same seed gives the same puzzles [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print JSON, a line for each puzzle
    #[arg(long, conflicts_with = "html")]
    json: bool,
    /// Print a sheet to open in a browser, with the solutions on a page of their own
    #[arg(long)]
    html: bool,
    #[command(flatten)]
    reading: Reading,
}

fn themes() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.name()))
        .try_map(|name| name.parse())
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let count = args.count.unwrap_or(if args.games.is_empty() { 6 } else { 12 });
    let Args { phase, task: goal, theme, .. } = *args;
    let filter = PuzzleFilter {
        win_in: args.win_in.clone(),
        phase,
        men: None,
        goal,
        theme,
        set_size: count,
    };
    if !args.games.is_empty() {
        let mut games = Collection::read(args.reading, options, &args.games)?;
        let season = games.season(options, args.player.as_deref())?;
        let puzzles: Vec<Puzzle> =
            puzzles_from(season, filter).take(count).collect::<Result<_, _>>()?;
        write(args, &puzzles, None)?;
        if puzzles.is_empty() && count > 0 {
            return Err(Failure::bad_input("these games have no mistake of that kind"));
        }
        return games.outcome;
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let puzzles: Vec<Puzzle> =
        options.oracle().puzzles(filter, seed)?.take(count).collect::<Result<_, _>>()?;
    write(args, &puzzles, Some(seed))?;
    if puzzles.len() < count {
        return Err(Failure::bad_input(format_args!(
            "found {} of the {count} puzzles: there were no more under these rules, so widen --win-in, \
             --phase or --theme",
            puzzles.len()
        )));
    }
    let share = |one: &Puzzle| puzzles.iter().filter(|other| other.theme == one.theme).count();
    if theme.is_none()
        && let Some(common) = puzzles.iter().find(|&one| share(one) > (count / 3).max(1))
    {
        note(format_args!("note: Few such puzzles have another theme than {}.", common.theme));
    }
    Ok(())
}

fn write(args: &Args, puzzles: &[Puzzle], seed: Option<u64>) -> io::Result<()> {
    let out = &mut results();
    if args.json {
        puzzles
            .iter()
            .try_for_each(|puzzle| write_json(out, &puzzle_json(puzzle, Wording::English)))?;
    } else if !puzzles.is_empty() {
        let write = if args.html { write_sheet } else { write_text };
        write(out, puzzles, seed)?;
    }
    out.flush()
}

fn task(puzzle: &Puzzle) -> String {
    let side = puzzle.position.turn();
    match (puzzle.goal, puzzle.dtm) {
        (Goal::Hold, _) => format!("{side} holds the draw"),
        (Goal::Win, Some(dtm)) => format!("{side} wins in {dtm}"),
        (Goal::Win, None) => format!("{side} wins"),
    }
}

fn solution(puzzle: &Puzzle) -> Vec<NumberedMove> {
    let line = NumberedMove::line(puzzle.position, 1, &puzzle.line);
    let shown =
        if puzzle.dtm.is_some() { &line } else { words::shown_part(&line, puzzle.key_plies) };
    shown.to_vec()
}

/// The reason, the other keys, and what is wrong with the move that was played or that tempts.
fn explanation(puzzle: &Puzzle) -> Vec<String> {
    let mut sentences = puzzle.reasons();
    let others = puzzle.keys.iter().filter(|&&key| key != puzzle.line[0]).map(ToString::to_string);
    let others = Vec::from_iter(others).join(" ");
    sentences.extend((!others.is_empty()).then(|| format!("These solve it too: {others}.")));
    if let Some(mistake) = &puzzle.mistake {
        let outcome = if mistake.verdict.value == Value::Loss { "loses" } else { "only draws" };
        let line = NumberedMove::line(puzzle.position, 1, &mistake.line[..mistake.key_plies]);
        let reasons = mistake.reasons().join(" ");
        sentences.push(format!(
            "Not {}, which {outcome}: {}. {reasons}",
            mistake.play,
            written(&line).join(" ")
        ));
    }
    sentences
}

/// The rules of all the puzzles.
fn rules_of(puzzles: &[Puzzle]) -> Option<String> {
    puzzles
        .iter()
        .all(|puzzle| puzzle.rules == puzzles[0].rules)
        .then(|| format!("Rules: {}.", puzzles[0].rules))
}

fn write_text(out: &mut impl Write, puzzles: &[Puzzle], seed: Option<u64>) -> io::Result<()> {
    let rules = rules_of(puzzles);
    let heading =
        Vec::from_iter(rules.clone().into_iter().chain(seed.map(|seed| format!("Seed: {seed}."))));
    writeln!(out, "{FAINT}{}{FAINT:#}", heading.join(" "))?;
    for (number, puzzle) in (1..).zip(puzzles) {
        let Puzzle { position, difficulty, .. } = *puzzle;
        writeln!(
            out,
            "\n{STRONG}Puzzle {number}: {}.{STRONG:#} Difficulty {difficulty} of 5.\n",
            task(puzzle)
        )?;
        board::draw(out, position, PointSet::EMPTY)?;
        writeln!(out, "\n{position}\n{}", words::state(position, puzzle.rules))?;
        if rules.is_none() {
            writeln!(out, "{FAINT}Rules: {}.{FAINT:#}", puzzle.rules)?;
        }
    }
    writeln!(out, "\n{STRONG}Solutions{STRONG:#}")?;
    for (number, puzzle) in (1..).zip(puzzles) {
        writeln!(out, "{}", words::line(&format!("Puzzle {number}:"), &solution(puzzle), "", 2))?;
        explanation(puzzle)
            .iter()
            .try_for_each(|sentence| writeln!(out, "{}", words::paragraph(sentence, 4)))?;
    }
    Ok(())
}

fn write_sheet(out: &mut impl Write, puzzles: &[Puzzle], seed: Option<u64>) -> io::Result<()> {
    sheet::begin(out, "Puzzles")?;
    let rules = rules_of(puzzles);
    let keys = if seed.is_some() {
        "Exactly one first move solves each."
    } else {
        "In each, a game went wrong."
    };
    writeln!(
        out,
        "<p>{keys} You win by leaving your opponent two men, or no move. Stars show the difficulty. {}</p>\n<main>",
        rules.clone().unwrap_or_default()
    )?;
    for (number, puzzle) in (1..).zip(puzzles) {
        let stars = "★".repeat(puzzle.difficulty.into());
        let own_rules = if rules.is_none() {
            format!("<p>Rules: {}.</p>", puzzle.rules)
        } else {
            String::new()
        };
        writeln!(
            out,
            "<figure><figcaption><b>{number}.</b> {} {stars}</figcaption>{}{own_rules}</figure>",
            task(puzzle),
            write_svg(puzzle.position)
        )?;
    }
    writeln!(out, "</main>\n<section>\n<h1>Solutions</h1>\n<ol>")?;
    for puzzle in puzzles {
        let moves =
            Vec::from_iter(written(&solution(puzzle)).iter().map(|m| format!("<span>{m}</span>")));
        let reasons = explanation(puzzle).join(" ");
        writeln!(
            out,
            "<li>{}<p>{reasons}</p><code>{}</code></li>",
            moves.join(" "),
            puzzle.position
        )?;
    }
    let seed = seed.map_or(String::new(), |seed| format!(", with the seed {seed}"));
    writeln!(
        out,
        "</ol>\n<p>Each line has the longest defence. Made by merels{seed}.</p>\n</section>"
    )?;
    sheet::end(out)
}
