//! `anyOf` and `oneOf`, and the branch that a value which fits none was meant for.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toolschema::ErrorKind;
use toolschema::error::{Expected, Found};
use toolschema::json::JsonStr;

use super::{Check, Seen};
use crate::Value;
use crate::validator::budget::Stop;
use crate::validator::choices::Choices;
use crate::validator::node::{Applicator, Id, NEVER, Node, Types};

/// What a matching tag counts for, against one for a key.
const TAG: isize = 1000;

/// A branch that takes the value's type.
pub(in crate::validator) struct Candidate {
    pub id: Id,
    /// Its place among all branches.
    place: usize,
    likeness: isize,
}

impl Candidate {
    /// The first of the most alike.
    pub(in crate::validator) fn closest(candidates: &[Self]) -> Option<&Self> {
        candidates.iter().rev().max_by_key(|candidate| candidate.likeness)
    }
}

impl<'a> Check<'a> {
    pub(super) fn any_of(&mut self, branches: &[Id], value: &Value, mut seen: Seen<'_>) -> Result<(), Stop> {
        let mut any = false;
        for &branch in branches {
            any |= self.fits(branch, value, seen.as_deref_mut())?;
            if any && seen.is_none() {
                break;
            }
        }
        if any { Ok(()) } else { self.no_branch(branches, value, seen) }
    }

    pub(super) fn one_of(&mut self, branches: &[Id], value: &Value, mut seen: Seen<'_>) -> Result<(), Stop> {
        let mut count = 0;
        for &branch in branches {
            count += usize::from(self.fits_strictly(branch, value, seen.as_deref_mut())?);
            if count > 1 {
                return self.wrong_value(ErrorKind::Ambiguous, Expected::Nothing, value);
            }
        }
        if count == 0 && self.allow_extra {
            for &branch in branches {
                count += usize::from(self.fits(branch, value, seen.as_deref_mut())?);
            }
        }
        match count {
            0 => self.no_branch(branches, value, seen),
            1 => Ok(()),
            _ => self.wrong_value(ErrorKind::Ambiguous, Expected::Nothing, value),
        }
    }

    #[inline]
    fn no_branch(&mut self, branches: &[Id], value: &Value, seen: Seen<'_>) -> Result<(), Stop> {
        self.explaining()?;
        let before = self.explanation.as_ref().map(|explanation| explanation.count);
        match self.closest(branches, value)? {
            Some((id, Some(note))) => self.noting(&note, |check| check.node(id, value, seen))?,
            Some((id, None)) => self.node(id, value, seen)?,
            None => {}
        }
        if before == self.explanation.as_ref().map(|explanation| explanation.count) {
            return self.wrong_value(
                ErrorKind::NoMatch,
                Expected::Text("exactly one of the allowed forms"),
                value,
            );
        }
        Ok(())
    }

    /// The branch to explain the value by, and a note that names it. What can be said of all branches at once is
    /// said here instead.
    #[cold]
    fn closest(&mut self, branches: &[Id], value: &Value) -> Result<Option<(Id, Option<String>)>, Stop> {
        let program = self.program;
        let leaves = self.leaves(branches)?;
        let choices = |id: Id| program.resolved(id).choices.as_deref();
        if let Some(lists) = self.unmet(leaves.iter().map(|&id| choices(id)), value)? {
            return self.wrong_choice(ErrorKind::UnknownVariant, &lists, value).map(|()| None);
        }
        let candidates = self.candidates(&leaves, value)?;
        let Some(closest) = Candidate::closest(&candidates) else {
            let mut types = Types::NONE;
            for &id in &leaves {
                types.0 |= self.likeness(id, value)?.0.0;
            }
            return self.wrong_type(types, value).map(|()| None);
        };
        if candidates.len() == 1 {
            return Ok(Some((closest.id, None)));
        }
        if let Some(lists) = self.unmet(candidates.iter().map(|candidate| choices(candidate.id)), value)? {
            return self.wrong_choice(ErrorKind::UnknownVariant, &lists, value).map(|()| None);
        }
        for (at, (key, member)) in value.as_object().into_iter().flat_map(|map| map.members()).enumerate() {
            let tags = candidates
                .iter()
                .map(|candidate| program.tag(program.resolved(candidate.id), key.as_bytes()));
            if let Some(tags) = self.unmet(tags, member)? {
                return self
                    .inside(at, |check| check.wrong_choice(ErrorKind::UnknownVariant, &tags, member))
                    .map(|()| None);
            }
        }
        if let Some((key, tags)) = self.missing_tag(&candidates, value)? {
            let names = super::explain::strings(&tags);
            return self
                .fail_at(Some(key), ErrorKind::MissingKey, Expected::Names(&&names[..]), Found::Nothing)
                .map(|()| None);
        }
        Ok(Some((closest.id, Some(format!(" (closest match: {})", self.name(closest, leaves.len()))))))
    }

    /// A key that `value` lacks, and that every branch requires to be a string of its own.
    fn missing_tag(
        &mut self,
        candidates: &[Candidate],
        value: &Value,
    ) -> Result<Option<(&'a str, Vec<&'a Choices>)>, Stop> {
        let program = self.program;
        let (Some(rules), Some(map)) = (&program.resolved(candidates[0].id).object, value.as_object()) else {
            return Ok(None);
        };
        for (key, _) in rules.properties.iter().filter(|(key, _)| !map.contains_key(key)) {
            let tag = |candidate: &Candidate| {
                let node = program.resolved(candidate.id);
                let is_required = node.object.as_ref()?.properties.find(key.as_bytes(), 0)?.1.required;
                program.tag(node, key.as_bytes()).filter(|tag| is_required && tag.others.is_empty())
            };
            if let Some(tags) = self.unmet(candidates.iter().map(tag), &Value::Null)? {
                return Ok(Some((key, tags)));
            }
        }
        Ok(None)
    }

    /// The lists of choices, if every branch has one and `value` is in none.
    fn unmet(
        &mut self,
        lists: impl Iterator<Item = Option<&'a Choices>>,
        value: &Value,
    ) -> Result<Option<Vec<&'a Choices>>, Stop> {
        let mut unmet = Vec::new();
        for choices in lists {
            self.budget.spend(1)?;
            match choices {
                Some(choices) if !choices.has(value, &mut self.budget)? => unmet.push(choices),
                _ => return Ok(None),
            }
        }
        Ok(Some(unmet))
    }

    /// A branch's title or name, else its tag, else its place.
    fn name(&self, candidate: &Candidate, branches: usize) -> String {
        let (written, node) = (&self.program.nodes[candidate.id], self.program.resolved(candidate.id));
        let tag = node.object.as_ref().and_then(|rules| {
            rules
                .properties
                .iter()
                .find_map(|(key, _)| self.program.tag(node, key.as_bytes())?.strings.iter().next())
        });
        match written
            .label
            .as_ref()
            .or(node.label.as_ref())
            .map(|label| label.as_str())
            .or(tag.map(|tag| tag.0))
        {
            Some(name) => Found::Text(JsonStr::verbatim(name)).to_string(),
            None => format!("option {} of {branches}", candidate.place + 1),
        }
    }

    /// The branches, with each that is only a union itself replaced by its own.
    fn leaves(&mut self, branches: &[Id]) -> Result<Vec<Id>, Stop> {
        let (mut leaves, mut stack): (_, Vec<Id>) = (Vec::new(), branches.iter().rev().copied().collect());
        let mut met = alloc::collections::BTreeSet::new();
        while let Some(id) = stack.pop() {
            self.budget.spend(4)?;
            let node = self.program.resolved(id);
            match &node.applicators[..] {
                _ if !met.insert(core::ptr::from_ref(node)) => {}
                [Applicator::AnyOf(inner) | Applicator::OneOf(inner)] if !node.has_rules() => {
                    stack.extend(inner.iter().rev());
                }
                _ => leaves.push(id),
            }
        }
        Ok(leaves)
    }

    /// The branches that take the type of `value`.
    pub(in crate::validator) fn candidates(
        &mut self,
        branches: &[Id],
        value: &Value,
    ) -> Result<Vec<Candidate>, Stop> {
        let mut candidates = Vec::new();
        for (place, &id) in branches.iter().enumerate() {
            let (types, likeness) = self.likeness(id, value)?;
            if self.admits(types, value)? {
                candidates.push(Candidate { id, place, likeness });
            }
        }
        Ok(candidates)
    }

    /// The types that a subschema takes, and how well the keys and tags of `value` suit it. It looks no deeper.
    fn likeness(&mut self, id: Id, value: &Value) -> Result<(Types, isize), Stop> {
        let node = self.program.resolved(id);
        self.enter(node)?;
        let (mut types, mut likeness) = (node.types, self.own_likeness(node, value)?);
        for applicator in &node.applicators {
            let (mut any_types, mut best) = (Types::NONE, None);
            let is_union = match applicator {
                Applicator::AnyOf(_) | Applicator::OneOf(_) => true,
                Applicator::Reference(_) | Applicator::AllOf(_) => false,
                _ => continue,
            };
            for &part in applicator.subschemas() {
                let (part_types, part_likeness) = self.likeness(part, value)?;
                if is_union {
                    (any_types.0, best) = (any_types.0 | part_types.0, best.max(Some(part_likeness)));
                } else {
                    (types.0, likeness) = (types.0 & part_types.0, likeness.saturating_add(part_likeness));
                }
            }
            if let Some(best) = best {
                (types.0, likeness) = (types.0 & any_types.0, likeness.saturating_add(best));
            }
        }
        self.leave();
        Ok((types, likeness))
    }

    fn own_likeness(&mut self, node: &Node, value: &Value) -> Result<isize, Stop> {
        let (Some(rules), Some(map)) = (&node.object, value.as_object()) else { return Ok(0) };
        self.budget.spend(map.len())?;
        let mut likeness = -(rules.required_count as isize);
        for (key, member) in map.members() {
            likeness = likeness.saturating_add(match rules.properties.find(key.as_bytes(), 0) {
                None => -isize::from(rules.additional == Some(NEVER)),
                Some((_, property)) => match self.program.tag(node, key.as_bytes()) {
                    Some(tag) if tag.has(member, &mut self.budget)? => TAG,
                    Some(_) => -TAG,
                    None => 2 + isize::from(property.required),
                },
            });
        }
        Ok(likeness)
    }
}
