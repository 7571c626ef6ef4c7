//! Text in a fixed buffer.

use core::fmt;

use super::paper::{Paper, boundary};

/// Adds `text` to the `len` bytes in `buffer`, and returns the new length. If some is left out, sets `clipped` and
/// ends with an ellipsis if there is room for one.
#[inline(never)]
pub(crate) fn append(buffer: &mut [u8], len: usize, clipped: &mut bool, text: &str) -> usize {
    if *clipped {
        return len;
    }
    let free = buffer.get_mut(len..).unwrap_or_default();
    free.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
    if text.len() <= free.len() {
        return len + text.len();
    }
    let last = buffer.len().checked_sub("…".len());
    let len = last.map_or(0, |last| append(buffer, boundary(buffer, last), clipped, "…"));
    *clipped = true;
    len
}

/// Holds as much of what is written to it as fits.
#[derive(Clone, Copy)]
pub(crate) struct Inline<const N: usize> {
    bytes: [u8; N],
    len: u16,
    pub clipped: bool,
}

impl<const N: usize> Inline<N> {
    pub const EMPTY: Self = {
        assert!(N <= u16::MAX as usize, "the buffer must be smaller than 64 KiB");
        Self { bytes: [0; N], len: 0, clipped: false }
    };

    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn truncate(&mut self, len: usize) {
        (self.len, self.clipped) = (len as u16, false);
    }

    pub fn as_str(&self) -> &str {
        crate::json::as_text(&self.bytes, self.len())
    }
}

impl<const N: usize> Paper for Inline<N> {
    #[inline(never)]
    fn put(&mut self, text: &str) {
        self.len = append(&mut self.bytes, self.len.into(), &mut self.clipped, text) as u16;
    }
}

impl<const N: usize> fmt::Write for Inline<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}
