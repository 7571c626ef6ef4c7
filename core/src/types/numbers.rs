//! `bool`, integers and floats.

use core::num::NonZero;

use crate::constant::Literal;
use crate::decode::{Float, IntegerType};
use crate::shape::{About, Check, Rule, Shape, Tagging, Variant};

traits! {
    impl[] bool {
        shape = &Shape::BOOL;
        decode<'de> = |decoder, _| decoder.boolean(), or quickly |cursor, _| cursor.boolean();
        encode = |value, encoder, _| {
            encoder.writer.bool(*value);
            Ok(())
        };
    }
}

/// Wider types state only a lower bound: a model needs no reminder of 4294967295.
macro_rules! integers {
    ($($type:ident: $($min:literal $(..= $max:literal)?)?;)*) => {$(
        const _: () = {
            const FITS: &str = concat!("an integer that fits ", stringify!($type));
            const LIMITS: [&str; 2] = [[$($(concat!("at most ", $max),)?)? FITS][0], [$(concat!("at least ", $min),)? FITS][0]];
            const SIGNED: bool = $type::MIN != 0;
            const TYPE: &IntegerType = &IntegerType::new($type::MAX as u128, SIGNED, 0, LIMITS);
            traits! {
                impl[] $type {
                    shape = &Shape::integer($type::BITS, SIGNED)
                        .rule(&Rule::new(&[$(Check::min(Literal::of($min)) $(, Check::max(Literal::of($max)))?)?]));
                    decode<'de> = |decoder, rule| decoder.integer(rule, TYPE).map(|bits| bits as $type),
                        or quickly |cursor, rule| match $type::BITS {
                            ..64 => cursor.integer(rule, &TYPE.quick).map(|value| value as $type),
                            _ => cursor.long_integer(rule),
                        };
                    encode = |value, encoder, rule| {
                        if $type::BITS < 64 {
                            return encoder.integer(*value as i64, rule);
                        }
                        let negative = SIGNED && (*value as i128) < 0;
                        let magnitude = if negative { (*value as i128).unsigned_abs() } else { *value as u128 };
                        encoder.long_integer(negative, magnitude, rule)
                    };
                }
            }
        };
    )*};
}

integers! {
    u8: 0..=255;
    u16: 0..=65535;
    u32: 0;
    u64: 0;
    u128: 0;
    usize: 0;
    i8: -128..=127;
    i16: -32768..=32767;
    i32:;
    i64:;
    i128:;
    isize:;
}

const POSITIVE: &Rule<'static> = &Rule::new(&[Check::min(Literal::of(1))]);
const NEGATIVE: &Rule<'static> = &Rule::new(&[Check::max(Literal::of(-1))]);

macro_rules! non_zero {
    ($($type:ident),* => |$inner:ident| $shape:expr, $rule:expr) => {$(
        traits! {
            impl[] NonZero<$type> {
                shape = {
                    type $inner = $type;
                    $shape
                };
                decode<'de> = |decoder, rule| {
                    let value = $type::decode(decoder, &$rule.and(rule))?;
                    Self::new(value).ok_or_else(|| decoder.out_of_range(&"an integer other than 0"))
                };
                encode = |value, encoder, rule| value.get().encode(encoder, rule);
            }
        }
    )*};
}

/// The shape of `T` with more constraints.
macro_rules! narrowed {
    ($type:ty, $rule:expr) => {
        &Shape::tuple(&[crate::shape::Field::new(About::new("").rule($rule), <$type>::SHAPE)])
    };
}

non_zero!(u8, u16, u32, u64, u128, usize => |Int| narrowed!(Int, POSITIVE), POSITIVE);
non_zero!(i8, i16, i32, i64, i128, isize => |Int| &Shape::union(
    &[
        Variant::new(About::new("negative"), Some(narrowed!(Int, NEGATIVE))),
        Variant::new(About::new("positive"), Some(narrowed!(Int, POSITIVE))),
    ],
    Tagging::Untagged,
), Rule::NONE);

macro_rules! floats {
    ($($type:ident),*) => {$(
        traits! {
            impl[] $type {
                shape = &Shape::NUMBER;
                decode<'de> = |decoder, rule| decoder.float(rule), or quickly |cursor, rule| cursor.float(rule);
                encode = |value, encoder, rule| encoder.float((*value).into(), <$type as Float>::round, #[inline(always)] |digits| digits.$type(*value), rule);
            }
        }
    )*};
}

floats!(f32, f64);
