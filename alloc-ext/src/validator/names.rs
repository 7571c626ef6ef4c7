//! Finds a key or a string among those that a schema lists.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::value::text::Text;

/// Up to this many names are searched one by one.
const FEW: usize = 48;

/// A name's length and its two ends, which are all of a name of up to 16 bytes.
#[derive(Clone, Copy, PartialEq)]
struct Signature {
    head: u64,
    tail: u64,
    len: usize,
}

impl Signature {
    #[inline(always)]
    fn of(name: &[u8]) -> Self {
        let (head, tail) = if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
            (u64::from_le_bytes(*head), u64::from_le_bytes(*tail))
        } else if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
            (u32::from_le_bytes(*head).into(), u32::from_le_bytes(*tail).into())
        } else if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
            (u16::from_le_bytes(*head).into(), u16::from_le_bytes(*tail).into())
        } else {
            (name.first().map_or(0, |&byte| byte.into()), 0)
        };
        Self { head, tail, len: name.len() }
    }
}

#[derive(Clone)]
struct Entry<T> {
    signature: Signature,
    name: Text,
    item: T,
}

/// Distinct names in the schema's order, each with an item.
#[derive(Clone)]
pub(super) struct Names<T> {
    entries: Vec<Entry<T>>,
    /// Empty while the names are few.
    index: BTreeMap<Text, usize>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: BTreeMap::new() }
    }
}

impl<T> Names<T> {
    pub(super) fn reserve(&mut self, additional: usize) {
        self.entries.reserve_exact(additional);
    }

    /// The item of `name`, which is added with `item` if it is new.
    pub(super) fn entry(&mut self, name: &[u8], text: impl FnOnce() -> Text, item: T) -> &mut T {
        let at = self.find(name, 0).map(|(at, _)| at).unwrap_or_else(|| {
            self.entries.push(Entry { signature: Signature::of(name), name: text(), item });
            if self.entries.len() > FEW {
                let unindexed = self.entries.iter().enumerate().skip(self.index.len());
                self.index.extend(unindexed.map(|(at, entry)| (entry.name.clone(), at)));
            }
            self.entries.len() - 1
        });
        &mut self.entries[at].item
    }

    /// The place and item of `name`. The place `likely` is tried first.
    #[inline(always)]
    pub(super) fn find(&self, name: &[u8], likely: usize) -> Option<(usize, &T)> {
        let signature = Signature::of(name);
        let is_it = |entry: &Entry<T>| {
            entry.signature == signature && (name.len() <= 16 || entry.name.as_bytes() == name)
        };
        let at = match self.entries.get(likely) {
            Some(entry) if is_it(entry) => return Some((likely, &entry.item)),
            _ if self.entries.len() <= FEW => self.entries.iter().position(is_it)?,
            _ => *self.index.get(name)?,
        };
        Some((at, &self.entries[at].item))
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// As [`iter`](Self::iter), without the cost of checking UTF-8.
    pub(super) fn bytes(&self) -> impl Iterator<Item = (&[u8], &T)> {
        self.entries.iter().map(|entry| (entry.name.as_bytes(), &entry.item))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), &entry.item))
    }
}

/// Folds a word into a hash. Equal hashes are only ever a reason to look closer.
#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

#[inline]
pub(super) fn hash(bytes: &[u8]) -> u64 {
    let Signature { head, tail, len } = Signature::of(bytes);
    let ends = mix(mix((len as u64) << 56, head), tail);
    if len <= 16 {
        return ends;
    }
    bytes[8..len - 1].as_chunks().0.iter().fold(ends, |hash, word| mix(hash, u64::from_le_bytes(*word)))
}
