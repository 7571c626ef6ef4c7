//! One JSON Schema document: its nodes, references and `$defs`.

use super::annotate::Site;
use super::dialect::{Counts, Flavor};
use crate::constant::{Text, equal, fail};
use crate::json::{RawJson, Reader};
use crate::shape::verify::{verify, verify_unnamed};
use crate::shape::{Definition, Field, Flag, Kind, Layers, Shape, Variant, is_plain};

const MOST_DEFINITIONS: usize = 128;

pub(super) struct Renderer<'t, 'b> {
    pub text: &'t mut Text<'b>,
    pub flavor: Flavor,
    pub counts: Counts,
    /// Where the current node's first keyword goes, if it has none yet.
    pub bare_at: usize,
    definitions: [Option<&'static Definition>; MOST_DEFINITIONS],
}

/// The way from the root to a node.
pub(super) struct Trail<'a> {
    pub step: Step,
    pub outer: Option<&'a Trail<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Type(&'static Definition),
    Field { ident: &'static str, optional: bool },
    Container,
}

#[derive(Clone, Copy)]
pub(super) enum Root {
    /// The root is the shape, whose own description goes in the envelope.
    Described,
    /// The root is an object whose `result` is the shape.
    Wrapped,
}

#[inline]
pub(super) const fn document(
    text: &mut Text<'_>,
    shape: &'static Shape,
    flavor: Flavor,
    root: Root,
) -> Counts {
    let mut renderer =
        Renderer { text, flavor, counts: Counts::ZERO, bare_at: 0, definitions: [None; MOST_DEFINITIONS] };
    match (root, shape.kind) {
        (Root::Wrapped, _) => {
            renderer.text.put(br#"{"type":"object","properties":{"result":"#);
            renderer.node(shape, &mut Site::of_layers(Layers::NONE), None);
            renderer.text.put(br#"},"required":["result"],"additionalProperties":false}"#);
        }
        (_, Kind::Named(link)) => {
            let mut site = Site::new(&link.get().about);
            (site.described, site.docs) = (!site.docs.is_empty(), &[]);
            renderer.inline(link.get(), &mut site, None);
        }
        _ => {
            verify_unnamed(shape);
            renderer.node(shape, &mut Site::of_layers(Layers::NONE), None);
        }
    }
    if renderer.definitions[0].is_some() {
        renderer.definitions();
    }
    renderer.counts
}

impl Renderer<'_, '_> {
    #[inline]
    pub const fn node(&mut self, shape: &'static Shape, site: &mut Site, trail: Option<&Trail<'_>>) {
        if let [_, ..] = shape.rule.checks {
            site.layers.add(shape.rule);
        }
        match shape.kind {
            Kind::String => _ = self.text.put(br#"{"type":"string""#),
            Kind::Integer { .. } => _ = self.text.put(br#"{"type":"integer""#),
            Kind::Number => _ = self.text.put(br#"{"type":"number""#),
            Kind::Bool => _ = self.text.put(br#"{"type":"boolean""#),
            Kind::Null => _ = self.text.put(br#"{"type":"null""#),
            Kind::Any => {
                self.refuse_if_strict(
                    trail,
                    "\"any value\"; give it a type, or use a constant that is not strict",
                );
                self.bare_at = self.text.put(b"{").len;
            }
            Kind::Written(json) => return self.written(json, trail),
            Kind::Named(link) => return self.named(link.get(), site, trail),
            Kind::Tuple([only]) => {
                site.inherit(&only.about);
                return self.node(only.shape, site, trail);
            }
            Kind::Optional(inner) | Kind::Patch(inner) => return self.nullable(inner, site, trail),
            Kind::List(item) => {
                self.text.put(br#"{"type":"array","items":"#);
                let trail = self.descend(trail);
                self.node(item, &mut Site::of_layers(site.layers.items()), Some(&trail));
            }
            Kind::Tuple(fields) => self.tuple(fields, site, trail),
            Kind::Union(variants, tagging) if is_plain(variants, tagging) => self.strings(variants, site),
            Kind::Object(_) | Kind::Map { .. } | Kind::Union(..) => self.object(shape, site, trail, None),
        }
        self.close(site);
    }

    /// One level further into an array or object.
    #[inline]
    pub const fn descend<'a>(&mut self, trail: Option<&'a Trail<'a>>) -> Trail<'a> {
        if let Flavor::OpenAiStrict = self.flavor {
            let (mut depth, mut rest) = (1, trail);
            while let Some(Trail { step, outer }) = rest {
                (depth, rest) = (depth + matches!(step, Step::Container) as usize, *outer);
            }
            if depth > self.counts.depth {
                self.counts.depth = depth;
            }
        }
        Trail { step: Step::Container, outer: trail }
    }

    #[inline]
    pub const fn nullable(&mut self, inner: &'static Shape, site: &mut Site, trail: Option<&Trail<'_>>) {
        if inner.accepts_null() {
            return self.node(inner, site, trail);
        }
        self.open_union();
        let mut branch = Site::of_layers(core::mem::replace(&mut site.layers, Layers::NONE));
        branch.described = site.described || !site.docs.is_empty();
        self.node(inner, &mut branch, trail);
        self.text.put(br#",{"type":"null"}]"#);
        self.close(site);
    }

    #[inline]
    pub const fn open_union(&mut self) {
        self.counts.unions += 1;
        self.text.put(br#"{"anyOf":["#);
    }

    #[inline]
    const fn tuple(&mut self, mut fields: &'static [Field], site: &mut Site, trail: Option<&Trail<'_>>) {
        let (count, trail) = (fields.len(), self.descend(trail));
        let positional = matches!(self.flavor, Flavor::Plain | Flavor::Gemini);
        self.text.put(br#"{"type":"array","#);
        match (count, positional) {
            (0, _) => _ = self.text.put(br#""items":{"type":"null"}"#),
            (_, true) => _ = self.text.put(br#""prefixItems":["#),
            (_, false) => {
                site.positions = fields;
                self.text.put(br#""items":"#);
                self.open_union();
            }
        }
        while let [field, rest @ ..] = fields {
            self.node(field.shape, &mut Site::new(&field.about), Some(&trail));
            self.text.push(match (rest, positional) {
                // Some providers refuse an array without `items`; `maxItems` makes it moot.
                ([], true) => r#"],"items":{}"#,
                ([], false) => "]}",
                _ => ",",
            });
            fields = rest;
        }
        if !matches!(self.flavor, Flavor::AnthropicStrict) {
            self.text.put(br#","minItems":"#).count(count).put(br#","maxItems":"#).count(count);
        }
    }

    /// Opens the node for those of the variants that are plain strings.
    #[inline]
    pub const fn strings(&mut self, all: &'static [Variant], site: &mut Site) {
        let start = self.text.put(br#"{"type":"string","enum":["#).len;
        let (mut variants, mut count) = (all, 0);
        while let [Variant { about, payload }, rest @ ..] = variants {
            if let (None, 0) = (payload, (about.ours | about.serde) & Flag::SKIP) {
                let text = if count > 0 { self.text.put(b",\"") } else { self.text.put(b"\"") };
                text.push(about.name).put(b"\"");
                count += 1;
                if let [_, ..] = about.docs {
                    site.variants = all;
                }
            }
            variants = rest;
        }
        self.counts.add_enum(count, self.text.len + 1 - start - 3 * count);
        self.text.put(b"]");
    }

    #[inline]
    const fn written(&mut self, json: &str, trail: Option<&Trail<'_>>) {
        self.refuse_if_strict(trail, "a schema written by hand; declare a type instead");
        super::envelope::parse_written(json);
        let mut rest = Reader::new(json);
        while let Some(stretch) = RawJson::next_compact(&mut rest) {
            self.text.push(stretch);
        }
    }

    #[inline]
    const fn named(&mut self, definition: &'static Definition, site: &mut Site, trail: Option<&Trail<'_>>) {
        let (mut rest, mut may_end) = (trail, false);
        while let Some(Trail { step, outer }) = rest {
            match (step, self.flavor) {
                (Step::Field { optional, .. }, _) => may_end |= *optional,
                (Step::Type(ancestor), flavor) if ancestor.is(definition) => match flavor {
                    Flavor::AnthropicStrict => self.refuse(trail, "a type that contains itself; unroll it, or use a constant that is not strict"),
                    Flavor::Gemini if !may_end => self.refuse(trail, "recursion through required fields only; make one an `Option`, or give it a `default`"),
                    _ => return self.reference(definition, site),
                },
                _ => {}
            }
            rest = *outer;
        }
        let shared = definition.about.has(Flag::SHARED) && !matches!(self.flavor, Flavor::Ollama);
        if shared || self.definitions[self.index_of(definition)].is_some() {
            return self.reference(definition, site);
        }
        site.inherit(&definition.about);
        self.inline(definition, site, trail);
    }

    #[inline]
    const fn inline(&mut self, definition: &'static Definition, site: &mut Site, outer: Option<&Trail<'_>>) {
        if definition.id.is_none() {
            verify(definition);
        }
        self.node(definition.shape, site, Some(&Trail { step: Step::Type(definition), outer }));
    }

    /// The place of `definition` in `$defs`, or the first free one.
    #[inline]
    const fn index_of(&self, definition: &Definition) -> usize {
        let mut index = 0;
        while let Some(known) = self.definitions[index]
            && !known.is(definition)
        {
            index += 1;
        }
        index
    }

    #[inline]
    const fn reference(&mut self, definition: &'static Definition, site: &mut Site) {
        let index = self.index_of(definition);
        assert!(index < MOST_DEFINITIONS - 1, "a schema can have at most 127 shared or recursive types");
        self.definitions[index] = Some(definition);
        site.is_reference = true;
        let wrapped = matches!(self.flavor, Flavor::OpenAiStrict | Flavor::Gemini) && !site.is_blank();
        if wrapped {
            self.open_union();
        }
        self.text.put(br##"{"$ref":"#/$defs/"##);
        self.definition_name(index);
        self.text.push(match (wrapped, self.flavor, definition.shape.resolved().kind) {
            (true, ..) => "\"}]",
            // Ollama drops the reference, so leave it something.
            (_, Flavor::Ollama, Kind::Object(_)) => r#"","type":"object""#,
            _ => "\"",
        });
        self.close(site);
    }

    /// The type's name, with a number if an earlier type has it.
    #[inline]
    const fn definition_name(&mut self, index: usize) {
        let Some(definition) = self.definitions[index] else { return };
        let (ident, mut earlier) = (definition.about.ident, 0);
        while earlier < index
            && !matches!(self.definitions[earlier], Some(other) if equal(other.about.ident, ident))
        {
            earlier += 1;
        }
        // A reference is a URI, which has only ASCII.
        self.text.push(if ident.is_ascii() { ident } else { "Type" });
        if earlier < index || !ident.is_ascii() {
            self.text.put(b"-").count(index + 1);
        }
    }

    /// Reopens the root to add `$defs`. Rendering one definition may add more.
    #[inline]
    const fn definitions(&mut self) {
        self.text.len -= 1;
        self.text.put(br#","$defs":{""#);
        let mut index = 0;
        while let Some(definition) = self.definitions[index] {
            self.counts.name_bytes += definition.about.ident.len();
            self.definition_name(index);
            self.text.put(b"\":");
            self.inline(definition, &mut Site::new(&definition.about), None);
            index += 1;
            self.text.push(if self.definitions[index].is_some() { ",\"" } else { "}}" });
        }
    }

    #[inline]
    pub const fn refuse_if_strict(&self, trail: Option<&Trail<'_>>, what: &str) {
        if self.flavor.is_strict() {
            self.refuse(trail, what);
        }
    }

    /// Stops the build, naming the innermost field.
    #[inline]
    pub const fn refuse(&self, mut trail: Option<&Trail<'_>>, what: &str) -> ! {
        let (mut owner, mut field) = ("", "");
        while let Some(Trail { step, outer }) = trail {
            match (step, owner.is_empty(), field.is_empty()) {
                (Step::Field { ident, .. }, _, true) => (owner, field) = ("", ident),
                (Step::Type(definition), true, _) => owner = definition.about.ident,
                _ => {}
            }
            trail = *outer;
        }
        let dot = if owner.is_empty() || field.is_empty() { "" } else { "." };
        fail(&["`", owner, dot, field, "`: ", self.flavor.name(), " cannot express ", what])
    }
}
