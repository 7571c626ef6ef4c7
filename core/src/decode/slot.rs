//! Where a field's value waits until its whole object has been read.

use core::marker::PhantomData;

use super::decoder::Leniency;
use super::{Cursor, Decoder, Failed, Flaw, fill_empty};
use crate::ErrorKind;
use crate::codec::{Own, Read, Unchecked, Verify};
use crate::error::Coercion;
use crate::shape::Rule;
use crate::table::Entry;

/// Holds one field of type `T`, read by the codec `C` and then checked by `V`. Its code is made once for each
/// field type, not for each field.
pub type Slot<T, C = Own, V = Unchecked> = Holder<Typed<T, C, V>>;

/// A [`Slot`] of any type, for the code that all structs share.
pub type AnySlot<'s, 'de> = Holder<dyn Fill<'de> + 's>;

/// The part of a [`Slot`] that is the same for every type.
pub struct Holder<F: ?Sized> {
    pub(super) state: Presence,
    pub(super) content: F,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Absent,
    /// The key has come, with `null` or with a bad value.
    Empty,
    Filled,
}

#[doc(hidden)]
pub struct Typed<T, C, V> {
    value: Option<T>,
    verify: V,
    codec: PhantomData<C>,
}

#[doc(hidden)]
pub trait Fill<'de> {
    fn fill(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed>;
}

/// How many of an object's needed entries have a value, and whether any member has failed. One word, so that
/// one addition keeps it.
#[derive(Clone, Copy)]
pub(super) struct Tally(u32);

impl Tally {
    pub const NOTHING: Self = Self(0);
    /// More than any struct has fields, and little enough that the cap on problems prevents overflow.
    pub const FAILED: Self = Self(1 << 24);

    hot! {
        /// For a member that fills no slot.
        pub fn of(result: Result<(), Failed>) -> Self {
            if result.is_ok() { Self::NOTHING } else { Self::FAILED }
        }

        /// For a member that fills its slot.
        pub fn for_entry(entry: &Entry) -> Self {
            Self(entry.is_needed().into())
        }

        pub fn plus(self, other: Self) -> Self {
            Self(self.0 + other.0)
        }

        pub fn has_failed(self) -> bool {
            self.0 >= Self::FAILED.0
        }

        pub fn is_complete(self, needed: u32) -> bool {
            self.0 == needed
        }
    }
}

impl<'de> AnySlot<'_, 'de> {
    hot! {
        /// Reads the value after the entry's key.
        pub(super) fn read_member(&mut self, decoder: &mut Decoder<'de, '_>, entry: &Entry) -> Tally {
            if core::mem::replace(&mut self.state, Presence::Empty) != Presence::Absent {
                return Tally::of(Err(decoder.skip_and_report(Flaw::Plain(ErrorKind::RepeatedKey))));
            }
            if entry.null_is_absent && decoder.null() {
                // Only a union's first round is exact, and there a failure needs no report.
                if decoder.state.leniency == Leniency::Exact {
                    return Tally::FAILED;
                }
                decoder.coerced(Coercion::NullAsAbsent, "");
                return Tally::NOTHING;
            }
            if self.content.fill(decoder, entry.rule).is_err() {
                return Tally::FAILED;
            }
            self.state = Presence::Filled;
            Tally::for_entry(entry)
        }
    }
}

impl<T, C> Slot<T, C> {
    /// An empty slot.
    #[inline]
    pub const fn new() -> Self {
        Self {
            state: Presence::Absent,
            content: Typed { value: None, verify: Unchecked, codec: PhantomData },
        }
    }

    /// An empty slot whose value must pass `verify`.
    #[inline]
    pub const fn checked<V>(verify: V) -> Slot<T, C, V> {
        Holder { state: Presence::Absent, content: Typed { value: None, verify, codec: PhantomData } }
    }
}

impl<T, C> Default for Slot<T, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Slot<T, C, V> {
    hot! {
        /// Fills an untouched slot, if the value has a quick reading.
        pub(super) fn fill_quickly(&mut self, cursor: &mut Cursor<'de>, rule: &Rule<'_>) -> bool {
            let (false, Presence::Absent) = (V::CHECKS, self.state) else { return false };
            let Some(value) = C::quick(cursor, rule) else { return false };
            fill_empty(&mut self.content.value, value);
            self.state = Presence::Filled;
            true
        }

        /// The field's value, once its object has been read without a problem.
        ///
        /// # Panics
        /// If the field is required and was never read.
        pub fn take(self) -> T {
            match self.content.value {
                Some(value) => value,
                None => C::absent().unwrap_or_else(|| never_read()),
            }
        }
    }

    /// The field's value, or `fallback` if its key was absent.
    #[inline]
    pub fn take_or(self, fallback: impl FnOnce() -> T) -> T {
        self.content.value.unwrap_or_else(fallback)
    }

    /// Reads the only field of a newtype, which must meet the rules of the field, of the type and from outside.
    #[inline]
    pub fn read_only(
        mut self,
        decoder: &mut Decoder<'de, '_>,
        [field, own]: [&Rule<'static>; 2],
        outer: &Rule<'_>,
    ) -> Result<T, Failed> {
        self.content.fill(decoder, &field.and(&own.and(outer)))?;
        self.content.value.ok_or(Failed(()))
    }
}

#[cold]
fn never_read() -> ! {
    panic!("a required field was taken before it was read")
}

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Fill<'de> for Typed<T, C, V> {
    hot! {
        fn fill(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
            let value = C::read_into(&mut self.value, decoder, rule)?;
            self.verify.verify(value, |message| decoder.reject(message))
        }
    }
}
