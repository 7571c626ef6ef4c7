//! Text in a fixed array.

use core::fmt;

/// Holds as much of what is written to it as fits, and remembers whether that was all.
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
        self.bytes.get(..self.len()).and_then(|bytes| core::str::from_utf8(bytes).ok()).unwrap_or_default()
    }
}

impl<const N: usize> fmt::Write for Inline<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !self.clipped {
            let free = self.bytes.get_mut(self.len.into()..).unwrap_or_default();
            let part = super::problem::prefix(text, free.len());
            free.iter_mut().zip(part.bytes()).for_each(|(place, byte)| *place = byte);
            self.len += part.len() as u16;
            self.clipped = part.len() < text.len();
        }
        Ok(())
    }
}
