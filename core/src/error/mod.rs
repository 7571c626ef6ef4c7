//! What went wrong, where, and how to say so to a model, all without a heap.
//!
//! A [`Problem`] is a borrowed view that owns the wording. It goes to a [`Report`]: [`Error`] keeps the
//! first, and [`Errors`] keeps them all.

mod first;
mod inline;
mod list;
mod paper;
mod path;
mod problem;
mod suggest;
mod wording;

pub use first::Error;
pub(crate) use inline::{Inline, append};
pub use list::Errors;
pub(crate) use paper::{Clipped, Paper, Style};
pub(crate) use path::Place;
pub use path::Step;
pub use problem::{Comparison, Expected, Found, Names, Problem, Unit};

use crate::json::Fault;

/// The most problems reported for one value.
pub const MAX_PROBLEMS: usize = if crate::SMALL { 8 } else { 16 };

/// The last line of a list that leaves problems out.
pub const AND_MORE: &str = "\n(and more)";

/// The kind of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not JSON.
    Syntax,
    /// The text ends inside a value.
    Truncated,
    /// The bytes are not UTF-8.
    InvalidUtf8,
    /// A value has another JSON type.
    WrongType,
    /// A number breaks a bound or `multiple_of`, is not finite, or does not fit its Rust type.
    OutOfRange,
    /// A string or list is too short or too long.
    WrongLength,
    /// A string breaks its `format`.
    WrongFormat,
    /// A string does not match its `pattern`.
    PatternMismatch,
    /// A value is none of those allowed.
    UnknownVariant,
    /// A required key is absent.
    MissingKey,
    /// A key is not in the schema.
    UnknownKey,
    /// A key appears twice.
    RepeatedKey,
    /// An item of a set appears twice.
    RepeatedItem,
    /// A value fits no branch of a union, or breaks another rule of its schema.
    NoMatch,
    /// A value can be read in more than one way.
    Ambiguous,
    /// A user's `check`, `parse` or adapter refused the value.
    Rejected,
    /// No tool has that name.
    UnknownTool,
    /// Arrays and objects nest past the limit.
    TooDeep,
    /// Checking the value would take too much work.
    TooComplex,
    /// A scratch or output buffer is too small.
    BufferFull,
}

impl ErrorKind {
    /// Whether a limit was reached, so that nothing is known about the value.
    pub const fn is_limit(self) -> bool {
        matches!(self, Self::TooDeep | Self::TooComplex | Self::BufferFull)
    }
}

impl From<Fault> for ErrorKind {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Truncated => Self::Truncated,
            Fault::TooDeep => Self::TooDeep,
            _ => Self::Syntax,
        }
    }
}

/// A lossless change that made a model's value fit its schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coercion {
    /// `"42"` was read as `42`.
    QuotedNumber,
    /// `"true"` was read as `true`.
    QuotedBool,
    /// A string was read as the object or array that it holds.
    EncodedJson,
    /// An enum value was matched in another ASCII letter case.
    LetterCase,
    /// `null` was read as an absent property.
    NullAsAbsent,
}

/// Receives what decoding finds.
pub trait Report {
    /// Takes a problem.
    fn problem(&mut self, problem: &Problem<'_>);

    /// Says that decoding stopped at [`MAX_PROBLEMS`] with more to tell.
    fn overflow(&mut self) {}

    /// Takes note of a coercion. Displaying `path` reads the input up to that place, so do it sparingly.
    fn coerced(&mut self, path: &dyn core::fmt::Display, coercion: Coercion) {
        _ = (path, coercion);
    }
}
