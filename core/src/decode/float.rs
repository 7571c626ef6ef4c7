//! Decimal digits to the nearest float, where that takes only one multiplication or division.

use core::ops::Range;

use crate::json::float::{binary_exponent, power_of_ten};

pub(crate) trait Float: Copy + PartialEq + core::str::FromStr + Into<f64> {
    const TOO_LARGE: &'static str;
    /// How many digits it holds exactly, as an integer or as a power of ten.
    const EXACT_DIGITS: usize;
    /// The powers of two that it holds in full, alone and times any `i64`.
    const SCALES: Range<i32>;

    fn round(value: f64) -> f64;
    fn divided(integer: i64, divisor: f64, negative: bool) -> Self;
    /// The nearest float to `integer`, times a `scale` that is a power of two.
    fn scaled(integer: i64, scale: f64) -> Self;
}

macro_rules! floats {
    ($($type:ident),*) => {$(
        impl Float for $type {
            const TOO_LARGE: &'static str = concat!("a number that fits ", stringify!($type));
            const EXACT_DIGITS: usize = $type::DIGITS as usize;
            const SCALES: Range<i32> = $type::MIN_EXP - 1..$type::MAX_EXP - 63;

            #[inline]
            fn round(value: f64) -> f64 {
                (value as $type).into()
            }

            #[inline]
            fn divided(integer: i64, divisor: f64, negative: bool) -> Self {
                integer as $type / f64::from_bits(divisor.to_bits() | u64::from(negative) << 63) as $type
            }

            #[inline]
            fn scaled(integer: i64, scale: f64) -> Self {
                integer as $type * scale as $type
            }
        }
    )*};
}

floats!(f32, f64);

/// As many as a `u64` surely holds.
pub(super) const MOST_DIGITS: usize = 19;

const POWERS_OF_TEN: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// The leading 64 bits of 10^`exponent`, and the power of two that they are multiplied by.
#[inline]
const fn leading_word(exponent: i32) -> (u64, i32) {
    ((power_of_ten(exponent) >> 64) as u64, binary_exponent(exponent) - 63)
}

/// [`leading_word`] for each number of places.
const RECIPROCALS: &[(u64, i32); MOST_DIGITS + 1] = &{
    let (mut reciprocals, mut places) = ([(0, 0); MOST_DIGITS + 1], 0);
    while places <= MOST_DIGITS {
        (reciprocals[places], places) = (leading_word(-(places as i32)), places + 1);
    }
    reciprocals
};

hot! {
    /// `digits` / 10^`places`, where `count` digits were written.
    pub(super) fn with_places<F: Float>(digits: u64, count: usize, places: usize, negative: bool) -> Option<F> {
        if count <= F::EXACT_DIGITS {
            Some(F::divided(digits as i64, *POWERS_OF_TEN.get(places)?, negative))
        } else {
            product(digits, *RECIPROCALS.get(places)?, negative)
        }
    }

    /// `digits` × 10^`exponent`.
    pub(super) fn with_exponent<F: Float>(digits: u64, exponent: i32, negative: bool) -> Option<F> {
        if let -290..=290 = exponent { product(digits, leading_word(exponent), negative) } else { None }
    }

    /// `digits` times a [`leading_word`], correctly rounded, unless that lies very near the middle of two floats or
    /// the end of their range.
    fn product<F: Float>(digits: u64, (factor, binary): (u64, i32), negative: bool) -> Option<F> {
        let zeros = (digits | 1).leading_zeros();
        // The true product is less than one below this, or two above.
        let near = ((u128::from(digits << zeros) * u128::from(factor)) >> 65) as i64;
        let binary = Some(binary + 65 - zeros as i32).filter(|binary| F::SCALES.contains(binary))?;
        let scale = f64::from_bits(u64::from(negative) << 63 | ((1023 + binary) as u64) << 52);
        let value = F::scaled(near - 1, scale);
        (value == F::scaled(near.wrapping_add(2), scale)).then_some(value)
    }
}
