//! A schema as a document, for those who describe it or compare with it instead of validating.

use alloc::borrow::Cow;

use crate::{Validator, Value};

/// Where a schema comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Declared(&'static str),
    Compiled(&'a Validator),
}

impl<'a> Source<'a> {
    pub fn schema(self) -> Cow<'a, Value> {
        match self {
            // Only a schema that nests past the depth limit fails to parse.
            Self::Declared(text) => Cow::Owned(text.parse().unwrap_or_default()),
            Self::Compiled(validator) => Cow::Borrowed(validator.schema()),
        }
    }
}

/// The part of `root` that a `$ref` names, by pointer, anchor or `$id`.
pub(crate) fn resolve<'a>(root: &'a Value, reference: &str) -> Option<&'a Value> {
    let local = root["$id"].as_str().and_then(|id| reference.strip_prefix(id)).unwrap_or(reference);
    let fragment = local.strip_prefix('#');
    fragment.and_then(|pointer| root.pointer(pointer)).or_else(|| {
        let mut parts = root.descendants().map(|(_, part)| part);
        parts
            .find(|part| part["$id"] == reference || fragment.is_some_and(|anchor| part["$anchor"] == anchor))
    })
}
