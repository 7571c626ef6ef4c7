//! Strings decoded onto the heap in the same pass that reads them.

use alloc::string::String;

use super::scan::{self, BLOCK};
use super::string::{MEANINGS, read_escape};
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

    fn owned_tail(&mut self, head: &str) -> Result<String, Fault> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        // What is left of a call is mostly this string; what is left of a long document is not.
        let mut value = String::with_capacity(head.len() + (text.len() - self.at).min(2048));
        value.push_str(head);
        let mut stage = [0; 512];
        loop {
            match self.byte() {
                b'"' => break,
                b'\\' => {
                    let (decoded, end) = read_escape(bytes, self.at)?;
                    (_, self.at) = (value.push(decoded), end);
                }
                ..b' ' => return Err(self.unless_ended(Fault::ControlCharacter)),
                _ => {}
            }
            let (read, written) = unescape_blocks(self.rest(), &mut stage);
            let start = self.at + read;
            if written > 0 {
                value.push_str(as_text(&stage, written));
            }
            self.at = start;
            if !scan::is_special(self.byte()) && written + BLOCK_ROOM <= stage.len() {
                self.at = scan::plain_run(bytes, start);
                value.push_str(self.since(start));
            }
        }
        self.at += 1;
        if value.capacity() > 2 * value.len() + 64 {
            value.shrink_to_fit();
        }
        Ok(value)
    }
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
