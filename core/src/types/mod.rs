//! [`Schema`](crate::Schema), [`Decode`](crate::Decode) and [`Encode`](crate::Encode) for types that users
//! do not declare.

/// Implements the three traits for one type; each method's parameters are named by the caller. In place of
/// `decode`, a type that is costly to move can `fill` a value made by its `new`.
macro_rules! traits {
    (@decode $de:lifetime |$decoder:pat_param, $rule:pat_param| $decode:expr) => {
        hot! {
            fn decode($decoder: &mut crate::Decoder<$de, '_>, $rule: &crate::shape::Rule<'_>) -> Result<Self, crate::Failed> {
                $decode
            }
        }
    };
    (@decode $de:lifetime |$decoder:pat_param, $rule:pat_param| $decode:expr, |$cursor:pat_param, $quick_rule:pat_param| $quick:expr) => {
        traits!(@decode $de |decoder, rule| {
            if !crate::SMALL && let mut cursor = decoder.cursor() && let Some(value) = Self::quick(&mut cursor, rule) {
                decoder.catch_up(&cursor);
                return Ok(value);
            }
            let ($decoder, $rule) = (decoder, rule);
            $decode
        });

        hot! {
            fn quick($cursor: &mut crate::decode::Cursor<$de>, $quick_rule: &crate::shape::Rule<'_>) -> Option<Self> {
                $quick
            }
        }
    };
    (@fill $de:lifetime |$value:pat_param, $decoder:pat_param, $rule:pat_param| $fill:expr) => {
        traits!(@decode $de |decoder, rule| {
            let mut place = None;
            Self::decode_into(&mut place, decoder, rule)?;
            place.ok_or(crate::Failed(()))
        });

        hot! {
            fn decode_into<'p>(
                place: &'p mut Option<Self>,
                $decoder: &mut crate::Decoder<$de, '_>,
                $rule: &crate::shape::Rule<'_>,
            ) -> Result<&'p Self, crate::Failed> {
                let value = place.insert(Self::new());
                let $value = &mut *value;
                $fill.map(|()| &*value)
            }
        }
    };
    (
        impl[$($generics:tt)*] $type:ty $(where [$($decode_bounds:tt)*] [$($encode_bounds:tt)*] [$($schema_bounds:tt)*])? {
            shape = $shape:expr;
            $how:ident<$de:lifetime> = |$($parameter:pat_param),*| $decode:expr $(, or quickly |$cursor:pat_param, $quick_rule:pat_param| $quick:expr)?;
            encode = |$value:ident, $encoder:ident, $encode_rule:pat_param| $encode:expr;
            $(text = $text:expr;)?
        }
    ) => {
        impl<$($generics)*> crate::Schema for $type $(where $($schema_bounds)*)? {
            const SHAPE: &'static crate::shape::Shape = $shape;
        }

        impl<$de, $($generics)*> crate::Decode<$de> for $type $(where $($decode_bounds)*)? {
            traits!(@$how $de |$($parameter),*| $decode $(, |$cursor, $quick_rule| $quick)?);
        }

        impl<$($generics)*> crate::Encode for $type $(where $($encode_bounds)*)? {
            $(const AS_TEXT: Option<fn(&Self) -> &str> = Some($text);)?

            hot! {
                fn encode(&self, $encoder: &mut crate::Encoder<'_, '_>, $encode_rule: &crate::shape::Rule<'_>) -> Result<(), crate::Failed> {
                    let $value = self;
                    $encode
                }
            }
        }
    };
}

/// A type that is sent as a string in a known format, through `FromStr` and `Display`.
macro_rules! formatted {
    ($type:ty, $format:literal, $parse:expr $(, $display:expr)?) => {
        const _: () = {
            const FORMAT: &crate::shape::Rule<'static> = &crate::shape::Rule::new(&[crate::shape::Check::format($format)]);
            traits! {
                impl[] $type {
                    shape = &crate::shape::Shape::STRING.rule(FORMAT);
                    decode<'de> = |decoder, rule| decoder.parse_string(&FORMAT.and(rule), $parse);
                    encode = |value, encoder, rule| {
                        $(let value = &$display(value);)?
                        encoder.display(value, &FORMAT.and(rule))
                    };
                }
            }
        };
    };
}

#[cfg(feature = "alloc")]
mod collections;
mod decimal;
mod foreign;
#[cfg(feature = "heapless")]
mod heapless;
mod numbers;
mod optional;
mod sequences;
mod text;

pub use decimal::{Decimal, ParseDecimalError};
pub use optional::Patch;
