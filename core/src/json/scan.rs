//! The innermost loops: runs of white space, string content and digits.

use crate::SMALL;

const ONES: u64 = u64::from_ne_bytes([1; 8]);
const HIGH_BITS: u64 = ONES * 0x80;

/// The byte at `at`, or 0 past the end. No JSON token starts with 0.
#[inline(always)]
pub(crate) const fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

shared! {
    /// `text[start..end]`, or nothing if that is not a slice of it. Indexing would link its panic message.
    pub(crate) const fn slice(text: &str, start: usize, end: usize) -> &str {
        match text.split_at_checked(end) {
            Some((head, _)) => match head.split_at_checked(start) {
                Some((_, part)) => part,
                None => "",
            },
            None => "",
        }
    }
}

/// `bytes[at..]`, or nothing past the end.
#[inline(always)]
pub(crate) const fn rest(bytes: &[u8], at: usize) -> &[u8] {
    bytes.split_at(if at < bytes.len() { at } else { bytes.len() }).1
}

shared! {
    /// For short prefixes, which a call to `memcmp` would not repay.
    pub(crate) const fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
        let mut left = prefix.len();
        if bytes.len() < left {
            return false;
        }
        while left > 0 {
            left -= 1;
            if bytes[left] != prefix[left] {
                return false;
            }
        }
        true
    }
}

#[inline(always)]
pub(crate) const fn word(bytes: &[u8], at: usize) -> Option<u64> {
    // In this form the compiler needs one comparison.
    if at < bytes.len().saturating_sub(7)
        && let Some((_, rest)) = bytes.split_at_checked(at)
        && let Some(word) = rest.first_chunk()
    {
        return Some(u64::from_le_bytes(*word));
    }
    None
}

/// The end of the white space at `at`.
#[inline]
pub(crate) const fn whitespace(bytes: &[u8], mut at: usize) -> usize {
    while let b' ' | b'\n' | b'\t' | b'\r' = byte(bytes, at) {
        at += 1;
    }
    at
}

hot! {
    /// `bytes` without the white space at its front, of which there is usually none, or one space.
    pub(crate) const fn trimmed(bytes: &[u8]) -> &[u8] {
        match bytes {
            [b'!'..=u8::MAX, ..] => bytes,
            [b' ', tail @ ..] if matches!(tail, [b'!'..=u8::MAX, ..]) => tail,
            _ => rest(bytes, whitespace(bytes, 0)),
        }
    }

    /// [`whitespace`] for where there is usually none, or one space.
    pub(crate) const fn after_whitespace(bytes: &[u8], at: usize) -> usize {
        if SMALL {
            return whitespace(bytes, at);
        }
        match byte(bytes, at) {
            b'!'.. => at,
            b' ' if byte(bytes, at + 1) > b' ' => at + 1,
            _ => whitespace(bytes, at),
        }
    }
}

hot! {
    /// The end of the digits at `at`.
    pub(crate) const fn digits(bytes: &[u8], mut at: usize) -> usize {
        while byte(bytes, at).is_ascii_digit() {
            at += 1;
        }
        at
    }
}

/// Whether a string must escape this byte.
#[inline(always)]
pub(crate) const fn is_special(byte: u8) -> bool {
    // Flipping bit 1 moves the quote next to the control characters.
    (byte ^ 2 < 0x21) | (byte == b'\\')
}

/// Sets the high bit of the first special byte of `word`. Borrows may also mark later ones.
#[inline(always)]
pub(crate) const fn specials(word: u64) -> u64 {
    let quote_or_control = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
    let backslash = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
    (quote_or_control | backslash) & !word & HIGH_BITS
}

shared! {
    /// The end of the string content at `at` that needs no escape.
    pub(crate) const fn plain_run(bytes: &[u8], mut at: usize) -> usize {
        let mut left = rest(bytes, at);
        // As a count of words, this limit would get the loop unrolled, and short of registers.
        let long = left.len().saturating_sub(SHORT - 8);
        while !SMALL && let Some((next, tail)) = left.split_first_chunk() {
            let found = specials(u64::from_le_bytes(*next));
            if found != 0 {
                return at + found.trailing_zeros() as usize / 8;
            }
            (left, at) = (tail, at + 8);
            if left.len() < long {
                return long_run(bytes, at);
            }
        }
        bytewise_run(bytes, at)
    }
}

/// [`plain_run`] from the front, for a caller with no registers to spare. One bounds check serves several words.
#[inline(never)]
pub(crate) fn plain_len(bytes: &[u8]) -> usize {
    let Some(window) = bytes.first_chunk::<SHORT>() else { return plain_run(bytes, 0) };
    for (index, word) in window.as_chunks().0.iter().enumerate() {
        let found = specials(u64::from_le_bytes(*word));
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    long_run(bytes, SHORT)
}

/// [`plain_len`] for text that is likely to be plain to its end, as what is written is.
#[inline]
pub(super) fn plain_len_by_blocks(bytes: &[u8]) -> usize {
    let Some(last) = bytes.last_chunk() else { return plain_run(bytes, 0) };
    let blocks = bytes.as_chunks().0;
    let (start, block) = match blocks.iter().position(has_special) {
        Some(index) => (index * BLOCK, &blocks[index]),
        None if has_special(last) => (bytes.len() - BLOCK, last),
        None => return bytes.len(),
    };
    start + special_bits(block).trailing_zeros() as usize
}

/// Up to this length, words are quicker than blocks.
const SHORT: usize = 48;

pub(super) const BLOCK: usize = 64;

#[inline(never)]
const fn long_run(bytes: &[u8], mut at: usize) -> usize {
    let mut left = rest(bytes, at);
    while let Some((block, tail)) = left.split_first_chunk() {
        if has_special(block) {
            return at + first_special(block, 0);
        }
        (left, at) = (tail, at + BLOCK);
    }
    match bytes.last_chunk() {
        Some(last) => bytes.len() - BLOCK + first_special(last, BLOCK - left.len()),
        None => bytewise_run(bytes, at),
    }
}

/// The index of the first special byte from `start` on, or the length.
#[inline(always)]
const fn first_special(block: &[u8; BLOCK], start: usize) -> usize {
    let (mut first, mut at) = (u8::MAX, 0);
    while at < BLOCK {
        let index = (at as u8).wrapping_sub(start as u8) | (!is_special(block[at]) as u8).wrapping_neg();
        (first, at) = (if index < first { index } else { first }, at + 1);
    }
    if first as usize + start < BLOCK { first as usize + start } else { BLOCK }
}

/// The loop has a fixed length and no exit, which lets the compiler turn it into SIMD.
#[inline(always)]
const fn has_special(block: &[u8; BLOCK]) -> bool {
    let (mut found, mut at) = (false, 0);
    while at < BLOCK {
        (found, at) = (found | is_special(block[at]), at + 1);
    }
    found
}

/// A bit for each special byte.
#[inline(always)]
pub(super) fn special_bits(block: &[u8; BLOCK]) -> u64 {
    let (mut flags, mut at) = ([0; BLOCK], 0);
    while at < BLOCK {
        (flags[at], at) = (u8::from(is_special(block[at])), at + 1);
    }
    // The multiplication moves the low bit of each byte into the top byte.
    let gather = |bits: u64, flags: &[u8; 8]| {
        bits >> 8 | u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) & 0xff << 56
    };
    flags.as_chunks().0.iter().fold(0, gather)
}

#[inline]
const fn bytewise_run(bytes: &[u8], mut at: usize) -> usize {
    while !is_special(byte(bytes, at)) {
        at += 1;
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_route_stops_where_the_plain_loop_does() {
        for stop in 0..=u8::MAX {
            for filler in [b'a', b' ', b'!', b'#', b']', 0xa2, 0xff] {
                for at in 0..140 {
                    let mut bytes = [filler; 140];
                    bytes[at] = stop;
                    for part in [&bytes[..], &bytes[..60], &bytes[100..]] {
                        let found = [plain_run(part, 0), plain_len(part), plain_len_by_blocks(part)];
                        assert_eq!(found, [bytewise_run(part, 0); 3], "{stop} at {at}");
                    }
                }
            }
        }
    }
}
