//! Lists and maps.

use super::members::Content;
use super::{Encode, Encoder};
use crate::Failed;
use crate::error::{ErrorKind, Expected, Found, Inline, Step};
use crate::json::{Digest, RawJson, Writer};
use crate::shape::Rule;
use crate::shape::rule::Uniqueness;

impl Encoder<'_, '_> {
    hot! {
        pub(super) fn open_list(&mut self) -> Result<(), Failed> {
            self.descend().map(|()| _ = self.writer.raw("["))
        }

        pub(super) fn close_list(&mut self) {
            self.depth += 1;
            self.writer.raw("]");
        }
    }

    /// Writes an array that meets `rule`.
    #[inline]
    pub fn list<'i, T: Encode + 'i>(
        &mut self,
        items: impl Iterator<Item = &'i T> + Clone,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        let item_rule = rule.items();
        self.open_list()?;
        let mut count = 0;
        for item in items.clone() {
            if count > 0 {
                self.writer.raw(",");
            }
            item.encode(self, item_rule).map_err(|_| self.failed_in(Step::Index(count)))?;
            count += 1;
        }
        self.close_list();
        if rule.admits(count as isize) {
            return Ok(());
        }
        self.check_count(rule, count)?;
        let Some(unique) = rule.uniqueness() else { return Ok(()) };
        self.refuse_repeats(unique, &mut |take| {
            items.clone().for_each(|item| take(digest(&|encoder, rule| item.encode(encoder, rule))));
        })
    }

    fn check_count(&mut self, rule: &Rule<'_>, count: usize) -> Result<(), Failed> {
        rule.broken("", count).map_or(Ok(()), |test| Err(self.broke(test, Found::Count(count))))
    }

    fn refuse_repeats(
        &mut self,
        unique: &Uniqueness,
        digests: crate::json::repeats::Sequence<'_>,
    ) -> Result<(), Failed> {
        let Ok(Some(index)) = (unique.find_repeat)(digests, 0, &mut 0) else { return Ok(()) };
        self.fail((ErrorKind::RepeatedItem, Expected::Nothing), Found::Nothing);
        Err(self.failed_in(Step::Index(index)))
    }

    /// Writes an object with any keys, which must encode as strings.
    pub fn map<'i, K: Encode + 'i, V: Encode + 'i>(
        &mut self,
        members: impl Iterator<Item = (&'i K, &'i V)>,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        self.open_object(rule)?;
        let mut count = 0;
        for (key, value) in members {
            let write_key = |encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>| key.encode(encoder, rule);
            if let Some(claims) = rule.claims
                && with_json(&write_key, |key| key.as_string().and_then(|key| claims.find(&key)))
                    .flatten()
                    .is_some()
            {
                self.fail((ErrorKind::RepeatedKey, Expected::Nothing), Found::Nothing);
                return Err(self.failed_at_map_key(&write_key));
            }
            self.separate();
            write_key(self, Rule::NONE)?;
            self.writer.raw(":");
            value.encode(self, rule.items()).map_err(|_| self.failed_at_map_key(&write_key))?;
            count += 1;
        }
        self.close_unless_shared(rule);
        self.check_count(rule, count)
    }

    #[cold]
    fn failed_at_map_key(&mut self, key: &Content<'_>) -> Failed {
        with_json(key, |key| self.failed_in(Step::Key(key.as_string().unwrap_or_default())))
            .unwrap_or_else(|| self.failed_at_key("…"))
    }
}

fn render(value: &Content<'_>, sink: &mut dyn FnMut(&str)) {
    _ = value(&mut Encoder::new(Writer::streaming(&mut [], sink), &mut Ok(())), Rule::NONE);
}

/// Lends `value` as JSON. Without a heap, gives up on a long one.
fn with_json<T>(value: &Content<'_>, read: impl FnOnce(RawJson<'_>) -> T) -> Option<T> {
    let mut json = Inline::<{ if crate::SMALL { 64 } else { 256 } }>::EMPTY;
    render(value, &mut |part| _ = core::fmt::Write::write_str(&mut json, part));
    #[cfg(feature = "alloc")]
    if json.clipped {
        let mut text = alloc::string::String::new();
        render(value, &mut |part| text += part);
        return Some(read(RawJson { text: &text }));
    }
    (!json.clipped).then(|| read(RawJson { text: json.as_str() }))
}

/// If the text is too long to hold, relies on equal values being written alike, but for the sign of a zero.
fn digest(value: &Content<'_>) -> Digest {
    if let Some(digest) = with_json(value, Digest::of) {
        return digest;
    }
    let mut digest = Digest::START;
    render(value, &mut |part| digest = digest.bytes(if part == "-0.0" { b"0.0" } else { part.as_bytes() }));
    digest
}
