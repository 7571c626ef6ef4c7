//! Patterns run by `fancy-regex`, with its backtracking paid for from the budget.

use alloc::format;
use alloc::string::{String, ToString};

use fancy_regex::{CompileError, Error, Regex, RegexBuilder};

use super::translate::{Translation, translate};
use super::{Refusal, out_of_memory};
use crate::validator::SchemaErrorKind;
use crate::validator::budget::{Budget, Stop, TOO_COMPLEX};

/// The engine does not tell a pattern's size, so the smaller limit is tried first.
const SIZES: [usize; 2] = [64 << 10, 4 << 20];
/// Nor does it tell how far it backtracked, so a match starts with this limit and pays for each higher one.
const FREE_BACKTRACKS: usize = 1 << 10;
const MOST_BACKTRACKS: usize = 1 << 22;

#[derive(Clone)]
pub(super) struct Fancy {
    regex: Regex,
    translation: Translation,
    size: usize,
}

fn build(pattern: &str, size: usize, backtracks: usize) -> Result<Regex, Error> {
    RegexBuilder::new(pattern).delegate_size_limit(size).backtrack_limit(backtracks).build()
}

/// What is wrong, unless it is only the size. Positions are left out, since they are in the translation.
fn malformed(error: &Error) -> Option<String> {
    let cause = match error {
        Error::ParseError(_, cause) => cause.to_string(),
        Error::CompileError(cause) => match &**cause {
            CompileError::InnerError(inner) => inner.syntax_error()?.to_string(),
            cause => cause.to_string(),
        },
        cause => cause.to_string(),
    };
    Some(format!("is malformed: {}", cause.lines().last().unwrap_or_default().trim_start_matches("error: ")))
}

impl Fancy {
    pub(super) fn new(source: &str, memory: &mut usize) -> Result<Self, Refusal> {
        let translation = translate(source).map_err(|fault| (SchemaErrorKind::Invalid, fault.into()))?;
        for size in SIZES {
            // The limit holds for each stretch between lookarounds, not for the whole.
            let total = size.saturating_mul(1 + translation.backtracking_parts);
            *memory = memory.checked_sub(total).ok_or_else(out_of_memory)?;
            match build(&translation.pattern, size, FREE_BACKTRACKS) {
                Ok(regex) => return Ok(Self { regex, translation, size }),
                Err(error) => {
                    malformed(&error).map_or(Ok(()), |cause| Err((SchemaErrorKind::Invalid, cause)))?
                }
            }
        }
        Err(out_of_memory())
    }

    pub(super) fn backtracks(&self) -> bool {
        self.translation.backtracking_parts > 0
    }

    /// A rough bound for a pattern that the core could not measure.
    pub(super) fn most_states(&self) -> usize {
        self.translation.pattern.len().saturating_mul(self.translation.counted.max(1))
    }

    pub(super) fn is_match(&self, text: &str, budget: &mut Budget<'_>) -> Result<bool, Stop> {
        // The engine's limit does not count reading the same text again from many places.
        if self.backtracks() && self.translation.free_repeats > 1 {
            budget.spend(text.len().saturating_mul(text.len()) / 128)?;
        }
        // Nor going round a counted group, from each place.
        if self.backtracks() {
            budget.spend((self.translation.forced_rounds / 16).saturating_mul(1 + text.len()))?;
        }
        let (mut verdict, mut limit) = (self.regex.is_match(text), FREE_BACKTRACKS);
        while verdict.is_err() && limit < MOST_BACKTRACKS {
            limit *= 4;
            budget.spend(limit + self.size / 64)?;
            verdict =
                build(&self.translation.pattern, self.size, limit).and_then(|regex| regex.is_match(text));
        }
        verdict.map_err(|_| TOO_COMPLEX)
    }
}
