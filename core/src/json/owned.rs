//! Strings decoded onto the heap in the same pass that reads them.

use alloc::string::String;

use super::scan::{self, BLOCK};
use super::string::{MEANINGS, read_escape};
use super::writer::filled;
use super::{Fault, Reader, as_text};

impl Reader<'_> {
    /// [`known_string`](Self::known_string), decoded as it is read.
    #[inline]
    pub fn known_string_owned(&mut self) -> Result<String, Fault> {
        let start = self.at + 1;
        self.at = scan::plain_run(self.text.as_bytes(), start);
        let head = scan::slice(self.text, start, self.at);
        if self.byte() != b'"' {
            return self.owned_tail(head);
        }
        self.at += 1;
        Ok(head.into())
    }

    #[inline(never)]
    pub(crate) fn owned_tail(&mut self, head: &str) -> Result<String, Fault> {
        // A short string does not repay the setting up of blocks.
        let mut stage = [0; STAGE];
        let (mut read, mut written) = unescape_line(self.rest(), &mut stage);
        while !self.text.is_char_boundary(self.at + read) {
            (read, written) = (read - 1, written - 1);
        }
        self.at += read;
        let is_whole = self.take(b'"');
        // What is left of a call is mostly this string; what is left of a long document is not.
        let more = if is_whole { 0 } else { self.rest().len().min(2048) };
        let mut value = String::with_capacity(head.len() + written + more);
        value.extend([head, filled(&mut stage, written)]);
        if is_whole { Ok(value) } else { self.long_tail(value) }
    }

    #[inline(never)]
    fn long_tail(&mut self, mut value: String) -> Result<String, Fault> {
        let mut stage = [0; 512];
        loop {
            let (read, written) = unescape_blocks(self.rest(), &mut stage);
            if written > 0 {
                value.push_str(as_text(&stage, written));
            }
            self.at += read;
            match self.byte() {
                b'"' => break,
                _ if written + BLOCK_ROOM > stage.len() => {}
                next if scan::is_special(next) => self.escape_into(&mut value)?,
                _ => self.run_into(&mut value),
            }
        }
        self.at += 1;
        if value.capacity() > 2 * value.len() + BLOCK {
            value.shrink_to_fit();
        }
        Ok(value)
    }

    hot! {
        /// At a special byte other than the quote.
        fn escape_into(&mut self, value: &mut String) -> Result<(), Fault> {
            if self.byte() != b'\\' {
                return Err(self.unless_ended(Fault::ControlCharacter));
            }
            let decoded;
            (decoded, self.at) = read_escape(self.text.as_bytes(), self.at)?;
            value.push(decoded);
            Ok(())
        }

        fn run_into(&mut self, value: &mut String) {
            let start = self.at;
            self.at = scan::plain_run(self.text.as_bytes(), start);
            if self.at > start {
                value.push_str(self.since(start));
            }
        }
    }
}

/// A block, a word that starts at its end, and padding.
const STAGE: usize = 2 * BLOCK;

/// Decodes up to about a block, and stops early at the closing quote or a fault. Returns how many bytes it read and
/// wrote.
#[inline(always)]
fn unescape_line(rest: &[u8], stage: &mut [u8; STAGE]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while written < BLOCK {
        let near_the_end =
            || scan::rest(rest, read).iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let word = scan::word(rest, read).unwrap_or_else(near_the_end);
        stage[written..][..8].copy_from_slice(&word.to_le_bytes());
        let found = scan::specials(word);
        if found == 0 {
            (read, written) = (read + 8, written + 8);
            continue;
        }
        let run = found.trailing_zeros() as usize / 8;
        (read, written) = (read + run, written + run);
        if scan::byte(rest, read) != b'\\' {
            break;
        }
        let Ok((decoded, end)) = read_escape(rest, read) else { break };
        (read, written) = (end, written + decoded.encode_utf8(&mut stage[written..]).len());
    }
    (read, written)
}

/// A block, and a copy that starts at its end.
const BLOCK_ROOM: usize = 2 * BLOCK + 2;

/// Decodes the front of `rest` for as long as it is ASCII with escapes of two bytes, and there is room. Returns how
/// many bytes it read and wrote.
#[inline]
fn unescape_blocks(rest: &[u8], stage: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written, mut padded) = (0, 0, [0; BLOCK_ROOM]);
    while let Some(left @ [..0x80, second, ..]) = rest.get(read..)
        && *second != b'u'
        && let Some(place) = stage.get_mut(written..).and_then(<[u8]>::first_chunk_mut)
    {
        let window = left.first_chunk().unwrap_or_else(|| {
            padded[..left.len()].copy_from_slice(left);
            padded[left.len()] = 0;
            &padded
        });
        let (done, escapes) = unescape_block(window, place);
        (read, written) = (read + done, written + done - escapes);
        if done < BLOCK {
            break;
        }
    }
    (read, written)
}

/// Decodes the first block of `window`. Returns how many bytes were done, and how many escapes they held.
#[inline(always)]
fn unescape_block(window: &[u8; BLOCK_ROOM], place: &mut [u8; BLOCK_ROOM]) -> (usize, usize) {
    let Some(block) =
        window.first_chunk::<BLOCK>().filter(|block| block.iter().fold(0, |all, byte| all | byte) < 0x80)
    else {
        return (0, 0);
    };
    let (mut left, mut escapes) = (scan::special_bits(block), 0);
    place[..BLOCK].copy_from_slice(block);
    while left != 0 {
        let from = left.trailing_zeros() as usize;
        let (to, meaning) = ((from - escapes) % BLOCK, MEANINGS[usize::from(window[from + 1])]);
        if window[from] != b'\\' || meaning == 0 {
            return (from, escapes);
        }
        // All that follows moves back by one. No copy waits for another, as it would for a search.
        place[to] = meaning;
        place[to + 1..][..BLOCK].copy_from_slice(&window[from + 2..][..BLOCK]);
        (left, escapes) = (left & !(3 << from), escapes + 1);
        if from == BLOCK - 1 {
            return (BLOCK + 1, escapes);
        }
    }
    (BLOCK, escapes)
}
