//! The parts that several answers have in common.

use serde::{Serialize, Serializer};

use crate::review::Mistakes;
use crate::rules::{Dtm, Verdict};

/// Anything that goes into JSON as it prints. A position by itself would name its variant too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<T>(pub T);

impl<T: std::fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The fields `value`, `dtz`, `dtm` and `dtm_exact`.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Worth {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten, serialize_with = "dtm_fields")]
    pub dtm: Option<Dtm>,
}

pub(super) fn dtm_fields<S: Serializer>(
    dtm: &Option<Dtm>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        dtm: Option<u16>,
        dtm_exact: Option<bool>,
    }
    Fields { dtm: dtm.map(|dtm| dtm.plies), dtm_exact: dtm.map(|dtm| dtm.exact) }
        .serialize(serializer)
}

#[derive(Debug, Serialize)]
pub(crate) struct MistakesJson {
    moves: u64,
    mistakes: u64,
    wins_let_go: u64,
    draws_let_go: u64,
}

impl From<Mistakes> for MistakesJson {
    fn from(mistakes: Mistakes) -> Self {
        let Mistakes { moves, wins_let_go, draws_let_go } = mistakes;
        Self { moves, mistakes: mistakes.count(), wins_let_go, draws_let_go }
    }
}
