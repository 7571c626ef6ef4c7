//! Turns public tool definitions into `impl_tool!` declarations.
//!
//! It needs only the core, so a build script can include this file with `#[path]`. The source that it writes needs
//! `toolschema` with the features `std` and `serde_json`, and the crate `serde_json`.

use std::collections::HashSet;
use std::fmt::Write;

use toolschema::RawJson;
use toolschema::json::Token;

/// A tool as its source has it.
#[derive(Clone, Debug)]
pub struct SourceTool {
    /// Unique within its file.
    pub id: String,
    /// The name, with `_` for each dot.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub schema: String,
    /// The arguments of a recorded call, and whether they fit the schema.
    pub call: Option<(String, bool)>,
}

/// What the declarations leave out because it contradicts the rest of its schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    /// Defaults that are `null`.
    pub null_defaults: usize,
    /// Defaults that break their own schema.
    pub invalid_defaults: usize,
    /// Defaults of required fields.
    pub required_defaults: usize,
    /// Each `enum` with a value of another type than its own.
    pub enums: usize,
}

/// The result of [`declarations`].
#[derive(Debug, Default)]
pub struct Declarations {
    /// A module `tool_N` with a struct `Arguments` for each tool, and a macro: `for_each_tool!(m)` expands to
    /// `m! { tool_0::Arguments, tool_1::Arguments, .. }`.
    pub source: String,
    /// What was left out on purpose.
    pub dropped: Dropped,
    /// The index of the tool of each dropped `enum`.
    pub loosened: Vec<usize>,
    /// Each construct that has no declaration.
    pub inexpressible: Vec<String>,
}

/// The tools in the text of `bfcl.jsonl`.
pub fn bfcl(text: &str) -> Vec<SourceTool> {
    let rows = text.lines().filter(|line| !line.trim().is_empty());
    rows.map(|line| source_tool(RawJson::parse(line).unwrap(), "id", "schema")).collect()
}

/// The tools in the text of `github-mcp-tools.json`.
pub fn github(text: &str) -> Vec<SourceTool> {
    RawJson::parse(text).unwrap().items().map(|row| source_tool(row, "name", "inputSchema")).collect()
}

fn source_tool(row: RawJson<'_>, id: &str, schema: &str) -> SourceTool {
    let field = |key| row.get(key).and_then(string).unwrap_or_default();
    let call = row.get("arguments").zip(row.get("valid"));
    SourceTool {
        id: field(id),
        name: field("name").replace('.', "_"),
        description: field("description"),
        schema: row.get(schema).unwrap().as_json().into(),
        call: call.map(|(arguments, valid)| (arguments.as_json().into(), valid.as_json() == "true")),
    }
}

/// Declares `tools`. With `serde`, the same types also derive `Serialize` and `Deserialize`, and an optional
/// nullable field is an `Option` in place of a `Patch`.
pub fn declarations(tools: &[SourceTool], serde: bool) -> Declarations {
    let (mut all, mut list) = (Declarations::default(), String::new());
    for (index, tool) in tools.iter().enumerate() {
        let mut module =
            Module { all: &mut all, index, serde, types: 0, items: String::new(), functions: String::new() };
        let head = format!("{}#[schema(name = {:?})]\n", docs(&tool.description), tool.name);
        let schema = RawJson::parse(&tool.schema).unwrap();
        module.note_keywords(schema);
        module.structure("Arguments", &head, schema);
        let Module { items, functions, .. } = module;
        _ = writeln!(all.source, "#[allow(dead_code, missing_docs, clippy::all)]\npub mod tool_{index} {{");
        _ = writeln!(all.source, "toolschema::impl_tool! {{\n{items}}}\n{functions}}}");
        _ = write!(list, "tool_{index}::Arguments, ");
    }
    _ = writeln!(all.source, "macro_rules! for_each_tool {{ ($then:ident) => {{ $then! {{ {list} }} }}; }}");
    all
}

/// Keywords, and the attributes that stand for them.
const CONSTRAINTS: [(&str, &str); 8] = [
    ("minimum", "min"),
    ("maximum", "max"),
    ("minLength", "min_length"),
    ("maxLength", "max_length"),
    ("minItems", "min_items"),
    ("maxItems", "max_items"),
    ("pattern", "pattern"),
    ("format", "format"),
];

/// Keywords that shape the type. `optional` is not JSON Schema, so it means nothing.
const STRUCTURAL: &str =
    "type description default properties required additionalProperties items enum anyOf oneOf optional";

struct Module<'a> {
    all: &'a mut Declarations,
    index: usize,
    serde: bool,
    types: usize,
    items: String,
    functions: String,
}

/// A Rust type, with the contents of its `#[schema]`.
struct Type {
    rust: String,
    options: Vec<String>,
    /// The wire names of a plain enum, whose variants are `V0`, `V1` and so on.
    variants: Vec<String>,
}

impl Module<'_> {
    fn note_keywords(&mut self, schema: RawJson<'_>) {
        for (key, _) in schema.members() {
            if !STRUCTURAL.split(' ').chain(CONSTRAINTS.map(|pair| pair.0)).any(|known| key == known) {
                self.all.inexpressible.push(format!("tool {}: the keyword {}", self.index, key.raw()));
            }
        }
    }

    /// An attribute that changes the wire format, which serde must see if it is there.
    fn wire(&self, option: &str) -> String {
        format!("#[{}({option})] ", if self.serde { "serde" } else { "schema" })
    }

    fn declare(&mut self, head: &str, item: &str) {
        let derives = if self.serde { ", serde::Serialize, serde::Deserialize" } else { "" };
        _ = writeln!(self.items, "#[derive(Debug{derives})]\n{head}pub {item}");
    }

    fn fresh_name(&mut self) -> String {
        self.types += 1;
        format!("Type{}", self.types)
    }

    fn structure(&mut self, name: &str, head: &str, schema: RawJson<'_>) {
        let mut required: HashSet<String> = list(schema, "required").filter_map(string).collect();
        let (mut fields, mut taken) = (String::new(), HashSet::new());
        for (key, property) in schema.get("properties").into_iter().flat_map(RawJson::members) {
            let key = key.to_cow();
            let ident = identifier(&key, &mut taken);
            fields += &docs(&property.get("description").and_then(string).unwrap_or_default());
            if ident.trim_start_matches("r#") != key {
                fields += &self.wire(&format!("rename = {key:?}"));
            }
            let (attributes, rust) = self.field(property, required.remove(&*key));
            _ = writeln!(fields, "{attributes}pub {ident}: {rust},");
        }
        for key in required {
            self.all.inexpressible.push(format!("tool {}: {key} is required but not described", self.index));
        }
        let openness = match schema.get("additionalProperties").map(RawJson::as_json) {
            Some("false") if self.serde => "#[serde(deny_unknown_fields)] ",
            Some("false") => "",
            None | Some("true") => "#[schema(allow_extra)] ",
            Some(other) => {
                self.all.inexpressible.push(format!("tool {}: other keys hold {other}", self.index));
                ""
            }
        };
        self.declare(&format!("{head}{openness}"), &format!("struct {name} {{\n{fields}}}"));
    }

    /// The attributes and the type of a field.
    fn field(&mut self, property: RawJson<'_>, required: bool) -> (String, String) {
        let branches: Vec<_> = list(property, "anyOf").collect();
        let (schema, nullable) = match branches[..] {
            [value, null] if type_name(null) == "null" => (value, true),
            _ => (property, false),
        };
        let mut value = self.value(schema);
        let dropped = &mut self.all.dropped;
        let default = property.get("default").filter(|default| {
            let reason = match () {
                () if default.is_null() => &mut dropped.null_defaults,
                () if required => &mut dropped.required_defaults,
                () if !fits(*default, schema) => &mut dropped.invalid_defaults,
                () => return true,
            };
            *reason += 1;
            false
        });
        let mut for_serde = String::new();
        if let Some(default) = default {
            value.options.push(format!("default = {}", literal(default)));
            if self.serde {
                let name = format!("default_{}", self.fresh_name().to_lowercase());
                _ = writeln!(
                    self.functions,
                    "fn {name}() -> {} {{ {} }}",
                    value.rust,
                    expression(default, &value)
                );
                for_serde = format!("#[serde(default = {name:?})] ");
            }
        } else if !required && self.serde {
            for_serde = "#[serde(skip_serializing_if = \"Option::is_none\")] ".into();
        }
        let rust = match (required || default.is_some(), nullable) {
            (true, false) => value.rust,
            (false, true) if !self.serde => format!("toolschema::Patch<{}>", value.rust),
            (false, _) => format!("Option<{}>", value.rust),
            // As a field's own type, `Option` would make the key optional.
            (true, true) => {
                let name = self.fresh_name();
                self.declare("", &format!("struct {name}(pub Option<{}>);", value.rust));
                name
            }
        };
        (for_serde + &attribute(&value.options), rust)
    }

    fn value(&mut self, schema: RawJson<'_>) -> Type {
        self.note_keywords(schema);
        let constraint = |(keyword, name)| Some(format!("{name} = {}", literal(schema.get(keyword)?)));
        let mut options: Vec<_> = CONSTRAINTS.into_iter().filter_map(constraint).collect();
        let mut values: Vec<_> = list(schema, "enum").collect();
        if values.iter().any(|value| !has_type(*value, &type_name(schema))) {
            self.all.dropped.enums += 1;
            self.all.loosened.push(self.index);
            values.clear();
        }
        let variants: Vec<_> = values.iter().copied().filter_map(string).collect();
        if variants.len() < values.len() {
            options.push(format!("enum_values = {}", literal(schema.get("enum").unwrap())));
        }
        let branches: Vec<_> = list(schema, "anyOf").chain(list(schema, "oneOf")).collect();
        let types: Vec<_> =
            list(schema, "type").map(|name| format!(r#"{{"type":{}}}"#, name.as_json())).collect();
        let rust = match &*type_name(schema) {
            _ if !branches.is_empty() => self.union(&branches),
            _ if !types.is_empty() => {
                self.union(&types.iter().map(|json| RawJson::parse(json).unwrap()).collect::<Vec<_>>())
            }
            "string" if !variants.is_empty() => {
                let variant =
                    |(index, name)| format!("{}V{index},\n", self.wire(&format!("rename = {name:?}")));
                let body: String = variants.iter().enumerate().map(variant).collect();
                let name = self.fresh_name();
                self.declare("", &format!("enum {name} {{\n{body}}}"));
                name
            }
            "string" => "String".into(),
            "integer" => "i64".into(),
            "number" => "f64".into(),
            "boolean" => "bool".into(),
            "null" => "()".into(),
            "array" => {
                let item = self.value(schema.get("items").unwrap_or(RawJson::parse("{}").unwrap()));
                if !item.options.is_empty() {
                    options.push(format!("items({})", item.options.join(", ")));
                }
                format!("Vec<{}>", item.rust)
            }
            "object" if schema.get("properties").is_some() => {
                let name = self.fresh_name();
                self.structure(&name, "", schema);
                name
            }
            "object" => "serde_json::Map<String, serde_json::Value>".into(),
            _ => "serde_json::Value".into(),
        };
        Type { rust, options, variants }
    }

    fn union(&mut self, branches: &[RawJson<'_>]) -> String {
        let mut body = String::new();
        for (index, branch) in branches.iter().enumerate() {
            let Type { rust, options, .. } = self.value(*branch);
            body += &docs(&branch.get("description").and_then(string).unwrap_or_default());
            _ = writeln!(body, "V{index}({}{rust}),", attribute(&options));
        }
        let name = self.fresh_name();
        self.declare(&self.wire("untagged"), &format!("enum {name} {{\n{body}}}"));
        name
    }
}

fn string(value: RawJson<'_>) -> Option<String> {
    Some(value.as_string()?.to_cow().into())
}

fn list<'a>(schema: RawJson<'a>, keyword: &str) -> impl Iterator<Item = RawJson<'a>> + use<'a> {
    schema.get(keyword).into_iter().flat_map(RawJson::items)
}

fn type_name(schema: RawJson<'_>) -> String {
    schema.get("type").and_then(string).unwrap_or_default()
}

fn docs(description: &str) -> String {
    description.lines().map(|line| format!("/// {line}\n")).collect()
}

fn attribute(options: &[String]) -> String {
    if options.is_empty() { String::new() } else { format!("#[schema({})] ", options.join(", ")) }
}

/// A snake-case name for `key` that is not yet `taken`.
fn identifier(key: &str, taken: &mut HashSet<String>) -> String {
    const KEYWORDS: &str = "as async box const else enum final fn for gen if impl in let loop macro match mod move \
                            override priv pub ref return static struct trait try type use virtual where yield";
    let mut ident = key.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    while !ident.starts_with(|c: char| c.is_ascii_alphabetic())
        || ["self", "super", "crate"].contains(&&*ident)
        || !taken.insert(ident.clone())
    {
        ident.insert(0, 'f');
    }
    if KEYWORDS.split(' ').any(|keyword| keyword == ident) { format!("r#{ident}") } else { ident }
}

fn has_type(value: RawJson<'_>, name: &str) -> bool {
    match (value.token(), name) {
        (Token::Number(_), "integer") => value.as_json().parse::<f64>().unwrap().fract() == 0.0,
        (Token::Number(_), "number") | (Token::String(_), "string") | (Token::Bool(_), "boolean") => true,
        (Token::Array, "array") | (Token::Object, "object") | (_, "") => true,
        _ => false,
    }
}

/// Whether a default has the right type throughout, and is among the values listed.
fn fits(value: RawJson<'_>, schema: RawJson<'_>) -> bool {
    let mut listed = list(schema, "enum").filter(|listed| has_type(*listed, &type_name(schema))).peekable();
    let property = |key: &str| schema.get("properties")?.get(key);
    has_type(value, &type_name(schema))
        && (listed.peek().is_none() || listed.any(|listed| literal(listed) == literal(value)))
        && schema.get("items").is_none_or(|items| value.items().all(|item| fits(item, items)))
        && value
            .members()
            .all(|(key, member)| property(&key.to_cow()).is_none_or(|schema| fits(member, schema)))
        && list(schema, "required").filter_map(string).all(|key| value.get(&key).is_some())
}

/// A value as an attribute spells it.
fn literal(value: RawJson<'_>) -> String {
    match value.token() {
        Token::String(text) => format!("{:?}", text.to_cow()),
        Token::Array => format!("[{}]", value.items().map(literal).collect::<Vec<_>>().join(", ")),
        Token::Object => {
            let members =
                value.members().map(|(key, value)| format!("{:?}: {}", key.to_cow(), literal(value)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
        _ => value.as_json().into(),
    }
}

/// A default as someone who uses serde would write it.
fn expression(value: RawJson<'_>, of: &Type) -> String {
    let variant = of.variants.iter().position(|name| Some(name) == string(value).as_ref());
    match (variant, &*of.rust) {
        (Some(index), name) => format!("{name}::V{index}"),
        (_, "String") => format!("{}.into()", literal(value)),
        (_, "bool") => literal(value),
        (_, "i64") => format!("{}", value.as_json().parse::<f64>().unwrap()),
        (_, "f64") => format!("{}f64", value.as_json()),
        _ if value.as_json() == "[]" => "Vec::new()".into(),
        (_, "Vec<String>") => format!("{}.map(String::from).into()", literal(value)),
        _ => format!("serde_json::from_str({:?}).unwrap()", value.as_json()),
    }
}
