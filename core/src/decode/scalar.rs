//! Booleans and numbers. Each has a quick reading of the usual spelling, and leaves all else to the tokenizer.

use super::{Decoder, Failed, Flaw, Sort};
use crate::SMALL;
use crate::json::scan::{byte, word};
use crate::json::{Inexact, Limbs, Number, join, split};
use crate::shape::Rule;

/// What the exact path needs to know of a Rust type that holds an integer.
pub(crate) struct IntegerType {
    /// The bits of its greatest value.
    max: Limbs,
    /// Its range, as far as an `isize` reaches.
    quick: [isize; 2],
    /// For a fixed-point type, the integer is the value times ten to this power.
    places: u8,
    /// What was expected of a value that is too high, and of one too low.
    limits: [&'static str; 2],
}

impl IntegerType {
    pub const fn new(max: u128, signed: bool, places: u8, limits: [&'static str; 2]) -> Self {
        let high = if max < isize::MAX as u128 { max as isize } else { isize::MAX };
        Self { max: split(max), quick: [if signed { !high } else { 0 }, high], places, limits }
    }

    /// Turns a magnitude into two's complement, and says whether this type holds it.
    #[inline(never)]
    fn give_sign(&self, limbs: &mut Limbs, negative: bool) -> bool {
        // Less one, a negative number's magnitude is its complement, and has the same range as the others.
        let (mut borrow, mut excess) = (negative, 0);
        for (limb, max) in limbs.iter_mut().zip(&self.max) {
            (*limb, borrow) = limb.overflowing_sub(borrow.into());
            excess |= *limb & !max;
            *limb ^= u32::from(negative).wrapping_neg();
        }
        excess == 0 && self.quick[0] <= -isize::from(negative)
    }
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
            self.reader.peek();
            self.reader.boolean().map_or_else(|| self.quoted_scalar(Sort::Boolean).map(|text| text.len() == "true".len()), Ok)
        }
    }

    shared! {
        /// Takes a short integer that `rule` surely admits and that is in `range`. Otherwise takes nothing.
        fn quick_integer(&mut self, rule: &Rule<'_>, range: &[isize; 2]) -> Option<isize> {
            let negative = self.reader.peek() == b'-';
            let (bytes, start) = (self.reader.text.as_bytes(), self.reader.at + usize::from(negative));
            let (mut value, mut end) = (0isize, start);
            let after = loop {
                let next = isize::from(byte(bytes, end));
                let digit @ 0..=9 = next - isize::from(b'0') else { break next as u8 };
                (value, end) = (value.wrapping_mul(10).wrapping_add(digit), end + 1);
            };
            let more_digits = (end - start).wrapping_sub(1);
            if more_digits >= isize::MAX.ilog10() as usize || more_digits > 0 && byte(bytes, start) == b'0' {
                return None;
            }
            let value = if negative { -value } else { value };
            if after == b'.' || after | 0x20 == b'e' || !rule.admits(value) || value < range[0] || value > range[1] {
                return None;
            }
            self.reader.at = end;
            Some(value)
        }
    }

    hot! {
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

    #[inline]
    fn unchecked_number(&mut self, expected: Sort) -> Result<Number<'de>, Failed> {
        if let b'-' | b'0'..=b'9' = self.reader.peek() {
            let result = self.reader.known_number();
            return self.syntax(result);
        }
        self.quoted_scalar(expected).map(|text| Number { text })
    }

    /// Reads a number that meets `rule`, with every digit.
    pub fn number(&mut self, rule: &Rule<'_>) -> Result<Number<'de>, Failed> {
        let number = self.unchecked_number(Sort::Number)?;
        self.check(rule, number.text, 0).map(|()| number)
    }

    hot! {
        /// Reads an integer or a fixed-point number in any spelling, and returns its two's complement.
        pub(crate) fn integer(&mut self, rule: &Rule<'_>, integer: &'static IntegerType) -> Result<u128, Failed> {
            if !SMALL && integer.places == 0 && let Some(value) = self.quick_integer(rule, &integer.quick) {
                return Ok(value as u128);
            }
            self.any_integer(rule, integer).map(join)
        }
    }

    #[inline(never)]
    fn any_integer(&mut self, rule: &Rule<'_>, integer: &'static IntegerType) -> Result<Limbs, Failed> {
        // A device has the quick reading once, here, and not once for each type.
        if SMALL
            && integer.places == 0
            && let Some(value) = self.quick_integer(rule, &integer.quick)
        {
            return Ok(split(value as u128));
        }
        let mut limbs = [0; 4];
        self.exact_integer(rule, integer, &mut limbs).map(|()| limbs)
    }

    #[inline(never)]
    fn exact_integer(
        &mut self,
        rule: &Rule<'_>,
        integer: &'static IntegerType,
        limbs: &mut Limbs,
    ) -> Result<(), Failed> {
        let number = self.unchecked_number(if integer.places == 0 { Sort::Integer } else { Sort::Number })?;
        let (negative, inexact) = number.scale_into(integer.places.into(), limbs);
        if inexact == Some(Inexact::Fraction) {
            return Err(self.report(Flaw::TooManyPlaces(integer.places)));
        }
        self.check(rule, number.text, 0)?;
        if inexact.is_none() && integer.give_sign(limbs, negative) {
            return Ok(());
        }
        Err(self.report(Flaw::OutOfRange(&integer.limits[usize::from(negative)])))
    }

    #[cold]
    pub(crate) fn out_of_range(&mut self, expected: &'static &'static str) -> Failed {
        self.report(Flaw::OutOfRange(expected))
    }

    #[inline(never)]
    fn exact_float<F: Float>(&mut self, rule: &Rule<'_>) -> Result<F, Failed> {
        let number = self.number(rule)?;
        match number.nearest::<F>() {
            Some(value) if value.into().is_finite() => {
                match rule.broken_by_rounding(value.into(), F::round) {
                    Some(test) => Err(self.report(Flaw::Broken(test, 0))),
                    None => Ok(value),
                }
            }
            _ => Err(self.out_of_range(&F::TOO_LARGE)),
        }
    }
}
