//! The driver that all structs share. It takes whatever their [pass](super::pass) leaves: escaped,
//! unknown and missing keys, and defaults.

use super::decoder::Part;
use super::pass::Progress;
use super::slot::{Presence, Tally};
use super::{AnySlot, Claims, Decoder, Failed, Flaw};
use crate::json::JsonStr;
use crate::shape::Rule;
use crate::table::{Entry, Role, Table, position};

/// The code for unknown keys that are allowed.
#[derive(Debug)]
pub(crate) struct Extras {
    skip: fn(&mut Decoder<'_, '_>) -> Result<(), Failed>,
    /// Checks an object from which some were dropped, given where it starts.
    check: fn(&mut Decoder<'_, '_>, usize) -> Result<(), Failed>,
}

pub(crate) const EXTRAS: &Extras = &Extras {
    skip: |decoder| decoder.skip(),
    check: |decoder, start| {
        decoder.spend(decoder.reader.at - start)?;
        decoder.refuse_repeated_keys(start)
    },
};

/// The default of each entry. They are JSON text, so that one mechanism serves every type.
pub(crate) struct Defaults {
    texts: &'static [&'static str],
    fill: for<'de> fn(&Self, &mut Decoder<'de, '_>, &mut Object<'_, '_, 'de>) -> Result<(), Failed>,
}

impl Defaults {
    pub const NONE: &Self = &Self::new(&[]);

    #[inline]
    pub const fn new(texts: &'static [&'static str]) -> Self {
        Self { texts, fill: Self::fill }
    }

    fn fill<'de>(
        &self,
        decoder: &mut Decoder<'de, '_>,
        object: &mut Object<'_, '_, 'de>,
    ) -> Result<(), Failed> {
        for ((entry, slot), text) in object.entries.iter().zip(&mut *object.slots).zip(self.texts) {
            if entry.role == Role::Defaulted && slot.state != Presence::Filled {
                decoder
                    .within(text, &mut |inner: &mut Decoder<'de, '_>| slot.content.fill(inner, entry.rule))?;
            }
        }
        Ok(())
    }
}

pub(super) type Slots<'s, 'de> = [&'s mut AnySlot<'s, 'de>];

/// One reading of an object.
#[repr(C)]
pub(crate) struct Object<'a, 's, 'de> {
    pub entries: &'a [Entry],
    pub slots: &'a mut Slots<'s, 'de>,
    /// The table of those entries, if they are a whole one.
    pub table: Option<&'static Table>,
    pub claims: Option<&'a Claims<'a>>,
    tally: Tally,
    /// A bit for each claimed tag that has come.
    tags_seen: u32,
    /// Where its brace is.
    start: usize,
    /// The entry after the one last read, which is the likeliest to come next.
    next: usize,
    /// Set once an unknown key has been dropped.
    dropped: Option<&'static Extras>,
}

impl<'de> Decoder<'de, '_> {
    /// Reads an object into [`Slot`](super::Slot)s, given in the order of the table's entries.
    ///
    /// ```
    /// use toolschema::decode::Slot;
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
    ///         decoder.object(Tables::<Self, 1>::FIELDS, rule, &mut [&mut level])?;
    ///         Ok(Dim(level.take()))
    ///     }
    /// }
    ///
    /// assert_eq!(toolschema::from_str::<Dim>(r#"{"level": 7}"#).unwrap().0, 7);
    /// ```
    #[inline(never)]
    pub fn object<'s>(
        &mut self,
        table: &'static Table,
        rule: &Rule<'_>,
        slots: &mut [&'s mut AnySlot<'s, 'de>],
    ) -> Result<(), Failed> {
        let mut object = Object::new(table.entries, slots, Some(table), rule.claims);
        match table.flattening {
            Some(flattening) => flattening(self, &mut object),
            None => object.read(self),
        }
    }

    /// [`object`](Self::object), from where a pass has stopped.
    #[inline(never)]
    pub(super) fn resume_object(
        &mut self,
        table: &'static Table,
        rule: &Rule<'_>,
        slots: &mut Slots<'_, 'de>,
        progress: &Progress<'_>,
    ) -> Result<(), Failed> {
        let Some(start) = progress.start else { return self.object(table, rule, slots) };
        let tags_seen = rule.claims.is_some_and(|claims| claims.tag.end <= self.reader.at).into();
        Object {
            start,
            tally: progress.tally,
            tags_seen,
            ..Object::new(table.entries, slots, Some(table), rule.claims)
        }
        .read_members(self)
    }
}

impl<'de> Part<'de> for Object<'_, '_, 'de> {
    #[inline(never)]
    fn read(&mut self, decoder: &mut Decoder<'de, '_>) -> Result<(), Failed> {
        if decoder.reader.peek() != b'{' {
            return decoder.unwrap_part(b'{', self);
        }
        self.start = decoder.reader.at;
        decoder.enter()?;
        self.read_members(decoder)
    }
}

impl<'a, 's, 'de> Object<'a, 's, 'de> {
    #[inline]
    pub fn new(
        entries: &'a [Entry],
        slots: &'a mut Slots<'s, 'de>,
        table: Option<&'static Table>,
        claims: Option<&'a Claims<'a>>,
    ) -> Self {
        Self {
            entries,
            slots,
            table,
            claims,
            start: usize::MAX,
            next: 0,
            tally: Tally::NOTHING,
            tags_seen: 0,
            dropped: None,
        }
    }

    fn read_members(&mut self, decoder: &mut Decoder<'de, '_>) -> Result<(), Failed> {
        while !self.tally.has_failed() || decoder.may_go_on() {
            let Some(gained) = self.next_member(decoder) else {
                decoder.state.depth += 1;
                if !self.table.is_some_and(|table| self.tally.is_complete(table.needed)) {
                    self.complete(decoder)?;
                }
                return self.dropped.map_or(Ok(()), |extras| (extras.check)(decoder, self.start));
            };
            self.tally = self.tally.plus(gained);
        }
        Err(Failed(()))
    }

    /// Reads one member, or else the closing brace.
    #[inline]
    fn next_member(&mut self, decoder: &mut Decoder<'de, '_>) -> Option<Tally> {
        let before = decoder.reader.at;
        let first = before == self.start + 1;
        if (first || decoder.reader.eat(b','))
            && let Some(index) = self.plain_key(decoder)
            && decoder.reader.take(b':')
        {
            return Some(self.member(decoder, index));
        }
        decoder.reader.at = before;
        match decoder.reader.next_key(first) {
            Ok(Some(ref key)) => Some(match position(self.entries, key) {
                Some(index) => self.member(decoder, index),
                None => Tally::of(self.other_member(decoder, key)),
            }),
            Ok(None) => None,
            Err(fault) => Some(Tally::of(Err(decoder.fault(fault)))),
        }
    }

    /// Takes a key without escapes.
    #[inline]
    fn plain_key(&mut self, decoder: &mut Decoder<'de, '_>) -> Option<usize> {
        let likeliest = self.entries.get(self.next).map(core::slice::from_ref).unwrap_or_default();
        let index = if decoder.plain_name(likeliest).is_some() {
            self.next
        } else {
            decoder.plain_name(self.entries)?
        };
        self.next = index + 1;
        Some(index)
    }

    #[inline(never)]
    fn member(&mut self, decoder: &mut Decoder<'de, '_>, index: usize) -> Tally {
        let (Some(slot), Some(entry)) = (self.slots.get_mut(index), self.entries.get(index)) else {
            return Tally::NOTHING;
        };
        slot.read_member(decoder, entry)
    }

    /// Passes over a member that has no slot here.
    #[inline(never)]
    fn other_member(&mut self, decoder: &mut Decoder<'de, '_>, key: &JsonStr<'_>) -> Result<(), Failed> {
        if let Some(result) = self.claims.and_then(|claims| claims.pass(decoder, key, &mut self.tags_seen)) {
            return result;
        }
        self.dropped = self.table.and_then(|table| table.extras).or(decoder.state.extras);
        match self.dropped {
            Some(extras) => (extras.skip)(decoder),
            None => Err(decoder.skip_and_report(Flaw::UnknownKey(self.table, key))),
        }
    }

    /// Reports the required keys that did not come, and fills in defaults.
    #[inline(never)]
    fn complete(&mut self, decoder: &mut Decoder<'de, '_>) -> Result<(), Failed> {
        for (entry, slot) in self.entries.iter().zip(&mut *self.slots) {
            if entry.role == Role::Required && slot.state == Presence::Absent {
                self.tally = Tally::of(Err(decoder.report(Flaw::MissingKey(&entry.name, None))));
            }
        }
        match self.table.and_then(|table| table.defaults) {
            _ if self.tally.has_failed() => Err(Failed(())),
            Some(defaults) => (defaults.fill)(defaults, decoder, self),
            None => Ok(()),
        }
    }
}
