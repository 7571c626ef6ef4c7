//! The straight pass that generated code makes over keys in their declared order.
//!
//! All that is inlined for a field is one constant compare and a call to code made once for the field's type.
//! Inlining the values too is a tenth quicker, and makes release builds several times slower.

use super::slot::{Fill, Tally};
use super::{AnySlot, Decoder, Failed, Holder, Slot};
use crate::SMALL;
use crate::codec::{Read, Verify};
use crate::json::scan;
use crate::shape::Rule;
use crate::table::{Entry, Table};

/// Reads an object into [`Slot`]s, given in the order of the table's entries.
///
/// ```
/// use toolschema::decode::{Pass, Slot};
/// use toolschema::shape::{About, Field, Rule, Shape};
/// use toolschema::table::Tables;
/// use toolschema::{Decode, Decoder, Failed, Schema};
///
/// struct Dim(u8);
///
/// impl Schema for Dim {
///     const SHAPE: &'static Shape = &Shape::object(&[Field::new(About::new("level"), u8::SHAPE)]);
/// }
///
/// impl<'de> Decode<'de> for Dim {
///     fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
///         let mut level = Slot::<u8>::new();
///         Pass::new(decoder, Tables::<Self, 1>::FIELDS, rule).finish(&mut [&mut level])?;
///         Ok(Dim(level.take()))
///     }
/// }
///
/// assert_eq!(toolschema::from_str::<Dim>(r#"{"level": 7}"#).unwrap().0, 7);
/// ```
pub struct Pass<'d, 'de, 'r> {
    decoder: &'d mut Decoder<'de, 'r>,
    table: &'static Table,
    rule: &'d Rule<'d>,
    index: usize,
    progress: Progress,
}

/// A position past any text, to which a key's length can still be added.
pub(super) const NO_KEY: usize = isize::MAX as usize;

/// How much of an object has been read.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// Where its brace is, if that has been taken.
    pub start: Option<usize>,
    /// Where the next key starts, if that is known. The reader itself stays after the last value.
    pub next_key: usize,
    pub tally: Tally,
}

impl Progress {
    pub const UNOPENED: Self = Self { start: None, next_key: NO_KEY, tally: Tally::NOTHING };
}

impl<'d, 'de, 'r> Pass<'d, 'de, 'r> {
    hot! {
        /// Starts on an object.
        pub fn new(decoder: &'d mut Decoder<'de, 'r>, table: &'static Table, rule: &'d Rule<'d>) -> Self {
            let mut progress = Progress::UNOPENED;
            if !SMALL && table.flattening.is_none() && decoder.reader.peek() == b'{' && decoder.state.depth > 0 {
                progress.start = Some(decoder.reader.at);
                decoder.state.depth -= 1;
                progress.next_key = match rule.claims.and_then(|claims| claims.first_tag_end) {
                    Some(tag_end) => decoder.resume_at(tag_end),
                    None => {
                        decoder.reader.at += 1;
                        scan::after_whitespace(decoder.reader.text.as_bytes(), decoder.reader.at)
                    }
                };
            }
            Self { decoder, table, rule, index: 0, progress }
        }

        /// Reads the next entry if its key is next. Calling this only makes decoding quicker.
        pub fn next<T, C: Read<'de, T>, V: Verify<T>>(&mut self, slot: &mut Slot<T, C, V>) {
            if let Some((entry, key_end)) = self.match_key() {
                let (next_key, tally) = slot.read_at(self.decoder, entry, key_end);
                (self.progress.next_key, self.progress.tally) = (next_key, self.progress.tally.plus(tally));
            }
        }

        fn match_key(&mut self) -> Option<(&'static Entry, usize)> {
            let entry = self.table.entries.get(self.index).filter(|_| !SMALL)?;
            self.index += 1;
            Some((entry, entry.key_end(self.decoder.reader.text.as_bytes(), self.progress.next_key)?))
        }

        /// Closes the object if [`next`](Self::next) has read all of it. If not, call [`finish`](Self::finish).
        pub fn close(&mut self) -> bool {
            let complete = !SMALL && self.progress.start.is_some() && self.progress.tally.is_complete(self.table.needed);
            // Otherwise the reader must not move, since the driver tells the first key by its standing at the brace.
            let mut reader = self.decoder.reader;
            let closed = complete && reader.eat(b'}');
            if closed {
                (self.decoder.reader.at, self.decoder.state.depth) = (reader.at, self.decoder.state.depth + 1);
            }
            closed
        }

        /// Reads the rest of the object.
        pub fn finish<'s>(self, slots: &mut [&'s mut AnySlot<'s, 'de>]) -> Result<(), Failed> {
            self.decoder.finish_object(self.table, self.rule, slots, self.progress)
        }
    }
}

impl<'de, F: Fill<'de>> Holder<F> {
    /// Reads the value of a key that ends `at`. Also returns where the next key starts, if that is plain.
    #[inline(never)]
    fn read_at(&mut self, decoder: &mut Decoder<'de, '_>, entry: &Entry, at: usize) -> (usize, Tally) {
        decoder.reader.at = at;
        let tally = self.read_member(decoder, entry);
        (if tally.has_failed() { NO_KEY } else { decoder.next_key_start() }, tally)
    }
}

impl Decoder<'_, '_> {
    /// Moves to the end of a member that is already read, and returns where the next key starts.
    #[inline(never)]
    fn resume_at(&mut self, end: usize) -> usize {
        self.reader.at = end;
        self.next_key_start()
    }

    hot! {
        pub(super) fn next_key_start(&self) -> usize {
            let bytes = self.reader.text.as_bytes();
            if scan::byte(bytes, self.reader.at) == b',' { scan::after_whitespace(bytes, self.reader.at + 1) } else { NO_KEY }
        }
    }
}
