//! Text to the inside of a JSON string.
//!
//! Loops over arrays here have a fixed length and no exit, which is what lets the compiler turn them into SIMD.

use super::scan::{self, BLOCK, is_special, special_bits};

/// The room that [`escape_blocks`] needs: a block that doubles in length, a long escape, and a copy after that.
pub(super) const BLOCK_ROOM: usize = 3 * BLOCK + 8;

/// The longest string that [`copy_if_plain`] takes.
pub(super) const SHORT: usize = 2 * BLOCK;

/// The longest string that is quicker to escape by words than by blocks, and the room that it may need.
pub(super) const LINE: usize = BLOCK;
pub(super) const LINE_ROOM: usize = 6 * LINE + 8;

/// Six bytes for each control character, and then for the quote and the backslash.
const ESCAPES: &str = r#"\u0000\u0001\u0002\u0003\u0004\u0005\u0006\u0007\u0008\t    \n    \u000b\u000c\r    \u000e\u000f\u0010\u0011\u0012\u0013\u0014\u0015\u0016\u0017\u0018\u0019\u001a\u001b\u001c\u001d\u001e\u001f\"\\"#;

/// How a string spells a special byte.
#[inline]
pub(crate) const fn escape(special: u8) -> &'static str {
    let start = if special < b' ' { 6 * special as usize } else { 6 * 32 + 2 * (special != b'"') as usize };
    let len = if matches!(special, b'\t' | b'\n' | b'\r' | b' '..) { 2 } else { 6 };
    scan::slice(ESCAPES, start, start + len)
}

/// How a string spells each byte, padded, with the length last.
const SPELLINGS: &[[u8; 8]; 256] = &{
    let (mut spellings, mut byte) = ([[0; 8]; 256], 0);
    while !crate::SMALL && byte < 256 {
        spellings[byte] = match is_special(byte as u8) {
            false => [byte as u8, 0, 0, 0, 0, 0, 0, 1],
            true => match *escape(byte as u8).as_bytes() {
                [a, b] => [a, b, 0, 0, 0, 0, 0, 2],
                [a, b, c, d, e, f] => [a, b, c, d, e, f, 0, 6],
                _ => panic!("an escape has two bytes or six"),
            },
        };
        byte += 1;
    }
    spellings
};

#[inline(always)]
fn any<const N: usize>(bytes: &[u8; N], test: impl Fn(u8) -> bool) -> bool {
    let (mut found, mut at) = (false, 0);
    while at < N {
        (found, at) = (found | test(bytes[at]), at + 1);
    }
    found
}

/// Copies a [`SHORT`] string to a place of its length, and returns whether it may stay as it is. One of 16 bytes or
/// more must also be ASCII, since the writer has a quicker way for the rest.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn copy_if_plain(bytes: &[u8], place: &mut [u8]) -> bool {
    place.len() == bytes.len() && scan_short(bytes, Some(place))
}

/// Whether a [`SHORT`] string needs no escape.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    scan_short(bytes, None)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn scan_short(bytes: &[u8], place: Option<&mut [u8]>) -> bool {
    /// Two pieces that overlap cover any length from `N` to twice that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ends<const N: usize>(bytes: &[u8], place: Option<&mut [u8]>) -> bool {
        let (Some(first), Some(last)) = (bytes.first_chunk::<N>(), bytes.last_chunk::<N>()) else {
            return false;
        };
        let is_copied = place.is_some();
        let stops = |byte| is_special(byte) | is_copied & (byte >= 0x80);
        let is_plain = match N {
            4 => scan::specials(word(first) | word(last) << 32) == 0,
            8 => scan::specials(word(first)) | scan::specials(word(last)) == 0,
            _ => !(any(first, stops) | any(last, stops)),
        };
        if let Some(place) = place {
            place[..N].copy_from_slice(first);
            place[bytes.len() - N..].copy_from_slice(last);
        }
        is_plain
    }

    #[inline(always)]
    fn word<const N: usize>(bytes: &[u8; N]) -> u64 {
        let mut word = [0; 8];
        word[..N.min(8)].copy_from_slice(&bytes[..N.min(8)]);
        u64::from_le_bytes(word)
    }

    match (bytes.len(), place) {
        (64.., place) => ends::<64>(bytes, place),
        (32.., place) => ends::<32>(bytes, place),
        (16.., place) => ends::<16>(bytes, place),
        (8.., place) => ends::<8>(bytes, place),
        (4.., place) => ends::<4>(bytes, place),
        (_, Some(place)) => {
            bytes.iter().zip(place).all(|(&byte, place)| (*place = byte, !is_special(byte)).1)
        }
        (_, None) => !bytes.iter().any(|&byte| is_special(byte)),
    }
}

/// Whether the first `len` bytes are ASCII that needs no escape. Always false for fewer than 16 `bytes`.
#[inline(always)]
pub(super) fn starts_with_plain_ascii(bytes: &[u8], len: usize) -> bool {
    /// The bytes that count are picked by sliding along this.
    const COUNTS: &[u8; 32] = b"1111111111111111                ";
    let stops = |byte| is_special(byte) | (byte >= 0x80);
    let (Some(front), true) = (bytes.first_chunk::<16>(), len <= bytes.len()) else { return false };
    if len > 16 {
        return !(any(front, stops) || bytes[16..len].iter().any(|&byte| stops(byte)));
    }
    let (counts, mut found, mut at) = (&COUNTS[16 - len..], false, 0);
    while at < 16 {
        (found, at) = (found | stops(front[at]) & (counts[at] != b' '), at + 1);
    }
    !found
}

/// Escapes the front of `text` into `room`, and returns how many bytes it read and wrote. It stops when short of
/// room, and where text outside ASCII has few escapes.
#[inline]
pub(super) fn escape_blocks(text: &str, room: &mut [u8]) -> (usize, usize) {
    if text.len() < BLOCK / 2 {
        return room
            .first_chunk_mut::<BLOCK_ROOM>()
            .map_or((0, 0), |room| (text.len(), escape_words(text, room, 0)));
    }
    let (mut read, mut written) = escape_windows(text.as_bytes(), text.len(), room);
    let rest = &text.as_bytes()[read..];
    if rest.len() < 2 * BLOCK {
        let mut padded = [b' '; 3 * BLOCK];
        padded[..rest.len()].copy_from_slice(rest);
        let tail = escape_windows(&padded, rest.len(), &mut room[written..]);
        (read, written) = (read + tail.0, written + tail.1);
    }
    while !text.is_char_boundary(read) {
        (read, written) = (read - 1, written - 1);
    }
    (read, written)
}

/// Goes up to `len`, for as long as `bytes` has another block after the one being escaped.
#[inline(never)]
fn escape_windows(bytes: &[u8], len: usize, room: &mut [u8]) -> (usize, usize) {
    let (mut read, mut added) = (0, 0);
    while read < len
        && let Some(window) = bytes.get(read..).and_then(<[u8]>::first_chunk)
        && let Some(place) = room.get_mut(read + added..).and_then(<[u8]>::first_chunk_mut)
        && let (done @ 1.., more) = escape_block(window, place)
    {
        (read, added) = (read + done, added + more);
    }
    (read.min(len), read.min(len) + added)
}

/// Writes a string of up to [`LINE`] bytes with its quotes, and returns their length.
#[inline]
pub(super) fn quote_line(text: &str, room: &mut [u8; LINE_ROOM]) -> usize {
    room[0] = b'"';
    let end = escape_words(text, room, 1);
    room[end] = b'"';
    end + 1
}

/// Escapes `text` at `at`, and returns where it ends.
#[cfg_attr(not(debug_assertions), inline(always))]
fn escape_words<const N: usize>(text: &str, room: &mut [u8; N], mut at: usize) -> usize {
    let spell = |room: &mut [u8; N], at: usize, byte: u8| {
        let spelling = &SPELLINGS[usize::from(byte)];
        room[at..at + 8].copy_from_slice(spelling);
        at + usize::from(spelling[7])
    };
    let (words, rest) = text.as_bytes().as_chunks::<8>();
    for word in words {
        if scan::specials(u64::from_le_bytes(*word)) == 0 {
            room[at..at + 8].copy_from_slice(word);
            at += 8;
        } else {
            at = word.iter().fold(at, |at, &byte| spell(room, at, byte));
        }
    }
    rest.iter().fold(at, |at, &byte| spell(room, at, byte))
}

/// Escapes the first block of `window`, or the front of it. Returns how many bytes were done, and how many more
/// they take as a result.
#[inline(always)]
fn escape_block(window: &[u8; 2 * BLOCK], place: &mut [u8; BLOCK_ROOM]) -> (usize, usize) {
    let Some(block) = window.first_chunk() else { return (0, 0) };
    let (mut left, mut added) = (special_bits(block), 0usize);
    if any(block, |byte| byte >= 0x80) && left.count_ones() < 3 {
        return (0, 0);
    }
    place[..BLOCK].copy_from_slice(block);
    while left != 0 {
        let from = left.trailing_zeros() as usize;
        let (to, spelling) = (from + added, &SPELLINGS[usize::from(window[from])]);
        if to >= 2 * BLOCK {
            return (from, added);
        }
        let len = usize::from(spelling[7] % 8);
        place[to..][..8].copy_from_slice(spelling);
        // All that follows moves along. No copy waits for another, as it would for a search.
        place[to + len..][..BLOCK].copy_from_slice(&window[from + 1..][..BLOCK]);
        added = added + len - 1;
        left &= left - 1;
    }
    (BLOCK, added)
}
