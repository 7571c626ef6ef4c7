//! The memory that a call's text is written to.

use crate::error::{Paper, append};
use crate::json::{Writer, as_text};

/// What a [`Store`] was left holding.
#[derive(Debug)]
pub(crate) enum Text<'b> {
    Borrowed(&'b str),
    #[cfg(feature = "alloc")]
    Owned(alloc::string::String),
}

impl Text<'_> {
    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            #[cfg(feature = "alloc")]
            Self::Owned(text) => text,
        }
    }
}

pub(crate) enum Store<'b> {
    Buffer {
        bytes: &'b mut [u8],
        len: usize,
        clipped: bool,
    },
    #[cfg(feature = "alloc")]
    Heap(alloc::string::String),
}

impl<'b> Store<'b> {
    #[cfg(feature = "alloc")]
    pub const HEAP: Self = Self::Heap(alloc::string::String::new());

    #[inline]
    pub fn new(bytes: &'b mut [u8]) -> Self {
        Self::Buffer { bytes, len: 0, clipped: false }
    }

    /// Whether nothing has been written, even in vain.
    #[inline]
    pub fn is_untouched(&self) -> bool {
        match self {
            Self::Buffer { len, clipped, .. } => *len == 0 && !clipped,
            #[cfg(feature = "alloc")]
            Self::Heap(text) => text.is_empty(),
        }
    }

    /// Whether something did not fit.
    #[inline]
    pub fn is_clipped(&self) -> bool {
        matches!(self, Self::Buffer { clipped: true, .. })
    }

    #[inline]
    pub fn clear(&mut self) {
        match self {
            Self::Buffer { len, clipped, .. } => (*len, *clipped) = (0, false),
            #[cfg(feature = "alloc")]
            Self::Heap(text) => text.clear(),
        }
    }

    /// Fills an empty store with what `write` writes.
    #[inline]
    pub fn fill<R>(&mut self, write: impl FnOnce(&mut Writer<'_>) -> R) -> R {
        match self {
            Self::Buffer { bytes, len, clipped } => {
                let mut writer = Writer::new(bytes);
                let result = write(&mut writer);
                (*len, *clipped) = writer.finish_len().map_or((0, true), |len| (len, false));
                result
            }
            #[cfg(feature = "alloc")]
            Self::Heap(text) => Writer::append_to(text, write),
        }
    }

    /// Fills an empty store with UTF-8 that `write` puts in a slice; it returns `None` if it needs a longer one.
    #[cfg(feature = "serde-json-core")]
    pub fn fill_bytes<E>(&mut self, write: impl Fn(&mut [u8]) -> Result<Option<usize>, E>) -> Result<(), E> {
        match self {
            Self::Buffer { bytes, len, clipped } => {
                (*len, *clipped) = write(bytes)?.map_or((0, true), |len| (len, false));
            }
            #[cfg(feature = "alloc")]
            Self::Heap(text) => {
                let mut bytes = alloc::vec![0; 512];
                loop {
                    match write(&mut bytes)? {
                        Some(len) => break text.push_str(as_text(&bytes, len)),
                        None => bytes.resize(4 * bytes.len(), 0),
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn into_text(self) -> Text<'b> {
        match self {
            Self::Buffer { len: 0, clipped: true, .. } => Text::Borrowed("…"),
            Self::Buffer { bytes, len, .. } => Text::Borrowed(as_text(bytes, len)),
            #[cfg(feature = "alloc")]
            Self::Heap(text) => Text::Owned(text),
        }
    }
}

impl Paper for Store<'_> {
    #[inline(never)]
    fn put(&mut self, text: &str) {
        match self {
            Self::Buffer { bytes, len, clipped } => *len = append(bytes, *len, clipped, text),
            #[cfg(feature = "alloc")]
            Self::Heap(heap) => heap.push_str(text),
        }
    }
}
