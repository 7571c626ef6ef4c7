//! The keywords for arrays and objects.

use alloc::format;

use toolschema::ErrorKind;
use toolschema::error::{Expected, Found, Unit};
use toolschema::json::JsonStr;

use super::{Check, Seen};
use crate::validator::budget::Stop;
use crate::validator::choices::first_repeat;
use crate::validator::node::{ArrayRules, Id, NEVER, ObjectRules, Span};
use crate::value::text::Text;
use crate::{Map, Value};

#[inline]
fn mark(seen: &mut Seen<'_>, at: usize) {
    if let Some(seen) = seen {
        seen[at] = true;
    }
}

impl<'a> Check<'a> {
    #[inline(always)]
    fn child(&mut self, id: Id, at: usize, child: &Value) -> Result<(), Stop> {
        if self.program.nodes[id].settles(child) { Ok(()) } else { self.unsettled(id, at, child) }
    }

    #[inline(never)]
    fn unsettled(&mut self, id: Id, at: usize, child: &Value) -> Result<(), Stop> {
        if self.explanation.is_none() {
            return self.node(id, child, None);
        }
        self.inside(at, |check| check.node(id, child, None))
    }

    #[inline]
    fn count(&mut self, span: Span, count: usize, unit: Unit) -> Result<(), Stop> {
        span.broken(count, unit)
            .map_or(Ok(()), |expected| self.fail(ErrorKind::WrongLength, expected, Found::Count(count)))
    }

    pub(super) fn array(
        &mut self,
        rules: &'a ArrayRules,
        items: &[Value],
        mut seen: Seen<'_>,
    ) -> Result<(), Stop> {
        self.budget.spend(items.len())?;
        let closed_at = if rules.rest == Some(NEVER) { rules.prefix.len() } else { usize::MAX };
        self.count(Span { max: rules.length.max.min(closed_at), ..rules.length }, items.len(), Unit::Items)?;
        for (at, item) in items.iter().enumerate().take(closed_at) {
            let Some(id) = rules.item(at) else { break };
            mark(&mut seen, at);
            self.child(id, at, item)?;
        }
        if let Some((id, span)) = rules.contains {
            self.contains(id, span, items, seen)?;
        }
        if rules.unique
            && let Some(at) = first_repeat(items, &mut self.budget)?
        {
            self.inside(at, |check| {
                check.wrong_value(ErrorKind::RepeatedItem, Expected::Nothing, &items[at])
            })?;
        }
        Ok(())
    }

    fn contains(&mut self, id: Id, span: Span, items: &[Value], mut seen: Seen<'_>) -> Result<(), Stop> {
        let mut count = 0;
        for (at, item) in items.iter().enumerate() {
            if count >= span.min && span.max == usize::MAX && seen.is_none() {
                break;
            }
            if self.fits(id, item, None)? {
                mark(&mut seen, at);
                count += 1;
            }
        }
        let Some(expected) = span.broken(count, Unit::Items) else { return Ok(()) };
        self.explaining()?;
        let wanted = self.summary(self.program.resolved(id));
        self.fail(
            ErrorKind::NoMatch,
            Expected::Text(&format!("{expected} to be {wanted}")),
            Found::Count(count),
        )
    }

    pub(super) fn object(
        &mut self,
        rules: &'a ObjectRules,
        map: &Map,
        mut seen: Seen<'_>,
    ) -> Result<(), Stop> {
        if map.len() < rules.required_count {
            self.explaining()?;
        }
        self.budget.spend(map.len())?;
        let (mut required, mut likely) = (0, 0);
        let names_decide = rules.patterns.is_empty() && rules.keys.is_none() && seen.is_none();
        for (at, (key, value)) in map.members().iter().enumerate() {
            let mut evaluated = false;
            if let Some((place, property)) = rules.properties.find(key.as_bytes(), likely) {
                (required, likely) = (required + usize::from(property.required), place + 1);
                if let Some(id) = property.schema {
                    evaluated = true;
                    self.child(id, at, value)?;
                    if names_decide {
                        continue;
                    }
                }
            }
            for &(regex, id) in &rules.patterns {
                if self.program.regexes[regex].is_match(key.as_str(), &mut self.budget)? {
                    evaluated = true;
                    self.child(id, at, value)?;
                }
            }
            if let Some(id) = rules.additional.filter(|_| !evaluated) {
                evaluated = true;
                self.extra_member(id, at, key, value, Some(rules))?;
            }
            if let Some(id) = rules.keys {
                self.key(id, at, key)?;
            }
            if evaluated {
                mark(&mut seen, at);
            }
        }
        if required < rules.required_count {
            self.missing_keys(rules, map)?;
        }
        if !rules.companions.is_empty() {
            self.companions(rules, map)?;
        }
        self.count(rules.size, map.len(), Unit::Keys)
    }

    #[inline]
    fn extra_member(
        &mut self,
        id: Id,
        at: usize,
        key: &Text,
        value: &Value,
        rules: Option<&ObjectRules>,
    ) -> Result<(), Stop> {
        match id {
            NEVER if self.allow_extra => Ok(()),
            NEVER => self.inside(at, |check| check.unknown_key(key.as_str(), rules)),
            _ => self.child(id, at, value),
        }
    }

    fn key(&mut self, id: Id, at: usize, key: &Text) -> Result<(), Stop> {
        self.budget.spend(2 + key.as_bytes().len() / 8)?;
        let name = Value::from(key.as_str());
        // The next key will have the same address.
        let memo = core::mem::take(&mut self.memo);
        let result = self
            .inside(at, |check| check.noting(" (for the key itself)", |check| check.node(id, &name, None)));
        self.memo = memo;
        result
    }

    fn missing_keys(&mut self, rules: &ObjectRules, map: &Map) -> Result<(), Stop> {
        self.explaining()?;
        self.budget.spend(rules.properties.len())?;
        let mut missing =
            rules.properties.iter().filter(|(name, property)| property.required && !map.contains_key(name));
        missing.try_for_each(|(name, _)| self.missing_key(name, Found::Nothing))
    }

    fn companions(&mut self, rules: &ObjectRules, map: &Map) -> Result<(), Stop> {
        for (key, companions) in &rules.companions {
            self.budget.spend((1 + companions.len()) * (1 + map.len().min(64) / 4))?;
            if map.position(key.as_bytes()).is_none() {
                continue;
            }
            for missing in companions.iter().filter(|name| map.position(name.as_bytes()).is_none()) {
                let cause = Found::Text(JsonStr::verbatim(key.as_str()));
                self.missing_key(
                    missing.as_str(),
                    Found::Message(&format_args!("it must come with {cause}")),
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn unevaluated(&mut self, id: Id, value: &Value, seen: &mut [bool]) -> Result<(), Stop> {
        for (at, seen) in seen.iter_mut().enumerate() {
            match value.child(at) {
                _ if core::mem::replace(seen, true) => {}
                Some((Some(key), member)) => self.extra_member(id, at, key, member, None)?,
                Some((None, item)) => self.child(id, at, item)?,
                None => {}
            }
        }
        Ok(())
    }
}
