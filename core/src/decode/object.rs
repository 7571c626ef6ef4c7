//! The driver that all structs share. It takes whatever their [straight pass](super::pass) leaves: other orders,
//! escaped, unknown and missing keys, and defaults.

use super::pass::Progress;
use super::slot::{Tally, read_member};
use super::{Decoder, Failed, Fill, Flaw};
use crate::SMALL;
use crate::json::JsonStr;
use crate::shape::Rule;
use crate::shape::rule::{Claim, Claims};
use crate::table::{Entry, Role, Table, position};

/// Checks an object from which unknown keys were dropped, given where it starts.
pub(crate) type Extras = fn(&mut Decoder<'_, '_>, usize) -> Result<(), Failed>;

pub(crate) const EXTRAS: Extras = |decoder, start| {
    decoder.spend(decoder.reader.at - start)?;
    decoder.refuse_repeated_keys(start)
};

/// The default of each entry. They are JSON text, so that one mechanism serves every type.
pub(crate) struct Defaults {
    texts: &'static [&'static str],
    fill: for<'de> fn(&Self, &mut Decoder<'de, '_>, &[Entry], &mut Slots<'_, 'de>) -> Result<(), Failed>,
}

impl Defaults {
    pub const NONE: &Self = &Self::new(&[]);

    pub const fn new(texts: &'static [&'static str]) -> Self {
        Self { texts, fill: Self::fill }
    }

    fn fill<'de>(&self, decoder: &mut Decoder<'de, '_>, entries: &[Entry], slots: &mut Slots<'_, 'de>) -> Result<(), Failed> {
        for ((entry, slot), text) in entries.iter().zip(slots).zip(self.texts) {
            if entry.role == Role::Defaulted && !slot.status().1 {
                decoder.within(text, &mut |inner: &mut Decoder<'de, '_>| slot.fill(inner, entry.rule))?;
            }
        }
        Ok(())
    }
}

pub(super) type Slots<'s, 'de> = [&'s mut dyn Fill<'de>];

/// The keys that the driver looks for.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub entries: &'a [Entry],
    /// The table of those entries, if they are a whole one.
    pub table: Option<&'static Table>,
    pub claims: Option<&'a Claims<'a>>,
}

/// An object whose brace has been taken.
struct Open<'a> {
    layout: &'a Layout<'a>,
    start: usize,
    /// A bit for each claimed tag that has come.
    tags_seen: u32,
    /// Set once an unknown key has been dropped.
    dropped: Option<Extras>,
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
        let layout = Layout { entries: table.entries, table: Some(table), claims: rule.claims };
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
        let Progress { start, mut tally, .. } = if SMALL { Progress::UNOPENED } else { progress };
        let (start, tags_seen) = match start {
            Some(start) => (start, layout.claims.is_some_and(|claims| claims.first_tag_end.is_some()).into()),
            None if self.reader.peek() == b'{' => (self.reader.at, self.enter().map(|()| 0)?),
            None => {
                return self.unwrap_encoded(b'{', |inner| inner.drive(layout, slots, Progress::UNOPENED));
            }
        };
        let mut object = Open { layout, start, tags_seen, dropped: None };
        loop {
            if tally.has_failed() && !self.may_go_on() {
                return Err(Failed(()));
            }
            let Some(gained) = self.next_member(&mut object, slots) else { break };
            tally = tally.plus(gained);
        }
        self.state.depth += 1;
        if !layout.table.is_some_and(|table| tally.is_complete(table.needed)) {
            if self.lacks_keys(layout.entries, slots) | tally.has_failed() {
                return Err(Failed(()));
            }
            if let Some(defaults) = layout.table.and_then(|table| table.defaults) {
                (defaults.fill)(defaults, self, layout.entries, slots)?;
            }
        }
        object.dropped.map_or(Ok(()), |extras| extras(self, start))
    }

    shared! {
        /// Reads one member, or the closing brace.
        fn next_member(&mut self, object: &mut Open<'_>, slots: &mut Slots<'_, 'de>) -> Option<Tally> {
            let (before, entries) = (self.reader.at, object.layout.entries);
            let first = before == object.start + 1;
            let index = if (first || self.reader.eat(b','))
                && let Some(index) = self.plain_name(entries)
                && self.reader.eat(b':')
            {
                index
            } else {
                self.reader.at = before;
                let key = match self.reader.next_key(first) {
                    Ok(key) => key?,
                    Err(fault) => return Some(Tally::of(Err(self.fault(fault)))),
                };
                let Some(index) = position(entries, &key) else { return Some(Tally::of(self.other_member(&key, object))) };
                index
            };
            Some(read_member(*slots.get_mut(index)?, self, entries.get(index)?))
        }
    }

    /// Passes over a member that has no slot here.
    #[inline(never)]
    fn other_member(&mut self, key: &JsonStr<'_>, object: &mut Open<'_>) -> Result<(), Failed> {
        let Layout { table, claims, .. } = *object.layout;
        if let Some((index, claim)) = claims.and_then(|claims| claims.find(*key)) {
            if !is_new_claim(&mut object.tags_seen, index, claim) {
                return Err(self.skip_and_report(Flaw::RepeatedKey));
            }
        } else {
            object.dropped = table.and_then(|table| table.extras).or(self.state.extras);
            if object.dropped.is_none() {
                return Err(self.skip_and_report(Flaw::UnknownKey(table, key)));
            }
        }
        self.skip()
    }

    /// Reports the required keys that did not come.
    fn lacks_keys(&mut self, entries: &[Entry], slots: &mut Slots<'_, 'de>) -> bool {
        let mut lacks = false;
        for (entry, slot) in entries.iter().zip(slots) {
            if entry.role == Role::Required && !*slot.status().0 {
                (lacks, _) = (true, self.report(Flaw::MissingKey(&entry.name, None)));
            }
        }
        lacks
    }
}

/// A tag has no slot to notice that it came twice, so a bit for each does.
pub(super) fn is_new_claim(tags: &mut u32, index: usize, claim: Claim<'_>) -> bool {
    let bit = u32::from(matches!(claim, Claim::Tag(_))) << index.min(31);
    let is_new = *tags & bit == 0;
    *tags |= bit;
    is_new
}
