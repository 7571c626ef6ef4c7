//! Seeded instances of a JSON Schema, valid and nearly so, and the rule that a decoder must meet on them.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const WORDS: &[&str] = &[
    "",
    "a",
    "B",
    "x",
    "AB",
    "BOS",
    "LHR-12",
    "ABCDE",
    "ab1",
    "é",
    "日本語",
    "😀😀",
    "a\"b\\c",
    "two\nlines",
    "\0",
    "42",
    "true",
    "null",
    "[]",
    "{}",
    "celsius",
    "127.0.0.1:80",
    "a string that is longer than all the others here",
];

/// Each format, with strings in it and then one that just misses.
const FORMATS: &[(&str, &[&str])] = &[
    ("email", &["ada@example.com", "a.b+c@x.org", "ada@"]),
    ("date", &["2024-02-29", "1815-12-10", "2023-02-29"]),
    ("time", &["08:30:00Z", "23:20:50.52+01:00", "08:30:00"]),
    ("date-time", &["2024-02-29T08:30:00Z", "1996-12-19t16:39:57.5-08:00", "2024-02-29 08:30"]),
    ("duration", &["P1DT2H", "P3W", "PT"]),
    ("uuid", &["123e4567-e89b-12d3-a456-426614174000", "123e4567e89b12d3a456426614174000"]),
    ("uri", &["https://example.com/a?b=c#d", "urn:isbn:1", "//example.com"]),
    ("hostname", &["example.com", "a-b", "-a.com"]),
    ("ipv4", &["192.0.2.1", "0.0.0.0", "192.0.2.01"]),
    ("ipv6", &["::1", "2001:DB8::192.0.2.1", "1::2::3"]),
];

const NUMBERS: &[f64] = &[
    0.0, 1.0, -1.0, 2.0, 3.0, 4.0, 6.0, 9.0, 10.0, 11.0, 30.0, 61.0, -5.0, 101.0, 127.0, 128.0, -129.0,
    255.0, 256.0, 1000.0, 32768.0, 65536.0, 5e9, -5e9, 0.0625, 0.25, 0.5, 0.75, -1.5, 19.5,
];

/// Makes instances of one schema.
pub struct Instances<'a> {
    root: &'a Value,
    rng: Rng,
}

impl<'a> Instances<'a> {
    /// The same seed gives the same instances.
    pub fn new(root: &'a Value, seed: u64) -> Self {
        Self { root, rng: Rng::with_seed(seed) }
    }

    /// An instance that is most likely valid.
    pub fn plausible(&mut self) -> Value {
        self.fitting(self.root, 0)
    }

    /// A plausible instance with one change.
    pub fn mutated(&mut self) -> Value {
        let mut value = self.plausible();
        self.mutate(&mut value);
        value
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn fitting(&mut self, schema: &Value, depth: usize) -> Value {
        if let Some(reference) = schema["$ref"].as_str() {
            return self.fitting(self.root.pointer(&reference[1..]).unwrap(), depth);
        }
        if let Some(branches) = schema.get("anyOf").or(schema.get("oneOf")).and_then(Value::as_array) {
            // Past some depth, `null` ends a recursion.
            let null = branches.iter().find(|branch| depth > 5 && branch["type"] == "null");
            let branch = null.unwrap_or(&branches[self.rng.usize(..branches.len())]);
            return self.fitting(branch, depth);
        }
        if let Some(values) = schema["enum"].as_array() {
            return self.pick(values);
        }
        let kind = schema["type"].as_array().map_or(schema["type"].clone(), |kinds| self.pick(kinds));
        match kind.as_str() {
            Some("null") => Value::Null,
            Some("boolean") => self.rng.bool().into(),
            Some("integer") => self.number(schema, true),
            Some("number") => self.number(schema, false),
            Some("string") => self.string(schema).into(),
            Some("array") => {
                let least = schema["minItems"].as_u64().unwrap_or(0);
                let most = schema["maxItems"].as_u64().unwrap_or(3).min(if depth > 4 { 0 } else { 3 });
                let item = |index| schema["prefixItems"].get(index as usize).unwrap_or(&schema["items"]);
                (0..self.rng.u64(least..=most.max(least)))
                    .map(|at| self.fitting(item(at), depth + 1))
                    .collect()
            }
            Some("object") => self.object(schema, depth).into(),
            _ => self.any(),
        }
    }

    fn object(&mut self, schema: &Value, depth: usize) -> Map<String, Value> {
        let mut object = Map::new();
        let others = &schema["additionalProperties"];
        while *others != false && self.rng.u8(..3) == 0 {
            let names = schema.get("propertyNames").cloned().unwrap_or(json!({"type": "string"}));
            object.insert(
                self.fitting(&names, depth).as_str().unwrap().into(),
                self.fitting(others, depth + 1),
            );
        }
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            let required = schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key)));
            if required || depth < 5 && self.rng.bool() {
                object.insert(key.clone(), self.fitting(property, depth + 1));
            }
        }
        object
    }

    fn number(&mut self, schema: &Value, integer: bool) -> Value {
        let bound = |keyword: &str| schema[keyword].as_f64();
        let fits = |n: &f64| {
            (!integer || n.fract() == 0.0 && n.abs() < 2e9)
                && bound("minimum").is_none_or(|min| *n >= min)
                && bound("maximum").is_none_or(|max| *n <= max)
                && bound("exclusiveMinimum").is_none_or(|min| *n > min)
                && bound("exclusiveMaximum").is_none_or(|max| *n < max)
                && bound("multipleOf").is_none_or(|step| (n / step).fract() == 0.0)
        };
        let candidates = NUMBERS.iter().copied().chain(bound("minimum")).chain(bound("maximum"));
        number(self.pick(&candidates.filter(fits).collect::<Vec<_>>()))
    }

    fn string(&mut self, schema: &Value) -> &'static str {
        if let Some((_, samples)) = FORMATS.iter().find(|(name, _)| schema["format"] == *name) {
            let misses = self.rng.u8(..24) == 0;
            return if misses {
                samples[samples.len() - 1]
            } else {
                self.pick(&samples[..samples.len() - 1])
            };
        }
        let pattern = schema["pattern"].as_str().map(|source| regex::Regex::new(source).unwrap());
        let lengths = schema["minLength"].as_u64().unwrap_or(0)..=schema["maxLength"].as_u64().unwrap_or(99);
        let fits = |word: &&str| {
            lengths.contains(&(word.chars().count() as u64))
                && pattern.as_ref().is_none_or(|pattern| pattern.is_match(word))
        };
        self.pick(&WORDS.iter().copied().filter(fits).collect::<Vec<_>>())
    }

    fn any(&mut self) -> Value {
        match self.rng.u8(..8) {
            0 => Value::Null,
            1 => self.rng.bool().into(),
            2 | 3 => number(self.pick(NUMBERS)),
            4 | 5 => self.pick(WORDS).into(),
            6 => (0..self.rng.u8(..3)).map(|_| self.any()).collect(),
            _ => (0..self.rng.u8(..3)).map(|_| (self.pick(WORDS), self.any())).collect(),
        }
    }

    fn mutate(&mut self, value: &mut Value) {
        match (self.rng.u8(..10), value) {
            (..6, Value::Object(members)) if !members.is_empty() => {
                let index = self.rng.usize(..members.len());
                self.mutate(members.values_mut().nth(index).unwrap());
            }
            (..5, Value::Array(items)) if !items.is_empty() => {
                let index = self.rng.usize(..items.len());
                self.mutate(&mut items[index]);
            }
            (6 | 7, Value::Object(members)) if !members.is_empty() => {
                let key = self.pick(&members.keys().cloned().collect::<Vec<_>>());
                members.remove(&key);
            }
            (..9, Value::Object(members)) => _ = members.insert(self.pick(WORDS).into(), self.any()),
            (5 | 6, Value::Array(items)) => items.extend(items.first().cloned()),
            (7, Value::Array(items)) => _ = items.pop(),
            (8, Value::Array(items)) => items.push(self.any()),
            (..3, value @ Value::Number(_)) => {
                *value = number(value.as_f64().unwrap() + self.pick(&[-1.0, 1.0, 0.5]))
            }
            (..7, value @ Value::Number(_)) => *value = number(self.pick(NUMBERS)),
            (..2, Value::String(text)) => *text += self.pick(WORDS),
            (2, Value::String(text)) => *text = text.to_uppercase(),
            (3, Value::String(text)) => _ = text.pop(),
            (..7, Value::String(text)) => *text = self.pick(WORDS).into(),
            (_, value) => *value = self.any(),
        }
    }

    /// `value` as text, with keys in any order, white space, escapes and other spellings of numbers.
    pub fn spell(&mut self, value: &Value) -> String {
        let text = match value {
            Value::String(text) => self.quote(text),
            Value::Number(number) if number.as_i64().is_some_and(|n| n.abs() < 1 << 40) => {
                format!("{number}{}", self.pick(&["", "", "", "", ".0", "e0", ".00E+0"]))
            }
            Value::Array(items) => {
                format!("[{}]", items.iter().map(|item| self.spell(item)).collect::<Vec<_>>().join(","))
            }
            Value::Object(members) => {
                let member = |(key, value): (&String, _)| {
                    format!("{}{}{}:{}", self.space(), self.quote(key), self.space(), self.spell(value))
                };
                let mut members: Vec<_> = members.iter().map(member).collect();
                self.rng.shuffle(&mut members);
                format!("{{{}{}}}", members.join(","), self.space())
            }
            _ => value.to_string(),
        };
        format!("{}{text}{}", self.space(), self.space())
    }

    fn space(&mut self) -> &'static str {
        self.pick(&["", "", "", "", "", " ", "\n  ", "\r\n\t"])
    }

    fn quote(&mut self, text: &str) -> String {
        if self.rng.u8(..4) > 0 {
            return json!(text).to_string();
        }
        let escaped = text.chars().map(|c| match self.rng.bool() && c.is_alphanumeric() {
            true => c.to_string(),
            false => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
        });
        format!("\"{}\"", escaped.collect::<String>())
    }
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// An independent validator for `schema`, with formats on.
pub fn oracle(schema: &Value) -> jsonschema::Validator {
    jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap()
}

/// Whether a decoder's `verdict` on `instance` is the validator's, or one of the documented exceptions.
pub fn agrees(validator: &jsonschema::Validator, instance: &Value, verdict: Result<(), &str>) -> bool {
    match (verdict, validator.is_valid(instance)) {
        (Ok(()), true) | (Err(_), false) => true,
        (Ok(()), false) => {
            let nulls = drop_nulls(&mut instance.clone(), &mut 0);
            (1..1 << nulls.min(12)).any(|mut choice| {
                let mut instance = instance.clone();
                drop_nulls(&mut instance, &mut choice);
                validator.is_valid(&instance)
            })
        }
        (Err(message), true) => [" that fits ", " bytes, got "].iter().any(|limit| message.contains(limit)),
    }
}

/// Drops the `null` members picked by the bits of `choice`, and counts them all.
fn drop_nulls(value: &mut Value, choice: &mut u32) -> u32 {
    let mut count = 0;
    match value {
        Value::Array(items) => count = items.iter_mut().map(|item| drop_nulls(item, choice)).sum(),
        Value::Object(members) => members.retain(|_, member| {
            count += drop_nulls(member, choice) + u32::from(member.is_null());
            !member.is_null() || std::mem::replace(choice, *choice >> 1) & 1 == 0
        }),
        _ => {}
    }
    count
}
