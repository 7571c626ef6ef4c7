//! Exact arithmetic on the decimal text of numbers. No exponent is ever expanded.

use core::cmp::Ordering;

use super::Reader;
use super::scan::{self, byte};

/// The text of a JSON number. Comparisons are exact, whatever its length or exponent.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub(crate) text: &'a str,
}

/// Why a number is not an integer that Rust can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inexact {
    /// It has a fraction.
    Fraction,
    /// It takes more than 128 bits.
    TooLarge,
}

/// A power of ten. A microcontroller's texts are far too short to need 64 bits.
#[cfg(all(target_os = "none", target_pointer_width = "32"))]
type Power = i32;
#[cfg(not(all(target_os = "none", target_pointer_width = "32")))]
type Power = i64;

/// A value as ±`digits` × 10^`exponent`.
pub(super) struct Parts<'a> {
    pub negative: bool,
    /// No leading or trailing zero, so empty for zero. May hold the decimal point.
    pub digits: &'a [u8],
    count: Power,
    pub exponent: Power,
}

impl<'a> Number<'a> {
    /// Accepts exactly one JSON number, without white space.
    pub const fn new(text: &'a str) -> Option<Self> {
        match Reader::new(text).known_number() {
            Ok(number) if number.text.len() == text.len() => Some(number),
            _ => None,
        }
    }

    /// The text as it was written.
    #[inline]
    pub const fn as_str(self) -> &'a str {
        self.text
    }

    pub(super) const fn parts(self) -> Parts<'a> {
        let bytes = self.text.as_bytes();
        let sign = (byte(bytes, 0) == b'-') as usize;
        let point = scan::digits(bytes, sign);
        let end = if byte(bytes, point) == b'.' { scan::digits(bytes, point + 1) } else { point };

        // Exponents stop growing far beyond any length of text, so that sums cannot overflow.
        let (mut exponent, mut at) = (0 as Power, end);
        while at < bytes.len() {
            if bytes[at].is_ascii_digit() && exponent < 1 << (Power::BITS - 6) {
                exponent = exponent * 10 + (bytes[at] - b'0') as Power;
            }
            at += 1;
        }
        if byte(bytes, end + 1) == b'-' {
            exponent = -exponent;
        }

        let (mut first, mut last) = (sign, end);
        while first < last && matches!(byte(bytes, first), b'0' | b'.') {
            first += 1;
        }
        while first < last && matches!(byte(bytes, last - 1), b'0' | b'.') {
            last -= 1;
        }
        if first == last {
            return Parts { negative: false, digits: &[], count: 0, exponent: 0 };
        }
        Parts {
            negative: sign == 1,
            digits: scan::slice(self.text, first, last).as_bytes(),
            count: (last - first - (first < point && point < last) as usize) as Power,
            exponent: exponent + point as Power - last as Power + (last > point) as Power,
        }
    }

    /// The nearest float. `core` caps an exponent, so it would misread one that makes up for very many digits.
    pub(crate) fn nearest<F: core::str::FromStr>(self) -> Option<F> {
        let risky = self.text.len() > 60_000 && self.text.bytes().any(|byte| byte | 0x20 == b'e');
        if risky { None } else { self.text.parse().ok() }
    }

    /// The nearest `f64`, unless that overflows, or the text has an exponent and over 60,000 digits.
    pub fn to_f64(self) -> Option<f64> {
        self.nearest().filter(|value: &f64| value.is_finite())
    }

    /// Whether there is no fraction, as in `3.0`, `1e2` and `-0`.
    pub const fn is_integer(self) -> bool {
        self.parts().exponent >= 0
    }

    /// Whether the value is negative, and its magnitude times 10^`places` as an integer.
    pub const fn scaled(self, places: u32) -> Result<(bool, u128), Inexact> {
        let parts = self.parts();
        if parts.count == 0 {
            return Ok((false, 0));
        }
        let zeros = parts.exponent + places as Power;
        if zeros < 0 {
            return Err(Inexact::Fraction);
        }
        match parts.magnitude(zeros) {
            Some(magnitude) => Ok((parts.negative, magnitude)),
            None => Err(Inexact::TooLarge),
        }
    }

    /// Orders two values.
    pub const fn compare(self, other: Number<'_>) -> Ordering {
        let (a, b) = (self.parts(), other.parts());
        let mut difference = a.sign() - b.sign();
        if difference == 0 {
            difference = (a.count + a.exponent) - (b.count + b.exponent);
            let (mut i, mut j) = (0, 0);
            while difference == 0 && (i < a.digits.len() || j < b.digits.len()) {
                i += (byte(a.digits, i) == b'.') as usize;
                j += (byte(b.digits, j) == b'.') as usize;
                difference = byte(a.digits, i) as Power - byte(b.digits, j) as Power;
                (i, j) = (i + 1, j + 1);
            }
            if a.negative {
                difference = -difference;
            }
        }
        match difference {
            ..0 => Ordering::Less,
            0 => Ordering::Equal,
            1.. => Ordering::Greater,
        }
    }

    /// Whether dividing by `divisor` leaves an integer. `None` for a divisor of zero or of over 37 digits.
    pub const fn is_multiple_of(self, divisor: Number<'_>) -> Option<bool> {
        let (value, divisor) = (self.parts(), divisor.parts());
        let (1..=37, Some(modulus)) = (divisor.count, divisor.magnitude(0)) else { return None };
        let zeros = value.exponent - divisor.exponent;
        if value.count == 0 || zeros < 0 {
            return Some(value.count == 0);
        }
        // The modulus holds at most 127 factors of 2 or 5, so further zeros change nothing.
        let steps = value.digits.len() + if zeros < 128 { zeros as usize } else { 128 };
        let (mut remainder, mut i) = (0, 0);
        while i < steps {
            if let Some(digit) = value.digit(i) {
                remainder = (remainder * 10 + digit) % modulus;
            }
            i += 1;
        }
        Some(remainder == 0)
    }
}

impl Parts<'_> {
    const fn sign(&self) -> Power {
        if self.negative { -1 } else { (self.count > 0) as Power }
    }

    /// The digit at `index`, counting on into zeros; `None` at the decimal point.
    const fn digit(&self, index: usize) -> Option<u128> {
        match byte(self.digits, index) {
            b'.' => None,
            digit => Some((digit & 15) as u128),
        }
    }

    const fn magnitude(&self, zeros: Power) -> Option<u128> {
        if self.count + zeros > 39 {
            return None;
        }
        let (mut value, mut i) = (0u128, 0);
        while i < self.digits.len() + zeros as usize {
            if let Some(digit) = self.digit(i) {
                if value > u128::MAX / 10 {
                    return None;
                }
                let Some(next) = (value * 10).checked_add(digit) else { return None };
                value = next;
            }
            i += 1;
        }
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number<'_> {
        Number::new(text).unwrap()
    }

    #[test]
    fn integers_are_judged_on_the_text() {
        for (text, expected) in [
            ("-0", Ok((false, 0))),
            ("0e999999999", Ok((false, 0))),
            ("1e2", Ok((false, 100))),
            ("-12.50e1", Ok((true, 125))),
            ("100e-2", Ok((false, 1))),
            ("340282366920938463463374607431768211455", Ok((false, u128::MAX))),
            ("340282366920938463463374607431768211456", Err(Inexact::TooLarge)),
            ("1e99999999999999999999999", Err(Inexact::TooLarge)),
            ("1.00000000000000000000001", Err(Inexact::Fraction)),
        ] {
            assert_eq!(number(text).scaled(0), expected, "{text}");
        }
    }

    #[test]
    fn order_is_exact() {
        let rising = [
            "-1e30",
            "-10.5",
            "-10",
            "-1e-9",
            "0",
            "0.09",
            "0.1",
            "1",
            "1.0000000000000000001",
            "12",
            "1e400",
        ];
        for (i, a) in rising.iter().enumerate() {
            for (j, b) in rising.iter().enumerate() {
                assert_eq!(number(a).compare(number(b)), i.cmp(&j), "{a} and {b}");
            }
        }
        assert!(number("1.250e2").compare(number("125")).is_eq());
        assert!(number("-0.0").compare(number("0e5")).is_eq());
    }

    #[test]
    fn multiples_are_exact() {
        for (value, divisor, expected) in [
            ("19.99", "0.01", Some(true)),
            ("19.991", "0.01", Some(false)),
            ("1e999999", "0.125", Some(true)),
            ("1e999999", "3", Some(false)),
            ("0", "700", Some(true)),
            ("-4.5", "1.5", Some(true)),
            ("1", "0", None),
        ] {
            assert_eq!(number(value).is_multiple_of(number(divisor)), expected, "{value} by {divisor}");
        }
    }
}
