//! Tells whether a reply says the same thing twice: in two candidates, or under one key.

use alloc::string::String;

use toolschema::Coercion;
use toolschema::error::Step;
use toolschema::json::{JsonStr, Reader, Token};

use super::Repair;
use crate::{Map, Number, Value};

/// Whether two values that fit are equal once the `coercions` that were made in either are allowed for.
pub(super) fn same(a: &Value, b: &Value, coercions: [&[Repair]; 2]) -> bool {
    Comparison { coercions, path: String::new() }.values(a, b)
}

struct Comparison<'a> {
    coercions: [&'a [Repair]; 2],
    path: String,
}

impl Comparison<'_> {
    /// What was done here to the first value, or to the second.
    fn coercion(&self, side: usize) -> Option<Coercion> {
        self.coercions[side].iter().find_map(|repair| match repair {
            Repair::Coerced { path, coercion } if *path == self.path => Some(*coercion),
            _ => None,
        })
    }

    fn decoded(&self, side: usize, value: &Value) -> Option<Value> {
        let text = value.as_str()?;
        self.coercion(side)
            .filter(|coercion| *coercion != Coercion::LetterCase)
            .and_then(|_| text.parse().ok())
    }

    fn values(&mut self, a: &Value, b: &Value) -> bool {
        let (decoded_a, decoded_b) = (self.decoded(0, a), self.decoded(1, b));
        match (decoded_a.as_ref().unwrap_or(a), decoded_b.as_ref().unwrap_or(b)) {
            (Value::Array(a), Value::Array(b)) => {
                let mut pairs = a.iter().zip(b.iter()).enumerate();
                a.len() == b.len()
                    && pairs.all(|(at, (a, b))| self.child(Step::Index(at), [Some(a), Some(b)]))
            }
            (Value::Object(a), Value::Object(b)) => {
                let mut keys = a.keys().chain(b.keys().filter(|key| !a.contains_key(key)));
                keys.all(|key| self.child(Step::Key(JsonStr::verbatim(key)), [a.get(key), b.get(key)]))
            }
            (Value::String(a), Value::String(b)) if self.coercion(0).or(self.coercion(1)).is_some() => {
                a.eq_ignore_ascii_case(b)
            }
            (a, b) => a == b,
        }
    }

    fn child(&mut self, step: Step<'_>, values: [Option<&Value>; 2]) -> bool {
        let length = self.path.len();
        _ = step.write(&mut self.path, length == 0);
        let same = match values {
            [Some(a), Some(b)] => self.values(a, b),
            [a, _] => self.coercion(usize::from(a.is_none())) == Some(Coercion::NullAsAbsent),
        };
        self.path.truncate(length);
        same
    }
}

/// The value of well-formed `json`, if it repeats keys and only with equal values.
pub(super) fn without_repeats(json: &str) -> Option<Value> {
    let mut repeats = false;
    merged(&mut Reader::new(json), &mut repeats).filter(|_| repeats)
}

fn merged(reader: &mut Reader<'_>, repeats: &mut bool) -> Option<Value> {
    Some(match reader.token().ok()? {
        Token::Null => Value::Null,
        Token::Bool(value) => value.into(),
        Token::Number(number) => Number::from(number).into(),
        Token::String(text) => text.to_cow().into_owned().into(),
        Token::Array => {
            let mut items = alloc::vec::Vec::new();
            while reader.next_item(items.is_empty()).ok()? {
                items.push(merged(reader, repeats)?);
            }
            items.into()
        }
        Token::Object => {
            let mut map = Map::new();
            while let Some(key) = reader.next_key(map.is_empty()).ok()? {
                let (key, value) = (key.to_cow(), merged(reader, repeats)?);
                if let Some(earlier) = map.insert(&key, value) {
                    *repeats = true;
                    (map.get(&key) == Some(&earlier)).then_some(())?;
                }
            }
            map.into()
        }
    })
}
