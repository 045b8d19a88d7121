//! Fits the engine's weights to the values of a whole game's tables, and writes them into the source.
//!
//! ```sh
//! cargo run --release --example fit -- nine TABLES
//! ```

mod examples;
mod regression;

use std::error::Error;
use std::fmt::Write;

use merels::{Features, Oracle, Rules, Variant};
use rayon::prelude::*;

use examples::Example;

const GAMES: u64 = 12_000;
/// One game in so many is kept out of the fit, to test it on.
const HELD_OUT: u64 = 10;
/// The score at which the odds of the game's point are e to 1. It makes a man worth about 100.
const SCALE: f64 = 100.0;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [variant, folder] = &arguments[..] else {
        return Err("name the variant, nine or morabaraba, and the folder of its tables".into());
    };
    let variant: Variant = variant.parse()?;
    let oracle = Oracle::open(folder, Rules::default().with_variant(variant));
    let examples = |held_out: bool| {
        let seeds = (0..GAMES).into_par_iter().filter(|seed| (seed % HELD_OUT == 0) == held_out);
        let games = seeds.map(|seed| examples::from_game(&oracle, seed));
        games.collect::<Result<Vec<_>, _>>().map(|games| games.concat())
    };
    let training = examples(false)?;
    let test = examples(true)?;

    let mut stages = Vec::new();
    for (stage, name) in Features::STAGES.into_iter().enumerate() {
        let of_stage = |all: &[Example]| -> Vec<Example> {
            all.iter().filter(|example| example.features.stage == stage).copied().collect()
        };
        let training = of_stage(&training);
        let test = of_stage(&test);
        let weights = regression::fit(&training);
        let explained = regression::explained(&weights, &test);
        println!(
            "{:>7} positions, {:.0}% of the variance explained: {name}",
            training.len(),
            100.0 * explained
        );
        stages.push(weights.map(|weight| (SCALE * weight).round() as i16));
    }

    let mut source = format!(
        "//! Written by `tools/fit`, from the tables of {}. Each column is a stage of the game.\n",
        variant.title()
    );
    let shape = format!("[[i16; {}]; {}]", stages.len(), Features::NAMES.len());
    for (side, constant) in ["MOVER", "OPPONENT"].into_iter().enumerate() {
        writeln!(source, "\n#[rustfmt::skip]\npub(super) const {constant}: {shape} = [")?;
        for (feature, name) in Features::NAMES.into_iter().enumerate() {
            let cells = stages.iter().map(|stage| format!("{:4}", stage[2 * feature + side]));
            writeln!(source, "    [{}], // {name}", Vec::from_iter(cells).join(","))?;
        }
        source += "];\n";
    }
    let file = format!("{}/src/search/weights/{variant}.rs", env!("CARGO_MANIFEST_DIR"));
    Ok(std::fs::write(file, source)?)
}
