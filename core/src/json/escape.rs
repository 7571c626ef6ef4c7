//! Text to the inside of a JSON string.
//!
//! Loops over arrays here have a fixed length and no exit, which is what lets the compiler turn them into SIMD.

use super::scan::{self, is_special};

const BLOCK: usize = 64;

/// The room that [`escape_blocks`] needs: a block that doubles in length, a long escape, and a copy after that.
pub(super) const BLOCK_ROOM: usize = 3 * BLOCK + 6;

/// The longest string that [`copy_if_plain`] takes.
pub(super) const SHORT: usize = 2 * BLOCK;

/// Six bytes for each control character, and then for the quote and the backslash.
const ESCAPES: &str = r#"\u0000\u0001\u0002\u0003\u0004\u0005\u0006\u0007\u0008\t    \n    \u000b\u000c\r    \u000e\u000f\u0010\u0011\u0012\u0013\u0014\u0015\u0016\u0017\u0018\u0019\u001a\u001b\u001c\u001d\u001e\u001f\"\\"#;

/// How a string spells a special byte.
#[inline]
pub(crate) const fn escape(special: u8) -> &'static str {
    let start = if special < b' ' { 6 * special as usize } else { 6 * 32 + 2 * (special != b'"') as usize };
    let len = if matches!(special, b'\t' | b'\n' | b'\r' | b' '..) { 2 } else { 6 };
    scan::slice(ESCAPES, start, start + len)
}

/// For each special byte with an escape of two bytes, the second.
const LETTERS: &[u8; 256] = &{
    let mut letters = [0; 256];
    (letters[b'\t' as usize], letters[b'\n' as usize], letters[b'\r' as usize]) = (b't', b'n', b'r');
    (letters[b'"' as usize], letters[b'\\' as usize]) = (b'"', b'\\');
    letters
};

#[inline(always)]
fn any<const N: usize>(bytes: &[u8; N], test: impl Fn(u8) -> bool) -> bool {
    let (mut found, mut at) = (false, 0);
    while at < N {
        (found, at) = (found | test(bytes[at]), at + 1);
    }
    found
}

/// A bit for each special byte.
#[inline(always)]
fn specials(block: &[u8; BLOCK]) -> u64 {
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

/// Copies a [`SHORT`] string to a place of its length, and returns whether it may stay as it is. One of 32 bytes or
/// more must also be ASCII, since the writer has a quicker way for the rest.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn copy_if_plain(bytes: &[u8], place: &mut [u8]) -> bool {
    /// Two pieces that overlap cover any length from `N` to twice that.
    #[inline(always)]
    fn ends<const N: usize>(bytes: &[u8], place: &mut [u8]) -> bool {
        let (Some(first), Some(last), true) =
            (bytes.first_chunk::<N>(), bytes.last_chunk::<N>(), place.len() == bytes.len())
        else {
            return false;
        };
        let stops = |byte| is_special(byte) | (N >= 32) & (byte >= 0x80);
        let is_plain = match N {
            4 => scan::specials(word(first) | word(last) << 32) == 0,
            8 => scan::specials(word(first)) | scan::specials(word(last)) == 0,
            _ => !(any(first, stops) | any(last, stops)),
        };
        place[..N].copy_from_slice(first);
        place[bytes.len() - N..].copy_from_slice(last);
        is_plain
    }

    #[inline(always)]
    fn word<const N: usize>(bytes: &[u8; N]) -> u64 {
        let mut word = [0; 8];
        word[..N.min(8)].copy_from_slice(&bytes[..N.min(8)]);
        u64::from_le_bytes(word)
    }

    match bytes.len() {
        64.. => ends::<64>(bytes, place),
        32.. => ends::<32>(bytes, place),
        16.. => ends::<16>(bytes, place),
        8.. => ends::<8>(bytes, place),
        4.. => ends::<4>(bytes, place),
        _ => bytes.iter().zip(place).all(|(&byte, place)| (*place = byte, !is_special(byte)).1),
    }
}

/// How many bytes at the front need no escape.
#[inline]
pub(super) fn plain_len(bytes: &[u8]) -> usize {
    let Some(last) = bytes.last_chunk() else { return scan::plain_run(bytes, 0) };
    let blocks = bytes.as_chunks().0;
    let (start, block) = match blocks.iter().position(|block| any(block, is_special)) {
        Some(index) => (index * BLOCK, &blocks[index]),
        None if any(last, is_special) => (bytes.len() - BLOCK, last),
        None => return bytes.len(),
    };
    start + specials(block).trailing_zeros() as usize
}

/// Escapes the front of `text` into `room`, and returns how many bytes it read and wrote. It stops when short of
/// room, and where text outside ASCII has few escapes.
#[inline]
pub(super) fn escape_blocks(text: &str, room: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    let mut padded;
    while let Some(rest @ [_, ..]) = text.as_bytes().get(read..)
        && let Some(place) = room.get_mut(written..).and_then(<[u8]>::first_chunk_mut)
    {
        let window = match rest.first_chunk() {
            Some(window) => window,
            None => {
                padded = [b' '; 2 * BLOCK];
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let (done, added) = escape_block(window, place);
        let taken = done.min(rest.len());
        (read, written) = (read + taken, written + taken + added);
        if done == 0 {
            break;
        }
    }
    while !text.is_char_boundary(read) {
        (read, written) = (read - 1, written - 1);
    }
    (read, written)
}

/// Escapes the first block of `window`, or the front of it. Returns how many bytes were done, and how many more
/// they take as a result.
#[inline(always)]
fn escape_block(window: &[u8; 2 * BLOCK], place: &mut [u8; BLOCK_ROOM]) -> (usize, usize) {
    let Some(block) = window.first_chunk() else { return (0, 0) };
    let (mut left, mut added) = (specials(block), 0);
    if any(block, |byte| byte >= 0x80) && left.count_ones() < 3 {
        return (0, 0);
    }
    place[..BLOCK].copy_from_slice(block);
    while left != 0 {
        let from = left.trailing_zeros() as usize;
        let (to, special) = (from + added, window[from]);
        if to >= 2 * BLOCK {
            return (from, added);
        }
        // All that follows moves along. No copy waits for another, as it would for a search.
        let follows = &window[from + 1..][..BLOCK];
        match LETTERS[usize::from(special)] {
            0 => {
                place[to..][..6].copy_from_slice(&ESCAPES.as_bytes()[6 * usize::from(special % 32)..][..6]);
                place[to + 6..][..BLOCK].copy_from_slice(follows);
                added += 5;
            }
            letter => {
                (place[to], place[to + 1]) = (b'\\', letter);
                place[to + 2..][..BLOCK].copy_from_slice(follows);
                added += 1;
            }
        }
        left &= left - 1;
    }
    (BLOCK, added)
}
