//! `merels review`

use super::failure::{Failure, Outcome};
use super::options::Options;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Args, _: &Options) -> Outcome {
    Err(Failure::bad_input("this command is not built yet"))
}
