//! The text of the messages so far, in a buffer or on the heap.

use crate::json::{BufferFull, Writer, as_text};

/// Every message has a comma before it.
pub(super) enum History<'m> {
    Buffer {
        bytes: &'m mut [u8],
        len: usize,
    },
    #[cfg(feature = "alloc")]
    Heap(alloc::string::String),
}

impl History<'_> {
    #[inline]
    pub fn text(&self) -> &str {
        match self {
            Self::Buffer { bytes, len } => as_text(bytes, *len),
            #[cfg(feature = "alloc")]
            Self::Heap(text) => text,
        }
    }

    pub fn is_bounded(&self) -> bool {
        matches!(self, Self::Buffer { .. })
    }

    /// Appends what `write` writes if `reserve` bytes stay free after it, and otherwise nothing.
    pub fn append(&mut self, reserve: usize, write: &dyn Fn(&mut Writer<'_>)) -> Result<(), BufferFull> {
        match self {
            Self::Buffer { bytes, len } => {
                let mut writer = Writer::new(bytes.get_mut(*len..).unwrap_or_default());
                write(&mut writer);
                let end = *len + writer.written();
                if end + reserve > bytes.len() {
                    return Err(BufferFull { needed: end + reserve });
                }
                *len = end;
            }
            #[cfg(feature = "alloc")]
            Self::Heap(text) => append_to(text, write),
        }
        Ok(())
    }

    /// Drops the first `count` bytes, which must end between messages.
    pub fn forget(&mut self, count: usize) {
        match self {
            Self::Buffer { bytes, len } => {
                bytes.copy_within(count..*len, 0);
                *len -= count;
            }
            #[cfg(feature = "alloc")]
            Self::Heap(text) => _ = text.drain(..count),
        }
    }
}

/// Unlike [`Writer::append_to`], this gathers only the short pieces and keeps to the capacity that `text` has.
#[cfg(feature = "alloc")]
pub(super) fn append_to(text: &mut alloc::string::String, write: &dyn Fn(&mut Writer<'_>)) {
    let (mut buffer, mut sink) = ([0; 160], |part: &str| text.push_str(part));
    let mut writer = Writer::streaming(&mut buffer, &mut sink);
    write(&mut writer);
    writer.flush();
}
