//! The parts that several answers have in common.

use serde::{Serialize, Serializer};

use crate::rules::{Rules, Verdict};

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
    flying: bool,
    draw_after: Option<u16>,
}

impl From<Rules> for RulesJson {
    fn from(rules: Rules) -> Self {
        Self { flying: rules.flying(), draw_after: rules.draw_limit().plies() }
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

/// The fields `value` and `dtz`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VerdictJson(pub Verdict);

impl Serialize for VerdictJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Verdict", 2)?;
        fields.serialize_field("value", self.0.value.name())?;
        fields.serialize_field("dtz", &self.0.dtz)?;
        fields.end()
    }
}
