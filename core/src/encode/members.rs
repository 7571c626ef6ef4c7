//! Structs and tuples, and the keys of any object.

use super::Encoder;
use crate::Failed;
use crate::codec::{Verify, Write};
use crate::error::Step;
use crate::json::{JsonStr, Writer};
use crate::shape::Rule;
use crate::shape::rule::{Claim, Claims};
use crate::table::{Entry, Role, Table, holds};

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
            encoder.failed_in(Step::Index(index));
            self.failed = true;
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

pub(super) type Content<'c> = dyn Fn(&mut Encoder<'_, '_>, &Rule<'_>) -> Result<(), Failed> + 'c;

/// How much of an entry's key is copied at once.
pub(super) const PADDED: usize = 32;

impl<'b> Encoder<'_, 'b> {
    shared! {
        pub(super) fn descend(&mut self) -> Result<(), Failed> {
            self.depth = self.depth.checked_sub(1).ok_or_else(|| self.too_deep())?;
            Ok(())
        }

        pub(super) fn close_object(&mut self) {
            self.depth += 1;
            if core::mem::replace(&mut self.separator, b',') != b',' {
                self.writer.raw("{");
            }
            self.writer.raw("}");
        }
    }

    hot! {
        /// The brace waits for the first key, and is written with it.
        pub(super) fn open_object(&mut self, rule: &Rule<'_>) -> Result<(), Failed> {
            if rule.claims.is_none() {
                self.descend()?;
                self.separator = b'{';
            }
            Ok(())
        }

        pub(super) fn close_unless_shared(&mut self, rule: &Rule<'_>) {
            if rule.claims.is_none() {
                self.close_object();
            }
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
            let is_written = self.writer.in_place(write);
            if is_written {
                self.separator = b',';
            }
            is_written
        }

        pub(super) fn key(&mut self, name: &str, spelled: &[u8]) {
            if !self.padded_key(name, spelled) {
                self.unpadded_key(name);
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

    pub(super) fn separate(&mut self) -> &mut Writer<'b> {
        self.writer.raw(if core::mem::replace(&mut self.separator, b',') == b',' { "," } else { "{" })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn failed_at_key(&mut self, name: &str) -> Failed {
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
}
