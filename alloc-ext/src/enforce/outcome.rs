//! How the loop ends.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};

use super::AnyError;
use crate::{ExtractError, Repair};

/// A value that fits, and how it was come by.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enforced<T> {
    /// The value.
    pub value: T,
    /// How many times the model was asked.
    pub attempts: usize,
    /// The last reply, as the model wrote it.
    pub reply: String,
    /// What was done to that reply.
    pub repairs: Vec<Repair>,
}

/// A reply that gave no value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// As the model wrote it.
    pub reply: String,
    /// What was wrong with it.
    pub error: ExtractError,
}

/// Why the loop gave no value. `E` is the model's own error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EnforceError<E = AnyError> {
    /// Every attempt failed.
    Exhausted(Vec<Attempt>),
    /// The last of these attempts was a refusal.
    Refused(Vec<Attempt>),
    /// The closure failed, after these attempts. It is not called again.
    Model(E, Vec<Attempt>),
}

impl<E> EnforceError<E> {
    /// Every reply that came, in order, with its errors.
    pub fn attempts(&self) -> &[Attempt] {
        let (Self::Exhausted(attempts) | Self::Refused(attempts) | Self::Model(_, attempts)) = self;
        attempts
    }
}

impl<E: Into<AnyError>> EnforceError<E> {
    pub(super) fn boxed(self) -> EnforceError {
        match self {
            Self::Exhausted(attempts) => EnforceError::Exhausted(attempts),
            Self::Refused(attempts) => EnforceError::Refused(attempts),
            Self::Model(error, attempts) => EnforceError::Model(error.into(), attempts),
        }
    }
}

impl<E: Display> Display for EnforceError<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self, self.attempts()) {
            (Self::Model(error, _), _) => write!(f, "the model could not be asked: {error}"),
            (Self::Refused(_), [.., last]) => write!(f, "{}", last.error),
            (_, []) => f.write_str("no valid reply"),
            (_, [only]) => write!(f, "no valid reply in 1 attempt:\n{}", only.error),
            (_, all @ [.., last]) => {
                write!(f, "no valid reply in {} attempts; in the last:\n{}", all.len(), last.error)
            }
        }
    }
}

// `E` need not be an `Error`: a boxed one is not.
impl<E: Debug + Display> core::error::Error for EnforceError<E> {}
