//! Enums, in each of the four taggings.

use super::decoder::{Leniency, Part, State, Trial};
use super::object::Object;
use super::slot::{Fill, Presence};
use super::{Claim, Claims, Decoder, Failed, Flaw, Holder, Sort};
use crate::ErrorKind;
use crate::json::{Digest, Fault, JsonStr};
use crate::shape::{Rule, Tagging};
use crate::table::{Entry, Table, Variants, position};

/// Reads the payload of the variant at an index, which for a unit variant is nothing, and keeps the result.
type Build<'b, 'de> = dyn FnMut(&mut Decoder<'de, '_>, usize, &Rule<'_>) -> Result<(), Failed> + 'b;

const TRIAL: Trial = |decoder, coercion, detail| {
    let Digest(mark) =
        Digest::START.word((decoder.reader.at as u64) << 8 | coercion as u64).bytes(detail.as_bytes());
    decoder.state.coercions = u64::from_ne_bytes(decoder.state.coercions).wrapping_add(mark).to_ne_bytes();
};

/// A variant's payload as the one field of an object.
struct Payload<'p, 'b, 'de> {
    build: &'p mut Build<'b, 'de>,
    index: usize,
}

impl<'de> Fill<'de> for Payload<'_, '_, 'de> {
    fn fill(&mut self, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        (self.build)(decoder, self.index, rule)
    }
}

impl<'de> Decoder<'de, '_> {
    hot! {
        /// Reads an enum. `build` reads the payload of the variant at an index, under the rule it is given.
        pub fn union<T>(
            &mut self,
            variants: &'static Variants,
            rule: &Rule<'_>,
            build: impl Fn(&mut Decoder<'de, '_>, usize, &Rule<'_>) -> Result<T, Failed>,
        ) -> Result<T, Failed> {
            if variants.is_plain {
                let index = self.variant_name(&variants.table)?;
                return build(self, index, rule);
            }
            let mut value = None;
            self.any_union(variants, rule, &mut |decoder, index, rule| {
                value = Some(build(decoder, index, rule)?);
                Ok(())
            })?;
            value.ok_or(Failed(()))
        }

        /// Reads a string that names a variant.
        fn variant_name(&mut self, table: &'static Table) -> Result<usize, Failed> {
            self.plain_name(table.entries).map_or_else(|| self.any_variant_name(table), Ok)
        }
    }

    shared! {
        /// Takes the next string if it is the name of one of `entries`, without escapes.
        pub(super) fn plain_name(&mut self, entries: &[Entry]) -> Option<usize> {
            self.reader.peek();
            let [b'"', rest @ ..] = self.reader.rest() else { return None };
            let mut left = entries;
            while let [entry, tail @ ..] = left {
                if entry.is_named_by(rest) && entry.is_keyed() {
                    self.reader.at += entry.name.len() + 2;
                    return Some(entries.len() - left.len());
                }
                left = tail;
            }
            None
        }
    }

    #[inline(never)]
    fn any_variant_name(&mut self, table: &'static Table) -> Result<usize, Failed> {
        if self.reader.peek() != b'"' {
            return Err(self.skip_and_report(Flaw::NotAName(table)));
        }
        let name = self.unchecked_string()?;
        position(table.entries, &name)
            .or_else(|| (self.coercer()?.variant)(self, table.entries, &name))
            .ok_or_else(|| self.report(Flaw::UnknownVariant(table)))
    }

    /// Gives up on a variant index that the table does not have.
    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn no_such_variant(&mut self) -> Failed {
        self.report(Flaw::Plain(ErrorKind::UnknownVariant))
    }

    fn any_union(
        &mut self,
        variants: &'static Variants,
        rule: &Rule<'_>,
        build: &mut Build<'_, 'de>,
    ) -> Result<(), Failed> {
        let table = &variants.table;
        match (variants.tagging, self.reader.peek()) {
            (Tagging::Untagged, _) => self.untagged(table, rule, build),
            (Tagging::External, b'{') => self.external(table, rule, build),
            (Tagging::External, b'"') if !self.holds_object() => {
                let index = self.any_variant_name(table)?;
                if has_payload(table, index) {
                    let expected =
                        &"an object with this variant as its key and the variant's data as its value";
                    return Err(self.report(Flaw::Unlike(ErrorKind::WrongType, expected)));
                }
                build(self, index, Rule::NONE)
            }
            (Tagging::Internal(tag), b'{') => self.tagged(table, tag, None, rule, build),
            (Tagging::Adjacent(tag, content), b'{') => self.tagged(table, tag, Some(content), rule, build),
            _ => self.unwrap_encoded(b'{', |inner| inner.any_union(variants, rule, build)),
        }
    }

    fn holds_object(&self) -> bool {
        matches!(self.reader.clone().known_string(), Ok(string) if string.raw.trim_ascii_start().starts_with('{'))
    }

    /// Moves to the value of the object's first key that is `wanted`, or past the object if there is none.
    #[inline(never)]
    fn find_key(&mut self, wanted: &dyn Fn(JsonStr<'_>) -> bool) -> Result<Option<JsonStr<'de>>, Failed> {
        self.enter()?;
        let mut first = true;
        let found = loop {
            let next = self.reader.next_key(core::mem::take(&mut first));
            match self.syntax(next)? {
                Some(key) if !wanted(key) => self.skip()?,
                found => break found,
            }
        };
        self.state.depth += 1;
        Ok(found)
    }

    /// Moves to the value of the object's tag, and returns where its key is.
    #[inline]
    fn find_tag(&mut self, tag: &str) -> Result<Option<usize>, Failed> {
        if !crate::SMALL
            && self.state.depth > 0
            && let mut cursor = self.cursor()
            && let Some(key) = cursor.find_member(tag)
        {
            self.catch_up(&cursor);
            return Ok(Some(key));
        }
        let text = self.reader.text.as_ptr().addr();
        Ok(self.find_key(&|key| key == tag)?.map(|key| key.raw.as_ptr().addr() - text - 1))
    }

    fn external(
        &mut self,
        table: &'static Table,
        rule: &Rule<'_>,
        build: &mut Build<'_, 'de>,
    ) -> Result<(), Failed> {
        let start = self.reader.at;
        let variant =
            |key: JsonStr<'_>| position(table.entries, &key).filter(|&index| has_payload(table, index));
        let Some(index) = self.find_key(&|key| variant(key).is_some())?.and_then(variant) else {
            return Err(self.report(Flaw::UnknownVariant(table)));
        };
        self.rewind(start)?;
        self.envelope(table.entries.get(index..=index).unwrap_or_default(), rule.claims, index, build)
    }

    fn tagged(
        &mut self,
        table: &'static Table,
        tag: &'static str,
        content: Option<&'static str>,
        rule: &Rule<'_>,
        build: &mut Build<'_, 'de>,
    ) -> Result<(), Failed> {
        let start = self.reader.at;
        let Some(key_start) = self.find_tag(tag)? else {
            return Err(self.report(Flaw::MissingKey(&tag, Some(table))));
        };
        let index = self.variant_name(table);
        if index.is_err() && !self.may_go_on() {
            return Err(Failed(()));
        }
        let tag_member = key_start..self.reader.at;
        if let (Ok(index), true) = (&index, !crate::SMALL && key_start == start + 1)
            && !has_payload(table, *index)
            && self.reader.eat(b'}')
        {
            return build(self, *index, Rule::NONE);
        }
        self.rewind(start)?;
        let Ok(index) = index else { return self.skip().and(Err(Failed(()))) };
        let mut claims = Claims::new(Claim::Tag(tag), rule.claims);
        claims.tag = tag_member;
        match (has_payload(table, index), content) {
            (true, None) => build(self, index, &Rule::sharing(&claims)),
            (true, Some(content)) => self.envelope(&[Entry::required(content)], Some(&claims), index, build),
            (false, _) => {
                self.envelope(&[], Some(&claims), index, build).and_then(|()| build(self, index, Rule::NONE))
            }
        }
    }

    /// Reads an object whose only entry, if it has one, holds the payload.
    fn envelope(
        &mut self,
        entries: &[Entry],
        claims: Option<&Claims<'_>>,
        index: usize,
        build: &mut Build<'_, 'de>,
    ) -> Result<(), Failed> {
        Object::new(
            entries,
            &mut [&mut Holder { state: Presence::Absent, content: Payload { build, index } }],
            None,
            claims,
        )
        .read(self)
    }

    fn untagged(
        &mut self,
        table: &'static Table,
        rule: &Rule<'_>,
        build: &mut Build<'_, 'de>,
    ) -> Result<(), Failed> {
        // A union that contains itself directly opens no bracket, so it has to count as a level.
        let (start, before) = (self.reader.text.as_ptr().addr() + self.reader.at, self.state);
        let Some(depth) = before.depth.checked_sub(usize::from(before.union_at == start)) else {
            return Err(self.fault(Fault::TooDeep));
        };
        let outside = State { depth, union_at: start, ..before };
        let mut read = |decoder: &mut Self, index: usize, state: State| {
            let State { budget, halted, problems, verdict, .. } = decoder.state;
            decoder.state = State { budget, halted, problems, verdict, ..state };
            if has_payload(table, index) || decoder.null() {
                build(decoder, index, rule)
            } else {
                Err(decoder.mismatch(Sort::Null))
            }
        };
        let result = self.best_branch(table, outside, &mut read);
        let State { depth, union_at, leniency, trial, .. } = before;
        self.state = State { depth, union_at, leniency, trial, ..self.state };
        result
    }

    /// The first branch that fits exactly wins. Failing that, those that fit with forgiveness must agree.
    fn best_branch(
        &mut self,
        table: &'static Table,
        outside: State,
        read: &mut dyn FnMut(&mut Self, usize, State) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        let start = self.reader.at;
        let branches =
            || (0..).zip(table.entries).filter(|(_, entry)| entry.is_keyed()).map(|(index, _)| index);
        let (mut closest, mut furthest) = (None, start);
        let (mut fit, mut ambiguous) = (None, false);
        let rounds = [Leniency::Exact, outside.leniency];
        for &leniency in rounds.iter().take(if outside.leniency == Leniency::Exact { 1 } else { 2 }) {
            for index in branches() {
                if read(self, index, State { leniency, trial: Some(TRIAL), ..outside }).is_err() {
                    if self.reader.at > furthest {
                        (closest, furthest) = (Some(index), self.reader.at);
                    }
                } else if leniency == Leniency::Exact {
                    return Ok(());
                } else {
                    ambiguous |= fit.get_or_insert((index, self.state.coercions)).1 != self.state.coercions;
                }
                self.rewind(start)?;
            }
        }
        (self.state.trial, self.state.depth) = (outside.trial, outside.depth);
        match (fit, closest) {
            _ if ambiguous => Err(self.skip_and_report(Flaw::Plain(ErrorKind::Ambiguous))),
            (Some((index, _)), _) => read(self, index, outside),
            // An outer union judges its own branches by how far they got.
            _ if outside.trial.is_some() => {
                self.reader.at = furthest;
                Err(Failed(()))
            }
            (_, Some(index)) => read(self, index, outside).and(Err(Failed(()))),
            _ => {
                Err(self.skip_and_report(Flaw::Unlike(ErrorKind::NoMatch, &"one of the types in the schema")))
            }
        }
    }
}

fn has_payload(table: &Table, index: usize) -> bool {
    table.entries.get(index).is_some_and(Entry::has_payload)
}
