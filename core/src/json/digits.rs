//! Numbers to text, at compile time and at run time, without `core::fmt`.

use super::float::{Shortest, shortest_f32, shortest_f64};
use crate::SMALL;

/// Room for any number, and for the whole words that digits are stored in.
pub(crate) const NUMBER_ROOM: usize = 56;

const EIGHT_DIGITS: u64 = 100_000_000;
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

    /// Appends the last `count` (1 to 8) of eight digits.
    #[inline]
    const fn push_digits(&mut self, digits: u64, count: usize) {
        self.put_word(self.len, (digits | ZEROS) >> (64 - 8 * count));
        self.len += count;
    }

    #[inline]
    const fn push_unpadded(&mut self, value: u64) {
        let digits = eight_digits(value);
        self.push_digits(digits, 8 - (digits | 1 << 56).trailing_zeros() as usize / 8);
    }

    #[inline]
    pub const fn word(self, value: usize) -> Self {
        self.long(value as u64)
    }

    /// Long division, a byte at a time: a device needs no other routine for any width.
    #[inline(never)]
    const fn bytewise(mut self, value: u128) -> Self {
        let (start, mut bytes, mut is_zero) = (self.len, value.to_le_bytes(), false);
        while !is_zero {
            let (mut remainder, mut rest): (_, &mut [u8]) = (0, &mut bytes);
            is_zero = true;
            while let [lower @ .., byte] = rest {
                let dividend = remainder << 8 | *byte as u32;
                (*byte, remainder) = ((dividend / 10) as u8, dividend % 10);
                (is_zero, rest) = (is_zero && *byte == 0, lower);
            }
            // Digits come last first, so each moves those before it along.
            let (mut digit, mut at) = (b'0' + remainder as u8, start);
            self.len += 1;
            while at < self.len && at < NUMBER_ROOM {
                (digit, self.room[at]) = (self.room[at], digit);
                at += 1;
            }
        }
        self
    }

    #[inline]
    pub const fn long(mut self, value: u64) -> Self {
        if SMALL {
            return self.bytewise(value as u128);
        }
        if value >= EIGHT_DIGITS {
            return self.longer(value);
        }
        self.push_unpadded(value);
        self
    }

    #[inline(never)]
    const fn longer(mut self, value: u64) -> Self {
        let high = value / EIGHT_DIGITS;
        if high < EIGHT_DIGITS {
            self.push_unpadded(high);
        } else {
            self.push_unpadded(high / EIGHT_DIGITS);
            self.push_digits(eight_digits(high % EIGHT_DIGITS), 8);
        }
        self.push_digits(eight_digits(value % EIGHT_DIGITS), 8);
        self
    }

    pub const fn wide(self, value: u128) -> Self {
        if SMALL {
            return self.bytewise(value);
        }
        if value <= u64::MAX as u128 {
            return self.long(value as u64);
        }
        let mut digits = self.wide(value / EIGHT_DIGITS as u128);
        digits.push_digits(eight_digits((value % EIGHT_DIGITS as u128) as u64), 8);
        digits
    }

    /// Puts a point before the last `places` digits of what was written from `start`, padding with zeros.
    pub const fn point(mut self, start: usize, places: usize) -> Self {
        if places == 0 {
            return self;
        }
        let mut from = self.len;
        self.len = if from - start > places { from + 1 } else { start + places + 2 };
        let mut at = self.len;
        while at > start {
            at -= 1;
            let byte = if at + places + 1 == self.len {
                b'.'
            } else if from > start {
                from -= 1;
                super::scan::byte(self.room, from)
            } else {
                b'0'
            };
            self.put(at, byte);
        }
        self
    }

    /// The magnitude of a finite float, in the fewest digits that read back as it.
    #[inline(never)]
    pub const fn f64(mut self, value: f64) -> Self {
        // Prices and readings have few places. Up to 15 digits that read back as the value are its shortest.
        let millionths = (value.abs() * 1e6 + 0.5) as i64;
        if !SMALL && matches!(millionths, 100..100_000_000_000_000) && millionths as f64 / 1e6 == value.abs()
        {
            let fraction = eight_digits(millionths as u64 % 1_000_000) >> 16;
            self.push_unpadded(millionths as u64 / 1_000_000);
            self.put_word(self.len, (fraction | ZEROS) << 8 | b'.' as u64);
            self.len += 9 - (fraction | 1).leading_zeros() as usize / 8;
            return self;
        }
        self.float(shortest_f64(value))
    }

    /// As [`f64`](Self::f64).
    #[inline(never)]
    pub const fn f32(self, value: f32) -> Self {
        self.float(shortest_f32(value))
    }

    #[inline(always)]
    const fn float(mut self, Shortest { digits, exponent }: Shortest) -> Self {
        // Only a sign comes before, and saying so removes the bounds checks below.
        let start = self.len & 1;
        if digits == 0 {
            self.put_word(start, u64::from_le_bytes(*b"0.0     "));
            self.len += 3;
            return self;
        }
        // Spread to exactly 17 digits: one leading, then two words whose trailing zeros are easy to count.
        let (count, spread) = if digits >= POWERS_OF_TEN[15] {
            let is_short = digits < POWERS_OF_TEN[16];
            (17 - is_short as usize, digits + ((9 * digits) & (is_short as u64).wrapping_neg()))
        } else {
            (digits.ilog10() as usize + 1, digits * POWERS_OF_TEN[16 - digits.ilog10() as usize])
        };
        let (lead, high) = (spread / POWERS_OF_TEN[16], spread / EIGHT_DIGITS);
        let tail = eight_digits(high - lead * EIGHT_DIGITS) as u128
            | (eight_digits(spread - high * EIGHT_DIGITS) as u128) << 64;
        let lead = b'0' + lead as u8;
        let significant = 17 - tail.leading_zeros() as usize / 8;
        let tail = tail | ZEROS as u128 | (ZEROS as u128) << 64;

        let whole = count as i32 + exponent;
        let (lead_at, point_after) = match whole {
            1..=16 => (start, whole as usize),
            -4..=0 => (start + 2 + -whole as usize, 0),
            _ => (start, 1),
        };
        self.put_word(start, u64::from_le_bytes(*b"0.000000"));
        self.put(lead_at, lead);
        self.put_tail(lead_at + 1, tail);
        self.len = lead_at + significant;
        if point_after > 0 {
            self.put(start + point_after, b'.');
            self.put_tail(start + point_after + 1, tail >> (8 * (point_after - 1)));
            self.len = start + 1 + if significant > point_after { significant } else { point_after + 1 };
        }
        if let -4..=16 = whole {
            return self;
        }
        self.push(b'e');
        if whole < 1 {
            self.push(b'-');
        }
        self.push_unpadded((whole - 1).unsigned_abs() as u64);
        self
    }

    #[inline]
    const fn put_tail(&mut self, at: usize, tail: u128) {
        self.put_word(at, tail as u64);
        self.put_word(at + 8, (tail >> 64) as u64);
    }
}

const POWERS_OF_TEN: [u64; 17] = {
    let (mut powers, mut i) = ([1; 17], 1);
    while i < powers.len() {
        powers[i] = powers[i - 1] * 10;
        i += 1;
    }
    powers
};

/// The digits of a value below 10^8, one to a byte with the most significant lowest: halved, then halved
/// twice more in all lanes at once.
#[inline]
const fn eight_digits(value: u64) -> u64 {
    // Each step adds the quotient times a constant, which moves it to its lane and takes it off the remainder.
    let myriads = (value * 109_951_163) >> 40;
    let fours = (value << 32).wrapping_sub(myriads.wrapping_mul((10_000 << 32) - 1));
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = (fours << 16).wrapping_sub(hundreds * ((100 << 16) - 1));
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    (twos << 8).wrapping_sub(tens * ((10 << 8) - 1))
}
