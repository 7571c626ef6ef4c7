//! The usual spelling of each scalar, read without a decoder so that all of it stays in registers.

use core::num::Wrapping;
use core::ops::{Add, Mul};

use super::float::{Float, MOST_DIGITS, with_exponent, with_places};
use crate::json::scan;
use crate::shape::Rule;

/// The text from a value's first byte on. Each method gives `None` if the value needs the tokenizer, and may then
/// leave the cursor anywhere.
#[doc(hidden)]
pub struct Cursor<'de> {
    pub(super) text: &'de str,
    pub(super) rest: &'de [u8],
}

/// Reads the exponent at the front of `bytes`, and applies it to `digits` / 10^`places`.
#[inline(never)]
fn read_exponent<F: Float>(bytes: &[u8], digits: u64, places: usize, negative: bool) -> Option<(F, &[u8])> {
    let [b'e' | b'E', sign, ..] = *bytes else { return None };
    let start = 1 + usize::from(matches!(sign, b'+' | b'-'));
    let mut end = start;
    let (Wrapping(written), _) = accumulate(bytes, &mut end, Wrapping(0i32));
    let (1..=3, rest) = (end - start, bytes.get(end..)?) else { return None };
    let exponent = if sign == b'-' { -written } else { written };
    Some((with_exponent(digits, exponent - places as i32, negative)?, rest))
}

hot! {
    /// Appends the digits at `at` to `value`, which wraps if there are many. Also returns the byte after them.
    fn accumulate<N: From<u8>>(bytes: &[u8], at: &mut usize, mut value: Wrapping<N>) -> (Wrapping<N>, u8)
    where
        Wrapping<N>: Add<Output = Wrapping<N>> + Mul<Output = Wrapping<N>>,
    {
        loop {
            let next = scan::byte(bytes, *at);
            let digit @ 0..=9 = u32::from(next).wrapping_sub(b'0'.into()) else { return (value, next) };
            (value, *at) = (value * Wrapping(10.into()) + Wrapping((digit as u8).into()), *at + 1);
        }
    }

    /// [`accumulate`] for digits that may be many, eight at a time.
    fn accumulate_long(bytes: &[u8], at: &mut usize, mut value: Wrapping<u64>) -> (Wrapping<u64>, u8) {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        while let Some(word) = scan::word(bytes, *at)
            && let digits = word ^ (ONES * b'0' as u64)
            && (digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xf0) == 0
        {
            let twos = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
            let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
            let eight = fours.wrapping_mul(1 + (10_000 << 32)) >> 32;
            (value, *at) = (value * Wrapping(100_000_000) + Wrapping(eight), *at + 8);
        }
        accumulate(bytes, at, value)
    }
}

impl<'de> Cursor<'de> {
    hot! {
        pub(crate) fn boolean(&mut self) -> Option<bool> {
            let (word, rest) = self.rest.split_first_chunk()?;
            let value = *word == *b"true";
            self.rest = if value { rest } else { rest.strip_prefix(b"e").filter(|_| *word == *b"fals")? };
            Some(value)
        }

        /// An integer in `range`.
        pub(crate) fn integer(&mut self, rule: &Rule<'_>, range: &[isize; 2]) -> Option<isize> {
            let bytes = self.rest;
            let negative = (crate::SMALL || range[0] < 0) && bytes.first() == Some(&b'-');
            let (start, mut end) = (usize::from(negative), usize::from(negative));
            let (Wrapping(magnitude), next) = accumulate(bytes, &mut end, Wrapping(0isize));
            let more_digits = (end - start).wrapping_sub(1);
            if more_digits >= isize::MAX.ilog10() as usize || scan::byte(bytes, start) == b'0' && more_digits > 0 {
                return None;
            }
            let value = if negative { -magnitude } else { magnitude };
            self.rest = bytes.get(end..)?;
            (ends_number(next) && rule.admits(value) && range[0] <= value && value <= range[1]).then_some(value)
        }

        /// An integer for a type of 64 bits or more, where many digits are usual.
        pub(crate) fn long_integer<T: TryFrom<i128>>(&mut self, rule: &Rule<'_>) -> Option<T> {
            let bytes = self.rest;
            let negative = bytes.first() == Some(&b'-');
            let (start, mut end) = (usize::from(negative), usize::from(negative));
            let (Wrapping(magnitude), next) = accumulate_long(bytes, &mut end, Wrapping(0));
            let is_sound = match (end - start, *bytes.get(start)?) {
                (1, _) | (2..=MOST_DIGITS, b'1'..) => true,
                // Had it wrapped, it would be less.
                (20, b'1') => magnitude >= 10u64.pow(19),
                _ => false,
            };
            self.rest = bytes.get(end..).filter(|_| is_sound && ends_number(next) && rule.admits_long(negative, magnitude))?;
            T::try_from(if negative { -i128::from(magnitude) } else { magnitude.into() }).ok()
        }

        pub(crate) fn float<F: Float>(&mut self, rule: &Rule<'_>) -> Option<F> {
            let bytes = self.rest;
            let negative = *bytes.first()? == b'-';
            // A leading zero is not a digit that counts.
            let (mut start, mut end) = (usize::from(negative), usize::from(negative) + 1);
            let (mut digits, mut next) = match *bytes.get(start)? {
                b'0' if !scan::byte(bytes, end).is_ascii_digit() => {
                    start += 1;
                    (Wrapping(0), scan::byte(bytes, end))
                }
                first @ b'1'..=b'9' => accumulate(bytes, &mut end, Wrapping((first - b'0').into())),
                _ => return None,
            };
            let (whole_digits, mut places) = (end - start, 0);
            if next == b'.' {
                end += 1;
                let fraction = end;
                (digits, next) = accumulate_long(bytes, &mut end, digits);
                places = Some(end - fraction).filter(|&places| places > 0)?;
            }
            let count = whole_digits + places;
            self.rest = bytes.get(end..).filter(|_| count <= MOST_DIGITS)?;
            let value: F;
            if ends_number(next) {
                value = with_places(digits.0, count, places, negative)?;
            } else {
                (value, self.rest) = read_exponent(self.rest, digits.0, places, negative)?;
            }
            rule.admits_float(value.into(), F::round).then_some(value)
        }

        /// At an object, moves to the value of `name` if only scalars and plain keys come before it, and returns
        /// where its key is. What it passes over is not checked.
        pub(super) fn find_member(&mut self, name: &str) -> Option<usize> {
            let after_string = |content| scan::rest(content, scan::plain_len(content)).strip_prefix(b"\"");
            loop {
                let member @ [b'"', key @ ..] = scan::trimmed(self.rest.get(1..)?) else { return None };
                if let Some([b'"', b':', value @ ..]) = key.get(name.len()..)
                    && scan::starts_with(key, name.as_bytes())
                {
                    self.rest = value;
                    return Some(self.text.len() - member.len());
                }
                self.rest = match scan::trimmed(after_string(key)?.strip_prefix(b":")?) {
                    [b'"', content @ ..] => after_string(content)?,
                    value => &value[value.iter().position(|byte| !matches!(byte, b'-'..=b'9' | b'a'..=b'z'))?..],
                };
                self.rest.first().filter(|&&next| next == b',')?;
            }
        }

        /// A string without escapes.
        pub(crate) fn string(&mut self, rule: &Rule<'_>) -> Option<&'de str> {
            let text = self.string_head()?;
            self.rest = self.rest.strip_prefix(b"\"")?;
            rule.is_met_by(text).then_some(text)
        }

        /// Any string.
        #[cfg(feature = "alloc")]
        pub(crate) fn owned_string(&mut self, rule: &Rule<'_>) -> Option<alloc::string::String> {
            let head = self.string_head()?;
            if let [b'"', rest @ ..] = self.rest {
                self.rest = rest;
                // A box is allocated in fewer steps.
                return rule.is_met_by(head).then(|| alloc::boxed::Box::<str>::from(head).into());
            }
            let mut reader = crate::json::Reader { text: self.text, at: self.text.len() - self.rest.len() };
            let text = reader.owned_tail(head).ok()?;
            self.rest = reader.rest();
            rule.is_met_by(&text).then_some(text)
        }

        /// Takes a quote, and what follows it up to the next quote or escape.
        fn string_head(&mut self) -> Option<&'de str> {
            let quoted = self.text.get(self.text.len() - self.rest.len()..)?.strip_prefix('"')?;
            let (head, rest) = quoted.split_at_checked(scan::plain_len(quoted.as_bytes()))?;
            self.rest = rest.as_bytes();
            Some(head)
        }
    }
}

hot! {
    /// Of what may follow a number, a comma is the likeliest.
    fn ends_number(next: u8) -> bool {
        !crate::SMALL && next < b'.' || !matches!(next, b'.' | b'e' | b'E')
    }
}
