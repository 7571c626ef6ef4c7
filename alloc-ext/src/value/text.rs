//! Keys and numbers are nearly always short, so they are stored without an allocation.

use alloc::boxed::Box;
use core::borrow::Borrow;
use core::cmp::Ordering;

use toolschema::json::Writer;

const ROOM: usize = 22;

#[derive(Clone)]
pub enum Text {
    /// The bytes past `len` mean nothing.
    Inline {
        len: u8,
        bytes: [u8; ROOM],
    },
    Heap(Box<str>),
}

impl Text {
    pub(crate) fn new(text: &str) -> Self {
        let mut bytes = [0; ROOM];
        let Some(place) = bytes.get_mut(..text.len()) else { return Self::Heap(text.into()) };
        place.copy_from_slice(text.as_bytes());
        Self::Inline { len: text.len() as u8, bytes }
    }

    /// As [`new`](Self::new) for a slice of `source`, which allows a copy of fixed size.
    #[inline(always)]
    pub(super) fn within(source: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        match source.as_bytes().get(start..).and_then(<[u8]>::first_chunk) {
            Some(bytes) if part.len() <= ROOM => Self::Inline { len: part.len() as u8, bytes: *bytes },
            _ => Self::new(part),
        }
    }

    #[inline]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Inline { len, bytes } => &bytes[..usize::from(*len).min(ROOM)],
            Self::Heap(text) => text.as_bytes(),
        }
    }

    /// Writes the text as the inside of a JSON string, which for a number is the number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write(&self, writer: &mut Writer<'_>) {
        if !matches!(self, Self::Inline { len, bytes } if writer.plain_ascii(bytes, usize::from(*len))) {
            self.write_escaped(writer);
        }
    }

    #[inline(never)]
    fn write_escaped(&self, writer: &mut Writer<'_>) {
        writer.escaped(self.as_str());
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Inline { .. } => core::str::from_utf8(self.as_bytes()).unwrap_or_default(),
            Self::Heap(text) => text,
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Text {}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Text {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl Borrow<[u8]> for Text {
    fn borrow(&self) -> &[u8] {
        self.as_bytes()
    }
}
