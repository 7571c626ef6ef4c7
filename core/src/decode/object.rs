//! The driver that all structs share. It takes whatever their [straight pass](super::pass) leaves: other orders,
//! escaped, unknown and missing keys, and defaults.

use super::pass::Progress;
use super::slot::{NO_KEY, Tally, read_member};
use super::{Decode, Decoder, Failed, Fill};
use crate::SMALL;
use crate::error::{ErrorKind, Expected, Found};
use crate::json::{JsonStr, scan};
use crate::shape::Rule;
use crate::shape::rule::{Claim, Claims};
use crate::table::{Entry, Table, position};

/// Checks an object from which unknown keys were dropped, given where it starts.
pub(crate) type Extras = fn(&mut Decoder<'_, '_>, usize) -> Result<(), Failed>;

pub(crate) const EXTRAS: Extras = |decoder, start| {
    decoder.spend(decoder.reader.at - start)?;
    decoder.refuse_repeated_keys(start)
};

pub(super) type Slots<'s, 'de> = [&'s mut dyn Fill<'de>];

/// The keys that the driver looks for.
pub(crate) struct Layout<'a> {
    pub entries: &'a [Entry],
    /// The table of those entries, if they are a whole one.
    pub table: Option<&'static Table>,
    pub extras: Option<Extras>,
    pub claims: Option<&'a Claims<'a>>,
}

impl<'de> Decoder<'de, '_> {
    #[inline(never)]
    pub(super) fn finish_object(
        &mut self,
        table: &'static Table,
        rule: &Rule<'_>,
        slots: &mut Slots<'_, 'de>,
        progress: Progress,
    ) -> Result<(), Failed> {
        let layout =
            Layout { entries: table.entries, table: Some(table), extras: table.extras, claims: rule.claims };
        match table.flattening {
            Some(flattening) => flattening(self, &layout, slots),
            None => self.drive(&layout, slots, progress),
        }
    }

    pub(super) fn drive(
        &mut self,
        layout: &Layout<'_>,
        slots: &mut Slots<'_, 'de>,
        progress: Progress,
    ) -> Result<(), Failed> {
        let progress = if SMALL { Progress::UNOPENED } else { progress };
        let (start, mut tags_seen) = match progress.start {
            Some(start) => {
                (start, u32::from(layout.claims.is_some_and(|claims| claims.first_tag_end.is_some())))
            }
            None if self.reader.peek() == b'{' => (self.reader.at, self.enter().map(|()| 0)?),
            None => {
                return self
                    .unwrap_encoded(b'{', &mut |inner| inner.drive(layout, slots, Progress::UNOPENED));
            }
        };
        let (Progress { mut next_key, mut tally, .. }, mut dropped) = (progress, None);
        // A device has no straight pass and no hash table, but still tries the declared order first.
        let mut expected = 0;
        if SMALL {
            next_key = start + 1;
        }
        loop {
            if tally.has_failed() && !self.may_go_on() {
                return Err(Failed(()));
            }
            let (mut index, mut key) = (usize::MAX, JsonStr::default());
            let bytes = self.reader.text.as_bytes();
            let known = match SMALL {
                true => layout
                    .entries
                    .get(expected)
                    .and_then(|entry| Some((expected, entry.key_end(bytes, next_key)?))),
                false => layout.table.and_then(|table| table.recognise(bytes, next_key)),
            };
            if let Some(known) = known {
                (index, self.reader.at) = known;
            } else if !SMALL && scan::byte(self.reader.text.as_bytes(), self.reader.at) == b'}' {
                self.reader.at += 1;
                break;
            } else {
                let next = self.reader.next_key(self.reader.at == start + 1);
                let Some(read) = self.syntax(next)? else { break };
                (key, index) = (read, position(layout.entries, read).unwrap_or(index));
            }
            let gained;
            (next_key, gained) = match (layout.entries.get(index), slots.get_mut(index)) {
                (Some(entry), Some(slot)) if SMALL => (NO_KEY, read_member(*slot, self, entry)),
                (Some(entry), Some(slot)) => slot.member(self, entry, self.reader.at),
                _ => (NO_KEY, self.other_member(key, layout, &mut tags_seen, &mut dropped)),
            };
            tally = tally.plus(gained);
            if SMALL {
                (expected, next_key) = (index.wrapping_add(1), self.next_key_start());
            }
        }
        self.state.depth += 1;
        if !layout.table.is_some_and(|table| tally.is_complete(table.needed)) {
            self.complete(layout.entries, slots, tally.has_failed())?;
        }
        dropped.map_or(Ok(()), |extras| extras(self, start))
    }

    /// Passes over a member that has no slot here.
    #[inline(never)]
    fn other_member(
        &mut self,
        key: JsonStr<'_>,
        layout: &Layout<'_>,
        tags_seen: &mut u32,
        dropped: &mut Option<Extras>,
    ) -> Tally {
        let result =
            match (layout.claims.and_then(|claims| claims.find(key)), layout.extras.or(self.state.extras)) {
                (Some((index, claim)), _) if !is_new_claim(tags_seen, index, claim) => {
                    Err(self.repeated_key())
                }
                (Some(_), _) => self.skip(),
                (None, Some(extras)) => {
                    *dropped = Some(extras);
                    self.skip()
                }
                (None, None) => {
                    let known = layout.table.map_or(Expected::Nothing, |table| Expected::Names(table));
                    Err(self.skip_and_report((ErrorKind::UnknownKey, known), Some(Found::Text(key))))
                }
            };
        if result.is_ok() { Tally::NOTHING } else { Tally::FAILED }
    }

    /// Reports the required keys that did not come, and fills in defaults.
    fn complete(
        &mut self,
        entries: &[Entry],
        slots: &mut Slots<'_, 'de>,
        failed: bool,
    ) -> Result<(), Failed> {
        let mut result = if failed { Err(Failed(())) } else { Ok(()) };
        for (entry, slot) in entries.iter().zip(slots).filter(|(entry, _)| entry.is_needed()) {
            match (entry.default, slot.status()) {
                (None, (false, _)) => result = Err(self.missing(entry.name, Expected::Nothing)),
                (Some(default), (_, false)) if result.is_ok() => {
                    result = self.fill_default(default, *slot, entry)
                }
                _ => {}
            }
        }
        result
    }

    /// Defaults are JSON text, so that one mechanism serves every type.
    fn fill_default(
        &mut self,
        default: &'static str,
        slot: &mut dyn Fill<'de>,
        entry: &Entry,
    ) -> Result<(), Failed> {
        self.within(default, &mut |inner| slot.fill(inner, entry.rule))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn repeated_key(&mut self) -> Failed {
        self.skip_and_report((ErrorKind::RepeatedKey, Expected::Nothing), Some(Found::Nothing))
    }

    /// Reads an object with any keys. `insert` says whether the key was new.
    pub fn map<K: Decode<'de>, V: Decode<'de>>(
        &mut self,
        rule: &Rule<'_>,
        mut insert: impl FnMut(K, V) -> bool,
    ) -> Result<(), Failed> {
        let value_rule = rule.items();
        self.members(rule, &mut |decoder| {
            let key = K::decode(decoder, Rule::NONE);
            if key.is_err() && !decoder.may_go_on() {
                return Err(Failed(()));
            }
            decoder.reader.eat(b':');
            let value = V::decode(decoder, value_rule);
            Ok(insert(key?, value?))
        })
    }

    /// Calls `member` with the reader at each key that nobody else claims.
    fn members(
        &mut self,
        rule: &Rule<'_>,
        member: &mut dyn FnMut(&mut Decoder<'de, '_>) -> Result<bool, Failed>,
    ) -> Result<(), Failed> {
        if self.reader.peek() != b'{' {
            return self.unwrap_encoded(b'{', &mut |inner| inner.members(rule, member));
        }
        self.enter()?;
        let (mut first, mut count, mut tags, mut failed) = (true, 0, 0u32, false);
        loop {
            let before = self.reader.at;
            let next = self.reader.next_key(core::mem::take(&mut first));
            let Some(key) = self.syntax(next)? else { break };
            let result = match rule.claims.and_then(|claims| claims.find(key)) {
                Some((index, claim)) => self.skip().map(|_| is_new_claim(&mut tags, index, claim)),
                None => {
                    let bytes = self.reader.text.as_bytes();
                    self.reader.at =
                        (before..).find(|&at| matches!(scan::byte(bytes, at), b'"' | 0)).unwrap_or(before);
                    count += 1;
                    member(self)
                }
            };
            if let Ok(false) = result {
                self.report((ErrorKind::RepeatedKey, Expected::Nothing), Some(Found::Nothing));
            }
            failed |= !matches!(result, Ok(true));
            if failed && !self.may_go_on() {
                return Err(Failed(()));
            }
        }
        self.state.depth += 1;
        self.check_count(rule, count)?;
        if failed { Err(Failed(())) } else { Ok(()) }
    }
}

/// A tag has no slot to notice that it came twice, so a bit for each does.
fn is_new_claim(tags: &mut u32, index: usize, claim: Claim<'_>) -> bool {
    let bit = u32::from(matches!(claim, Claim::Tag(_))) << index.min(31);
    let is_new = *tags & bit == 0;
    *tags |= bit;
    is_new
}
