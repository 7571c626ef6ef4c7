//! Booleans and numbers. Each has a quick reading of the usual spelling, and leaves all else to the tokenizer.

use super::{Decoder, Failed};
use crate::SMALL;
use crate::error::{Coercion, Comparison, ErrorKind, Expected, Unit};
use crate::json::scan::{byte, word};
use crate::json::{Inexact, Number};
use crate::shape::Rule;

/// What the exact path needs to know of a Rust integer type.
pub(crate) struct IntegerType {
    /// The part of its range that the schema states.
    pub rule: &'static Rule<'static>,
    pub bits: u8,
    pub signed: bool,
    pub too_large: &'static str,
}

pub(crate) trait Float: Copy + core::str::FromStr + Into<f64> {
    const TOO_LARGE: &'static str;
    /// The largest integer and the most decimal places that the type divides exactly.
    const EXACT: (u64, usize);

    fn round(value: f64) -> f64;
    fn quotient(dividend: u64, divisor: f64, negative: bool) -> Self;
}

macro_rules! floats {
    ($($type:ident $places:literal),*) => {$(
        impl Float for $type {
            const TOO_LARGE: &'static str = concat!("a number that fits ", stringify!($type));
            const EXACT: (u64, usize) = (1 << $type::MANTISSA_DIGITS, $places);

            #[inline]
            fn round(value: f64) -> f64 {
                (value as $type).into()
            }

            #[inline]
            fn quotient(dividend: u64, divisor: f64, negative: bool) -> Self {
                let magnitude = dividend as $type / divisor as $type;
                if negative { -magnitude } else { magnitude }
            }
        }
    )*};
}

floats!(f32 10, f64 22);

const MOST_DIGITS: usize = 19;

/// 10^n as a float, and 5^n.
const POWERS: &[(f64, u64); MOST_DIGITS + 1] = &{
    let (mut powers, mut n) = ([(1.0, 1); MOST_DIGITS + 1], 1);
    while n <= MOST_DIGITS {
        powers[n] = (powers[n - 1].0 * 10.0, powers[n - 1].1 * 5);
        n += 1;
    }
    powers
};

hot! {
    /// [`accumulate`] for digits that may be many, eight at a time.
    fn accumulate_long(bytes: &[u8], mut at: usize, mut value: u64) -> (u64, usize) {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        while let Some(word) = word(bytes, at)
            && let digits = word ^ (ONES * b'0' as u64)
            && (digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xf0) == 0
        {
            let twos = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
            let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
            let eight = fours.wrapping_mul(1 + (10_000 << 32)) >> 32;
            (value, at) = (value.wrapping_mul(100_000_000).wrapping_add(eight), at + 8);
        }
        accumulate(bytes, at, value)
    }

    /// Appends the digits at `at` to `value`, which wraps if there are many.
    fn accumulate(bytes: &[u8], mut at: usize, mut value: u64) -> (u64, usize) {
        while let digit @ 0..=9 = byte(bytes, at).wrapping_sub(b'0') {
            (value, at) = (value.wrapping_mul(10).wrapping_add(digit.into()), at + 1);
        }
        (value, at)
    }
}

/// `digits` / 10^`places` correctly rounded, when the digits are too many for float arithmetic.
fn long_quotient<F: Float>(digits: u64, places: usize, negative: bool) -> F {
    let five = POWERS[places].1;
    let shift = digits.leading_zeros() + 63 - five.leading_zeros();
    let dividend = u128::from(digits) << shift;
    let quotient = (dividend / u128::from(five)) as u64;
    let inexact = u128::from(quotient) * u128::from(five) != dividend;
    // The quotient has 63 or 64 bits, so its lowest can stand for the remainder when it is rounded.
    let power_of_two = f64::from_bits(u64::from(1023 + shift + places as u32) << 52);
    F::quotient(quotient | u64::from(inexact), power_of_two, negative)
}

impl<'de> Decoder<'de, '_> {
    hot! {
        pub(crate) fn boolean(&mut self) -> Result<bool, Failed> {
            match self.reader.peek() {
                b't' if self.eat_word(b"true") => Ok(true),
                b'f' if self.eat_word(b"false") => Ok(false),
                _ => self.quoted_boolean(),
            }
        }

        /// Takes a short integer that `rule` surely admits and `T` holds. Otherwise takes nothing.
        pub(crate) fn quick_integer<T: TryFrom<isize>>(&mut self, rule: &Rule<'_>) -> Option<T> {
            let negative = self.reader.peek() == b'-';
            let (bytes, start) = (self.reader.text.as_bytes(), self.reader.at + usize::from(negative));
            let (magnitude, end) = accumulate(bytes, start, 0);
            let plain = match end - start {
                1 => true,
                count => count > 1 && count <= isize::MAX.ilog10() as usize && byte(bytes, start) != b'0',
            };
            let value = if negative { (magnitude as isize).wrapping_neg() } else { magnitude as isize };
            if !plain || matches!(byte(bytes, end), b'.' | b'e' | b'E') || !rule.admits(value) {
                return None;
            }
            let value = T::try_from(value).ok()?;
            self.reader.at = end;
            Some(value)
        }

        pub(crate) fn float<F: Float>(&mut self, rule: &Rule<'_>) -> Result<F, Failed> {
            let negative = self.reader.peek() == b'-';
            let (bytes, start) = (self.reader.text.as_bytes(), self.reader.at + usize::from(negative));
            let (whole, point) = accumulate(bytes, start, 0);
            let (digits, end) = if byte(bytes, point) == b'.' { accumulate_long(bytes, point + 1, whole) } else { (whole, point) };
            let places = (end - point).saturating_sub(1);
            let plain = point > start
                && (byte(bytes, start) != b'0' || point == start + 1)
                && end != point + 1
                && places + if byte(bytes, start) == b'0' { 0 } else { point - start } <= MOST_DIGITS
                && byte(bytes, end) | 0x20 != b'e';
            if plain && !SMALL {
                let value = if digits <= F::EXACT.0 && places <= F::EXACT.1 || digits == 0 {
                    F::quotient(digits, POWERS[places].0, negative)
                } else {
                    long_quotient(digits, places, negative)
                };
                if rule.admits_float(value.into(), F::round) {
                    self.reader.at = end;
                    return Ok(value);
                }
            }
            self.exact_float(rule)
        }
    }

    #[cold]
    fn quoted_boolean(&mut self) -> Result<bool, Failed> {
        let start = self.reader.at;
        self.coercer().and_then(|coercer| (coercer.quoted_boolean)(self)).ok_or_else(|| {
            self.reader.at = start;
            self.mismatch("true or false")
        })
    }

    pub(super) fn coerce_boolean(&mut self) -> Option<bool> {
        let value = self.quoted()?.raw.parse().ok()?;
        self.coerced(Coercion::QuotedBool, "");
        Some(value)
    }

    pub(super) fn coerce_number(&mut self) -> Option<Number<'de>> {
        let number = Number::new(self.quoted()?.raw)?;
        self.coerced(Coercion::QuotedNumber, "");
        Some(number)
    }

    fn unchecked_number(&mut self, expected: &'static str) -> Result<Number<'de>, Failed> {
        if let b'-' | b'0'..=b'9' = self.reader.peek() {
            let result = self.reader.known_number();
            return self.syntax(result);
        }
        let start = self.reader.at;
        self.coercer().and_then(|coercer| (coercer.quoted_number)(self)).ok_or_else(|| {
            self.reader.at = start;
            self.mismatch(expected)
        })
    }

    #[inline(never)]
    fn check_number(&mut self, number: Number<'_>, rule: &Rule<'_>) -> Result<(), Failed> {
        rule.number_breach(number).map_or(Ok(()), |breach| Err(self.report(breach, None)))
    }

    /// Reads a number that meets `rule`, with every digit.
    pub fn number(&mut self, rule: &Rule<'_>) -> Result<Number<'de>, Failed> {
        let number = self.unchecked_number("a number")?;
        self.check_number(number, rule).map(|()| number)
    }

    /// Reads an integer in any spelling, and returns its two's complement.
    #[inline(never)]
    pub(crate) fn exact_integer(&mut self, rule: &Rule<'_>, integer: &IntegerType) -> Result<u128, Failed> {
        // A device has the quick reading once, here, and not once for each type.
        if SMALL && let Some(value) = self.quick_integer::<i32>(&integer.rule.and(rule)) {
            return Ok(value as u128);
        }
        let number = self.unchecked_number("an integer")?;
        let scaled = number.scaled(0);
        if scaled == Err(Inexact::Fraction) {
            return Err(self.report((ErrorKind::WrongType, Expected::Text("an integer")), None));
        }
        let spare_bits = u32::from(128 - integer.bits + u8::from(integer.signed));
        let held = scaled.ok().and_then(|(negative, magnitude)| {
            let folded = magnitude - u128::from(negative);
            let fits = (integer.signed || !negative) && folded.leading_zeros() >= spare_bits;
            fits.then_some(if negative { !folded } else { folded })
        });
        if SMALL
            || !matches!((scaled, held), (Ok((false, ..0x7fff)), Some(small)) if rule.admits(small as isize))
        {
            self.check_number(number, rule)?;
        }
        held.ok_or_else(|| {
            self.check_number(number, integer.rule)
                .err()
                .unwrap_or_else(|| self.out_of_range(integer.too_large))
        })
    }

    /// Reads a number with at most `places` decimal places, as its sign and its magnitude times 10^`places`.
    pub(crate) fn fixed_point(
        &mut self,
        rule: &Rule<'_>,
        places: u32,
        too_large: &'static str,
    ) -> Result<(bool, u128), Failed> {
        match self.number(rule)?.scaled(places) {
            Ok(scaled) => Ok(scaled),
            Err(Inexact::TooLarge) => Err(self.out_of_range(too_large)),
            Err(Inexact::Fraction) => Err(self.report(
                (ErrorKind::OutOfRange, Expected::Count(Comparison::AtMost, places as usize, Unit::Places)),
                None,
            )),
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn out_of_range(&mut self, expected: &'static str) -> Failed {
        self.report((ErrorKind::OutOfRange, Expected::Text(expected)), None)
    }

    #[inline(never)]
    fn exact_float<F: Float>(&mut self, rule: &Rule<'_>) -> Result<F, Failed> {
        let number = self.number(rule)?;
        match number.nearest::<F>() {
            Some(value) if value.into().is_finite() => match rule.rounding_breach(value.into(), F::round) {
                Some(breach) => Err(self.report(breach, None)),
                None => Ok(value),
            },
            _ => Err(self.out_of_range(F::TOO_LARGE)),
        }
    }
}
