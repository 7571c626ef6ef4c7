//! Flattened fields. The object is read once for the struct's own keys and once more for each such field.

use super::decoder::Part;
use super::object::Object;
use super::{Claim, Claims, Decoder, Failed};
use crate::json::JsonStr;
use crate::shape::Rule;
use crate::table::{Role, holds};

pub(crate) type Flattening =
    for<'de> fn(&mut Decoder<'de, '_>, &mut Object<'_, '_, 'de>) -> Result<(), Failed>;

pub(crate) const FLATTENING: Flattening = flattened_object;

fn flattened_object<'de>(
    decoder: &mut Decoder<'de, '_>,
    object: &mut Object<'_, '_, 'de>,
) -> Result<(), Failed> {
    if decoder.reader.peek() != b'{' {
        return decoder.unwrap_encoded(b'{', |inner| flattened_object(inner, object));
    }
    let entries = object.entries;
    let is_fixed = |key: JsonStr<'_>| holds(entries, key);
    let fixed = Claims::new(Claim::Keys(&is_fixed), object.claims);
    let rest = Claims::new(Claim::Keys(&|_| true), None);

    // One reader answers for unknown keys: the enum or map that takes the remainder, or else this struct.
    let has_remainder = entries.iter().any(|entry| entry.role == Role::Remainder);
    let own = if has_remainder { &rest } else { &fixed };
    let start = decoder.reader.at;
    let mut result = Object::new(entries, object.slots, object.table, Some(own)).read(decoder);
    for (entry, slot) in entries.iter().zip(&mut *object.slots) {
        let claims = match entry.role {
            Role::Flattened => &rest,
            Role::Remainder => &fixed,
            _ => continue,
        };
        if result.is_err() && !decoder.may_go_on() {
            break;
        }
        decoder.rewind(start)?;
        result = slot.content.fill(decoder, &entry.rule.and(&Rule::sharing(claims))).and(result);
    }
    result
}
