//! The rules for numbers and strings, for values and for text alike.

use alloc::vec::Vec;

use toolschema::ErrorKind;
use toolschema::error::{Comparison, Expected, Unit};
use toolschema::format::Format;
use toolschema::json;

use super::budget::{Budget, Stop};
use super::node::Span;
use super::regex::Regex;
use crate::Number;

/// Whether the text of a number has no fraction.
#[inline]
pub(super) fn is_integer(text: &[u8]) -> bool {
    is_short_integer(text) || exact(text).is_some_and(json::Number::is_integer)
}

/// Whether the text of a number is a few digits, too few to charge for.
#[inline]
pub(super) fn is_short_integer(text: &[u8]) -> bool {
    text.len() <= 20 && text.iter().all(|&byte| matches!(byte, b'0'..=b'9' | b'-'))
}

fn exact(text: &[u8]) -> Option<json::Number<'_>> {
    json::Number::new(core::str::from_utf8(text).ok()?)
}

const PLACES: usize = 18;

/// The number times 10^[`PLACES`], if it is short and has no exponent. Nearly all are.
#[inline]
fn fixed_point(text: &[u8]) -> Option<i128> {
    const POWERS: [u64; PLACES + 1] = {
        let mut powers = [1; PLACES + 1];
        let mut at = PLACES;
        while at > 0 {
            powers[at - 1] = powers[at] * 10;
            at -= 1;
        }
        powers
    };
    let unsigned = text.strip_prefix(b"-").unwrap_or(text);
    if unsigned.len() > PLACES + 1 {
        return None;
    }
    let (mut digits, mut places) = (0u64, 0);
    for (at, &byte) in unsigned.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + u64::from(byte - b'0'),
            b'.' => places = unsigned.len() - at - 1,
            _ => return None,
        }
    }
    let magnitude = i128::from(digits) * i128::from(*POWERS.get(places)?);
    Some(if unsigned.len() < text.len() { -magnitude } else { magnitude })
}

#[derive(Clone)]
struct Bound {
    comparison: Comparison,
    number: Number,
    fixed: Option<i128>,
}

#[derive(Clone, Default)]
pub(super) struct NumberRules(Vec<Bound>);

impl NumberRules {
    pub(super) fn add(&mut self, comparison: Comparison, number: &Number) {
        self.0.push(Bound { comparison, number: number.clone(), fixed: fixed_point(number.0.as_bytes()) });
    }

    /// The first bound that the text of a number breaks.
    #[inline]
    pub(super) fn broken(&self, text: &[u8], budget: &mut Budget<'_>) -> Result<Option<Expected<'_>>, Stop> {
        let fixed = fixed_point(text);
        for bound in &self.0 {
            let holds = match (fixed, bound.fixed) {
                (Some(value), Some(divisor)) if bound.comparison == Comparison::MultipleOf => {
                    value % divisor == 0
                }
                (Some(value), Some(limit)) => bound.comparison.admits(value.cmp(&limit)),
                _ => bound.admits(text, budget)?,
            };
            if !holds {
                return Ok(Some(Expected::Number(bound.comparison, bound.number.as_str())));
            }
        }
        Ok(None)
    }
}

impl Bound {
    fn admits(&self, text: &[u8], budget: &mut Budget<'_>) -> Result<bool, Stop> {
        budget.spend(4 + (text.len() + self.number.0.as_bytes().len()) / 4)?;
        Ok(exact(text).is_some_and(|value| match self.comparison {
            Comparison::MultipleOf => value.is_multiple_of(self.number.exact()) == Some(true),
            comparison => comparison.admits(value.compare(self.number.exact())),
        }))
    }
}

#[derive(Clone, Default)]
pub(super) struct StringRules {
    pub length: Span,
    pub format: Option<&'static Format>,
    /// The regex's place in the program.
    pub pattern: Option<usize>,
}

impl StringRules {
    /// The first rule that `text` breaks.
    #[inline]
    pub(super) fn broken<'a>(
        &self,
        text: &str,
        regexes: &'a [Regex],
        budget: &mut Budget<'_>,
    ) -> Result<Option<(ErrorKind, Expected<'a>)>, Stop> {
        budget.spend(text.len() / 8)?;
        // A character takes one to four bytes, which mostly settles it without counting.
        if (text.len() > self.length.max || text.len().div_ceil(4) < self.length.min)
            && let Some(expected) = self.length.broken(text.chars().count(), Unit::Characters)
        {
            return Ok(Some((ErrorKind::WrongLength, expected)));
        }
        if let Some(format) = self.format
            && !format.accepts(text)
        {
            return Ok(Some((ErrorKind::WrongFormat, Expected::Format(format))));
        }
        if let Some(regex) = self.pattern.map(|at| &regexes[at])
            && !regex.is_match(text, budget)?
        {
            return Ok(Some((ErrorKind::PatternMismatch, Expected::Pattern(&regex.source))));
        }
        Ok(None)
    }
}

impl Span {
    /// What `count` should have been, if it is outside the span.
    #[inline]
    pub(super) fn broken(self, count: usize, unit: Unit) -> Option<Expected<'static>> {
        let (comparison, limit) = match count {
            _ if self.holds(count) => return None,
            _ if self.min == self.max => (Comparison::Exactly, self.min),
            _ if count < self.min => (Comparison::AtLeast, self.min),
            _ => (Comparison::AtMost, self.max),
        };
        Some(Expected::Count(comparison, limit, unit))
    }
}
