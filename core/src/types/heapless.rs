//! `heapless` strings, lists and maps, whose capacity is part of the schema.

use heapless::string::StringView;
use heapless::{LenType, LinearMap, String, Vec};

use crate::error::{Comparison, ErrorKind, Expected, Found, Unit};
use crate::json::JsonStr;
use crate::shape::{Check, Rule, Shape};
use crate::{Decode, Decoder, Encode, Failed, Schema};

struct Capacity<const N: usize>;

impl<const N: usize> Capacity<N> {
    const CHARACTERS: &'static Rule<'static> = &Rule::new(&[Check::max_length(N)]);
    const ITEMS: &'static Rule<'static> = &Rule::new(&[Check::max_items(N)]);
    const KEYS: &'static Rule<'static> = &Rule::new(&[Check::max_keys(N)]);
}

traits! {
    impl[const N: usize, L: LenType] String<N, L> {
        shape = &Shape::STRING.rule(Capacity::<N>::CHARACTERS);
        decode<'de> = |decoder, rule| {
            let mut text = Self::new();
            read_string(decoder, rule, text.as_mut_view()).map(|()| text)
        };
        encode = |text, encoder, rule| encoder.string(text, rule);
        text = |text| text;
    }
}

shared! {
    fn read_string<L: LenType>(decoder: &mut Decoder<'_, '_>, rule: &Rule<'_>, text: &mut StringView<L>) -> Result<(), Failed> {
        let mut string = decoder.unchecked_string()?;
        loop {
            let fits = match string.as_plain() {
                Some(plain) => text.push_str(plain).is_ok(),
                None => unescape(string, text),
            };
            if !fits {
                return Err(too_long(decoder, string, text.capacity()));
            }
            if rule.admits_text(text.len()) {
                return Ok(());
            }
            let Some(respelled) = decoder.check_text(text, rule)? else { return Ok(()) };
            text.clear();
            string = respelled;
        }
    }
}

#[inline(never)]
fn unescape<L: LenType>(string: JsonStr<'_>, text: &mut StringView<L>) -> bool {
    let mut fits = true;
    string.for_each(|part| fits &= text.push_str(part).is_ok());
    fits
}

/// The schema can only limit characters, but the capacity is in bytes.
#[cold]
fn too_long(decoder: &mut Decoder<'_, '_>, string: JsonStr<'_>, capacity: usize) -> Failed {
    let (mut characters, mut bytes) = (0, 0);
    string.for_each(|part| {
        (characters, bytes) = (characters + crate::shape::rule::characters(part), bytes + part.len())
    });
    let (count, unit) =
        if characters > capacity { (characters, Unit::Characters) } else { (bytes, Unit::Bytes) };
    decoder.report(
        (ErrorKind::WrongLength, Expected::Count(Comparison::AtMost, capacity, unit)),
        Some(Found::Count(count)),
    )
}

// What does not fit is dropped below, and then the count breaks the capacity's rule.
traits! {
    impl[T, const N: usize, L: LenType] Vec<T, N, L> where [T: Decode<'de>] [T: Encode] [T: Schema] {
        shape = &Shape::list(T::SHAPE).rule(Capacity::<N>::ITEMS);
        decode<'de> = |decoder, rule| {
            let mut items = Self::new();
            decoder.list(&Capacity::<N>::ITEMS.and(rule), |item| {
                _ = items.push(item);
                true
            })?;
            Ok(items)
        };
        encode = |items, encoder, rule| items.as_slice().encode(encoder, rule);
    }
}

traits! {
    impl[K: Eq, V, const N: usize] LinearMap<K, V, N> where [K: Decode<'de>, V: Decode<'de>] [K: Encode, V: Encode] [K: Schema, V: Schema] {
        shape = &Shape::map(K::SHAPE, V::SHAPE).rule(Capacity::<N>::KEYS);
        decode<'de> = |decoder, rule| {
            let mut members = Self::new();
            decoder.map(&Capacity::<N>::KEYS.and(rule), |key, value| !matches!(members.insert(key, value), Ok(Some(_))))?;
            Ok(members)
        };
        encode = |members, encoder, rule| encoder.map(members.iter(), rule);
    }
}
