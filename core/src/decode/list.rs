//! Arrays and tuples.

use super::object::Slots;
use super::{Decode, Decoder, Failed, Fill};
use crate::SMALL;
use crate::error::{Comparison, ErrorKind, Expected, Found, Unit};
use crate::json::repeats::Exhausted;
use crate::json::{RawJson, scan};
use crate::shape::Rule;
use crate::table::Table;

type Item<'i, 'de> = dyn FnMut(&mut Decoder<'de, '_>) -> Result<(), Failed> + 'i;

impl<'de> Decoder<'de, '_> {
    /// Reads an array that meets `rule`, handing each good item to `push`, which says whether it was new.
    #[inline]
    pub fn list<T: Decode<'de>>(
        &mut self,
        rule: &Rule<'_>,
        mut push: impl FnMut(T) -> bool,
    ) -> Result<(), Failed> {
        let item_rule = rule.items();
        let mut item = |decoder: &mut Decoder<'de, '_>| {
            if push(T::decode(decoder, item_rule)?) { Ok(()) } else { Err(decoder.repeated_item()) }
        };
        if SMALL || cfg!(debug_assertions) || self.reader.peek() != b'[' {
            self.any_list(rule, &mut item)
        } else {
            self.known_list(rule, &mut item)
        }
    }

    #[inline(never)]
    fn any_list(&mut self, rule: &Rule<'_>, item: &mut Item<'_, 'de>) -> Result<(), Failed> {
        if self.reader.peek() != b'[' {
            return self.unwrap_encoded(b'[', &mut |inner| inner.any_list(rule, item));
        }
        self.known_list(rule, item)
    }

    #[inline]
    fn known_list<F>(&mut self, rule: &Rule<'_>, item: &mut F) -> Result<(), Failed>
    where
        F: FnMut(&mut Decoder<'de, '_>) -> Result<(), Failed> + ?Sized,
    {
        let start = self.reader.at;
        self.enter()?;
        let (mut count, mut failed) = (0, false);
        loop {
            let next = self.reader.next_item(count == 0);
            if !self.syntax(next)? {
                break;
            }
            count += 1;
            if item(self).is_err() {
                failed = true;
                if !self.may_go_on() {
                    return Err(Failed(()));
                }
            }
        }
        self.state.depth += 1;
        if !failed && rule.admits(count as isize) {
            Ok(())
        } else {
            self.check_list(rule, count, start, failed)
        }
    }

    #[inline(never)]
    fn check_list(
        &mut self,
        rule: &Rule<'_>,
        count: usize,
        start: usize,
        failed: bool,
    ) -> Result<(), Failed> {
        self.check_count(rule, count)?;
        if failed {
            return Err(Failed(()));
        }
        let Some(unique) = rule.uniqueness() else { return Ok(()) };
        let list = RawJson { text: scan::slice(self.reader.text, start, self.reader.at) };
        match (unique.repeat_end)(list, self.state.coerced_at > start, &mut self.state.budget) {
            Ok(None) => Ok(()),
            Ok(Some(item_end)) => {
                // Standing just after the item gives the problem its path.
                let end = core::mem::replace(&mut self.reader.at, start + item_end);
                let failed = self.repeated_item();
                self.reader.at = end;
                Err(failed)
            }
            Err(Exhausted) => Err(self.exhausted()),
        }
    }

    pub(super) fn check_count(&mut self, rule: &Rule<'_>, count: usize) -> Result<(), Failed> {
        rule.count_breach(count).map_or(Ok(()), |breach| Err(self.report(breach, Some(Found::Count(count)))))
    }

    #[cold]
    #[inline(never)]
    fn repeated_item(&mut self) -> Failed {
        self.report((ErrorKind::RepeatedItem, Expected::Nothing), None)
    }

    /// Reads an array with exactly one item for each slot.
    pub fn tuple(&mut self, table: &Table, slots: &mut [&mut dyn Fill<'de>]) -> Result<(), Failed> {
        let mut count = 0;
        let result = self.any_list(Rule::NONE, &mut |decoder| {
            count += 1;
            position(decoder, table, slots, count - 1)
        });
        if result.is_ok() && count != slots.len() {
            let expected = Expected::Count(Comparison::Exactly, slots.len(), Unit::Items);
            return Err(self.report((ErrorKind::WrongLength, expected), Some(Found::Count(count))));
        }
        result
    }
}

fn position<'de>(
    decoder: &mut Decoder<'de, '_>,
    table: &Table,
    slots: &mut Slots<'_, 'de>,
    index: usize,
) -> Result<(), Failed> {
    match slots.get_mut(index) {
        Some(slot) => slot.fill(decoder, table.entries.get(index).map_or(Rule::NONE, |entry| entry.rule)),
        None => decoder.skip().map(drop),
    }
}
