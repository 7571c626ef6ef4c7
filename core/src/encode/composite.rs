//! Arrays, objects and enums.

use super::{Encode, Encoder};
use crate::Failed;
use crate::codec::{Verify, Write};
use crate::error::{ErrorKind, Expected, Found, Inline, Step};
use crate::json::{Digest, JsonStr, RawJson, Writer};
use crate::shape::rule::{Claim, Claims, Uniqueness};
use crate::shape::{Rule, Tagging};
use crate::table::{Entry, Role, Table, Variants, holds};

/// Writes the fields of a struct or the items of a tuple, given in the order of the table's entries. After a
/// failure the rest are passed over, and [`close`](Self::close) returns it.
pub struct Members<'e, 'w, 'b> {
    encoder: &'e mut Encoder<'w, 'b>,
    table: &'static Table,
    /// Set if the object was opened by someone else, who also closes it.
    claims: Option<&'e Claims<'e>>,
    index: usize,
    failed: bool,
    /// The member that failed. Naming it here leaves [`Encoder::member`] nothing to do after writing a value.
    culprit: Option<&'static Entry>,
}

impl<'e, 'w, 'b> Members<'e, 'w, 'b> {
    hot! {
        /// Starts an object.
        pub fn object(encoder: &'e mut Encoder<'w, 'b>, table: &'static Table, rule: &'e Rule<'e>) -> Self {
            let failed = encoder.open_object(rule).is_err();
            Self { encoder, table, claims: rule.claims, index: 0, failed, culprit: None }
        }

        /// Writes the next field with the codec `C`, if it passes `verify`.
        pub fn field<T, C: Write<T>>(&mut self, value: &T, verify: impl Verify<T>) {
            let Some(entry) = self.advance() else { return };
            if entry.is_keyed() {
                if !C::is_absent(value) && self.encoder.member::<T, C>(entry, value, verify).is_err() {
                    (self.failed, self.culprit) = (true, Some(entry));
                }
            } else if entry.role != Role::Skipped {
                let write = |encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>| encoder.checked::<T, C>(value, &verify, rule);
                self.failed = self.encoder.flattened(self.table, entry, self.claims, &write).is_err();
            }
        }

        /// Leaves the next field out.
        pub fn omit(&mut self) {
            self.index += 1;
        }

        fn advance(&mut self) -> Option<&'static Entry> {
            self.index += 1;
            self.table.entries.get(self.index - 1).filter(|_| !self.failed)
        }

        /// Ends an object.
        pub fn close(self) -> Result<(), Failed> {
            if self.failed {
                return Err(self.culprit.map_or(Failed(()), |entry| self.encoder.failed_at_key(entry.name)));
            }
            if self.claims.is_none() {
                self.encoder.close_object();
            }
            Ok(())
        }
    }

    /// Starts a tuple.
    #[inline]
    pub fn tuple(encoder: &'e mut Encoder<'w, 'b>, table: &'static Table) -> Self {
        let failed = encoder.open_list().is_err();
        Self { encoder, table, claims: None, index: 0, failed, culprit: None }
    }

    /// Writes a tuple's next item.
    #[inline]
    pub fn item<T, C: Write<T>>(&mut self, value: &T, verify: impl Verify<T>) {
        let (index, rule) = (self.index, self.advance().map_or(Rule::NONE, |entry| entry.rule));
        if self.failed {
            return;
        }
        let encoder = &mut *self.encoder;
        encoder.writer.raw(if index > 0 { "," } else { "" });
        if encoder.checked::<T, C>(value, &verify, rule).is_err() {
            (self.failed, _) = (true, encoder.failed_in(Step::Index(index)));
        }
    }

    /// Ends a tuple.
    #[inline]
    pub fn close_tuple(self) -> Result<(), Failed> {
        if self.failed {
            return Err(Failed(()));
        }
        self.encoder.close_list();
        Ok(())
    }
}

type Content<'c> = dyn Fn(&mut Encoder<'_, '_>, &Rule<'_>) -> Result<(), Failed> + 'c;

/// How much of an entry's key is copied at once.
const PADDED: usize = 32;

impl<'b> Encoder<'_, 'b> {
    shared! {
        fn descend(&mut self) -> Result<(), Failed> {
            self.depth = self.depth.checked_sub(1).ok_or_else(|| self.too_deep())?;
            Ok(())
        }

        fn close_object(&mut self) {
            self.depth += 1;
            if core::mem::replace(&mut self.separator, b',') != b',' {
                self.writer.raw("{");
            }
            self.writer.raw("}");
        }
    }

    hot! {
        /// The brace waits for the first key, and is written with it.
        fn open_object(&mut self, rule: &Rule<'_>) -> Result<(), Failed> {
            if rule.claims.is_none() {
                self.descend()?;
                self.separator = b'{';
            }
            Ok(())
        }

        fn open_list(&mut self) -> Result<(), Failed> {
            self.descend().map(|()| _ = self.writer.raw("["))
        }

        fn close_list(&mut self) {
            self.depth += 1;
            self.writer.raw("]");
        }

        /// Writes a key and what goes before it in one copy, given it as an [`Entry`] holds it, and returns whether
        /// that could be done.
        fn padded_key(&mut self, name: &str, spelled: &[u8]) -> bool {
            let (separator, len) = (self.separator, name.len() + 4);
            let (Some(spelled), ..=PADDED) = (spelled.first_chunk::<PADDED>(), len) else { return false };
            let write = |room: &mut [u8; PADDED]| {
                *room = *spelled;
                room[0] = separator;
                len
            };
            self.writer.in_place(write) && (self.separator = b',', true).1
        }

        fn key(&mut self, name: &str, spelled: &[u8]) {
            if !self.padded_key(name, spelled) {
                self.unpadded_key(name);
            }
        }

        /// Writes a variant's name as a string.
        fn name(&mut self, entry: &Entry) {
            let len = entry.name.len() + 2;
            match entry.key.get(1..).and_then(<[u8]>::first_chunk::<PADDED>).filter(|_| len <= PADDED) {
                Some(spelled) if self.writer.in_place(|room| (*room = *spelled, len).1) => {}
                _ => _ = self.writer.string(entry.name),
            }
        }
    }

    shared! {
        /// A `check` may rely on the constraints, so it comes after them.
        fn checked<T, C: Write<T>>(&mut self, value: &T, verify: &impl Verify<T>, rule: &Rule<'_>) -> Result<(), Failed> {
            C::write(value, self, rule)?;
            verify.verify(value, |message| self.reject(message))
        }
    }

    hot! {
        /// Writes the variant at `index`. `content` writes its payload, under the rule it is given.
        pub fn variant(
            &mut self,
            variants: &'static Variants,
            index: usize,
            rule: &Rule<'_>,
            content: impl Fn(&mut Encoder<'_, '_>, &Rule<'_>) -> Result<(), Failed>,
        ) -> Result<(), Failed> {
            match variants.table.entries.get(index) {
                Some(entry) if entry.is_keyed() && variants.is_plain => {
                    self.name(entry);
                    Ok(())
                },
                Some(entry) if entry.is_keyed() => self.tagged(variants, entry, rule, &content),
                _ => Err(self.reject(&JsonStr::verbatim("this variant is skipped, so it cannot be encoded"))),
            }
        }
    }

    /// Made once for each field type, which keeps generated code small.
    #[inline(never)]
    fn member<T, C: Write<T>>(
        &mut self,
        entry: &Entry,
        value: &T,
        verify: impl Verify<T>,
    ) -> Result<(), Failed> {
        if self.padded_key(entry.name, &entry.key) {
            self.checked::<T, C>(value, &verify, entry.rule)
        } else {
            self.unpadded_member::<T, C>(entry, value, verify)
        }
    }

    apart! {
        #[cold]
        fn unpadded_member<T, C: Write<T>>(&mut self, entry: &Entry, value: &T, verify: impl Verify<T>) -> Result<(), Failed> {
            self.unpadded_key(entry.name);
            self.checked::<T, C>(value, &verify, entry.rule)
        }
    }

    #[cold]
    #[inline(never)]
    fn unpadded_key(&mut self, name: &str) {
        self.separate().string(name).raw(":");
    }

    fn separate(&mut self) -> &mut Writer<'b> {
        self.writer.raw(if core::mem::replace(&mut self.separator, b',') == b',' { "," } else { "{" })
    }

    #[cold]
    #[inline(never)]
    fn failed_at_key(&mut self, name: &str) -> Failed {
        self.failed_in(Step::Key(JsonStr::verbatim(name)))
    }

    /// Writes a newtype's only field, which must meet the rules of the field, of the type and from outside.
    #[inline]
    pub fn only<T, C: Write<T>>(
        &mut self,
        value: &T,
        verify: impl Verify<T>,
        [field, own]: [&Rule<'static>; 2],
        outer: &Rule<'_>,
    ) -> Result<(), Failed> {
        self.checked::<T, C>(value, &verify, &field.and(&own.and(outer)))
    }

    fn tagged(
        &mut self,
        variants: &Variants,
        variant: &Entry,
        rule: &Rule<'_>,
        content: &Content<'_>,
    ) -> Result<(), Failed> {
        let has_payload = variant.role == Role::Required;
        let (tag, key) = match (variants.tagging, has_payload) {
            (Tagging::Untagged, true) => {
                // It opens no bracket, but can contain itself.
                let Some(hops) = self.hops.checked_sub(1) else { return Err(self.too_deep()) };
                self.hops = hops;
                return (content(self, rule), self.hops += 1).0;
            }
            (Tagging::Untagged, false) => return Ok(_ = self.writer.raw("null")),
            (Tagging::External, false) => {
                self.name(variant);
                return Ok(());
            }
            (Tagging::External, true) => (None, Some(variant.name)),
            (Tagging::Internal(tag), _) => (Some(tag), None),
            (Tagging::Adjacent(tag, key), _) => (Some(tag), Some(key)),
        };
        self.open_object(rule)?;
        if let Some(tag) = tag {
            self.key(tag, &variants.tag_key);
            self.name(variant);
        }
        match (has_payload, tag, key) {
            (true, _, Some(key)) => {
                self.key(key, if tag.is_none() { &variant.key } else { &[] });
                content(self, Rule::NONE).map_err(|_| self.failed_at_key(key))?;
            }
            (true, Some(tag), None) => {
                content(self, &Rule::sharing(&Claims::new(Claim::Tag(tag), rule.claims)))?
            }
            _ => {}
        }
        if rule.claims.is_none() {
            self.close_object();
        }
        Ok(())
    }

    fn flattened(
        &mut self,
        table: &'static Table,
        entry: &Entry,
        outer: Option<&Claims<'_>>,
        write: &Content<'_>,
    ) -> Result<(), Failed> {
        let is_fixed = |key: JsonStr<'_>| holds(table.entries, key);
        write(self, &entry.rule.and(&Rule::sharing(&Claims::new(Claim::Keys(&is_fixed), outer))))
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
        rule.broken("", count)
            .map_or(Ok(()), |test| Err(self.fail((test.kind(), test.expected()), Found::Count(count))))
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
        if rule.claims.is_none() {
            self.close_object();
        }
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
