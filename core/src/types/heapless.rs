//! `heapless` strings, lists and maps, whose capacity is part of the schema.

use heapless::string::StringView;
use heapless::{LenType, LinearMap, String, Vec};

use crate::decode::Flaw;
use crate::error::{Comparison, Unit};
use crate::shape::rule::characters;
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
        fill<'de> = |text, decoder, rule| read_string(decoder, rule, text.as_mut_view());
        encode = |text, encoder, rule| encoder.string(text, rule);
        text = |text| text;
    }
}

shared! {
    fn read_string<L: LenType>(decoder: &mut Decoder<'_, '_>, rule: &Rule<'_>, text: &mut StringView<L>) -> Result<(), Failed> {
        let mut string = decoder.unchecked_string()?;
        loop {
            let (mut left_out, mut bytes) = (0, 0);
            string.for_each(|part| {
                bytes += part.len();
                if text.push_str(part).is_err() {
                    left_out += characters(part);
                }
            });
            if left_out > 0 {
                // The schema can only limit characters, but the capacity is in bytes.
                let (capacity, count) = (text.capacity(), characters(text) + left_out);
                let (unit, count) = if count > capacity { (Unit::Characters, count) } else { (Unit::Bytes, bytes) };
                return Err(decoder.report(Flaw::Length(Comparison::AtMost, unit, capacity, count)));
            }
            if rule.admits_text(bytes) || decoder.check_text(text, rule, &mut string)? {
                return Ok(());
            }
            text.clear();
        }
    }
}

// What does not fit is dropped below, and then the count breaks the capacity's rule.
traits! {
    impl[T, const N: usize, L: LenType] Vec<T, N, L> where [T: Decode<'de>] [T: Encode] [T: Schema] {
        shape = &Shape::list(T::SHAPE).rule(Capacity::<N>::ITEMS);
        fill<'de> = |items, decoder, rule| decoder.list(&Capacity::<N>::ITEMS.and(rule), |item| {
            _ = items.push(item);
            true
        });
        encode = |items, encoder, rule| items.as_slice().encode(encoder, rule);
    }
}

traits! {
    impl[K: Eq, V, const N: usize] LinearMap<K, V, N> where [K: Decode<'de>, V: Decode<'de>] [K: Encode, V: Encode] [K: Schema, V: Schema] {
        shape = &Shape::map(K::SHAPE, V::SHAPE).rule(Capacity::<N>::KEYS);
        fill<'de> = |members, decoder, rule| {
            decoder.map(&Capacity::<N>::KEYS.and(rule), |key, value| !matches!(members.insert(key, value), Ok(Some(_))))
        };
        encode = |members, encoder, rule| encoder.map(members.iter(), rule);
    }
}
