//! Slices, arrays and tuples.

use crate::codec::{Own, Unchecked, refuse_for};
use crate::decode::Slot;
use crate::encode::Members;
use crate::shape::{About, Check, Field, Rule, Shape};
use crate::table::Table;
use crate::{Decode, Decoder, Encode, Encoder, Failed, Schema};

impl<T: Schema> Schema for [T] {
    const SHAPE: &'static Shape = &Shape::list(T::SHAPE);
}

impl<T: Encode> Encode for [T] {
    #[inline]
    fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        encoder.list(self.iter(), rule)
    }
}

/// This lets a result hold a slice. Decoding one is a compile error.
impl<'de, T: Schema> Decode<'de> for &[T] {
    #[inline(never)]
    fn decode(_: &mut Decoder<'de, '_>, _: &Rule<'_>) -> Result<Self, Failed> {
        const {
            refuse_for::<T>(
                "a `&[T]` can only be encoded; use `Vec<T>`, `heapless::Vec<T, N>` or `[T; N]` in arguments",
            );
        }
        Err(Failed(()))
    }
}

struct Exactly<const N: usize>;

impl<const N: usize> Exactly<N> {
    const ITEMS: &'static Rule<'static> = &Rule::new(&[Check::min_items(N), Check::max_items(N)]);
}

traits! {
    impl[T, const N: usize] [T; N] where [T: Decode<'de>] [T: Encode] [T: Schema] {
        shape = &Shape::list(T::SHAPE).rule(Exactly::<N>::ITEMS);
        decode<'de> = |decoder, rule| {
            let mut items = [const { None }; N];
            let mut places = items.iter_mut();
            decoder.list(&Exactly::<N>::ITEMS.and(rule), |item| {
                places.next().map(|place| place.insert(item));
                true
            })?;
            Ok(items.map(|item| item.unwrap_or_else(|| unreachable!())))
        };
        encode = |items, encoder, rule| encoder.list(items.iter(), rule);
    }
}

const UNCONSTRAINED: &Table = &Table::closed(&[]);

macro_rules! tuples {
    ($first:ident) => {};
    ($first:ident $($rest:ident)+) => {
        tuples!(@one $first $($rest)+);
        tuples!($($rest)+);
    };
    (@one $($item:ident)+) => {
        #[allow(non_snake_case)]
        const _: () = {
            traits! {
                impl[$($item),+] ($($item,)+) where [$($item: Decode<'de>),+] [$($item: Encode),+] [$($item: Schema),+] {
                    shape = &Shape::tuple(&[$(Field::new(About::new(""), $item::SHAPE)),+]);
                    decode<'de> = |decoder, _| {
                        $(let mut $item = Slot::<$item>::new();)+
                        decoder.tuple(UNCONSTRAINED, &mut [$(&mut $item),+])?;
                        Ok(($($item.take(),)+))
                    };
                    encode = |tuple, encoder, _| {
                        let ($($item,)+) = tuple;
                        let mut items = Members::tuple(encoder, UNCONSTRAINED);
                        $(items.item::<$item, Own>($item, Unchecked);)+
                        items.close_tuple()
                    };
                }
            }
        };
    };
}

tuples!(A B C D E F G H);
