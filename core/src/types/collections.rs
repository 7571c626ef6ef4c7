//! Lists, sets and maps on the heap.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;

use crate::shape::{Check, Rule, Shape};
use crate::{Decode, Encode, Schema};

/// Moving a short list costs as much as reading several items, so up to a kilobyte it grows eightfold.
#[inline(never)]
fn grow<T>(items: &mut Vec<T>) {
    items.reserve((7 * items.len()).min((1024 / size_of::<T>().max(1)).saturating_sub(items.len())).max(1));
}

traits! {
    impl[T] Vec<T> where [T: Decode<'de>] [T: Encode] [T: Schema] {
        shape = <[T]>::SHAPE;
        decode<'de> = |decoder, rule| {
            let mut items = Self::new();
            decoder.list(rule, |item| {
                if items.len() == items.capacity() {
                    grow(&mut items);
                }
                items.push(item);
                true
            })?;
            Ok(items)
        };
        encode = |items, encoder, rule| items.as_slice().encode(encoder, rule);
    }
}

traits! {
    impl[T] VecDeque<T> where [T: Decode<'de>] [T: Encode] [T: Schema] {
        shape = <[T]>::SHAPE;
        decode<'de> = |decoder, rule| Vec::decode(decoder, rule).map(Self::from);
        encode = |items, encoder, rule| encoder.list(items.iter(), rule);
    }
}

/// Only advertised: a set refuses repeats by itself.
const UNIQUE: &Rule<'static> = &Rule::new(&[Check::unique_items()]);

macro_rules! set_and_map {
    ($set:ident, $map:ident, [$($key_bounds:tt)*] $(, $hasher:ident: $($hasher_bounds:tt)*)?) => {
        traits! {
            impl[T $(, $hasher)?] $set<T $(, $hasher)?> where [T: Decode<'de> + $($key_bounds)* $(, $hasher: $($hasher_bounds)*)?] [T: Encode] [T: Schema] {
                shape = &Shape::list(T::SHAPE).rule(UNIQUE);
                decode<'de> = |decoder, rule| {
                    let mut items = Self::default();
                    decoder.list(rule, |item| items.insert(item)).map(|()| items)
                };
                encode = |items, encoder, rule| encoder.list(items.iter(), rule);
            }
        }

        traits! {
            impl[K, V $(, $hasher)?] $map<K, V $(, $hasher)?>
            where [K: Decode<'de> + $($key_bounds)*, V: Decode<'de> $(, $hasher: $($hasher_bounds)*)?] [K: Encode, V: Encode] [K: Schema, V: Schema] {
                shape = &Shape::map(K::SHAPE, V::SHAPE);
                decode<'de> = |decoder, rule| {
                    let mut members = Self::default();
                    decoder.map(rule, |key, value| members.insert(key, value).is_none()).map(|()| members)
                };
                encode = |members, encoder, rule| encoder.map(members.iter(), rule);
            }
        }
    };
}

set_and_map!(BTreeSet, BTreeMap, [Ord]);

#[cfg(feature = "std")]
const _: () = {
    use core::hash::{BuildHasher, Hash};
    use std::collections::{HashMap, HashSet};

    set_and_map!(HashSet, HashMap, [Eq + Hash], S: BuildHasher + Default);
};
