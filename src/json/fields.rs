//! The parts that several answers have in common.

use serde::{Serialize, Serializer};

use crate::rules::{Dtm, Rules, Variant, Verdict};

/// Anything that goes into JSON as it prints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<T>(pub T);

impl<T: std::fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The rules that values depend on.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct RulesJson {
    variant: Variant,
    flying: bool,
    draw_after: Option<u16>,
    take_from_mills: bool,
}

impl From<Rules> for RulesJson {
    fn from(rules: Rules) -> Self {
        Self {
            variant: rules.variant(),
            flying: rules.flying(),
            draw_after: rules.draw_limit().plies(),
            take_from_mills: rules.take_from_mills(),
        }
    }
}

/// The rules that values depend on, and the one that they do not.
#[derive(Debug, Serialize)]
pub(crate) struct AllRules {
    #[serde(flatten)]
    solved: RulesJson,
    repetition: bool,
}

impl From<Rules> for AllRules {
    fn from(rules: Rules) -> Self {
        Self { solved: rules.into(), repetition: rules.repetition() }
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
