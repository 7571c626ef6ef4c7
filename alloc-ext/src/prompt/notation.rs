//! Writes a schema as the outline of an answer, with types where the values go.
//!
//! It has no `|`, `...` or placeholder in quotes, since small models copy those into their replies.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::constraints::{VERBATIM, one_line, phrases};
use crate::Value;
use crate::source::resolve;

/// How deep a reference may be and still be written in place. It bounds the recursion.
const INLINE_DEPTH: usize = 16;

pub(super) struct Shape {
    pub text: String,
    /// Whether the schema offers `null` beside the form in `text`.
    pub takes_null: bool,
}

pub(super) fn write(root: &Value) -> Shape {
    let mut notation = Notation {
        root,
        uses: BTreeMap::new(),
        names: BTreeMap::new(),
        taken: BTreeSet::new(),
        named: Vec::new(),
        depth: 0,
    };
    for reference in root.descendants().filter_map(|(_, part)| part["$ref"].as_str()) {
        *notation.uses.entry(reference).or_default() += 1;
    }
    let mut forms = notation.forms(root, 0);
    let takes_null = forms.len() > 1 && forms.iter().any(|form| form == "null");
    forms.retain(|form| !takes_null || form != "null");
    let mut text = with_notes(forms.join(" or "), phrases(root));
    text.push_str(&comment(&[], description(root)));
    let mut next = 0;
    while let Some((name, schema)) = notation.named.get(next).cloned() {
        let form = match is_same_form(schema, root) {
            true => "this same form".into(),
            false => notation.form(schema, 0) + &comment(&[], description(schema)),
        };
        text.push_str(&format!("\nwhere {name} is {form}"));
        next += 1;
    }
    Shape { text, takes_null }
}

struct Notation<'a> {
    root: &'a Value,
    /// How often each reference stands in the schema. One that is used once is written in place.
    uses: BTreeMap<&'a str, usize>,
    /// What is written for each of the others.
    names: BTreeMap<&'a str, String>,
    taken: BTreeSet<String>,
    /// The definitions that follow the outline.
    named: Vec<(String, &'a Value)>,
    depth: usize,
}

impl<'a> Notation<'a> {
    fn form(&mut self, schema: &'a Value, indent: usize) -> String {
        with_notes(self.forms(schema, indent).join(" or "), phrases(schema))
    }

    /// The alternatives that `schema` allows, without its own constraints.
    fn forms(&mut self, schema: &'a Value, indent: usize) -> Vec<String> {
        self.cite(schema);
        if let Some(value) = schema.get("const") {
            return Vec::from([value.to_string()]);
        }
        if let Some([only]) = schema["enum"].as_array() {
            return Vec::from([only.to_string()]);
        }
        self.depth += 1;
        let list = |keyword: &str| schema[keyword].as_array().unwrap_or_default();
        let mut parts = Vec::from([self.types(schema, indent)]);
        if let Some(reference) = schema["$ref"].as_str() {
            parts.push(Vec::from([self.reference(reference, indent)]));
        }
        for branches in [list("anyOf"), list("oneOf")].into_iter().chain(list("allOf").chunks(1)) {
            parts.push(branches.iter().map(|branch| self.branch(branch, indent)).collect());
        }
        self.depth -= 1;
        parts.retain(|forms| !forms.is_empty());
        match parts.len() {
            0 => Vec::from([if *schema == false { "nothing" } else { "any" }.into()]),
            1 => parts.remove(0),
            _ => {
                let group = |forms: &Vec<String>| match forms.as_slice() {
                    [only] => only.clone(),
                    _ => format!("({})", forms.join(" or ")),
                };
                Vec::from([parts.iter().map(group).collect::<Vec<_>>().join(" & ")])
            }
        }
    }

    /// Keywords that are shown as JSON keep their references, so what those point at must follow the outline.
    fn cite(&mut self, schema: &'a Value) {
        let parts =
            VERBATIM.into_iter().filter_map(|keyword| schema.get(keyword)).flat_map(Value::descendants);
        for reference in parts.filter_map(|(_, part)| part["$ref"].as_str()) {
            let name = Value::from(reference).to_string();
            if let Some(target) = resolve(self.root, reference).filter(|_| self.taken.insert(name.clone())) {
                self.named.push((name, target));
            }
        }
    }

    fn branch(&mut self, schema: &'a Value, indent: usize) -> String {
        let notes = phrases(schema).into_iter().chain(description(schema).map(one_line)).collect();
        with_notes(self.forms(schema, indent).join(" or "), notes)
    }

    fn types(&mut self, schema: &'a Value, indent: usize) -> Vec<String> {
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| schema.get(keyword).is_some());
        let names: Vec<&str> = match &schema["type"] {
            Value::String(name) => Vec::from([name.as_str()]),
            Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
            _ if has(&["properties", "required", "additionalProperties"]) => Vec::from(["object"]),
            _ if has(&["items", "prefixItems"]) => Vec::from(["array"]),
            _ => Vec::new(),
        };
        let form = |name: &str| match name {
            "object" => self.object(schema, indent),
            "array" => self.array(schema, indent),
            scalar => scalar.into(),
        };
        names.into_iter().map(form).collect()
    }

    fn array(&mut self, schema: &'a Value, indent: usize) -> String {
        let (leading, rest) = match schema["items"].as_array() {
            Some(leading) => (leading, &schema["additionalItems"]),
            None => (schema["prefixItems"].as_array().unwrap_or_default(), &schema["items"]),
        };
        let mut items: Vec<String> = leading.iter().map(|item| self.branch(item, indent)).collect();
        if *rest == false || schema["maxItems"].as_u64() == Some(leading.len() as u64) {
            return format!("[{}]", items.join(", "));
        }
        let item = self.branch(rest, indent);
        if !items.is_empty() {
            items.push(format!("then any number of {item}"));
            return format!("[{}]", items.join(", "));
        }
        match (rest["type"].as_str(), item.as_str()) {
            (_, "any") => "array".into(),
            (Some(name), _) if item == name => format!("array of {name}s"),
            // It could not be told which list the constraints belong to.
            (Some("array"), _) if item.contains('(') => format!("[{item}]"),
            (Some(name), _) if item.starts_with(name) => {
                format!("array of {name}s{}", item[name.len()..].replacen('(', "(each: ", 1))
            }
            _ => format!("[{item}]"),
        }
    }

    fn object(&mut self, schema: &'a Value, indent: usize) -> String {
        let required = schema["required"].as_array().unwrap_or_default().iter().filter_map(Value::as_str);
        let mut unlisted: BTreeSet<&str> = required.collect();
        let (mut members, inner_margin) = (Vec::new(), "  ".repeat(indent + 2));
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            let (forms, mut notes) = (self.forms(property, indent + 1), phrases(property));
            if !unlisted.remove(key) {
                // Offered `null`, a model invents less. But where `null` is a value, it does not mean absent.
                let may_be_null = |form: &String| {
                    let mut own = form.lines().filter(|line| !line.starts_with(&inner_margin));
                    form.starts_with('<') || form.starts_with("any") || own.any(|line| line.contains("null"))
                };
                let advice = if forms.iter().any(may_be_null) {
                    "leave out if not given"
                } else {
                    "null if not given"
                };
                notes.push(advice.into());
            }
            let form = forms.join(" or ");
            let about = description(property).or_else(|| self.inlined_description(property));
            members.push((format!("{}: {form}", Value::from(key)), comment(&notes, about)));
        }
        members.extend(unlisted.into_iter().map(|key| (format!("{}: any", Value::from(key)), String::new())));
        let others = schema.get("additionalProperties").or(schema.get("unevaluatedProperties"));
        let others = others.unwrap_or(&schema["additionalProperties"]);
        if others.child_count() > 0 || (members.is_empty() && *others != false) {
            members.push((format!("<key>: {}", self.branch(others, indent + 1)), String::new()));
        }
        if members.is_empty() {
            return "{}".into();
        }
        let (margin, mut text) = ("  ".repeat(indent), String::from("{\n"));
        for (at, (member, comment)) in members.iter().enumerate() {
            let comma = if at + 1 < members.len() { "," } else { "" };
            text.push_str(&format!("{margin}  {member}{comma}{comment}\n"));
        }
        text + &margin + "}"
    }

    fn inlined_description(&self, schema: &'a Value) -> Option<&'a str> {
        let reference = schema["$ref"].as_str().filter(|reference| !self.names.contains_key(reference))?;
        description(resolve(self.root, reference)?)
    }

    fn reference(&mut self, reference: &'a str, indent: usize) -> String {
        if let Some(name) = self.names.get(reference) {
            return name.clone();
        }
        let name = match resolve(self.root, reference) {
            None => format!("any (as defined by {})", Value::from(reference)),
            // Taking the count keeps a reference to its own ancestor from being followed twice.
            Some(target)
                if self.uses.remove(reference) == Some(1)
                    && self.depth < INLINE_DEPTH
                    && reference != "#" =>
            {
                return self.form(target, indent);
            }
            Some(target) => {
                let word = reference.rsplit(['/', '#']).next().unwrap_or_default();
                let mut name: String = word.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
                name = format!("<{}>", if name.is_empty() { "Answer" } else { &name });
                if !self.taken.insert(name.clone()) {
                    name.insert_str(name.len() - 1, &format!("-{}", self.named.len()));
                }
                self.named.push((name.clone(), target));
                name
            }
        };
        self.names.insert(reference, name.clone());
        name
    }
}

/// A recursive type stands both at the root and among the definitions.
fn is_same_form(a: &Value, b: &Value) -> bool {
    let keywords = [a, b].into_iter().filter_map(Value::as_object).flat_map(|schema| schema.keys());
    keywords
        .filter(|keyword| !matches!(*keyword, "$defs" | "description"))
        .all(|keyword| a[keyword] == b[keyword])
}

fn description(schema: &Value) -> Option<&str> {
    schema["description"].as_str().filter(|text| !text.trim().is_empty())
}

fn with_notes(form: String, notes: Vec<String>) -> String {
    if notes.is_empty() { form } else { format!("{form} ({})", notes.join("; ")) }
}

fn comment(notes: &[String], description: Option<&str>) -> String {
    match (description.map(one_line), notes) {
        (None, []) => String::new(),
        (None, _) => format!(" // {}", notes.join("; ")),
        (Some(text), _) => format!(" // {}", with_notes(text, notes.to_vec())),
    }
}
