//! An object that grows from deltas.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt::{self, Display};

use toolschema::RawJson;

/// Strings that a delta states again instead of continuing.
const RESTATED: [&str; 4] = ["role", "type", "id", "name"];

/// Keys and values stay as the JSON text that they came in, so nothing is decoded only to be encoded again.
#[derive(Default)]
pub(super) struct Draft(BTreeMap<String, String>);

impl Draft {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    /// Sets a member to this JSON. `null` replaces nothing.
    pub fn set(&mut self, key: &str, json: &str) {
        match self.0.get_mut(key) {
            Some(old) if json == "null" || old == json => {}
            Some(old) => json.clone_into(old),
            None => _ = self.0.insert(key.into(), json.into()),
        }
    }

    pub fn set_all(&mut self, object: RawJson<'_>) {
        object.members().for_each(|(key, value)| self.set(key.raw(), value.as_json()));
    }

    /// Continues a string or an array with this JSON, or sets another value.
    pub fn extend(&mut self, key: &str, json: &str) {
        match (self.0.get_mut(key), json.as_bytes()) {
            (Some(_), b"\"\"") => {}
            (Some(old), [b'"', ..]) if old.starts_with('"') && !RESTATED.contains(&key) => {
                old.pop();
                old.push_str(&json[1..]);
            }
            (Some(old), [b'[', items @ .., _]) if old.starts_with('[') => {
                if !items.trim_ascii().is_empty() {
                    old.truncate(old[..old.len() - 1].trim_ascii_end().len());
                    old.extend([if old.len() > 1 { "," } else { "" }, &json[1..]]);
                }
            }
            _ => self.set(key, json),
        }
    }
}

impl Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (index, (key, json)) in self.0.iter().enumerate() {
            write!(f, "{}\"{key}\":{json}", if index == 0 { "" } else { "," })?;
        }
        f.write_str("}")
    }
}

/// The values of these keys in an object, found in one pass. `null` counts as absent.
pub(super) fn pick<'a, const N: usize>(object: RawJson<'a>, keys: [&str; N]) -> [Option<RawJson<'a>>; N] {
    let mut values = [None; N];
    for (key, value) in object.members().filter(|(_, value)| !value.is_null()) {
        if let Some(index) = keys.iter().position(|wanted| key == *wanted) {
            values[index] = Some(value);
        }
    }
    values
}

/// The number in an `index` member.
pub(super) fn index(value: Option<RawJson<'_>>) -> Option<u64> {
    value?.as_json().parse().ok()
}
