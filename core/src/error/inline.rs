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

    /// Ends the text with an ellipsis if some was left out.
    pub fn mark_if_clipped(&mut self) {
        if self.clipped {
            self.truncate(super::problem::prefix(self.as_str(), N.saturating_sub("…".len())).len());
            _ = fmt::Write::write_str(self, "…");
        }
    }

    pub fn as_str(&self) -> &str {
        crate::json::as_text(&self.bytes, self.len())
    }
}

impl<const N: usize> fmt::Write for Inline<N> {
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        append(&mut self.bytes, &mut self.len, &mut self.clipped, text);
        Ok(())
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        super::write_char(self, c)
    }
}

/// One copy serves every size.
#[inline(never)]
fn append(bytes: &mut [u8], len: &mut u16, clipped: &mut bool, text: &str) {
    if !*clipped {
        let copied = copy_prefix(bytes, (*len).into(), text);
        (*len, *clipped) = (*len + copied as u16, copied < text.len());
    }
}

/// Copies as much of `text` as fits to `buffer[at..]`, and returns how much that was.
#[inline(never)]
pub(crate) fn copy_prefix(buffer: &mut [u8], at: usize, text: &str) -> usize {
    let free = buffer.get_mut(at..).unwrap_or_default();
    let part = super::problem::prefix(text, free.len());
    free.iter_mut().zip(part.bytes()).for_each(|(place, byte)| *place = byte);
    part.len()
}
