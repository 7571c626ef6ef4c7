//! What each API wraps around a schema.

use super::dialect::{Counts, Dialect, Flavor};
use super::schema::{Root, document};
use crate::constant::{Case, Text, as_text, fail};
use crate::json::RawJson;
use crate::shape::verify::verify_tool_name;
use crate::shape::{About, Flag, Hints, Kind, Shape, conform};

/// All that is known about a tool at compile time.
#[derive(Clone, Copy)]
pub struct Spec {
    pub(crate) about: About,
    pub(crate) input: &'static Shape,
    pub(crate) output: Option<&'static Shape>,
    /// Whether the name is still that of a Rust type.
    type_name: bool,
}

impl Spec {
    /// The tool whose arguments have this shape.
    #[inline]
    pub(crate) const fn of_type(input: &'static Shape) -> Self {
        let about = if let Kind::Named(link) = input.kind { link.get().about } else { About::new("") };
        Self { about, input, output: None, type_name: about.ours & Flag::RENAME == 0 }
    }

    /// The tool for a toolbox's `line`. What the line leaves unsaid comes from the argument type.
    #[inline]
    pub(crate) const fn of_function(
        mut line: About,
        input: &'static Shape,
        output: Option<&'static Shape>,
    ) -> Self {
        const fn or<T: Copy>(first: Option<T>, second: Option<T>) -> Option<T> {
            if first.is_some() { first } else { second }
        }
        let Self { about: of_type, type_name, .. } = Self::of_type(input);
        if !type_name && !line.has(Flag::RENAME) {
            line.name = of_type.name;
        }
        if line.docs.is_empty() {
            line.docs = of_type.docs;
        }
        line.title = or(line.title, of_type.title);
        line.hints = Hints {
            read_only: or(line.hints.read_only, of_type.hints.read_only),
            destructive: or(line.hints.destructive, of_type.hints.destructive),
            idempotent: or(line.hints.idempotent, of_type.hints.idempotent),
            open_world: or(line.hints.open_world, of_type.hints.open_world),
        };
        Self { about: line, input, output, type_name: false }
    }

    #[inline]
    pub(super) const fn write_name(&self, text: &mut Text<'_>) {
        if !self.type_name {
            text.push(self.about.name);
            return;
        }
        if self.about.name.is_empty() {
            panic!("only a type declared with `impl_tool!` can be a tool; wrap this one in a struct");
        }
        let start = text.len;
        Case::write_tool(self.about.name, text);
        if text.len - start > 64 || !self.about.name.is_ascii() {
            let mut buffer = [0; 1024];
            let mut name = Text::new(&mut buffer);
            Case::write_tool(self.about.name, &mut name);
            let len = name.len;
            verify_tool_name(as_text(buffer.split_at(len).0));
        }
    }

    /// Whether results are wrapped as `{"result": ..}`, since most MCP revisions want an object.
    #[inline]
    pub(crate) const fn wraps_output(&self) -> bool {
        matches!(self.output, Some(output) if !is_object(output))
    }

    #[inline]
    pub(crate) const fn verify_root(&self) {
        if !is_object(self.input) {
            fail(&[
                "`",
                self.about.ident,
                "`: a tool's arguments must be one object, so a struct with named fields and no flattened enum; put \
                 this type in a field of one",
            ]);
        }
    }

    /// Writes `"name":..,"description":..`.
    #[inline]
    const fn identity(&self, text: &mut Text<'_>) {
        self.write_name(text.put(br#""name":""#));
        if let [_, ..] = self.about.docs {
            let undo = text.len;
            text.put(br#"","description":""#).escaping = true;
            let start = text.len;
            text.docs(self.about.docs).escaping = false;
            // Bedrock refuses an empty description.
            if text.len == start {
                text.len = undo;
            }
        }
        text.put(b"\"");
    }
}

#[inline]
pub(super) const fn parse_written(json: &str) -> RawJson<'_> {
    match RawJson::parse(json) {
        Ok(schema) => schema,
        Err(error) => fail(&["a written schema is not JSON: ", error.fault.message(), ", in ", json]),
    }
}

#[inline]
pub(crate) const fn is_object(shape: &Shape) -> bool {
    match shape.resolved().kind {
        Kind::Object(_) | Kind::Map { .. } => {
            !matches!(shape.open_part(), Some(Shape { kind: Kind::Union(..), .. }))
        }
        Kind::Written(json) => conform::is_string(conform::member(parse_written(json), "type"), "object"),
        _ => false,
    }
}

/// Writes the entries of a tool list.
#[inline]
pub(super) const fn tools(text: &mut Text<'_>, all: &[Spec], dialect: Dialect) {
    let (open, schema_key, close) = match dialect {
        Dialect::OpenAi | Dialect::Ollama => {
            (r#"{"type":"function","function":{"#, r#","parameters":"#, "}}")
        }
        Dialect::OpenAiStrict => {
            (r#"{"type":"function","function":{"#, r#","parameters":"#, r#","strict":true}}"#)
        }
        // Without `strict`, this API tries strict mode and falls back in silence.
        Dialect::Responses => (r#"{"type":"function","#, r#","parameters":"#, r#","strict":false}"#),
        Dialect::ResponsesStrict => (r#"{"type":"function","#, r#","parameters":"#, r#","strict":true}"#),
        Dialect::Anthropic => ("{", r#","input_schema":"#, "}"),
        Dialect::AnthropicStrict => ("{", r#","input_schema":"#, r#","strict":true}"#),
        Dialect::Gemini | Dialect::Mcp => ("{", r#","parametersJsonSchema":"#, "}"),
    };
    let grouped = matches!((dialect, all), (Dialect::Gemini, [_, ..]));
    if grouped {
        text.put(br#"{"functionDeclarations":["#);
    }
    let (mut specs, mut total, mut count) = (all, Counts::ZERO, 0);
    while let [spec, rest @ ..] = specs {
        (specs, count) = (rest, count + 1);
        if count > 1 {
            text.put(b",");
        }
        if let Dialect::Mcp = dialect {
            mcp_entry(text, spec);
            continue;
        }
        spec.verify_root();
        spec.identity(text.push(open));
        let counts = document(text.push(schema_key), spec.input, dialect.flavor(), Root::Described);
        total = Counts {
            optional: total.optional + counts.optional,
            unions: total.unions + counts.unions,
            ..counts
        };
        total.enforce(dialect.flavor(), spec.about.ident, count);
        text.push(close);
    }
    if grouped {
        text.put(b"]}");
    }
}

/// Writes an MCP tool, and returns where its input schema and its output schema start and end.
#[inline]
pub(crate) const fn mcp_entry(text: &mut Text<'_>, spec: &Spec) -> [usize; 4] {
    spec.verify_root();
    spec.identity(text.put(b"{"));
    if let Some(title) = spec.about.title {
        text.put(br#","title":"#).string(title);
    }
    let mut marks = [text.put(br#","inputSchema":"#).len; 4];
    document(text, spec.input, Flavor::Plain, Root::Described);
    marks[1] = text.len;
    if let Some(output) = spec.output {
        marks[2] = text.put(br#","outputSchema":"#).len;
        document(
            text,
            output,
            Flavor::Plain,
            if spec.wraps_output() { Root::Wrapped } else { Root::Described },
        );
        marks[3] = text.len;
    }
    let Hints { read_only, destructive, idempotent, open_world } = spec.about.hints;
    let hints = [
        ("readOnly", read_only),
        ("destructive", destructive),
        ("idempotent", idempotent),
        ("openWorld", open_world),
    ];
    let (start, mut hints) = (text.len, hints.as_slice());
    while let [(name, hint), rest @ ..] = hints {
        if let Some(hint) = hint {
            let lead = if text.len == start { r#","annotations":{""# } else { ",\"" };
            text.push(lead).push(name).push(if *hint { "Hint\":true" } else { "Hint\":false" });
        }
        hints = rest;
    }
    text.push(if text.len > start { "}}" } else { "}" });
    marks
}

/// Writes the object that asks for a reply in the shape of `spec`'s input.
#[inline]
pub(super) const fn format(text: &mut Text<'_>, spec: &Spec, dialect: Dialect) {
    let (open, close) = match dialect {
        Dialect::OpenAiStrict => (r#"{"type":"json_schema","json_schema":{"#, r#","strict":true}}"#),
        Dialect::ResponsesStrict => (r#"{"type":"json_schema","#, r#","strict":true}"#),
        Dialect::Gemini => (r#"{"responseMimeType":"application/json","responseJsonSchema":"#, "}"),
        _ => (r#"{"type":"json_schema","schema":"#, "}"),
    };
    text.push(open);
    if let Flavor::OpenAiStrict = dialect.flavor() {
        spec.verify_root();
        spec.identity(text);
        text.put(br#","schema":"#);
    }
    document(text, spec.input, dialect.flavor(), Root::Described).enforce(
        dialect.flavor(),
        spec.about.ident,
        1,
    );
    text.push(close);
}
