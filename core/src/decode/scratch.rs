//! Where borrowed strings with escapes, and JSON sent inside a string, are decoded.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec, vec::Vec};

/// Scratch space on the heap, for [`Options::decode_on_heap`](super::Options::decode_on_heap). It allocates only when
/// it is needed, and is never full.
#[derive(Debug, Default)]
pub struct Scratch {
    /// A chain, because what was decoded into one block is still borrowed while the next is filled.
    #[cfg(feature = "alloc")]
    next: Option<Box<(Vec<u8>, Scratch)>>,
    #[cfg(feature = "alloc")]
    least_size: usize,
}

/// The scratch space that is left.
#[derive(Default)]
pub(crate) struct Room<'de> {
    pub free: &'de mut [u8],
    #[cfg(feature = "alloc")]
    heap: Option<&'de mut Scratch>,
}

impl<'de> Room<'de> {
    #[inline]
    pub fn fixed(free: &'de mut [u8]) -> Self {
        Self {
            free,
            #[cfg(feature = "alloc")]
            heap: None,
        }
    }
}

#[cfg(feature = "alloc")]
impl<'de> Room<'de> {
    #[inline]
    pub fn growing(heap: &'de mut Scratch) -> Self {
        Self { free: &mut [], heap: Some(heap) }
    }

    /// Frees so many bytes, if the room can grow. Blocks double, which keeps the chain short.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) {
        if let Some(heap) = self.heap.take_if(|_| self.free.len() < bytes) {
            let size = bytes.max(heap.least_size).max(256);
            let after = Scratch { next: None, least_size: size.saturating_mul(2) };
            let (block, after) = &mut **heap.next.insert(Box::new((vec![0; size], after)));
            (self.free, self.heap) = (block, Some(after));
        }
    }
}
