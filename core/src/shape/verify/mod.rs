//! Finds the mistakes in a declaration, and stops the build with the field and the fix.

mod keys;
mod values;

use self::keys::Taken;
use self::values::is_zero;
use super::{About, Definition, Field, Flag, Kind, Object, Shape, Tagging, Variant};
use crate::constant::{equal, fail};
use crate::json::scan;

/// The declaration being checked.
#[derive(Clone, Copy)]
struct Owner {
    ident: &'static str,
    /// Whether anything in it has a `#[serde]` attribute.
    serde: bool,
    /// Whether the type is a newtype with a `check`.
    checked: bool,
}

/// Checks one type's own declaration, but not the named types that it mentions.
#[inline]
pub const fn verify(definition: &Definition) {
    let Definition { about, shape, id } = definition;
    let owner = Owner {
        ident: about.ident,
        serde: about.serde != 0 || mentions_serde(shape),
        checked: about.has(Flag::CHECK) && matches!(shape.kind, Kind::Tuple([_])),
    };
    if about.ours & Flag::RENAME != 0 {
        verify_tool_name(about.name);
    }
    if about.has(Flag::SHARED) && id.is_none() {
        owner.fail(about, &["`shared` needs a type without generic parameters; wrap this one in a newtype"]);
    }
    if about.has(Flag::ALLOW_EXTRA) && about.has(Flag::DENY_UNKNOWN) {
        owner.fail(about, &["`allow_extra` contradicts serde's `deny_unknown_fields`; remove one"]);
    }
    if about.has(Flag::TAGGING | Flag::CONTENT) && !matches!(shape.kind, Kind::Union(..)) {
        owner.fail(about, &["`tag`, `content` and `untagged` belong on an enum"]);
    }
    if about.has(Flag::TRANSPARENT) && !matches!(shape.kind, Kind::Tuple([_])) {
        owner.fail(about, &["`transparent` needs a struct with exactly one field"]);
    }
    if about.has(Flag::FALLBACK) && !matches!(shape.kind, Kind::Object(_)) {
        owner.fail(about, &["`default` on a type needs a struct with named fields"]);
    }
    if about.has(Flag::ALLOW_EXTRA) && matches!(shape.kind, Kind::Tuple(_)) {
        owner.fail(
            about,
            &["`allow_extra` needs a struct or a variant with named fields; put it on the inner type"],
        );
    }
    if about.has(Flag::RENAME_ALL_FIELDS) && !matches!(shape.kind, Kind::Union(..)) {
        owner.fail(about, &["`rename_all_fields` belongs on an enum; use `rename_all`"]);
    }
    owner.agree(about, about.ours & !Flag::RENAME);
    owner.value(about, shape);
    owner.parts(shape);
}

/// Checks a shape that has no name.
#[inline]
pub(crate) const fn verify_unnamed(shape: &'static Shape) {
    verify(&Definition::new(About::new("the shape"), shape, None));
}

/// The names that every provider takes.
#[inline]
pub(crate) const fn verify_tool_name(name: &str) {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-', tail @ ..] = rest {
        rest = tail;
    }
    if !rest.is_empty() || name.len() > 64 || matches!(name.as_bytes(), [] | [b'0'..=b'9' | b'-', ..]) {
        fail(&[
            "\"",
            name,
            "\" is not a tool name that every provider takes; set `name` to at most 64 of A-Z, a-z, 0-9, _ and -, \
             starting with a letter or _",
        ]);
    }
}

/// Keys and variants are matched and written as they are.
#[inline]
const fn needs_escapes(name: &str) -> bool {
    scan::plain_run(name.as_bytes(), 0) < name.len()
}

#[inline]
const fn mentions_serde(shape: &Shape) -> bool {
    match shape.kind {
        Kind::Object(Object { mut fields, .. }) | Kind::Tuple(mut fields) => {
            while let [Field { about: About { serde: 0, .. }, .. }, rest @ ..] = fields {
                fields = rest;
            }
            !fields.is_empty()
        }
        Kind::Union(mut variants, _) => {
            while let [variant, rest @ ..] = variants {
                if variant.about.serde != 0
                    || matches!(variant.payload, Some(payload) if mentions_serde(payload))
                {
                    return true;
                }
                variants = rest;
            }
            false
        }
        _ => false,
    }
}

impl Owner {
    #[inline]
    const fn fail(self, about: &About, parts: &[&str]) -> ! {
        let mut message = [""; 16];
        (message[0], message[1], message[4]) = ("`", self.ident, "`: ");
        if !equal(self.ident, about.ident) {
            (message[2], message[3]) = (".", about.ident);
        }
        message.split_at_mut(5).1.split_at_mut(parts.len()).0.copy_from_slice(parts);
        fail(&message)
    }

    #[inline]
    const fn parts(self, shape: &'static Shape) {
        match &shape.kind {
            Kind::Object(object) => {
                self.fields(object.fields, Some(object));
                self.keys(shape, None);
            }
            Kind::Tuple(fields) => self.fields(fields, None),
            Kind::Union(variants, tagging) => self.variants(variants, *tagging),
            _ => {}
        }
    }

    #[inline]
    const fn fields(self, mut fields: &'static [Field], object: Option<&Object>) {
        let mut open_parts = 0;
        while let [field, rest @ ..] = fields {
            fields = rest;
            let about = &field.about;
            // Most fields say nothing, and are of a type with nothing inside to get wrong.
            if let (About { ours: 0, serde: 0, default: None, examples: None, .. }, []) =
                (about, about.rule.checks)
            {
                if !matches!(
                    field.shape.kind,
                    Kind::String | Kind::Bool | Kind::Integer { .. } | Kind::Number
                ) {
                    self.wrappers(about, field.shape);
                }
                continue;
            }
            self.agree(about, about.ours);
            self.wire_name(about);
            let Some(object) = object else {
                if about.has(Flag::SKIP | Flag::FLATTEN | Flag::FALLBACK | Flag::SKIP_IF)
                    || about.default.is_some()
                {
                    self.fail(about, &["`default`, `skip`, `skip_if` and `flatten` need a named field"]);
                }
                self.adapters(about);
                self.value(about, field.shape);
                continue;
            };
            if about.has(Flag::SKIP) {
                if about.has(Flag::DEFAULT_PATH) || about.default.is_some() {
                    self.fail(
                        about,
                        &["a skipped field takes its type's `Default`; remove `default`, or use a newtype"],
                    );
                }
                if about.ours & Flag::ADAPTER != 0 {
                    self.fail(about, &["a skipped field is never converted; remove `parse` or `with`"]);
                }
                continue;
            }
            self.adapters(about);
            self.absence(field, object);
            self.value(about, field.shape);
            if field.is_flattened() {
                self.mergeable(about, field.shape);
                open_parts += field.shape.open_part().is_some() as usize;
                if open_parts + object.open as usize > 1 {
                    self.fail(about, &["only one flattened enum or map, or `allow_extra`, can take an object's other keys"]);
                }
            }
        }
    }

    /// What changes the wire format must be told to serde as well.
    #[inline]
    const fn agree(self, about: &About, ours: u32) {
        let attribute = match ours & !about.serde {
            _ if !self.serde => return,
            only if only & Flag::RENAME != 0 => "`rename`",
            only if only & Flag::RENAME_ALL != 0 => "`rename_all`",
            only if only & Flag::RENAME_ALL_FIELDS != 0 => "`rename_all_fields`",
            only if only & (Flag::TAGGING | Flag::CONTENT) != 0 => "`tag`, `content` or `untagged`",
            only if only & Flag::SKIP != 0 => "`skip`",
            only if only & Flag::FLATTEN != 0 => "`flatten`",
            only if only & Flag::TRANSPARENT != 0 => "`transparent`",
            _ => return,
        };
        self.fail(
            about,
            &["serde would not see this ", attribute, "; move it to #[serde(..)], which both read"],
        );
    }

    #[inline]
    const fn adapters(self, about: &About) {
        if about.serde & Flag::ADAPTER > about.ours & Flag::ADAPTER {
            self.fail(about, &["serde's `with` cannot be called from here; add #[schema(parse)] or #[schema(with = Adapter)]"]);
        }
        if about.serde & Flag::SKIP_IF_PATH != 0 && about.ours & Flag::SKIP_IF == 0 {
            self.fail(
                about,
                &["this `skip_serializing_if` cannot be called from here; add #[schema(skip_if = path)]"],
            );
        }
    }

    #[inline]
    const fn absence(self, field: &Field, object: &Object) {
        let about = &field.about;
        let message = match (about.default, &field.shape.kind) {
            (Some(_), _) if field.is_flattened() => {
                "a flattened field has no key to leave out; give its own fields defaults instead"
            }
            (Some(_), Kind::Optional(_) | Kind::Patch(_)) => {
                "a field with a `default` is never absent; use the plain type, or `Patch<T>` without a default \
                 to tell absent from null"
            }
            (None, _) if about.has(Flag::DEFAULT_PATH) => {
                "serde's `default = \"path\"` cannot be called from here; add #[schema(default = value)]"
            }
            (Some(json), kind) if about.has(Flag::FALLBACK) && !is_zero(json, kind) => {
                "`default = value` may differ from the `Default` that a bare `default` asks for; keep one, or give \
                 serde `default = \"path\"`"
            }
            (Some(_), _) if object.all_optional && !about.has(Flag::FALLBACK | Flag::DEFAULT_PATH) => {
                "`default = value` may differ from the type's `Default`; keep one, or give this field serde's \
                 `default = \"path\"`"
            }
            _ if about.has(Flag::SKIP_IF) && field.is_flattened() => {
                if let Kind::Map { .. } = field.shape.resolved().kind {
                    return;
                }
                "only a flattened map can be left out when encoding; remove the condition"
            }
            _ if about.has(Flag::SKIP_IF) && !field.is_optional(object) => {
                "a field that may be left out when encoding cannot be required; add `default`"
            }
            _ => return,
        };
        self.fail(about, &[message]);
    }

    #[inline]
    const fn wire_name(self, about: &About) {
        if about.has(Flag::RENAME) && needs_escapes(about.name) {
            self.fail(about, &["`rename` cannot hold quotes, backslashes or control characters"]);
        }
    }

    #[inline]
    const fn variants(self, all: &'static [Variant], tagging: Tagging) {
        if let Tagging::Internal(key) | Tagging::Adjacent(key, _) = tagging
            && (needs_escapes(key) || matches!(tagging, Tagging::Adjacent(_, key) if needs_escapes(key)))
        {
            fail(&[
                "`",
                self.ident,
                "`: `tag` and `content` cannot hold quotes, backslashes or control characters",
            ]);
        }
        let (mut variants, mut sent) = (all, 0);
        while let [Variant { about, payload }, rest @ ..] = variants {
            variants = rest;
            self.agree(about, about.ours);
            if about.has(Flag::SKIP) {
                continue;
            }
            sent += 1;
            self.wire_name(about);
            let (mut later, len) = (rest, about.name.len());
            while let [other, rest @ ..] = later {
                if other.about.name.len() == len
                    && equal(other.about.name, about.name)
                    && !other.about.has(Flag::SKIP)
                {
                    self.same_name(&other.about, about.ident);
                }
                later = rest;
            }
            let Some(payload) = payload else { continue };
            self.parts(payload);
            if let Tagging::Internal(tag) = tagging {
                self.mergeable(about, payload);
                self.keys(payload, Some(&Taken { fields: &[], tag: Some(tag), outer: None }));
            }
        }
        if sent == 0 {
            fail(&["`", self.ident, "` has no variant that can be sent; add one"]);
        }
    }
}
