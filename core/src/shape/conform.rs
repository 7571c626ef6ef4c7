//! Checks defaults and examples against their shapes at compile time.

use super::rule::{Test, characters};
use super::{Field, Flag, Kind, Layers, Object, Shape, Tagging, Variant, is_plain};
use crate::constant::{Text, as_text, equal};
use crate::json::{Digest, Number, RawJson, Token};

/// The attribute, or the trait of its type, that a value breaks.
pub(super) type Verdict = Result<(), &'static str>;

const WRONG_TYPE: Verdict = Err("type");

#[inline]
pub(super) const fn conform(value: RawJson<'_>, shape: &Shape, mut layers: Layers) -> Verdict {
    layers.add(shape.rule);
    match (shape.kind, value.token()) {
        (Kind::Named(link), _) => {
            layers.add(link.get().about.rule);
            return conform(value, link.get().shape, layers);
        }
        (Kind::Tuple([only]), _) => {
            layers.add(only.about.rule);
            return conform(value, only.shape, layers);
        }
        (Kind::Any | Kind::Written(_), _)
        | (Kind::Null | Kind::Optional(_) | Kind::Patch(_), Token::Null) => return Ok(()),
        (Kind::Optional(inner) | Kind::Patch(inner), _) => return conform(value, inner, layers),
        (Kind::Bool, Token::Bool(_))
        | (Kind::Number, Token::Number(_))
        | (Kind::String, Token::String(_)) => {}
        (Kind::Integer { bits, signed }, Token::Number(number)) => match number.scaled(0) {
            Ok((negative, magnitude))
                if negative <= signed && (magnitude - negative as u128) >> (bits - 1) <= !signed as u128 => {}
            _ => return WRONG_TYPE,
        },
        (Kind::List(shape), Token::Array) => {
            let mut items = value.items();
            while let Some(item) = items.next_item() {
                tri!(conform(item, shape, layers.items()));
            }
        }
        (Kind::Tuple(mut fields), Token::Array) => {
            let mut items = value.items();
            loop {
                match (fields, items.next_item()) {
                    ([], None) => break,
                    ([field, rest @ ..], Some(item)) => {
                        (fields, ()) = (rest, tri!(conform_field(item, field)))
                    }
                    _ => return Err("length"),
                }
            }
        }
        (Kind::Map { key: key_shape, value: shape }, Token::Object) => {
            let (mut members, mut buffer) = (value.members(), [0; 8192]);
            while let Some((key, item)) = members.next_member() {
                let (mut all, mut count) = (value.members(), 0);
                while let Some((other, _)) = all.next_member() {
                    count += equal(key.raw, other.raw) as usize;
                }
                if count > 1 {
                    return Err("rule that keys differ");
                }
                let len = Text::new(&mut buffer).put(b"\"").push(key.raw).put(b"\"").len;
                tri!(conform(RawJson { text: as_text(buffer.split_at(len).0) }, key_shape, Layers::NONE));
                tri!(conform(item, shape, layers.items()));
            }
        }
        (Kind::Object(object), Token::Object) => tri!(conform_object(value, &object, Some(0))),
        (Kind::Union(variants, tagging), _) => tri!(conform_union(value, variants, tagging)),
        _ => return WRONG_TYPE,
    }
    let mut index = 0;
    while let Some(test) = layers.get(index) {
        if !passes(value, test) {
            return Err(test.attribute());
        }
        index += 1;
    }
    Ok(())
}

#[inline]
pub(super) const fn conform_field(value: RawJson<'_>, field: &Field) -> Verdict {
    let mut layers = Layers::NONE;
    layers.add(field.about.rule);
    conform(value, field.shape, layers)
}

/// `others` counts the keys that are known to belong to someone else; `None` allows any.
#[inline]
const fn conform_object(value: RawJson<'_>, object: &Object, mut others: Option<usize>) -> Verdict {
    let mut fields = object.fields;
    while let [field, rest @ ..] = fields {
        fields = rest;
        if field.is_flattened() {
            others = None;
            if let Kind::Object(inner) = &field.shape.resolved().kind {
                tri!(conform_object(value, inner, None));
            }
        } else if field.is_keyed() {
            match member(value, field.about.name) {
                Some(member) => tri!(conform_field(member, field)),
                None if field.is_optional(object) => continue,
                None => return Err("required fields"),
            }
            if let Some(count) = &mut others {
                *count += 1;
            }
        }
    }
    match others {
        Some(known) if !object.open && known != size(value) => Err("set of fields"),
        _ => Ok(()),
    }
}

#[inline]
const fn conform_union(value: RawJson<'_>, all: &[Variant], tagging: Tagging) -> Verdict {
    let mut variants = all;
    while let [Variant { about, payload }, rest @ ..] = variants {
        variants = rest;
        let tagged = match tagging {
            Tagging::Internal(tag) | Tagging::Adjacent(tag, _) => is_string(member(value, tag), about.name),
            _ => false,
        };
        let (content, keys) = match (tagging, *payload) {
            _ if about.has(Flag::SKIP) => continue,
            (Tagging::External, None) if is_string(Some(value), about.name) => return Ok(()),
            (Tagging::Untagged, None) if value.is_null() => return Ok(()),
            (_, None) if tagged && size(value) == 1 => return Ok(()),
            (Tagging::Internal(_), Some(payload)) if tagged => match &payload.resolved().kind {
                Kind::Object(object) => return conform_object(value, object, Some(1)),
                _ => return Ok(()),
            },
            (Tagging::External, _) => (member(value, about.name), 1),
            (Tagging::Adjacent(_, content), _) if tagged => (member(value, content), 2),
            (Tagging::Untagged, _) => (Some(value), size(value)),
            _ => continue,
        };
        if let (Some(content), Some(payload)) = (content, payload)
            && keys == size(value)
            && conform(content, payload, Layers::NONE).is_ok()
        {
            return Ok(());
        }
    }
    Err(if is_plain(all, tagging) { "variant names" } else { "variants" })
}

#[inline]
const fn passes(value: RawJson<'_>, test: &Test) -> bool {
    let mut buffer = [0; 8192];
    let text = match value.as_string() {
        Some(string) => string
            .to_str_in(&mut buffer)
            .expect("a default or example with constraints and escapes must be under 8 KiB"),
        None => "",
    };
    let number = Number { text: value.text };
    match *test {
        Test::Bound(comparison, bound) => comparison.admits(number.compare(bound.number())),
        Test::MultipleOf(step, _) => matches!(number.is_multiple_of(step.number()), Some(true)),
        Test::Size(comparison, bound, _) => {
            let size = characters(text) + size(value);
            size == bound || (size > bound) == matches!(comparison, crate::error::Comparison::AtLeast)
        }
        Test::Format(format) => format.accepts_const(text),
        Test::Pattern(pattern) => pattern.is_match_const(text),
        Test::Values(json, _) => occurrences(value, RawJson { text: json }) > 0,
        Test::Unique(_) => {
            let mut items = value.items();
            while let Some(item) = items.next_item() {
                if occurrences(item, value) > 1 {
                    return false;
                }
            }
            true
        }
        Test::OtherFormat(_) | Test::Items(_) => true,
    }
}

#[inline]
const fn occurrences(value: RawJson<'_>, list: RawJson<'_>) -> usize {
    let (digest, mut items, mut count) = (Digest::of(value).0, list.items(), 0);
    while let Some(item) = items.next_item() {
        count += (Digest::of(item).0 == digest) as usize;
    }
    count
}

/// The items of an array or members of an object.
#[inline]
pub(crate) const fn size(value: RawJson<'_>) -> usize {
    let (mut items, mut members, mut count) = (value.items(), value.members(), 0);
    while items.next_item().is_some() || members.next_member().is_some() {
        count += 1;
    }
    count
}

#[inline]
pub(crate) const fn member<'a>(object: RawJson<'a>, name: &str) -> Option<RawJson<'a>> {
    let mut members = object.members();
    while let Some((key, value)) = members.next_member() {
        if equal(key.raw, name) {
            return Some(value);
        }
    }
    None
}

/// Wire names hold nothing that needs an escape, so the raw text will do.
#[inline]
pub(crate) const fn is_string(value: Option<RawJson<'_>>, name: &str) -> bool {
    let Some(value) = value else { return false };
    matches!(value.as_string(), Some(string) if equal(string.raw, name))
}
