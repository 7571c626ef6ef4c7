//! The members of an object.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, iter, slice};

use super::Value;
use super::text::Text;

/// Up to this many members are searched one by one.
pub(super) const SMALL: usize = 64;

pub(crate) type Member = (Text, Value);

/// Members in the order they came, each key once. Looking up and inserting take logarithmic time.
#[derive(Clone, Default)]
pub struct Map {
    pub(super) members: Vec<Member>,
    /// Where each key is, in a map that is not small. A tree, since no choice of keys can slow it.
    #[expect(clippy::box_collection, reason = "keeps every `Value` small")]
    pub(super) index: Option<Box<BTreeMap<Text, usize>>>,
}

impl Map {
    /// An empty object.
    pub const fn new() -> Self {
        Self { members: Vec::new(), index: None }
    }

    /// Takes members as they are. If they are not few and a key is repeated, gives that key.
    #[inline]
    pub(super) fn from_members(members: Vec<Member>) -> Result<Self, Text> {
        let map = Self { members, index: None };
        if map.len() > SMALL { map.indexed() } else { Ok(map) }
    }

    fn indexed(mut self) -> Result<Self, Text> {
        self.reindex();
        if self.index.as_ref().is_some_and(|index| index.len() < self.len()) {
            let mut keys = self.members.iter().map(|(key, _)| key).enumerate();
            if let Some((_, key)) = keys.find(|(at, key)| self.position(key.as_bytes()) != Some(*at)) {
                return Err(key.clone());
            }
        }
        Ok(self)
    }

    fn reindex(&mut self) {
        let places = self.members.iter().enumerate().map(|(at, (key, _))| (key.clone(), at));
        self.index = (self.len() > SMALL).then(|| Box::new(places.collect()));
    }

    #[inline]
    pub(crate) fn members(&self) -> &[Member] {
        &self.members
    }

    pub(crate) fn position(&self, key: &[u8]) -> Option<usize> {
        match &self.index {
            Some(index) => index.get(key).copied(),
            None => self.members.iter().position(|(name, _)| name.as_bytes() == key),
        }
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether a member is called `key`.
    pub fn contains_key(&self, key: &str) -> bool {
        self.position(key.as_bytes()).is_some()
    }

    /// The value of the member called `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key.as_bytes()).map(|at| &self.members[at].1)
    }

    /// As [`get`](Self::get), to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key.as_bytes()).map(|at| &mut self.members[at].1)
    }

    /// Adds a member at the end, or replaces one in its place and returns the old value.
    pub fn insert(&mut self, key: impl AsRef<str>, value: impl Into<Value>) -> Option<Value> {
        self.insert_text(Text::new(key.as_ref()), value.into())
    }

    fn insert_text(&mut self, key: Text, value: Value) -> Option<Value> {
        if let Some(at) = self.position(key.as_bytes()) {
            return Some(core::mem::replace(&mut self.members[at].1, value));
        }
        if let Some(index) = &mut self.index {
            index.insert(key.clone(), self.members.len());
        }
        self.members.push((key, value));
        if self.index.is_none() {
            self.reindex();
        }
        None
    }

    /// Removes a member and keeps the order of the rest, in linear time. To remove many, use
    /// [`retain`](Self::retain).
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let at = self.position(key.as_bytes())?;
        if let Some(index) = &mut self.index {
            index.remove(key.as_bytes());
            index.values_mut().for_each(|place| *place -= usize::from(*place > at));
        }
        Some(self.members.remove(at).1)
    }

    /// Keeps the members for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &mut Value) -> bool) {
        let (before, index) = (self.len(), self.index.take());
        self.members.retain_mut(|(key, value)| keep(key.as_str(), value));
        if self.len() == before { self.index = index } else { self.reindex() }
    }

    /// The keys and values, in order.
    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.members.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// As [`iter`](Self::iter), to change the values.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (&str, &mut Value)> + ExactSizeIterator {
        self.members.iter_mut().map(|(key, value)| (key.as_str(), value))
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.members.iter().map(|(key, _)| key.as_str())
    }

    /// The values, in order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Value> + ExactSizeIterator + Clone {
        self.members.iter().map(|(_, value)| value)
    }
}

impl<'a> IntoIterator for &'a Map {
    type Item = (&'a str, &'a Value);
    type IntoIter = iter::Map<slice::Iter<'a, Member>, fn(&Member) -> (&str, &Value)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Map {
    type Item = (String, Value);
    type IntoIter = iter::Map<alloc::vec::IntoIter<Member>, fn(Member) -> (String, Value)>;

    fn into_iter(mut self) -> Self::IntoIter {
        core::mem::take(&mut self.members).into_iter().map(|(key, value)| (key.as_str().into(), value))
    }
}

impl<K: AsRef<str>, V: Into<Value>> Extend<(K, V)> for Map {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, members: I) {
        members.into_iter().for_each(|(key, value)| _ = self.insert(key, value));
    }
}

impl<K: AsRef<str>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        let mut map = Self::new();
        map.extend(members);
        map
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}
