//! `merels openings`

use std::ffi::OsString;
use std::io::{self, Write};

use anstyle::Style;

use crate::cli::failure::Outcome;
use crate::cli::games::{self, Collection, Layout};
use crate::cli::input::Reading;
use crate::cli::options::Options;
use crate::cli::output::{BAD, FAINT, words, write_json};
use crate::json::{Wording, openings_json, repertoire_json};
use crate::notation::{NumberedMove, written};
use crate::openings::{OpeningMove, Openings};
use crate::repertoire::{Repertoire, RepertoireWish};
use crate::rules::Side;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where the tree begins: a position, some moves, a file, or `-` for standard input
    #[arg(value_name = "INPUT", default_value = "start", allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Its depth in plies [default: 2, or 10 with --for]. In the opening each one more makes the whole
    /// tree about fifteen times as large
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    depth: Option<u8>,
    /// Make a repertoire for this side: one move at each of its turns, against the likely replies
    #[arg(long = "for", value_name = "SIDE", value_enum, ignore_case = true)]
    side: Option<Side>,
    /// The most moves of that repertoire
    #[arg(long, value_name = "N", requires = "side", default_value_t = 300)]
    most_moves: u16,
    /// Keep the moves of these games where they hold, and cover every reply in them
    #[arg(long, value_name = "FILES", num_args = 1.., requires = "side")]
    games: Vec<OsString>,
    /// Only this player's games, as the White and Black tags name them
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    /// Print it as PGN with variations
    #[arg(long)]
    pgn: bool,
    /// Print JSON
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let mut oracle = options.oracle();
    let mut own = Collection { records: Vec::new(), outcome: Ok(()) };
    if !args.games.is_empty() {
        own = Collection::read(args.reading, options, &args.games)?;
    }
    let wish = args.side.map(|side| {
        let mut wish = RepertoireWish::new(side).with_games(own.records, args.player.as_deref());
        wish.depth = args.depth.map_or(wish.depth, usize::from);
        wish.most_moves = args.most_moves.into();
        wish
    });
    let layout = match (args.json, args.pgn) {
        (true, _) => Layout::JsonLines,
        (_, true) => Layout::Paragraphs,
        _ => Layout::Headed,
    };
    games::for_each(args.reading, options, &args.words, layout, |record, out| {
        let oracle = options.adapt(&mut oracle, record);
        let game = args.reading.game(record, oracle.rules(), "")?;
        let oracle = oracle.with_rules(game.rules());
        if let Some(wish) = &wish {
            let repertoire = oracle.repertoire(&game, wish)?;
            return Ok(match layout {
                Layout::JsonLines => {
                    write_json(out, &repertoire_json(&repertoire, Wording::English))
                }
                Layout::Headed => write_repertoire(out, &repertoire),
                _ => out.write_all(repertoire.to_pgn().as_bytes()),
            }?);
        }
        let openings = oracle.openings(&game, args.depth.map_or(2, usize::from))?;
        Ok(match layout {
            Layout::JsonLines => write_json(out, &openings_json(&openings, Wording::English)),
            Layout::Headed => write_text(out, &openings),
            _ => out.write_all(openings.to_pgn().as_bytes()),
        }?)
    })?;
    own.outcome
}

/// A line for each reply, with its answer.
fn write_repertoire(out: &mut impl Write, repertoire: &Repertoire) -> io::Result<()> {
    let Openings { game, moves } = &repertoire.tree;
    writeln!(out, "{}\n{FAINT}Rules: {}.{FAINT:#}", game.position(), game.rules())?;
    writeln!(out, "A repertoire for {}, with {} moves.", repertoire.side, moves.len())?;
    writeln!(out, "{}\n", repertoire.coverage_in_words())?;
    let first_ply = game.moves().len() + 1;
    let begins = usize::from(game.position().turn() == repertoire.side);
    let is_own = |m: &OpeningMove| (m.ply - first_ply + begins) % 2 == 1;
    for row in moves.chunk_by(|_, next| is_own(next)) {
        let indent = (row[0].ply - first_ply + begins) / 2 * 2;
        let plays = Vec::from_iter(row.iter().map(|m| m.play));
        let mut names = written(&NumberedMove::line(game.start(), row[0].ply, &plays));
        names[0] += row[0].mark();
        let style = if row[0].is_mistake() { BAD } else { Style::new() };
        writeln!(out, "{:indent$}{style}{}{style:#}", "", names.join(" "))?;
        for m in row.iter().filter(|m| m.is_mistake() || m.transposes_to.is_some()) {
            writeln!(
                out,
                "{FAINT}{}{FAINT:#}",
                words::paragraph(&repertoire.tree.remark(m), indent + 4)
            )?;
        }
    }
    Ok(())
}

/// A line for each move that has replies. The others are listed together, below those.
fn write_text(out: &mut impl Write, openings: &Openings) -> io::Result<()> {
    let Openings { game, moves } = openings;
    writeln!(out, "{}\n{FAINT}Rules: {}.{FAINT:#}", game.position(), game.rules())?;
    if let Some(ending) = game.ending() {
        return writeln!(out, "{}.", words::ending(ending, game.position().turn()));
    }
    let mistakes = moves.iter().filter(|m| m.is_mistake()).count();
    writeln!(out, "Moves that differ: {} safe, {mistakes} mistaken.\n", moves.len() - mistakes)?;
    write_siblings(out, openings, moves, 0)
}

fn write_siblings(
    out: &mut impl Write,
    openings: &Openings,
    mut moves: &[OpeningMove],
    indent: usize,
) -> io::Result<()> {
    let mut leaves = Vec::new();
    while let Some((first, rest)) = moves.split_first() {
        let replies;
        (replies, moves) = rest.split_at(rest.iter().take_while(|m| m.ply > first.ply).count());
        if replies.is_empty() {
            leaves.push(first);
            continue;
        }
        let named = NumberedMove::new(openings.game.start(), first.ply, first.play);
        let line = format!("{:indent$}{named}  {}", "", openings.remark(first));
        writeln!(out, "{}", line.trim_end())?;
        write_siblings(out, openings, replies, indent + 2)?;
    }
    for alike in leaves.chunk_by(|one, other| one.after == other.after) {
        let names = alike.iter().map(|m| format!("{}{}", m.play, m.mark()));
        if alike[0].is_mistake() {
            writeln!(out, "{BAD}{}{BAD:#}", words::listed("Mistakes:", names, indent))?;
        } else {
            writeln!(out, "{}", words::listed("Safe:", names, indent))?;
        }
    }
    Ok(())
}
