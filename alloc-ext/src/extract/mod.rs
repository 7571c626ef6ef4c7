//! Finds the one value that a model's reply gives.
//!
//! [`scan`] cuts the reply into pieces, which [`mend`] rewrites as strict JSON or [`brackets`] skips. [`choose`]
//! applies the policy to them. Only the [`target`] knows whether the result is a declared type or a [`Value`].

mod brackets;
mod choose;
mod equal;
mod error;
mod mend;
mod outline;
mod prose;
mod repair;
mod scan;
mod sequel;
mod target;

use alloc::vec::Vec;

use toolschema::DecodeOwned;

pub use self::error::{ExtractError, ExtractErrorKind};
pub use self::repair::Repair;
pub(crate) use self::target::Target;
use crate::{Validator, Value};

/// A value from a reply, and what was done to get it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extracted<T> {
    /// The value, which fits the schema.
    pub value: T,
    /// Empty if the reply was strict JSON that fitted as it stood.
    pub repairs: Vec<Repair>,
}

/// What extraction forgives. By default that is all that cannot change a reply's meaning.
///
/// ```
/// use toolschema_ext::{ExtractOptions, extract_with};
///
/// let options = ExtractOptions::new().repair(false);
/// assert!(extract_with::<Vec<u8>>("Sure: [1, 2]", options).is_ok());
/// assert!(extract_with::<Vec<u8>>("Sure: [1, 2,]", options).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct ExtractOptions {
    strip: bool,
    repair: bool,
    coerce: bool,
    allow_extra: bool,
}

impl ExtractOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { strip: true, repair: true, coerce: true, allow_extra: false }
    }

    /// Whether fences, prose, tags and reasoning may surround the value.
    pub const fn strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }

    /// Whether syntax is repaired: comments, commas, quotes, Python's literals and repeated members.
    pub const fn repair(self, repair: bool) -> Self {
        Self { repair, ..self }
    }

    /// Whether values are [coerced](toolschema::Coercion). `null` for an optional property is absent either way.
    pub const fn coerce(self, coerce: bool) -> Self {
        Self { coerce, ..self }
    }

    /// Whether a closed object may have unknown keys. A declared type ignores them and a [`Value`] keeps them.
    pub const fn allow_extra(self, allow_extra: bool) -> Self {
        Self { allow_extra, ..self }
    }
}

impl Default for ExtractOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Finds the `T` in a model's reply. Nothing is guessed: a reply that is cut off or ambiguous is an error.
///
/// ```
/// use toolschema_ext::{ExtractErrorKind, extract};
///
/// let found = extract::<Vec<u8>>("<think>[9]?</think> The pins are [2, '4',].")?;
/// assert_eq!(found.value, [2, 4]);
///
/// assert_eq!(extract::<Vec<u8>>("[2, 4").unwrap_err().kind(), ExtractErrorKind::Truncated);
/// # Ok::<(), toolschema_ext::ExtractError>(())
/// ```
pub fn extract<T: DecodeOwned>(reply: &str) -> Result<Extracted<T>, ExtractError> {
    extract_with(reply, ExtractOptions::new())
}

/// [`extract`] with other options.
pub fn extract_with<T: DecodeOwned>(
    reply: &str,
    options: ExtractOptions,
) -> Result<Extracted<T>, ExtractError> {
    Target::declared().extract(reply, options)
}

impl Validator {
    /// Finds the value that fits this schema in a model's reply, as [`extract`] does for a declared type.
    pub fn extract(&self, reply: &str) -> Result<Extracted<Value>, ExtractError> {
        self.extract_with(reply, ExtractOptions::new())
    }

    /// [`extract`](Self::extract) with other options.
    pub fn extract_with(
        &self,
        reply: &str,
        options: ExtractOptions,
    ) -> Result<Extracted<Value>, ExtractError> {
        Target::compiled(self).extract(reply, options)
    }
}
