//! Objects, and the unions and maps that can be merged into them.

use super::annotate::Site;
use super::dialect::Flavor;
use super::schema::{Renderer, Step, Trail};
use crate::shape::{About, Field, Flag, Kind, Layers, Object, Shape, Tagging, Variant};

/// Members that go in one object: a tag's key and value, some fields, and those of the types around them.
#[derive(Clone, Copy)]
pub(super) struct Merge<'a> {
    tag: Option<(&'static str, &'static str)>,
    fields: &'a [Field],
    all_optional: bool,
    outer: Option<&'a Merge<'a>>,
}

#[derive(Clone, Copy)]
enum Part {
    Properties,
    Required,
}

impl Renderer<'_, '_> {
    /// Opens the node for a struct, map or union, with the members of `outer` in each object.
    #[inline]
    pub const fn object(
        &mut self,
        shape: &Shape,
        site: &mut Site,
        trail: Option<&Trail<'_>>,
        outer: Option<&Merge<'_>>,
    ) {
        let mut merge = Merge { tag: None, fields: &[], all_optional: false, outer };
        let mut open = false;
        if let Kind::Object(object) = shape.resolved().kind {
            (merge.fields, merge.all_optional, open) = (object.fields, object.all_optional, object.open);
        }
        match shape.open_part() {
            Some(&Shape { kind: Kind::Union(variants, tagging), .. }) => {
                self.union(
                    variants,
                    tagging,
                    trail,
                    if merge.fields.is_empty() { outer } else { Some(&merge) },
                );
            }
            Some(&Shape { kind: Kind::Map { key, value }, .. }) => {
                self.refuse_if_strict(
                    trail,
                    "a map; use a list of structs, or a constant that is not strict",
                );
                site.layers.gather(shape);
                self.members(&merge, Some((value, site.layers.items())), false, trail);
                let any_key = matches!(key, Shape { kind: Kind::String, rule } if rule.checks.is_empty());
                if let Flavor::Ollama = self.flavor {
                    site.values = Some(value);
                }
                if !any_key && matches!(self.flavor, Flavor::Gemini | Flavor::Ollama) {
                    site.keys = Some(key);
                } else if !any_key {
                    self.text.put(br#","propertyNames":"#);
                    self.node(key, &mut Site::of_layers(Layers::NONE), trail);
                }
            }
            _ => self.members(&merge, None, open, trail),
        }
    }

    #[inline]
    const fn union(
        &mut self,
        all: &'static [Variant],
        tagging: Tagging,
        trail: Option<&Trail<'_>>,
        outer: Option<&Merge<'_>>,
    ) {
        self.open_union();
        let (start, mut variants, mut has_strings) = (self.text.len, all, false);
        while let [variant, rest @ ..] = variants {
            variants = rest;
            let is_string = matches!((tagging, variant.payload), (Tagging::External, None));
            if variant.about.has(Flag::SKIP) || is_string && has_strings {
                continue;
            }
            if self.text.len > start {
                self.text.put(b",");
            }
            if is_string {
                let site = &mut Site::of_layers(Layers::NONE);
                self.strings(all, site);
                self.close(site);
                has_strings = true;
            } else {
                self.variant(variant, tagging, trail, outer);
            }
        }
        self.text.put(b"]");
    }

    #[inline]
    const fn variant(
        &mut self,
        variant: &'static Variant,
        tagging: Tagging,
        trail: Option<&Trail<'_>>,
        outer: Option<&Merge<'_>>,
    ) {
        let Variant { about, payload } = variant;
        let site = &mut Site::new(about);
        let step = Trail { step: Step::Field { ident: about.ident, optional: false }, outer: trail };
        let trail = Some(&step);
        let (tag, content) = match tagging {
            Tagging::External => (None, about.name),
            Tagging::Internal(tag) => (Some((tag, about.name)), ""),
            Tagging::Adjacent(tag, content) => (Some((tag, about.name)), content),
            Tagging::Untagged => (None, ""),
        };
        let tagged = Merge { tag, fields: &[], all_optional: false, outer };
        match (tagging, *payload, outer) {
            (Tagging::Untagged, None, _) => return self.node(&Shape::NULL, site, trail),
            (Tagging::Untagged, Some(payload), None) => return self.node(payload, site, trail),
            (Tagging::Untagged | Tagging::Internal(_), Some(payload), _) => {
                self.object(payload, site, trail, Some(&tagged))
            }
            (_, Some(payload), _) => {
                let fields = &[Field::new(About { ident: about.ident, ..About::new(content) }, payload)];
                self.members(&Merge { fields, ..tagged }, None, false, trail);
            }
            (_, None, _) => self.members(&tagged, None, false, trail),
        }
        self.close(site);
    }

    /// Opens the node for one object. Other keys hold `values` if given, or else anything if it is `open`.
    #[inline]
    const fn members(
        &mut self,
        merge: &Merge<'_>,
        values: Option<(&'static Shape, Layers)>,
        open: bool,
        trail: Option<&Trail<'_>>,
    ) {
        let trail = self.descend(trail);
        let start = self.text.put(br#"{"type":"object","properties":{"#).len;
        self.list(merge, Part::Properties, start, &trail);
        let start = self.text.put(br#"},"required":["#).len;
        self.list(merge, Part::Required, start, &trail);
        if let Some((value, layers)) = values {
            self.text.put(br#"],"additionalProperties":"#);
            self.node(value, &mut Site::of_layers(layers), Some(&trail));
        } else if open && !self.flavor.is_strict() {
            self.text.put(b"]");
        } else {
            self.text.put(br#"],"additionalProperties":false"#);
        }
    }

    #[inline]
    const fn list(&mut self, merge: &Merge<'_>, part: Part, start: usize, trail: &Trail<'_>) {
        if let Some(outer) = merge.outer {
            self.list(outer, part, start, trail);
        }
        if let Some((tag, variant)) = merge.tag {
            self.text.push(if self.text.len > start { "," } else { "" }).string(tag);
            if let Part::Properties = part {
                self.text.put(br#":{"type":"string","enum":[""#).push(variant).put(br#""]}"#);
                self.counts.properties += 1;
                self.counts.add_enum(1, tag.len() + variant.len());
            }
        }
        let (mut fields, object) =
            (merge.fields, Object { fields: &[], open: false, all_optional: merge.all_optional });
        while let [field, rest @ ..] = fields {
            fields = rest;
            if (field.about.ours | field.about.serde) & (Flag::FLATTEN | Flag::SKIP) != 0 {
                if field.is_flattened()
                    && let Kind::Object(Object { fields, all_optional, .. }) = field.shape.resolved().kind
                {
                    self.list(&Merge { tag: None, fields, all_optional, outer: None }, part, start, trail);
                }
                continue;
            }
            let optional = field.is_optional(&object);
            if let (Part::Required, true, false) =
                (part, optional, matches!(self.flavor, Flavor::OpenAiStrict))
            {
                continue;
            }
            let text = if self.text.len > start { self.text.put(b",\"") } else { self.text.put(b"\"") };
            let before = text.len;
            text.push(field.about.name);
            if let Part::Required = part {
                self.text.put(b"\"");
                continue;
            }
            self.counts.name_bytes += self.text.len - before;
            self.counts.properties += 1;
            self.counts.optional += optional as usize;
            self.text.put(b"\":");
            self.property(field, optional, trail);
        }
    }

    #[inline]
    const fn property(&mut self, field: &Field, optional: bool, outer: &Trail<'_>) {
        let step = Trail { step: Step::Field { ident: field.about.ident, optional }, outer: Some(outer) };
        let trail = Some(&step);
        let site = &mut Site::new(&field.about);
        match (self.flavor, optional, field.shape.kind) {
            (Flavor::OpenAiStrict, _, Kind::Patch(_)) => self.refuse(
                trail,
                "an absent-or-null field, since the model would have to send the null that clears it; use a \
                 constant that is not strict",
            ),
            // Every key is required there, and null stands for an absent one.
            (Flavor::OpenAiStrict, true, _) => self.nullable(field.present(), site, trail),
            (.., Kind::Optional(inner)) => self.node(inner, site, trail),
            _ => self.node(field.shape, site, trail),
        }
    }
}
