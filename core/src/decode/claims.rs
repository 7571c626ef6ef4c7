//! Objects that a struct shares with a tag, or with the struct that it is flattened into.

use super::{Decoder, Failed, Flaw};
use crate::ErrorKind;
use crate::json::JsonStr;

/// Keys of an object that belong to someone else.
pub(crate) struct Claims<'a> {
    keys: Claim<'a>,
    next: Option<&'a Claims<'a>>,
    /// Where the member is, if this claim is a tag that has been read.
    pub tag: core::ops::Range<usize>,
    /// By pointer, so that a device links it only if some object is shared.
    pass: PassOver,
}

type PassOver = fn(&Claims<'_>, &mut Decoder<'_, '_>, &JsonStr<'_>, &mut u32) -> Option<Result<(), Failed>>;

#[derive(Clone, Copy)]
pub(crate) enum Claim<'a> {
    Tag(&'a str),
    Keys(&'a (dyn Fn(JsonStr<'_>) -> bool + Sync)),
}

impl<'a> Claims<'a> {
    #[inline]
    pub fn new(keys: Claim<'a>, next: Option<&'a Claims<'a>>) -> Self {
        Self { keys, next, tag: usize::MAX..usize::MAX, pass }
    }

    /// If `key` is claimed: a bit of its own for a tag, and otherwise 0.
    pub fn find(&self, key: &JsonStr<'_>) -> Option<u32> {
        let chain = core::iter::successors(Some(self), |claims| claims.next);
        chain.enumerate().find_map(|(index, claims)| match claims.keys {
            Claim::Tag(tag) => (*key == tag).then_some(1 << index.min(31)),
            Claim::Keys(holds) => holds(*key).then_some(0),
        })
    }

    /// Passes over the value of `key`, if it is claimed. A tag has no slot to notice that it came twice, so its
    /// bit in `tags_seen` does.
    #[inline]
    pub fn pass(
        &self,
        decoder: &mut Decoder<'_, '_>,
        key: &JsonStr<'_>,
        tags_seen: &mut u32,
    ) -> Option<Result<(), Failed>> {
        (self.pass)(self, decoder, key, tags_seen)
    }
}

fn pass(
    claims: &Claims<'_>,
    decoder: &mut Decoder<'_, '_>,
    key: &JsonStr<'_>,
    tags_seen: &mut u32,
) -> Option<Result<(), Failed>> {
    let bit = claims.find(key)?;
    let is_new = core::mem::replace(tags_seen, *tags_seen | bit) & bit == 0;
    Some(if is_new {
        decoder.skip()
    } else {
        Err(decoder.skip_and_report(Flaw::Plain(ErrorKind::RepeatedKey)))
    })
}
