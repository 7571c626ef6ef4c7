//! Numbers to text, at compile time and at run time, without `core::fmt`.

use super::float::{Shortest, shortest_f32, shortest_f64};
use crate::SMALL;

/// Room for any number, and for the whole words that digits are stored in.
pub(crate) const NUMBER_ROOM: usize = 56;

pub(crate) const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

/// Writes one number at the front of a buffer, and may scribble on the rest of it.
pub(crate) struct Digits<'a> {
    room: &'a mut [u8; NUMBER_ROOM],
    pub len: usize,
}

impl<'a> Digits<'a> {
    #[inline]
    pub const fn new(room: &'a mut [u8; NUMBER_ROOM], negative: bool) -> Self {
        room[0] = b'-';
        Self { room, len: negative as usize }
    }

    #[inline]
    const fn put(&mut self, at: usize, byte: u8) {
        if at < NUMBER_ROOM {
            self.room[at] = byte;
        }
    }

    #[inline]
    const fn push(&mut self, byte: u8) {
        self.put(self.len, byte);
        self.len += 1;
    }

    #[inline]
    const fn put_word(&mut self, at: usize, word: u64) {
        if let Some((_, rest)) = self.room.split_at_mut_checked(at)
            && let Some(place) = rest.first_chunk_mut()
        {
            *place = word.to_le_bytes();
        }
    }

    #[inline]
    const fn push_padded(&mut self, value: u64) {
        self.put_word(self.len, eight_digits(value));
        self.len += 8;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn push_unpadded(&mut self, value: u64) {
        if value < 1000 {
            let zeros = (value < 100) as usize + (value < 10) as usize;
            self.put_word(self.len, three_digits(value) >> (8 * zeros));
            self.len += 3 - zeros;
            return;
        }
        let digits = eight_digits(value);
        let zeros = (digits ^ ZEROS).trailing_zeros() as usize & 56;
        self.put_word(self.len, digits >> zeros);
        self.len += 8 - zeros / 8;
    }

    /// A value below [`EIGHT_DIGITS`].
    #[inline(always)]
    pub const fn short(mut self, value: u32) -> Self {
        self.push_unpadded(value as u64);
        self
    }

    #[inline]
    pub const fn word(self, value: usize) -> Self {
        self.long(value as u64)
    }

    /// `value` / 10^`places`, with all of those places.
    #[inline]
    pub const fn decimal(self, value: u128, places: usize) -> Self {
        if SMALL || places > 0 { self.fixed(value, places) } else { self.wide(value) }
    }

    /// As [`decimal`](Self::decimal), a digit at a time.
    #[inline(never)]
    pub const fn fixed(mut self, mut value: u128, places: usize) -> Self {
        let (start, mut left) = (self.len, places as isize);
        while value > 0 || left >= 0 {
            let digit;
            (value, digit) = divide_by_ten(value);
            self.push(b'0' + digit);
            left -= 1;
            if left == 0 {
                self.push(b'.');
            }
        }
        // Digits came last first.
        if let Some((written, _)) = self.room.split_at_mut_checked(self.len)
            && let Some((_, mut middle)) = written.split_at_mut_checked(start)
        {
            while let [first, rest @ .., last] = middle {
                core::mem::swap(first, last);
                middle = rest;
            }
        }
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn long(mut self, value: u64) -> Self {
        if SMALL {
            return self.fixed(value as u128, 0);
        }
        if value >= EIGHT_DIGITS {
            return self.longer(value);
        }
        self.push_unpadded(value);
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn longer(mut self, value: u64) -> Self {
        let high = value / EIGHT_DIGITS;
        if high < EIGHT_DIGITS {
            self.push_unpadded(high);
        } else {
            self.push_unpadded(high / EIGHT_DIGITS);
            self.push_padded(high % EIGHT_DIGITS);
        }
        self.push_padded(value % EIGHT_DIGITS);
        self
    }

    pub const fn wide(self, value: u128) -> Self {
        if SMALL {
            return self.fixed(value, 0);
        }
        if value <= u64::MAX as u128 {
            return self.long(value as u64);
        }
        let mut digits = self.wide(value / EIGHT_DIGITS as u128);
        digits.push_padded((value % EIGHT_DIGITS as u128) as u64);
        digits
    }

    shared! {
        /// The magnitude of a finite float, in the fewest digits that read back as it.
        pub const fn f64(mut self, value: f64) -> Self {
            // Prices and readings have few places. Up to 15 digits that read back as the value are its shortest.
            // Adding 2^52 rounds to an integer, and leaves it in the low bits.
            const ROUNDER: f64 = (1u64 << 52) as f64;
            let rounded = value.abs() * 1e6 + ROUNDER;
            let millionths = rounded.to_bits().wrapping_sub(ROUNDER.to_bits());
            if SMALL
                || !matches!(millionths, 100..10_000_000_000_000) && value != 0.0
                || (rounded - ROUNDER) / 1e6 != value.abs()
            {
                return self.float(shortest_f64(value));
            }
            // Only a sign comes before, and saying so removes bounds checks.
            self.len &= 1;
            let mut fraction = Fraction(u64::MAX / 1_000_000 + 1);
            let whole = fraction.times(millionths);
            self.push_unpadded(whole);
            let places = fraction.next_three() | fraction.next_three() << 24;
            self.put_word(self.len, places << 8 | b'.' as u64);
            self.len += 9 - ((places ^ ZEROS >> 16) | 1).leading_zeros() as usize / 8;
            self
        }
    }

    /// As [`f64`](Self::f64).
    #[inline(never)]
    pub const fn f32(self, value: f32) -> Self {
        self.float(shortest_f32(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn float(mut self, Shortest { head, last, whole }: Shortest) -> Self {
        let start = self.len & 1;
        if let -4..=0 = whole {
            let at = start + 2 + -whole as usize;
            self.put_word(start, u64::from_le_bytes(*b"0.000000"));
            self.len = at + self.put_digits(at, head, last);
            return self;
        }
        if let point @ 1..=16 = whole as usize {
            let significant = self.put_digits(start, head, last);
            self.insert_point(start + point);
            self.len = start + 1 + if significant > point { significant } else { point + 1 };
            return self;
        }
        let significant = self.put_digits(start + 1, head, last);
        (self.room[start], self.room[start + 1]) = (self.room[start + 1], b'.');
        self.len = start + 1 + if significant > 1 { significant } else { 2 };
        let exponent = exponent_part(whole - 1);
        self.put_word(self.len, exponent);
        self.len += (exponent >> 56) as usize;
        self
    }

    /// Writes the digits of a [`Shortest`], and returns how many come before its trailing zeros.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn put_digits(&mut self, at: usize, head: u64, last: u8) -> usize {
        const SCALE: u128 = (1 << 113) / 1_000_000_000_000_000 + 1;
        let scaled = head as u128 * SCALE;
        let (first, fraction) = ((scaled >> 113) as u8, (scaled >> 49) as u64 + 1);
        self.put(at, b'0' + first);
        let (mut count, mut skipped, mut group) = ((first > 0) as usize, 1u64, 0);
        while skipped < 1_000_000_000_000_000 {
            // Each group starts from the first fraction, so that none waits for another.
            group = Fraction(fraction.wrapping_mul(skipped)).next_three();
            self.put_word(at + count, group);
            (count, skipped) = (count + 3, skipped * 1000);
        }
        self.put_word(at + count, ZEROS | last as u64);
        match (group ^ ZEROS >> 40) as u32 | (last as u32) << 24 {
            0 => self.significant(at),
            tail => count + 1 - tail.leading_zeros() as usize / 8,
        }
    }

    /// The same count, if it is known to be below 16.
    #[inline(always)]
    const fn significant(&self, at: usize) -> usize {
        let Some(digits) = self.room.split_at(at).1.first_chunk() else { return 0 };
        16 - (u128::from_le_bytes(*digits) ^ u128::from_ne_bytes([b'0'; 16])).leading_zeros() as usize / 8
    }

    /// Moves 16 bytes along to make room.
    #[inline(always)]
    const fn insert_point(&mut self, at: usize) {
        if let Some((_, rest)) = self.room.split_at_mut_checked(at)
            && let Some(&places) = rest.first_chunk::<16>()
            && let [point, rest @ ..] = rest
            && let Some(place) = rest.first_chunk_mut()
        {
            (*point, *place) = (b'.', places);
        }
    }
}

/// A number between 0 and 1, over 2^64 and rounded up. Multiplying it brings out its digits, with no division.
struct Fraction(u64);

impl Fraction {
    /// Takes the whole part of the product, and keeps the rest.
    #[inline(always)]
    const fn times(&mut self, factor: u64) -> u64 {
        let product = self.0 as u128 * factor as u128;
        self.0 = product as u64;
        (product >> 64) as u64
    }

    #[inline(always)]
    const fn next_three(&mut self) -> u64 {
        three_digits(self.times(1000))
    }
}

/// `e` and the power, with their length in the top byte.
#[inline(always)]
const fn exponent_part(power: i32) -> u64 {
    const fn spell(power: i32) -> u64 {
        let (size, sign) = (power.unsigned_abs() as u64, (power < 0) as u64);
        let zeros = (size < 100) as u64 + (size < 10) as u64;
        b'e' as u64
            | (sign * b'-' as u64) << 8
            | three_digits(size) >> (8 * zeros) << (8 + 8 * sign)
            | (4 + sign - zeros) << 56
    }
    /// Few numbers lie further out.
    const NEAR: i32 = if SMALL { 0 } else { 99 };
    const TABLE: &[u64; 2 * NEAR as usize] = &{
        let (mut parts, mut index) = ([0; 2 * NEAR as usize], 0);
        while index < parts.len() {
            (parts[index], index) = (spell(index as i32 - NEAR), index + 1);
        }
        parts
    };
    let index = (power + NEAR) as usize;
    if index < TABLE.len() { TABLE[index] } else { spell(power) }
}

/// The quotient and the remainder. A device does long division, a byte at a time, and needs no routine for any width.
#[inline]
const fn divide_by_ten(value: u128) -> (u128, u8) {
    if !SMALL {
        return match value as u64 {
            narrow if narrow as u128 == value => ((narrow / 10) as u128, (narrow % 10) as u8),
            _ => (value / 10, (value % 10) as u8),
        };
    }
    let (mut bytes, mut remainder) = (value.to_le_bytes(), 0);
    let mut rest: &mut [u8] = &mut bytes;
    while let [lower @ .., byte] = rest {
        let dividend = remainder << 8 | *byte as u32;
        (*byte, remainder, rest) = ((dividend / 10) as u8, dividend % 10, lower);
    }
    (u128::from_le_bytes(bytes), remainder as u8)
}

/// The digits of a value below 10^8, with the first in the lowest byte.
#[inline(always)]
const fn eight_digits(value: u64) -> u64 {
    let mut fraction = Fraction(value * (u64::MAX / EIGHT_DIGITS + 1));
    three_digits(fraction.times(100)) >> 8 | fraction.next_three() << 16 | fraction.next_three() << 40
}

/// The same for a value below 1000.
#[inline(always)]
const fn three_digits(value: u64) -> u64 {
    const fn spell(value: u32) -> u32 {
        0x30_3030 | (value / 100) | (value / 10 % 10) << 8 | (value % 10) << 16
    }
    /// A row at a time is quicker to compile. There are enough for any ten bits.
    const TABLE: &[[u32; 10]; 103] = &{
        let (mut rows, mut row) = ([[0; 10]; 103], 0);
        while !SMALL && row < 100 {
            macro_rules! ending_in {
                ($first:ident: $($unit:literal)*) => { [$($first | $unit << 16),*] };
            }
            let first = spell(10 * row as u32);
            rows[row] = ending_in!(first: 0 1 2 3 4 5 6 7 8 9);
            row += 1;
        }
        rows
    };
    (if SMALL { spell(value as u32) } else { TABLE.as_flattened()[value as usize % 1024] }) as u64
}
