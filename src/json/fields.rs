//! The parts that several answers have in common.

use serde::{Serialize, Serializer};

use crate::rules::{Dtm, Verdict};

/// Anything that goes into JSON as it prints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<T>(pub T);

impl<T: std::fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The fields `value`, `dtz`, `dtm` and `dtm_exact`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VerdictJson(pub Verdict, pub Option<Dtm>);

impl Serialize for VerdictJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            #[serde(flatten)]
            verdict: Verdict,
            #[serde(flatten)]
            dtm: DtmJson,
        }
        Fields { verdict: self.0, dtm: self.1.into() }.serialize(serializer)
    }
}

#[derive(Debug, Serialize)]
pub(super) struct DtmJson {
    dtm: Option<u16>,
    dtm_exact: Option<bool>,
}

impl From<Option<Dtm>> for DtmJson {
    fn from(dtm: Option<Dtm>) -> Self {
        Self { dtm: dtm.map(|dtm| dtm.plies), dtm_exact: dtm.map(|dtm| dtm.exact) }
    }
}
