//! Why a reply gives no value.

use core::fmt::{self, Display, Formatter};

use toolschema::ErrorKind;

use crate::Errors;

/// Why a reply gives no value. It displays in words that a model can act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtractError {
    kind: ExtractErrorKind,
    errors: Errors,
}

/// The kind of an [`ExtractError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExtractErrorKind {
    /// The reply holds no JSON outside its reasoning, or only empty brackets in a sentence.
    NoValue,
    /// The reply ends inside a value or inside its reasoning, or the model ran out of tokens.
    Truncated,
    /// The reply holds different values that fit.
    Ambiguous,
    /// The JSON is broken, and any repair would be a guess.
    Syntax,
    /// The value does not fit the schema, or fails a check.
    Invalid,
    /// The reply only repeats the schema.
    SchemaEcho,
    /// A limit on depth or work was reached, so the reply was not judged.
    Limit,
    /// The provider said that the model refused. Only [`enforce`](crate::enforce()) gives this.
    Refused,
}

impl ExtractError {
    pub(crate) fn new(kind: ExtractErrorKind, message: impl Display) -> Self {
        let detail = match kind {
            ExtractErrorKind::NoValue | ExtractErrorKind::Syntax => ErrorKind::Syntax,
            ExtractErrorKind::Truncated => ErrorKind::Truncated,
            ExtractErrorKind::Ambiguous => ErrorKind::Ambiguous,
            ExtractErrorKind::Limit => ErrorKind::TooComplex,
            ExtractErrorKind::SchemaEcho => ErrorKind::NoMatch,
            ExtractErrorKind::Invalid | ExtractErrorKind::Refused => ErrorKind::Rejected,
        };
        // The core has words of its own for some kinds, which would be said twice.
        let mut errors = Errors::new();
        errors.push(detail, "", message);
        Self { kind, errors }
    }

    /// The kind.
    pub fn kind(&self) -> ExtractErrorKind {
        self.kind
    }

    /// Each problem, with its path. There is at least one.
    pub fn errors(&self) -> &Errors {
        &self.errors
    }
}

impl From<Errors> for ExtractError {
    fn from(errors: Errors) -> Self {
        let kind = match errors.first().map(|first| first.kind()) {
            _ if errors.is_limit() => ExtractErrorKind::Limit,
            Some(ErrorKind::Truncated) => ExtractErrorKind::Truncated,
            Some(ErrorKind::Syntax) => ExtractErrorKind::Syntax,
            _ => ExtractErrorKind::Invalid,
        };
        Self { kind, errors }
    }
}

impl Display for ExtractError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.errors.fmt(f)
    }
}

impl core::error::Error for ExtractError {}
