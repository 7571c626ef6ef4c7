//! Exact arithmetic on the decimal text of numbers. No exponent is ever expanded.

use core::cmp::Ordering;

use super::Reader;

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
pub(crate) type Power = i32;
#[cfg(not(all(target_os = "none", target_pointer_width = "32")))]
pub(crate) type Power = i64;

/// A value as `sign` × 0.`digits` × 10^`order`.
pub(super) struct Parts<'a> {
    /// -1, 0 or 1.
    pub sign: Power,
    /// The text from the first digit that is not zero. It may hold the decimal point.
    digits: &'a [u8],
    /// How many digits are left before only zeros follow.
    pub count: Power,
    order: Power,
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

    #[inline]
    pub(super) const fn parts(self) -> Parts<'a> {
        Parts::of(self.text.as_bytes())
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
        self.parts().exponent() >= 0
    }

    /// Whether the value is negative, and its magnitude times 10^`places` as an integer.
    pub const fn scaled(self, places: u32) -> Result<(bool, u128), Inexact> {
        let mut limbs = [0; 4];
        match self.scale_into(places, &mut limbs) {
            (negative, None) => Ok((negative, join(limbs))),
            (_, Some(inexact)) => Err(inexact),
        }
    }

    /// [`scaled`](Self::scaled), into `limbs` that start as zero.
    #[inline(never)]
    pub(crate) const fn scale_into(self, places: u32, limbs: &mut Limbs) -> (bool, Option<Inexact>) {
        let mut parts = self.parts();
        let inexact = if parts.exponent() + (places as Power) < 0 {
            Some(Inexact::Fraction)
        } else if parts.sign == 0 || parts.take_integer(parts.order + places as Power, limbs) {
            None
        } else {
            Some(Inexact::TooLarge)
        };
        (parts.sign < 0, inexact)
    }

    /// Orders two values.
    #[inline]
    pub const fn compare(self, other: Number<'_>) -> Ordering {
        match self.compare_with(other.text.as_bytes()) {
            ..0 => Ordering::Less,
            0 => Ordering::Equal,
            1.. => Ordering::Greater,
        }
    }

    /// A number with the sign of `self` less the number that `other` spells.
    #[inline(never)]
    pub(crate) const fn compare_with(self, other: &[u8]) -> Power {
        let (mut a, mut b) = (self.parts(), Parts::of(other));
        let mut difference = a.sign - b.sign;
        if difference == 0 {
            difference = a.order - b.order;
            while difference == 0 && a.count + b.count > 0 {
                difference = a.take_digit() as Power - b.take_digit() as Power;
            }
            difference *= a.sign;
        }
        difference
    }

    /// Whether dividing by `divisor` leaves an integer. `None` for a divisor of zero or of over 37 digits.
    pub const fn is_multiple_of(self, divisor: Number<'_>) -> Option<bool> {
        let (mut value, mut divisor) = (self.parts(), divisor.parts());
        let (count @ 1..=37, zeros) = (divisor.count, value.exponent() - divisor.exponent()) else {
            return None;
        };
        let mut limbs = [0; 4];
        divisor.take_integer(count, &mut limbs);
        let modulus = join(limbs);
        if value.sign == 0 || zeros < 0 {
            return Some(value.sign == 0);
        }
        // The modulus holds at most 127 factors of 2 or 5, so further zeros change nothing.
        let (mut remainder, mut steps) = (0, value.count + if zeros < 128 { zeros } else { 128 });
        while steps > 0 {
            (remainder, steps) = ((remainder * 10 + value.take_digit() as u128) % modulus, steps - 1);
        }
        Some(remainder == 0)
    }
}

impl<'a> Parts<'a> {
    #[inline(never)]
    const fn of(bytes: &'a [u8]) -> Self {
        let mut parts = Self { sign: 0, digits: &[], order: 0, count: 0 };
        let (mut rest, mut is_whole, mut seen) = (bytes, true, 0);
        while let [next @ b'-'..=b'9', tail @ ..] = rest {
            if *next > b'0' && parts.sign == 0 {
                (parts.sign, parts.digits) = (if bytes[0] == b'-' { -1 } else { 1 }, rest);
            }
            match *next {
                b'.' => is_whole = false,
                b'-' => {}
                _ if parts.sign == 0 => parts.order -= !is_whole as Power,
                digit => {
                    parts.order += is_whole as Power;
                    seen += 1;
                    if digit > b'0' {
                        parts.count = seen;
                    }
                }
            }
            rest = tail;
        }
        parts.order = parts.sign * parts.sign * (parts.order + written_exponent(rest));
        parts
    }

    /// The power of ten of the last digit.
    #[inline]
    pub const fn exponent(&self) -> Power {
        self.order - self.count
    }

    shared! {
        /// Takes the leading digit. After the last come zeros.
        pub const fn take_digit(&mut self) -> u8 {
            while let (1.., [next, tail @ ..]) = (self.count, self.digits) {
                self.digits = tail;
                if *next != b'.' {
                    self.count -= 1;
                    return *next & 15;
                }
            }
            0
        }
    }

    /// Appends `count` digits to an integer, and says whether it still fits.
    const fn take_integer(&mut self, mut count: Power, limbs: &mut Limbs) -> bool {
        let mut carry = 0;
        while count > 0 && carry == 0 {
            let mut left: &mut [u32] = limbs;
            (carry, count) = (self.take_digit() as u32, count - 1);
            while let [limb, higher @ ..] = left {
                let sum = *limb as u64 * 10 + carry as u64;
                (*limb, carry, left) = (sum as u32, (sum >> 32) as u32, higher);
            }
        }
        carry == 0
    }
}

/// The value of a suffix such as `e-12`. It stops growing far beyond any length of text, so that sums cannot overflow.
const fn written_exponent(mut suffix: &[u8]) -> Power {
    let (mut exponent, mut sign) = (0, 1);
    while let [next, tail @ ..] = suffix {
        if *next == b'-' {
            sign = -1;
        } else if *next & 0xf0 == b'0' && exponent < 1 << (Power::BITS - 6) {
            exponent = exponent * 10 + (*next & 15) as Power;
        }
        suffix = tail;
    }
    sign * exponent
}

/// A `u128`, lowest part first. A device needs far less code for a loop over these.
pub(crate) type Limbs = [u32; 4];

#[inline]
pub(crate) const fn split(value: u128) -> Limbs {
    [value as u32, (value >> 32) as u32, (value >> 64) as u32, (value >> 96) as u32]
}

#[inline]
pub(crate) const fn join([a, b, c, d]: Limbs) -> u128 {
    a as u128 | (b as u128) << 32 | (c as u128) << 64 | (d as u128) << 96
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
