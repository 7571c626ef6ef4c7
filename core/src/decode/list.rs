//! Arrays and tuples.

use super::decoder::Part;
use super::object::Slots;
use super::{AnySlot, Cursor, Decode, Decoder, Failed, Flaw};
use crate::ErrorKind;
use crate::SMALL;
use crate::error::{Comparison, Unit};
use crate::json::repeats::{Exhausted, find_repeat};
use crate::json::{Digest, RawJson, scan};
use crate::shape::Rule;
use crate::table::Table;

impl<'de> Decoder<'de, '_> {
    /// Reads an array that meets `rule`, handing each good item to `push`, which says whether it was new. One that
    /// was not may be offered again.
    #[inline]
    pub fn list<T: Decode<'de>>(
        &mut self,
        rule: &Rule<'_>,
        mut push: impl FnMut(T) -> bool,
    ) -> Result<(), Failed> {
        let item_rule = rule.items();
        self.any_list(rule, &mut move |decoder: &mut Decoder<'de, '_>| {
            if !SMALL && let count @ 1.. = decoder.quick_items(item_rule, &mut push) {
                return Ok(count);
            }
            if push(T::decode(decoder, item_rule)?) {
                Ok(1)
            } else {
                Err(decoder.report(Flaw::Plain(ErrorKind::RepeatedItem)))
            }
        })
    }

    /// Reads items for as long as they have a quick reading.
    #[inline]
    fn quick_items<T: Decode<'de>>(&mut self, rule: &Rule<'_>, push: &mut impl FnMut(T) -> bool) -> usize {
        let (mut cursor, mut count) =
            (Cursor { text: self.reader.text, rest: scan::trimmed(self.reader.rest()) }, 0);
        while T::quick(&mut cursor, rule).is_some_and(&mut *push) {
            self.catch_up(&cursor);
            count += 1;
            let [b',', rest @ ..] = cursor.rest else { break };
            cursor.rest = scan::trimmed(rest);
        }
        count
    }

    /// `items` reads one item or more, and says how many.
    #[inline(never)]
    fn any_list(&mut self, rule: &Rule<'_>, items: &mut dyn Part<'de, usize>) -> Result<(), Failed> {
        if self.reader.peek() != b'[' {
            return self.unwrap_encoded(b'[', |inner| inner.any_list(rule, items));
        }
        let start = self.reader.at;
        self.enter()?;
        let (mut count, mut failed) = (0, false);
        loop {
            let next = self.reader.next_item(count == 0);
            if !self.syntax(next)? {
                break;
            }
            match items.read(self) {
                Ok(read) => count += if SMALL { 1 } else { read },
                Err(_) if self.may_go_on() => (count, failed) = (count + 1, true),
                Err(stop) => return Err(stop),
            }
        }
        self.state.depth += 1;
        if SMALL || failed || !rule.admits(count as isize) {
            self.check(rule, "", count)?;
            return if failed {
                Err(Failed(()))
            } else {
                rule.uniqueness().map_or(Ok(()), |unique| (unique.check)(self, start))
            };
        }
        Ok(())
    }

    /// Reads an array with exactly one item for each slot.
    pub fn tuple<'s>(&mut self, table: &Table, slots: &mut [&'s mut AnySlot<'s, 'de>]) -> Result<(), Failed> {
        let mut count = 0;
        let result = self.any_list(Rule::NONE, &mut |decoder: &mut Decoder<'de, '_>| {
            count += 1;
            tuple_item(decoder, table, slots, count - 1).map(|()| 1)
        });
        if result.is_ok() && count != slots.len() {
            return Err(self.report(Flaw::Length(Comparison::Exactly, Unit::Items, slots.len(), count)));
        }
        result
    }
}

/// Checks the list just read, given where it starts.
#[inline]
pub(crate) fn refuse_repeated_items(decoder: &mut Decoder<'_, '_>, start: usize) -> Result<(), Failed> {
    let (list, coerced) = (RawJson { text: decoder.reader.since(start) }, decoder.state.coerced_at > start);
    if coerced && decoder.coercer().is_some() && Digest::is_too_long_to_coerce(list) {
        return Err(decoder.exhausted());
    }
    let mut digests =
        |take: &mut dyn FnMut(Digest)| list.items().for_each(|item| take(Digest::of_item(item, coerced)));
    match find_repeat(&mut digests, list.text.len(), &mut decoder.state.budget) {
        Ok(None) => Ok(()),
        Ok(Some(index)) => {
            // Standing just after the item gives the problem its path.
            let end = core::mem::replace(&mut decoder.reader.at, start + 1);
            (0..=index).for_each(|earlier| _ = (decoder.reader.next_item(earlier == 0), decoder.skip()));
            let failed = decoder.report(Flaw::Plain(ErrorKind::RepeatedItem));
            decoder.reader.at = end;
            Err(failed)
        }
        Err(Exhausted) => Err(decoder.exhausted()),
    }
}

/// Items past the last slot are passed over, to be counted.
fn tuple_item<'de>(
    decoder: &mut Decoder<'de, '_>,
    table: &Table,
    slots: &mut Slots<'_, 'de>,
    index: usize,
) -> Result<(), Failed> {
    match slots.get_mut(index) {
        Some(slot) => {
            slot.content.fill(decoder, table.entries.get(index).map_or(Rule::NONE, |entry| entry.rule))
        }
        None => decoder.skip(),
    }
}
