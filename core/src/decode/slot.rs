//! Where a field's value waits until its whole object has been read.

use core::marker::PhantomData;

use super::decoder::Leniency;
use super::{Decoder, Failed, Flaw};
use crate::codec::{Own, Read, Unchecked, Verify};
use crate::error::Coercion;
use crate::shape::Rule;
use crate::table::Entry;

/// Holds one field of type `T`, read by the codec `C` and then checked by `V`. Its code is made once for each
/// field type, not for each field.
pub struct Slot<T, C = Own, V = Unchecked> {
    value: Option<T>,
    seen: bool,
    verify: V,
    codec: PhantomData<C>,
}

/// A [`Slot`] of any type, for the code that all structs share.
pub trait Fill<'de> {
    /// Reads the value.
    fn fill(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed>;

    /// Whether the key has come, which it may have with a bad value or with `null`; and whether there is a value.
    fn status(&mut self) -> (&mut bool, bool);

    /// Reads the value of a key that ends `at`. Also returns where the next key starts, if that is plain.
    #[doc(hidden)]
    #[inline(never)]
    fn member(&mut self, decoder: &mut Decoder<'de, '_>, entry: &Entry, at: usize) -> (usize, Tally) {
        decoder.reader.at = at;
        // On a device the driver calls `read_member` itself, so that there is one copy of it.
        let tally = if crate::SMALL { Tally::FAILED } else { read_member(self, decoder, entry) };
        (if tally.has_failed() { NO_KEY } else { decoder.next_key_start() }, tally)
    }
}

/// A position past any text, to which a key's length can still be added.
pub(super) const NO_KEY: usize = isize::MAX as usize;

/// How many of an object's needed entries have a value, and whether any member has failed. One word, so that
/// the straight pass keeps it with one addition.
#[derive(Clone, Copy)]
pub struct Tally(u32);

impl Tally {
    pub(super) const NOTHING: Self = Self(0);
    /// More than any struct has fields, and little enough that the cap on problems prevents overflow.
    pub(super) const FAILED: Self = Self(1 << 24);

    hot! {
        /// For a member that fills no slot.
        pub(super) fn of(result: Result<(), Failed>) -> Self {
            if result.is_ok() { Self::NOTHING } else { Self::FAILED }
        }

        pub(super) fn plus(self, other: Self) -> Self {
            Self(self.0 + other.0)
        }

        pub(super) fn has_failed(self) -> bool {
            self.0 >= Self::FAILED.0
        }

        pub(super) fn is_complete(self, needed: u32) -> bool {
            self.0 == needed
        }
    }
}

hot! {
    pub(super) fn read_member<'de, F: Fill<'de> + ?Sized>(slot: &mut F, decoder: &mut Decoder<'de, '_>, entry: &Entry) -> Tally {
        if core::mem::replace(slot.status().0, true) {
            decoder.skip_and_report(Flaw::RepeatedKey);
            return Tally::FAILED;
        }
        if entry.null_is_absent && decoder.null() {
            // Only a union's first round is exact, and there a failure needs no report.
            if decoder.state.leniency == Leniency::Exact {
                return Tally::FAILED;
            }
            decoder.coerced(Coercion::NullAsAbsent, "");
            return Tally::NOTHING;
        }
        if slot.fill(decoder, entry.rule).is_ok() { Tally(entry.is_needed().into()) } else { Tally::FAILED }
    }
}

impl<T, C> Slot<T, C> {
    /// An empty slot.
    #[inline]
    pub const fn new() -> Self {
        Self { value: None, seen: false, verify: Unchecked, codec: PhantomData }
    }

    /// An empty slot whose value must pass `verify`.
    #[inline]
    pub const fn checked<V>(verify: V) -> Slot<T, C, V> {
        Slot { value: None, seen: false, verify, codec: PhantomData }
    }
}

impl<T, C> Default for Slot<T, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Slot<T, C, V> {
    hot! {
        /// The field's value, once its object has been read without a problem.
        ///
        /// # Panics
        /// If the field is required and was never read.
        pub fn take(self) -> T {
            match self.value {
                Some(value) => value,
                None => C::absent().unwrap_or_else(|| never_read()),
            }
        }
    }

    /// The field's value, or `fallback` if its key was absent.
    #[inline]
    pub fn take_or(self, fallback: impl FnOnce() -> T) -> T {
        self.value.unwrap_or_else(fallback)
    }

    /// Reads the only field of a newtype, which must meet the rules of the field, of the type and from outside.
    #[inline]
    pub fn read_only(
        mut self,
        decoder: &mut Decoder<'de, '_>,
        [field, own]: [&Rule<'static>; 2],
        outer: &Rule<'_>,
    ) -> Result<T, Failed> {
        self.fill(decoder, &field.and(&own.and(outer)))?;
        self.value.ok_or(Failed(()))
    }
}

#[cold]
fn never_read() -> ! {
    panic!("a required field was taken before it was read")
}

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Fill<'de> for Slot<T, C, V> {
    hot! {
        fn fill(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
            let value = C::read_into(&mut self.value, decoder, rule)?;
            self.verify.verify(value, |message| decoder.reject(message))
        }

        fn status(&mut self) -> (&mut bool, bool) {
            (&mut self.seen, self.value.is_some())
        }
    }
}
