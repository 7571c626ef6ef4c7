//! Objects. Generated code makes one straight pass over keys in declared order; one driver, shared by all
//! structs, takes whatever is left: other orders, escaped, unknown and missing keys, and defaults.

use super::{Decode, Decoder, Failed, Fill, Slot};
use crate::SMALL;
use crate::codec::{Read, Verify};
use crate::error::{ErrorKind, Expected, Found};
use crate::json::{JsonStr, scan};
use crate::shape::Rule;
use crate::shape::rule::{Claim, Claims};
use crate::table::{Entry, Role, Table, sketch};

/// Checks an object from which unknown keys were dropped, given where it starts.
pub(crate) type Extras = fn(&mut Decoder<'_, '_>, usize) -> Result<(), Failed>;

pub(crate) const EXTRAS: Extras = |decoder, start| {
    decoder.spend(decoder.reader.at - start)?;
    decoder.refuse_repeated_keys(start)
};

pub(super) type Slots<'s, 'de> = [&'s mut dyn Fill<'de>];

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
///         Pass::new(decoder, Tables::<Self, 1>::FIELDS).finish(rule, &mut [&mut level])?;
///         Ok(Dim(level.take()))
///     }
/// }
///
/// assert_eq!(toolschema::from_str::<Dim>(r#"{"level": 7}"#).unwrap().0, 7);
/// ```
pub struct Pass<'d, 'de, 'r> {
    decoder: &'d mut Decoder<'de, 'r>,
    table: &'static Table,
    index: usize,
    progress: Progress,
    /// Whether every entry so far needs nothing more.
    settled: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    start: usize,
    opened: bool,
    first: bool,
    failed: bool,
}

impl Progress {
    pub const UNOPENED: Self = Self { start: 0, opened: false, first: true, failed: false };
}

impl<'d, 'de, 'r> Pass<'d, 'de, 'r> {
    hot! {
        /// Starts on an object.
        pub fn new(decoder: &'d mut Decoder<'de, 'r>, table: &'static Table) -> Self {
            let mut progress = Progress::UNOPENED;
            if !SMALL && table.flattening.is_none() && decoder.reader.peek() == b'{' && decoder.state.depth > 0 {
                (progress.start, progress.opened) = (decoder.reader.at, true);
                decoder.state.depth -= 1;
                decoder.reader.at += 1;
            }
            Self { decoder, table, index: 0, progress, settled: progress.opened }
        }

        /// Reads the next entry if its key is next. Calling this only makes decoding quicker.
        pub fn next<T, C: Read<'de, T>, V: Verify<T>>(&mut self, slot: &mut Slot<T, C, V>) {
            if SMALL {
                return;
            }
            let Some(entry) = self.table.entries.get(self.index) else { return };
            self.index += 1;
            let mut has_value = false;
            if self.progress.opened && !self.progress.failed && entry.is_keyed() && self.eat_key(entry.name) {
                match slot.read_member(self.decoder, entry) {
                    Ok(read) => has_value = read,
                    Err(_) => (self.progress.failed, self.settled) = (true, false),
                }
            }
            self.settled &= has_value || matches!(entry.role, Role::Optional | Role::Skipped);
        }

        fn eat_key(&mut self, name: &str) -> bool {
            let mut reader = self.decoder.reader;
            if !self.progress.first && !reader.eat(b',') {
                return false;
            }
            reader.peek();
            let key = reader.text.as_bytes().get(reader.at..).and_then(|rest| rest.get(..name.len() + 3));
            let found = matches!(key, Some([b'"', key @ .., b'"', b':']) if key == name.as_bytes());
            if found {
                (self.decoder.reader.at, self.progress.first) = (reader.at + name.len() + 3, false);
            }
            found
        }

        /// Closes the object if [`next`](Self::next) has read all of it. If not, call [`finish`](Self::finish).
        pub fn close(&mut self) -> bool {
            let closed = self.settled && self.index == self.table.entries.len() && self.decoder.reader.eat(b'}');
            if closed {
                self.decoder.state.depth += 1;
            }
            closed
        }

        /// Reads the rest of the object.
        pub fn finish(self, rule: &Rule<'_>, slots: &mut [&mut dyn Fill<'de>]) -> Result<(), Failed> {
            self.decoder.finish_object(self.table, rule, slots, self.progress)
        }
    }
}

/// The keys that the driver looks for.
pub(crate) struct Layout<'a> {
    pub entries: &'a [Entry],
    /// What to offer in place of an unknown key.
    pub known: Expected<'static>,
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
        let layout = Layout {
            entries: table.entries,
            known: Expected::Names(table),
            extras: table.extras,
            claims: rule.claims,
        };
        match table.flattening {
            Some(flattening) => flattening(self, &layout, slots),
            None => self.drive(&layout, slots, progress),
        }
    }

    pub(super) fn drive(
        &mut self,
        layout: &Layout<'_>,
        slots: &mut Slots<'_, 'de>,
        mut progress: Progress,
    ) -> Result<(), Failed> {
        if !progress.opened {
            if self.reader.peek() != b'{' {
                return self
                    .unwrap_encoded(b'{', &mut |inner| inner.drive(layout, slots, Progress::UNOPENED));
            }
            progress.start = self.reader.at;
            self.enter()?;
        }
        let Progress { mut first, mut failed, .. } = progress;
        let (mut tags_seen, mut dropped) = (0u32, None);
        loop {
            if failed && !self.may_go_on() {
                return Err(Failed(()));
            }
            let next = self.reader.next_key(core::mem::take(&mut first));
            let Some(key) = self.syntax(next)? else { break };
            let repeated = if let Some((entry, slot)) =
                position(layout.entries, key).and_then(|i| layout.entries.get(i).zip(slots.get_mut(i)))
            {
                let seen = core::mem::replace(slot.status().0, true);
                if !seen && !self.null_as_absent(entry) {
                    failed |= slot.fill(self, entry.rule).is_err();
                }
                seen
            } else if let Some((index, claim)) = layout.claims.and_then(|claims| claims.find(key)) {
                let seen = !is_new_claim(&mut tags_seen, index, claim);
                if !seen {
                    self.skip()?;
                }
                seen
            } else {
                dropped = layout.extras.or(self.state.extras);
                match dropped {
                    Some(_) => _ = self.skip()?,
                    None => {
                        (failed, _) = (
                            true,
                            self.skip_and_report(
                                (ErrorKind::UnknownKey, layout.known),
                                Some(Found::Text(key)),
                            ),
                        )
                    }
                }
                false
            };
            if repeated {
                (failed, _) = (true, self.repeated_key());
            }
        }
        self.state.depth += 1;
        for (entry, slot) in layout.entries.iter().zip(slots) {
            if !matches!(entry.role, Role::Required | Role::Defaulted) {
                continue;
            }
            match (entry.default, slot.status()) {
                (None, (false, _)) => (failed, _) = (true, self.missing(entry.name, Expected::Nothing)),
                (Some(default), (_, false)) if !failed => {
                    failed = self.fill_default(default, *slot, entry).is_err()
                }
                _ => {}
            }
        }
        match dropped {
            _ if failed => Err(Failed(())),
            Some(extras) => extras(self, progress.start),
            None => Ok(()),
        }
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
    fn repeated_key(&mut self) -> Failed {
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

/// The keyed entry called `key`.
#[inline]
pub(super) fn position(entries: &[Entry], key: JsonStr<'_>) -> Option<usize> {
    let sketch = sketch(key.raw);
    entries
        .iter()
        .position(|entry| (entry.sketch == sketch || key.escaped) && key == entry.name && entry.is_keyed())
}
