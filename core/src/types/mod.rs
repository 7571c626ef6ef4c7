//! [`Schema`](crate::Schema), [`Decode`](crate::Decode) and [`Encode`](crate::Encode) for types that users
//! do not declare.

/// Implements the three traits for one type; each method's parameters are named by the caller.
macro_rules! traits {
    (
        impl[$($generics:tt)*] $type:ty $(where [$($decode_bounds:tt)*] [$($encode_bounds:tt)*] [$($schema_bounds:tt)*])? {
            shape = $shape:expr;
            decode<$de:lifetime> = |$decoder:ident, $decode_rule:pat_param| $decode:expr;
            encode = |$value:ident, $encoder:ident, $encode_rule:pat_param| $encode:expr;
            $(text = $text:expr;)?
        }
    ) => {
        impl<$($generics)*> crate::Schema for $type $(where $($schema_bounds)*)? {
            const SHAPE: &'static crate::shape::Shape = $shape;
        }

        impl<$de, $($generics)*> crate::Decode<$de> for $type $(where $($decode_bounds)*)? {
            hot! {
                fn decode($decoder: &mut crate::Decoder<$de, '_>, $decode_rule: &crate::shape::Rule<'_>) -> Result<Self, crate::Failed> {
                    $decode
                }
            }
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
