//! Where a field's value waits until its whole object has been read.

use core::marker::PhantomData;

use super::decoder::Leniency;
use super::{Decoder, Failed};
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

        pub(super) fn read(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
            let value = C::read(decoder, rule)?;
            self.verify.verify(&value, |message| decoder.reject(message))?;
            // There is never an old value, so no code is needed to drop one.
            core::mem::forget(self.value.replace(value));
            Ok(())
        }

        /// Reads the value of a key that has just come, and returns whether there now is one.
        pub(super) fn read_member(&mut self, decoder: &mut Decoder<'de, '_>, entry: &Entry) -> Result<bool, Failed> {
            self.seen = true;
            if decoder.null_as_absent(entry) {
                return Ok(false);
            }
            self.read(decoder, entry.rule).map(|()| true)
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
        self.read(decoder, &field.and(&own.and(outer)))?;
        self.value.ok_or(Failed(()))
    }
}

#[cold]
fn never_read() -> ! {
    panic!("a required field was taken before it was read")
}

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Fill<'de> for Slot<T, C, V> {
    fn fill(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        self.read(decoder, rule)
    }

    fn status(&mut self) -> (&mut bool, bool) {
        (&mut self.seen, self.value.is_some())
    }
}

impl Decoder<'_, '_> {
    hot! {
        /// Takes a `null` that stands for an absent key.
        pub(super) fn null_as_absent(&mut self, entry: &Entry) -> bool {
            let absent = entry.null_is_absent && self.state.leniency != Leniency::Exact && self.null();
            if absent {
                self.coerced(Coercion::NullAsAbsent, "");
            }
            absent
        }
    }
}
