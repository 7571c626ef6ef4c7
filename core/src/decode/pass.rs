//! The pass that generated code makes over its keys: once if they come in declared order, and otherwise again for
//! as long as it finds any.
//!
//! All that is inlined for a field is one constant compare and a call to code made once for the field's type.
//! Inlining the values too makes release builds several times slower.

use super::slot::{Presence, Tally};
use super::{AnySlot, Cursor, Decoder, Failed, Slot};
use crate::SMALL;
use crate::codec::{Read, Verify};
use crate::json::scan;
use crate::shape::Rule;
use crate::table::{Entry, Role, Table};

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
    /// The text from the next key on, or nothing if no comma came. The reader stays after the last value.
    rest: &'de [u8],
    /// The first bytes of that.
    head: u32,
    /// How long that was when this round began.
    round_began: usize,
}

/// How much of an object has been read.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// Where its brace is, if that has been taken.
    pub start: Option<usize>,
    pub tally: Tally,
}

impl<'d, 'de, 'r> Pass<'d, 'de, 'r> {
    hot! {
        /// Starts on an object.
        pub fn new(decoder: &'d mut Decoder<'de, 'r>, table: &'static Table, rule: &'d Rule<'d>) -> Self {
            let (mut start, mut rest): (_, &[u8]) = (None, &[]);
            if !SMALL && table.flattening.is_none() && decoder.reader.peek() == b'{' && decoder.state.depth > 0 {
                start = Some(decoder.reader.at);
                decoder.state.depth -= 1;
                decoder.reader.at += 1;
                rest = scan::trimmed(decoder.reader.rest());
            }
            let progress = Progress { start, tally: Tally::NOTHING };
            Self { decoder, table, rule, index: 0, progress, rest, head: head(rest), round_began: rest.len() }
        }

        /// Reads the next entry if its key is next. Calling this only makes decoding quicker.
        pub fn next<T, C: Read<'de, T>, V: Verify<T>>(&mut self, slot: &mut Slot<T, C, V>) {
            if let Some((entry, value)) = self.match_key() {
                let rest = slot.read_from(self.decoder, entry, value);
                self.note(entry, slot.state, rest);
            }
        }

        /// Also returns the text after the colon.
        fn match_key(&mut self) -> Option<(&'static Entry, &'de [u8])> {
            let entry = self.table.entries.get(self.index).filter(|_| !SMALL)?;
            self.index += 1;
            // One short compare turns most keys away.
            (self.head == head(scan::rest(&entry.key, 1))).then_some(())?;
            Some((entry, entry.strip_key(self.rest)?))
        }

        fn note(&mut self, entry: &Entry, state: Presence, rest: Option<&'de [u8]>) {
            let is_filled = entry.role == Role::Required || state == Presence::Filled;
            let gained = if rest.is_some() { Tally::for_entry(entry, is_filled) } else { Tally::FAILED };
            (self.rest, self.progress.tally) = (rest.unwrap_or_default(), self.progress.tally.plus(gained));
            self.head = head(self.rest);
        }

        /// Whether to call [`next`](Self::next) on every slot once more.
        pub fn again(&mut self) -> bool {
            if SMALL || self.rest.is_empty() {
                return false;
            }
            let key = self.decoder.reader.text.len() - self.rest.len();
            if let Some(tag) = self.rule.claims.map(|claims| &claims.tag).filter(|tag| tag.start == key) {
                self.decoder.reader.at = tag.end;
                self.rest = after_comma(self.decoder.reader.rest());
                self.head = head(self.rest);
            }
            self.index = 0;
            core::mem::replace(&mut self.round_began, self.rest.len()) > self.rest.len()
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

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Slot<T, C, V> {
    /// Reads the value at the front of `rest`. Unless that fails, returns the text from the next key on.
    #[inline(never)]
    fn read_from(
        &mut self,
        decoder: &mut Decoder<'de, '_>,
        entry: &Entry,
        rest: &'de [u8],
    ) -> Option<&'de [u8]> {
        let mut cursor = Cursor { text: decoder.reader.text, rest };
        decoder.catch_up(&cursor);
        cursor.rest = scan::trimmed(rest);
        if self.fill_quickly(&mut cursor, entry.rule) {
            decoder.catch_up(&cursor);
            return Some(after_comma(cursor.rest));
        }
        read_any(self, decoder, entry)
    }
}

#[inline(never)]
fn read_any<'de>(
    slot: &mut AnySlot<'_, 'de>,
    decoder: &mut Decoder<'de, '_>,
    entry: &Entry,
) -> Option<&'de [u8]> {
    (!slot.read_member(decoder, entry).has_failed()).then(|| after_comma(decoder.reader.rest()))
}

hot! {
    fn head(text: &[u8]) -> u32 {
        text.first_chunk().map_or(0, |head| u32::from_ne_bytes(*head))
    }

    fn after_comma(rest: &[u8]) -> &[u8] {
        if let [b',', rest @ ..] = rest { scan::trimmed(rest) } else { &[] }
    }
}
