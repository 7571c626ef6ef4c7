//! The end of each node: constraints, default, examples and description. What a dialect refuses as a keyword
//! moves into the description.

use super::dialect::Flavor;
use super::schema::Renderer;
use crate::json::RawJson;
use crate::shape::rule::Test;
use crate::shape::{About, Field, Flag, Kind, Layers, Shape, Variant, conform, is_plain};

/// What is said about one value, gathered from its field inwards. The outermost word wins.
pub(super) struct Site {
    pub layers: Layers,
    pub docs: &'static [&'static str],
    /// Whether the description stands elsewhere, so that none is inherited.
    pub described: bool,
    title: Option<&'static str>,
    default: Option<&'static str>,
    examples: Option<&'static str>,
    /// String variants, some with doc comments.
    pub variants: &'static [Variant],
    /// A tuple's fields, if the dialect has no keyword for their order.
    pub positions: &'static [Field],
    /// A map's keys and values, if the dialect has no keyword for them.
    pub keys: Option<&'static Shape>,
    pub values: Option<&'static Shape>,
    pub is_reference: bool,
}

impl Site {
    const BLANK: Self = Self {
        layers: Layers::NONE,
        docs: &[],
        described: false,
        title: None,
        default: None,
        examples: None,
        variants: &[],
        positions: &[],
        keys: None,
        values: None,
        is_reference: false,
    };

    #[inline]
    pub const fn new(about: &About) -> Self {
        let mut site = Self::BLANK;
        About { docs: site.docs, title: site.title, default: site.default, examples: site.examples, .. } =
            *about;
        if let [_, ..] = about.rule.checks {
            site.layers.add(about.rule);
        }
        site
    }

    #[inline]
    pub const fn of_layers(layers: Layers) -> Self {
        Self { layers, ..Self::BLANK }
    }

    #[inline]
    pub const fn inherit(&mut self, about: &About) {
        self.layers.add(about.rule);
        if let ([], false) = (self.docs, self.described) {
            self.docs = about.docs;
        }
        if self.title.is_none() {
            self.title = about.title;
        }
        if self.examples.is_none() {
            self.examples = about.examples;
        }
    }

    #[inline]
    pub const fn is_blank(&self) -> bool {
        matches!(
            self,
            Self { layers: Layers { len: 0, .. }, docs: [], title: None, default: None, examples: None, .. }
        )
    }
}

impl Renderer<'_, '_> {
    #[inline]
    pub const fn close(&mut self, site: &Site) {
        let plain = matches!(self.flavor, Flavor::Plain);
        let mut index = 0;
        while index < site.layers.len {
            if let Some(test) = site.layers.get(index)
                && (plain || self.flavor.accepts(test) && !site.is_reference)
            {
                self.constraint(test, site);
            }
            index += 1;
        }
        let keeps_default = plain || matches!(self.flavor, Flavor::AnthropicStrict) && !site.is_reference;
        if let (Some(default), true) = (site.default, keeps_default) {
            self.key("default");
            self.text.push(default);
        }
        if let (Some(examples), true) = (site.examples, plain) {
            self.key("examples");
            self.text.push(examples);
        }
        if let Some(title) = site.title
            && (plain || !site.is_reference)
        {
            self.key("title");
            self.text.string(title);
        }
        if let ([], [], true) = (site.docs, site.variants, plain) {
            self.text.put(b"}");
            return;
        }

        let undo = self.text.len;
        let start = if undo == self.bare_at {
            self.text.put(br#""description":""#)
        } else {
            self.text.put(br#","description":""#)
        }
        .len;
        self.text.escaping = true;
        self.text.docs(site.docs);
        if !plain {
            self.moved(site, keeps_default, start);
        }
        if let [_, ..] = site.variants {
            self.variant_docs(site.variants, start);
        }
        self.text.escaping = false;
        if self.text.len == start {
            self.text.len = undo;
            self.text.put(b"}");
        } else {
            self.text.put(b"\"}");
        }
    }

    #[inline]
    const fn key(&mut self, keyword: &str) {
        let text = if self.text.len == self.bare_at { self.text.put(b"\"") } else { self.text.put(b",\"") };
        text.push(keyword).put(b"\":");
    }

    #[inline]
    const fn constraint(&mut self, test: &Test, site: &Site) {
        match test {
            // Beside a reference there is no list node to hand these to.
            Test::Items(rule) if site.is_reference => {
                self.key("items");
                self.bare_at = self.text.put(b"{").len;
                self.close(&Site { is_reference: true, ..Site::new(&About::new("").rule(rule)) });
            }
            Test::Items(_) => {}
            _ => {
                self.key(test.keyword());
                self.operand(test);
            }
        }
    }

    #[inline]
    const fn operand(&mut self, test: &Test) {
        match test {
            Test::Bound(_, number) | Test::MultipleOf(number, _) => {
                _ = self.text.digits(&number.bytes, number.len as usize)
            }
            Test::Size(_, count, _) => _ = self.text.count(*count),
            Test::Format(format) => self.word(format.name()),
            Test::OtherFormat(name) => self.word(name),
            Test::Pattern(pattern) => self.word(pattern.source()),
            Test::Unique(_) => _ = self.text.put(b"true"),
            Test::Items(rule) => {
                let mut layers = Layers::NONE;
                layers.add(rule);
                self.constraints_in_words(layers, self.text.len);
            }
            Test::Values(json, _) => {
                if let Flavor::OpenAiStrict = self.flavor {
                    let count = conform::size(RawJson { text: json });
                    let punctuation = if let [_, b'"', ..] = json.as_bytes() { 3 } else { 1 };
                    self.counts.add_enum(count, json.len() - 1 - punctuation * count);
                }
                self.text.push(json);
            }
        }
    }

    /// A string, which inside a description needs no quotes.
    #[inline]
    const fn word(&mut self, word: &str) {
        _ = if self.text.escaping { self.text.push(word) } else { self.text.string(word) };
    }

    /// Appends `(minimum: 1, default: 3)`.
    #[inline]
    const fn moved(&mut self, site: &Site, keeps_default: bool, description: usize) {
        let (start, mut index) = (self.text.len, 0);
        while let Some(test) = site.layers.get(index) {
            if self.flavor.describes(test) || site.is_reference {
                self.note(test.keyword(), start, description);
                self.operand(test);
            }
            index += 1;
        }
        if let Some(keys) = site.keys {
            self.note("keys", start, description);
            self.summary(keys, Layers::NONE);
        }
        if let Some(values) = site.values {
            self.note("values", start, description);
            self.summary(values, site.layers.items());
        }
        if let (Some(default), false) = (site.default, keeps_default) {
            self.note("default", start, description);
            self.text.push(default);
        }
        if let Some(examples) = site.examples {
            self.note("examples", start, description);
            self.text.push(examples);
        }
        let mut positions = site.positions;
        if !positions.is_empty() {
            self.note("exactly these items, in order", start, description);
        }
        while let [field, rest @ ..] = positions {
            match field.shape.resolved().kind {
                Kind::Optional(inner) | Kind::Patch(inner) => {
                    self.text.push(type_name(inner)).push(" or null")
                }
                _ => self.text.push(type_name(field.shape)),
            };
            self.text.push(if rest.is_empty() { "" } else { ", " });
            positions = rest;
        }
        if self.text.len > start {
            self.text.put(b")");
        }
    }

    /// Writes the type and constraints of a value that has no node.
    #[inline]
    const fn summary(&mut self, shape: &Shape, mut layers: Layers) {
        let before = self.text.len;
        if let Kind::Optional(inner) | Kind::Patch(inner) = shape.resolved().kind {
            layers.gather(shape);
            self.summary(inner, layers);
            self.text.push(" or null");
            return;
        }
        if let Kind::Union(mut variants, tagging) = shape.resolved().kind
            && is_plain(variants, tagging)
        {
            while let [Variant { about, .. }, rest @ ..] = variants {
                if !about.has(Flag::SKIP) {
                    self.text
                        .push(if self.text.len > before { " or \"" } else { "\"" })
                        .push(about.name)
                        .push("\"");
                }
                variants = rest;
            }
            return;
        }
        self.text.push(type_name(shape));
        layers.gather(shape);
        self.constraints_in_words(layers, before);
    }

    #[inline]
    const fn constraints_in_words(&mut self, layers: Layers, before: usize) {
        let (start, mut index) = (self.text.len, 0);
        while let Some(test) = layers.get(index) {
            self.note(test.keyword(), start, before);
            self.operand(test);
            index += 1;
        }
        if index > 0 {
            self.text.put(b")");
        }
    }

    #[inline]
    const fn note(&mut self, label: &str, start: usize, description: usize) {
        let lead = match (self.text.len > start, start > description) {
            (true, _) => ", ",
            (_, true) => " (",
            _ => "(",
        };
        self.text.push(lead).push(label).put(b": ");
    }

    /// Appends a line `- name: doc` for each documented string variant.
    #[inline]
    const fn variant_docs(&mut self, mut variants: &[Variant], description: usize) {
        while let [Variant { about, payload }, rest @ ..] = variants {
            if payload.is_none() && !about.docs.is_empty() && !about.has(Flag::SKIP) {
                let lead = if self.text.len > description { "\n- " } else { "- " };
                self.text.push(lead).push(about.name).put(b": ").docs(about.docs);
            }
            variants = rest;
        }
    }
}

#[inline]
const fn type_name(shape: &Shape) -> &'static str {
    match shape.resolved().kind {
        Kind::Bool => "boolean",
        Kind::Integer { .. } => "integer",
        Kind::Number => "number",
        Kind::String => "string",
        Kind::Union(variants, tagging) if is_plain(variants, tagging) => "string",
        Kind::List(_) | Kind::Tuple(_) => "array",
        Kind::Object(_) | Kind::Map { .. } => "object",
        _ => "value",
    }
}
