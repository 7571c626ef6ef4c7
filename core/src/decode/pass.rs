//! The pass that generated code makes over its keys: once if they come in declared order, and otherwise again for
//! as long as it finds any. It only makes decoding quicker; the [driver](super::object) takes whatever is left.
//!
//! All that is inlined for a field is a compare of one word, and a call to code made once for the field's type.
//! Anything more shows in the time of release builds.

use super::slot::Tally;
use super::{AnySlot, Claims, Cursor, Decoder, Failed, Slot};
use crate::SMALL;
use crate::codec::{Read, Verify};
use crate::json::scan;
use crate::shape::Rule;
use crate::table::{Entry, Table};

/// Lives in registers, so that each entry is a constant.
#[doc(hidden)]
pub struct Pass<'d, 'de, 'r> {
    decoder: &'d mut Decoder<'de, 'r>,
    table: &'static Table,
    rule: &'d Rule<'d>,
    progress: &'d mut Progress<'de>,
    index: usize,
    /// The first bytes of [`Progress::ahead`].
    head: u32,
}

/// How much of an object has been read.
#[doc(hidden)]
pub struct Progress<'de> {
    /// Where its brace is, if that has been taken.
    pub(super) start: Option<usize>,
    pub(super) tally: Tally,
    /// The text from the next key on, or nothing if no comma came. The reader stays after the last value.
    ahead: &'de [u8],
    /// How long that was when this round began.
    round_began: usize,
}

impl<'d, 'de, 'r> Pass<'d, 'de, 'r> {
    hot! {
        pub fn new(decoder: &'d mut Decoder<'de, 'r>, table: &'static Table, rule: &'d Rule<'d>, progress: &'d mut Progress<'de>) -> Self {
            let head = if SMALL || table.flattening.is_some() { 0 } else { progress.open(decoder, rule.claims) };
            Self { decoder, table, rule, progress, index: 0, head }
        }

        /// Reads the next entry if its key is next.
        pub fn next<T, C: Read<'de, T>, V: Verify<T>>(&mut self, slot: &mut Slot<T, C, V>) {
            if let Some((entry, value)) = self.match_key() {
                self.head = slot.read_from(self.decoder, entry, self.progress, value);
            }
        }

        /// Also returns the text after the colon. One short compare turns most keys away.
        fn match_key(&mut self) -> Option<(&'static Entry, &'de [u8])> {
            self.index += 1;
            let entry = self.table.entries.get(self.index - 1).filter(|_| !SMALL)?;
            if self.head != head(scan::rest(&entry.key, 1)) {
                return None;
            }
            Some((entry, entry.strip_key(self.progress.ahead)?))
        }

        /// Whether to call [`next`](Self::next) on every slot once more.
        pub fn again(&mut self) -> bool {
            if self.head != 0 {
                (self.index, self.head) = (0, self.progress.next_round(self.decoder, self.rule.claims));
            }
            self.head != 0
        }

        /// Closes the object if all of it has been read. If not, call [`finish`](Self::finish).
        pub fn close(&mut self) -> bool {
            !SMALL && self.progress.close(self.decoder, self.table.needed)
        }

        pub fn finish<'s>(self, slots: &mut [&'s mut AnySlot<'s, 'de>]) -> Result<(), Failed> {
            match SMALL {
                true => self.decoder.object(self.table, self.rule, slots),
                false => self.decoder.resume_object(self.table, self.rule, slots, self.progress),
            }
        }
    }
}

/// Each method that moves ahead returns the new [`Pass::head`].
impl<'de> Progress<'de> {
    pub const UNOPENED: Self =
        Self { start: None, tally: Tally::NOTHING, ahead: &[], round_began: usize::MAX };

    #[inline]
    fn open(&mut self, decoder: &mut Decoder<'de, '_>, claims: Option<&Claims<'_>>) -> u32 {
        if decoder.reader.peek() != b'{' || decoder.state.depth == 0 {
            return 0;
        }
        self.start = Some(decoder.reader.at);
        decoder.state.depth -= 1;
        decoder.reader.at += 1;
        self.ahead = scan::trimmed(decoder.reader.rest());
        self.begin_round(decoder, claims)
    }

    #[inline(never)]
    fn next_round(&mut self, decoder: &mut Decoder<'de, '_>, claims: Option<&Claims<'_>>) -> u32 {
        self.begin_round(decoder, claims)
    }

    #[inline]
    fn close(&self, decoder: &mut Decoder<'de, '_>, needed: u32) -> bool {
        // Otherwise the reader must not move, since the driver tells the first key by its standing at the brace.
        let mut reader = decoder.reader;
        let closed = self.start.is_some() && self.tally.is_complete(needed) && reader.eat(b'}');
        if closed {
            (decoder.reader.at, decoder.state.depth) = (reader.at, decoder.state.depth + 1);
        }
        closed
    }

    hot! {
        /// Steps over a tag, which has been read already. Stops if the last round found nothing.
        fn begin_round(&mut self, decoder: &mut Decoder<'de, '_>, claims: Option<&Claims<'_>>) -> u32 {
            let key = decoder.reader.text.len() - self.ahead.len();
            if let Some(Claims { tag, .. }) = claims.filter(|claims| claims.tag.start == key) {
                decoder.reader.at = tag.end;
                self.after_value(decoder.reader.rest());
            }
            if core::mem::replace(&mut self.round_began, self.ahead.len()) > self.ahead.len() { head(self.ahead) } else { 0 }
        }

        fn after_value(&mut self, rest: &'de [u8]) -> u32 {
            self.ahead = if let [b',', rest @ ..] = rest { scan::trimmed(rest) } else { &[] };
            head(self.ahead)
        }
    }
}

impl<'de, T, C: Read<'de, T>, V: Verify<T>> Slot<T, C, V> {
    /// Reads the value at the front of `rest`.
    #[inline(never)]
    fn read_from(
        &mut self,
        decoder: &mut Decoder<'de, '_>,
        entry: &Entry,
        progress: &mut Progress<'de>,
        rest: &'de [u8],
    ) -> u32 {
        let mut cursor = Cursor { text: decoder.reader.text, rest };
        decoder.catch_up(&cursor);
        cursor.rest = scan::trimmed(rest);
        if self.fill_quickly(&mut cursor, entry.rule) {
            decoder.catch_up(&cursor);
            progress.tally = progress.tally.plus(Tally::for_entry(entry));
            return progress.after_value(cursor.rest);
        }
        read_any(self, decoder, entry, progress)
    }
}

#[inline(never)]
fn read_any<'de>(
    slot: &mut AnySlot<'_, 'de>,
    decoder: &mut Decoder<'de, '_>,
    entry: &Entry,
    progress: &mut Progress<'de>,
) -> u32 {
    progress.tally = progress.tally.plus(slot.read_member(decoder, entry));
    if progress.tally.has_failed() { 0 } else { progress.after_value(decoder.reader.rest()) }
}

hot! {
    fn head(text: &[u8]) -> u32 {
        text.first_chunk().map_or(0, |head| u32::from_ne_bytes(*head))
    }
}
