//! What extraction asks of a schema besides a verdict: its type and property names, and whether a value is an echo of it.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec;
use core::cell::OnceCell;

use toolschema::json::Reader;

use super::brackets::outer_keys;
use crate::Value;
use crate::source::{Source, resolve};

/// Keywords that hold subschemas. Data seldom has such a key, unless the schema names it.
const STRUCTURE: [&str; 6] = ["properties", "$defs", "definitions", "anyOf", "oneOf", "allOf"];

/// A schema, read only when a reply calls for it.
pub(super) struct Outline<'a> {
    source: Source<'a>,
    study: OnceCell<Box<Study<'a>>>,
}

struct Study<'a> {
    schema: Cow<'a, Value>,
    /// Of the value itself, and of its items.
    names: [BTreeSet<String>; 2],
}

impl<'a> Outline<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { source, study: OnceCell::new() }
    }

    fn study(&self) -> &Study<'a> {
        self.study.get_or_init(|| {
            let schema = self.source.schema();
            Box::new(Study { names: names(&schema), schema })
        })
    }

    fn names(&self, of_items: bool) -> &BTreeSet<String> {
        &self.study().names[usize::from(of_items)]
    }

    /// Whether the schema, or a branch of it, asks for a string.
    pub fn takes_string(&self) -> bool {
        let schema = &*self.study().schema;
        let branches = schema["anyOf"].as_array().unwrap_or_default();
        branches.iter().chain([schema]).any(|branch| branch["type"] == "string")
    }

    /// Whether `text`, which need not parse, has one of the schema's property names where the schema has it.
    pub fn is_attempt(&self, text: &str) -> bool {
        if !text.starts_with(['{', '[']) {
            return false;
        }
        let mut keys = outer_keys(text).peekable();
        keys.peek().is_some() && keys.any(|key| self.names(text.starts_with('[')).contains(key))
    }

    /// Whether an object that does not parse set out to be the schema.
    pub fn is_broken_echo(&self, text: &str) -> bool {
        let is_structure = |key: &str| STRUCTURE.contains(&key) && !self.names(false).contains(key);
        text.starts_with('{')
            && outer_keys(text).any(is_structure)
            && outer_keys(text).all(|key| self.is_keyword(key))
    }

    /// Whether `json` is the schema, whole, abridged or filled in, or the schema's `properties`.
    #[inline]
    pub fn is_echo(&self, json: &str) -> bool {
        self.may_be_echo(json) && self.copies_schema(json)
    }

    #[cold]
    fn copies_schema(&self, json: &str) -> bool {
        let (Ok(value), schema) = (json.parse::<Value>(), &*self.study().schema) else { return false };
        let Some(members) = value.as_object() else { return false };
        let names = self.names(false);
        let copies = |keyword: &str| match value.get(keyword) {
            _ if names.contains(keyword) => false,
            Some(Value::Object(inner)) if keyword == "properties" => {
                inner.keys().any(|key| names.contains(key))
            }
            Some(_) => schema.get(keyword).is_some(),
            None => false,
        };
        let declares = |(key, member): (&str, &Value)| {
            let declared = &schema["properties"][key];
            let Some(copy) = member.as_object().filter(|copy| !copy.is_empty()) else { return false };
            let has_its_type = copy.get("type").map_or(member == declared, |name| *name == declared["type"]);
            has_its_type && copy.keys().all(|keyword| declared.get(keyword).is_some())
        };
        value == *schema || STRUCTURE.into_iter().any(copies) || members.iter().all(declares)
    }

    /// A quick test, which most answers fail at their first member: each has a keyword or holds an object with one.
    fn may_be_echo(&self, json: &str) -> bool {
        let mut reader = Reader::new(json);
        let mut first = true;
        if !reader.eat(b'{') {
            return false;
        }
        let mut has_structure = false;
        while let Ok(Some(key)) = reader.next_key(core::mem::take(&mut first)) {
            let mut inner = reader;
            let holds_schema = inner.eat(b'{')
                && matches!(inner.next_key(true), Ok(Some(first)) if self.is_keyword(first.raw()));
            if !holds_schema && !self.is_keyword(key.raw()) {
                return false;
            }
            has_structure |= holds_schema || !matches!(key.raw(), "title" | "description");
            _ = reader.skip(toolschema::DEPTH_LIMIT);
        }
        has_structure
    }

    fn is_keyword(&self, key: &str) -> bool {
        let is_common = matches!(
            key,
            "type"
                | "required"
                | "additionalProperties"
                | "title"
                | "description"
                | "items"
                | "enum"
                | "const"
                | "default"
                | "examples"
                | "format"
                | "propertyNames"
                | "minProperties"
                | "maxProperties"
        );
        is_common
            || key.starts_with('$')
            || STRUCTURE.contains(&key)
            || matches!(self.source, Source::Compiled(validator) if validator.schema().get(key).is_some())
    }
}

/// The property names of the value that `root` describes, and those of its items.
fn names(root: &Value) -> [BTreeSet<String>; 2] {
    let mut names = [BTreeSet::new(), BTreeSet::new()];
    let (mut pending, mut seen) = (vec![(root, 0)], BTreeSet::new());
    while let Some((schema, level)) = pending.pop() {
        if schema.as_object().is_none() || !seen.insert((core::ptr::from_ref(schema), level)) {
            continue;
        }
        let list = |keyword: &str| schema[keyword].as_array().unwrap_or_default();
        let declared = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
        names[level]
            .extend(declared.chain(list("required").iter().filter_map(Value::as_str)).map(String::from));
        let target = schema["$ref"].as_str().and_then(|reference| resolve(root, reference));
        let parts = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(list);
        pending
            .extend(parts.chain(target).chain([&schema["then"], &schema["else"]]).map(|part| (part, level)));
        if level == 0 {
            pending.push((&schema["items"], 1));
        }
    }
    names
}
