//! The innermost loops: runs of white space, string content and digits.

use crate::SMALL;

const ONES: u64 = u64::from_ne_bytes([1; 8]);
pub(super) const HIGH_BITS: u64 = ONES * 0x80;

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
    if let Some((_, rest)) = bytes.split_at_checked(at) { rest } else { &[] }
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
        let long = at + 64;
        while !SMALL && let Some(next) = word(bytes, at) {
            let found = specials(next);
            if found != 0 {
                return at + found.trailing_zeros() as usize / 8;
            }
            at += 8;
            if at == long {
                at = plain_blocks(bytes, at);
            }
        }
        bytewise_run(bytes, at)
    }
}

hot! {
    pub(crate) const fn chunk(bytes: &[u8], at: usize) -> Option<&[u8; CHUNK]> {
        match bytes.split_at_checked(at) {
            Some((_, rest)) => rest.first_chunk(),
            None => None,
        }
    }

    /// How many bytes at the front need no escape, without a branch.
    pub(crate) const fn plain_prefix(chunk: &[u8; CHUNK]) -> usize {
        let both = u128::from_le_bytes(*chunk);
        (specials(both as u64) as u128 | (specials((both >> 64) as u64) as u128) << 64).trailing_zeros() as usize / 8
    }
}

pub(crate) const CHUNK: usize = 16;

/// Skips whole blocks without a special byte. The inner loop has no exit, so it becomes SIMD.
#[inline(never)]
const fn plain_blocks(bytes: &[u8], mut at: usize) -> usize {
    const BLOCK: usize = 32;
    while let Some((_, rest)) = bytes.split_at_checked(at)
        && let Some(block) = rest.first_chunk::<BLOCK>()
    {
        let (mut found, mut i) = (false, 0);
        while i < BLOCK {
            found |= is_special(block[i]);
            i += 1;
        }
        if found {
            break;
        }
        at += BLOCK;
    }
    at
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
                    assert_eq!(plain_run(&bytes, 0), bytewise_run(&bytes, 0), "{stop} at {at}");
                }
            }
        }
    }
}
