//! An object that grows from deltas.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeMap;
use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::{SyntaxError, Walk};

use crate::value::text::Text;

/// Strings that a delta states again instead of continuing.
pub(super) const RESTATED: [&str; 5] = ["role", "type", "id", "name", "channel"];

/// Keys and values stay as the JSON text that they came in, so nothing is decoded only to be encoded again.
#[derive(Default)]
pub(super) struct Draft(BTreeMap<Text, String>);

impl Draft {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key.as_bytes()).map(String::as_str)
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.0.remove(key.as_bytes())
    }

    /// Sets a member to this JSON. `null` replaces nothing.
    pub fn set(&mut self, key: &str, json: &str) {
        match self.0.get_mut(key.as_bytes()) {
            Some(old) if json == "null" || old == json => {}
            Some(old) => json.clone_into(old),
            None => _ = self.0.insert(Text::new(key), json.into()),
        }
    }

    pub fn set_all(&mut self, object: RawJson<'_>) {
        object.members().for_each(|(key, value)| self.set(key.raw(), value.as_json()));
    }

    /// Takes a member of a delta, which continues the old value unless it is [restated](RESTATED).
    pub fn extend(&mut self, key: &str, json: &str) {
        if json != "\"\"" && RESTATED.contains(&key) {
            self.set(key, json)
        } else {
            self.concatenate(key, json)
        }
    }

    /// Continues a string or an array with this JSON, or sets another value.
    pub fn concatenate(&mut self, key: &str, json: &str) {
        match (self.0.get_mut(key.as_bytes()), json.as_bytes()) {
            (Some(_), b"\"\"") => {}
            (Some(_), [b'[', items @ .., _]) if items.trim_ascii().is_empty() => {}
            (Some(old), [b'"', ..]) if old.starts_with('"') => {
                old.pop();
                old.push_str(&json[1..]);
            }
            (Some(old), [b'[', ..]) if old.starts_with('[') => {
                old.truncate(old[..old.len() - 1].trim_ascii_end().len());
                old.extend([if old.len() > 1 { "," } else { "" }, &json[1..]]);
            }
            _ => self.set(key, json),
        }
    }

    /// Adds an item to the array under `key`.
    pub fn push(&mut self, key: &str, json: &str) {
        self.extend(key, &["[", json, "]"].concat());
    }

    pub fn to_json(&self) -> String {
        let size: usize =
            self.0.iter().map(|(key, json)| key.as_bytes().len() + json.len() + r#""":,"#.len()).sum();
        let mut object = String::with_capacity(size + "{}".len());
        object.push('{');
        for (key, json) in &self.0 {
            object.push_str(if object.len() == 1 { "\"" } else { ",\"" });
            object.push_str(key.as_str());
            object.push_str("\":");
            object.push_str(json);
        }
        object + "}"
    }
}

/// The values of these keys in the JSON of an object, which is checked in the same pass. `null` counts as absent.
pub(super) fn pick<'a, const N: usize>(
    json: &'a str,
    keys: [&str; N],
) -> Result<[Option<RawJson<'a>>; N], SyntaxError> {
    let mut values = [None; N];
    Walk::text(json, |walk, key| {
        let Some(index) = keys.iter().position(|wanted| key == *wanted) else { return Ok(()) };
        walk.raw().map(|value| values[index] = Some(value).filter(|value| !value.is_null()).or(values[index]))
    })?;
    Ok(values)
}

/// The number in an `index` member.
pub(super) fn index(value: Option<RawJson<'_>>) -> Option<u64> {
    value?.as_json().parse().ok()
}
