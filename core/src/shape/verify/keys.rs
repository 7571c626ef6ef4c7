//! The keys of an object, through any tags and flattened fields.

use super::Owner;
use crate::constant::equal;
use crate::shape::{About, Field, Flag, Kind, Object, Shape, Tagging, Variant};

/// The keys that an object already has, beyond those of the fields being checked.
pub(super) struct Taken<'a> {
    pub fields: &'a [Field],
    pub tag: Option<&'a str>,
    pub outer: Option<&'a Taken<'a>>,
}

impl Owner {
    /// Checks that every value of `shape` is an object, whose members can join another's.
    #[inline]
    pub(super) const fn mergeable(self, about: &About, shape: &Shape) {
        match shape.resolved().kind {
            Kind::Object(_) => return,
            Kind::Map { key: Shape { kind: Kind::String, rule }, .. }
                if rule.checks.is_empty() && shape.resolved().rule.checks.is_empty() =>
            {
                return;
            }
            Kind::Union(_, Tagging::Internal(_) | Tagging::Adjacent(..)) => return,
            Kind::Union(mut variants, tagging) => {
                while let [Variant { payload: Some(payload), .. }, rest @ ..] = variants {
                    if let Tagging::Untagged = tagging {
                        self.mergeable(about, payload);
                    }
                    variants = rest;
                }
                if variants.is_empty() {
                    return;
                }
            }
            _ => {}
        }
        self.fail(
            about,
            &["`flatten` and an internal `tag` need a struct, a map with plain keys, or an enum whose values are all \
               objects; use a named field, or add `content` to the tag"],
        );
    }

    #[inline]
    pub(super) const fn same_name(self, about: &About, other: &str) -> ! {
        self.fail(
            about,
            &["the name \"", about.name, "\" is already taken by `", other, "`; `rename` one of them"],
        )
    }

    /// Checks that no key of an object comes twice, through any tags and flattened fields.
    #[inline]
    pub(super) const fn keys(self, shape: &Shape, outer: Option<&Taken<'_>>) {
        match shape.resolved().kind {
            Kind::Object(Object { fields: all, .. }) => {
                // Rust has already refused repeats among fields that keep their names.
                let mut fields = all;
                while let [Field { about, .. }, rest @ ..] = fields
                    && (about.ours | about.serde) & (Flag::RENAME | Flag::CASED | Flag::FLATTEN) == 0
                {
                    fields = rest;
                }
                if let ([], None) = (fields, outer) {
                    return;
                }
                fields = all;
                while let [field, rest @ ..] = fields {
                    fields = rest;
                    let earlier = all.split_at(all.len() - rest.len() - 1).0;
                    let taken = Taken { fields: earlier, tag: None, outer };
                    if field.is_flattened() {
                        self.keys(field.shape, Some(&Taken { fields: rest, tag: None, outer: Some(&taken) }));
                    } else if field.is_keyed() {
                        self.free(&field.about, Some(&taken));
                    }
                }
            }
            Kind::Union(mut variants, tagging) => {
                if let Tagging::Internal(tag) | Tagging::Adjacent(tag, _) = tagging {
                    self.free(&About::new(tag), outer);
                }
                if let Tagging::Adjacent(_, content) = tagging {
                    return self.free(&About::new(content), outer);
                }
                while let [variant, rest @ ..] = variants {
                    match (tagging, variant.payload) {
                        (Tagging::External, _) => self.free(&variant.about, outer),
                        (_, Some(payload)) => self.keys(payload, outer),
                        _ => {}
                    }
                    variants = rest;
                }
            }
            _ => {}
        }
    }

    #[inline]
    const fn free(self, about: &About, mut taken: Option<&Taken<'_>>) {
        while let Some(&Taken { mut fields, tag, outer }) = taken {
            if matches!(tag, Some(tag) if equal(tag, about.name)) {
                self.same_name(about, "tag");
            }
            while let [field, rest @ ..] = fields {
                if field.is_keyed() && equal(field.about.name, about.name) {
                    self.same_name(about, field.about.ident);
                }
                if field.is_flattened()
                    && let Kind::Object(inner) = field.shape.resolved().kind
                {
                    self.free(about, Some(&Taken { fields: inner.fields, tag: None, outer: None }));
                }
                fields = rest;
            }
            taken = outer;
        }
    }
}
