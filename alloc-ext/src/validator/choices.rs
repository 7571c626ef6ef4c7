//! Equality among many values: `enum`, `const` and `uniqueItems`.

use alloc::vec::Vec;

use toolschema::DEPTH_LIMIT;
use toolschema::json::Digest;

use super::budget::{self, Budget, Stop};
use super::names::{Names, hash, mix};
use crate::Value;
use crate::value::text::Text;

/// The values that `enum` and `const` allow.
#[derive(Clone, Default)]
pub(super) struct Choices {
    pub strings: Names<()>,
    /// The other values, in the schema's order.
    pub others: Vec<Value>,
    /// The fingerprint, place and size of each of those, sorted.
    sorted: Vec<(u64, usize, usize)>,
}

impl Choices {
    pub(super) fn new(values: &[Value]) -> Self {
        let mut choices = Self::default();
        choices.strings.reserve(values.len());
        for value in values {
            if let Value::String(text) = value {
                choices.strings.entry(text.as_bytes(), || Text::new(text), ());
            } else {
                choices.sorted.push((
                    fingerprint(value, DEPTH_LIMIT),
                    choices.others.len(),
                    budget::size(value),
                ));
                choices.others.push(value.clone());
            }
        }
        choices.sorted.sort_unstable();
        choices
    }

    pub(super) fn len(&self) -> usize {
        self.strings.len() + self.others.len()
    }

    #[inline]
    pub(super) fn has_string(&self, text: &str) -> bool {
        self.strings.find(text.as_bytes(), 0).is_some()
    }

    #[inline]
    pub(super) fn has(&self, value: &Value, budget: &mut Budget<'_>) -> Result<bool, Stop> {
        match value {
            Value::String(text) => Ok(self.has_string(text)),
            _ if self.others.is_empty() => Ok(false),
            _ => self.has_other(value, budget),
        }
    }

    fn has_other(&self, value: &Value, budget: &mut Budget<'_>) -> Result<bool, Stop> {
        budget.spend(budget::size(value))?;
        let wanted = fingerprint(value, DEPTH_LIMIT);
        let alike = &self.sorted[self.sorted.partition_point(|entry| entry.0 < wanted)..];
        for &(_, at, size) in alike.iter().take_while(|entry| entry.0 == wanted) {
            budget.spend(size)?;
            if self.others[at] == *value {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The index of the first item that equals an earlier one.
pub(super) fn first_repeat(items: &[Value], budget: &mut Budget<'_>) -> Result<Option<usize>, Stop> {
    if items.len() < 2 {
        return Ok(None);
    }
    budget.spend(items.iter().map(budget::size).sum())?;
    let mut sorted: Vec<_> = items.iter().map(|item| fingerprint(item, DEPTH_LIMIT)).zip(0..).collect();
    sorted.sort_unstable();
    let mut first = None;
    for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
        'alike: for (count, &(_, at)) in alike.iter().enumerate() {
            for &(_, earlier) in &alike[..count] {
                budget.spend(budget::size(&items[at]))?;
                if items[earlier] == items[at] {
                    first = Some(first.map_or(at, |first: usize| first.min(at)));
                    break 'alike;
                }
            }
        }
    }
    Ok(first)
}

/// A hash that equal values share. It looks `room` levels deep.
fn fingerprint(value: &Value, room: usize) -> u64 {
    match value {
        Value::Null => 1,
        Value::Bool(value) => 2 + u64::from(*value),
        Value::Number(number) => Digest::of_number(number.exact()).0,
        Value::String(text) => hash(text.as_bytes()),
        _ if room == 0 => 4,
        Value::Array(items) => {
            items.iter().fold(5, |hash, item| mix(mix(hash, 5), fingerprint(item, room - 1)))
        }
        Value::Object(map) => map.members().iter().fold(6, |sum: u64, (key, value)| {
            sum.wrapping_add(mix(mix(hash(key.as_bytes()), fingerprint(value, room - 1)), 6))
        }),
    }
}
