//! Judges a value against a program.
//!
//! One walk serves two ends. Quietly, the first mismatch stops it. While explaining, a mismatch is written down
//! and the walk goes on.

mod containers;
mod explain;
mod unions;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use toolschema::ErrorKind;
use toolschema::error::{Expected, Found};

use self::explain::Explanation;
use super::budget::{Budget, MAX_NESTING, Stop, passed};
use super::node::{ANY, Applicator, Id, Node, Program, ROOT, Route, Types};
use super::scalar::is_integer;
use crate::Value;
use crate::value::text::Text;

pub(super) use self::explain::limit_error;
pub(super) use self::unions::Candidate;

/// The most verdicts that are remembered.
const MEMO_SIZE: usize = 1 << 18;

/// Which items or members have been evaluated, where an `unevaluated` keyword wants to know.
pub(super) type Seen<'s> = Option<&'s mut [bool]>;

pub(super) struct Check<'a> {
    pub program: &'a Program,
    pub budget: Budget<'a>,
    pub allow_extra: bool,
    /// Verdicts on references by the value's address, kept once the budget is strained. They turn most
    /// exponential schemas into linear ones. Whoever changes or drops a value must clear them.
    pub memo: BTreeMap<(Id, *const Value, bool), bool>,
    /// How many subschemas are under way.
    pub nesting: usize,
    /// The resources entered, outermost first, if any reference is dynamic.
    scope: Vec<usize>,
    explanation: Option<Box<Explanation<'a>>>,
}

impl<'a> Check<'a> {
    #[inline]
    pub(super) fn new(program: &'a Program, input: &'a Value) -> Self {
        Self::with_budget(program, Budget::new(input, program.nodes.len()))
    }

    #[inline]
    pub(super) fn with_budget(program: &'a Program, budget: Budget<'a>) -> Self {
        let (memo, scope) = (BTreeMap::new(), Vec::new());
        Self { program, budget, allow_extra: false, memo, nesting: 0, scope, explanation: None }
    }

    /// Whether `value` fits the whole schema. One that reaches a limit does not.
    #[inline]
    pub(super) fn is_valid(&mut self, value: &Value) -> bool {
        self.node(ROOT, value, None).is_ok()
    }

    /// Whether `value` fits, with nothing written down. What it evaluated joins `seen` only if it does.
    pub(super) fn fits(&mut self, id: Id, value: &Value, seen: Seen<'_>) -> Result<bool, Stop> {
        let explanation = self.explanation.take();
        let result = match seen {
            None => self.node(id, value, None),
            Some(seen) => self.tracked(value, Some(seen), |check, own| check.node(id, value, Some(own))),
        };
        self.explanation = explanation;
        passed(result)
    }

    /// As [`fits`](Self::fits), where letting extra members through would turn the answer against the value.
    pub(super) fn fits_strictly(&mut self, id: Id, value: &Value, seen: Seen<'_>) -> Result<bool, Stop> {
        let allow_extra = core::mem::take(&mut self.allow_extra);
        let result = self.fits(id, value, seen);
        self.allow_extra = allow_extra;
        result
    }

    /// Runs `work` with marks of its own, and adds them to `seen` if it passes.
    fn tracked(
        &mut self,
        value: &Value,
        seen: Seen<'_>,
        work: impl FnOnce(&mut Self, &mut [bool]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.budget.spend(1 + value.child_count() / 8)?;
        let mut own = vec![false; value.child_count()];
        work(self, &mut own)?;
        seen.into_iter().flatten().zip(own).for_each(|(seen, own)| *seen |= own);
        Ok(())
    }

    /// Counts a subschema as under way, until [`leave`](Self::leave).
    #[inline]
    pub(super) fn enter(&mut self, node: &Node) -> Result<(), Stop> {
        self.budget.spend(1)?;
        if self.nesting >= MAX_NESTING {
            return Err(Stop::Limit(ErrorKind::TooDeep));
        }
        self.nesting += 1;
        if self.is_dynamic() {
            self.scope.push(node.resource);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.nesting -= 1;
        self.scope.pop();
    }

    #[inline]
    fn is_dynamic(&self) -> bool {
        !self.program.dynamic_anchors.is_empty()
    }

    #[inline(always)]
    fn node(&mut self, id: Id, value: &Value, seen: Seen<'_>) -> Result<(), Stop> {
        let node = &self.program.nodes[id];
        match node.route {
            Route::Direct if value.child_count() == 0 => {
                self.budget.spend(1)?;
                self.own_rules(node, value, seen)
            }
            Route::Direct => {
                self.enter(node)?;
                let result = match (value, &node.object) {
                    // The commonest case by far has nothing else to check.
                    (Value::Object(map), Some(rules))
                        if node.types.meets(Types::OBJECT) && node.choices.is_none() =>
                    {
                        self.object(rules, map, seen)
                    }
                    _ => self.own_rules(node, value, seen),
                };
                self.leave();
                result
            }
            Route::Alias(target) if !self.is_dynamic() => self.reference(target, value, seen),
            _ => self.nested(node, value, seen),
        }
    }

    fn nested(&mut self, node: &'a Node, value: &Value, seen: Seen<'_>) -> Result<(), Stop> {
        self.enter(node)?;
        let result = match node.unevaluated(value) {
            None => self.keywords(node, value, seen),
            Some(rest) => self.tracked(value, seen, |check, own| {
                check.keywords(node, value, Some(own))?;
                check.unevaluated(rest, value, own)
            }),
        };
        self.leave();
        result
    }

    /// Applies every keyword of `node` but the `unevaluated` ones.
    #[inline]
    pub(super) fn keywords(&mut self, node: &'a Node, value: &Value, mut seen: Seen<'_>) -> Result<(), Stop> {
        self.own_rules(node, value, seen.as_deref_mut())?;
        node.applicators.iter().try_for_each(|applicator| self.apply(applicator, value, seen.as_deref_mut()))
    }

    #[inline]
    fn own_rules(&mut self, node: &'a Node, value: &Value, seen: Seen<'_>) -> Result<(), Stop> {
        if !self.admits(node.types, value)? {
            return match &node.choices {
                Some(choices) => self.wrong_choice(ErrorKind::WrongType, &[choices], value),
                None => self.wrong_type(node.types, value),
            };
        }
        if let Some(choices) = &node.choices
            && !choices.has(value, &mut self.budget)?
        {
            return self.wrong_choice(ErrorKind::UnknownVariant, &[choices], value);
        }
        match value {
            Value::Number(number) => {
                let Some(rules) = &node.number else { return Ok(()) };
                match rules.broken(number.0.as_bytes(), &mut self.budget)? {
                    Some(expected) => self.wrong_value(ErrorKind::OutOfRange, expected, value),
                    None => Ok(()),
                }
            }
            Value::String(text) => {
                let Some(rules) = &node.string else { return Ok(()) };
                match rules.broken(text, &self.program.regexes, &mut self.budget)? {
                    Some((kind @ ErrorKind::WrongLength, expected)) => {
                        self.fail(kind, expected, Found::Count(text.chars().count()))
                    }
                    Some((kind, expected)) => self.wrong_value(kind, expected, value),
                    None => Ok(()),
                }
            }
            Value::Array(items) => node.array.as_ref().map_or(Ok(()), |rules| self.array(rules, items, seen)),
            Value::Object(map) => node.object.as_ref().map_or(Ok(()), |rules| self.object(rules, map, seen)),
            Value::Null | Value::Bool(_) => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn admits(&mut self, types: Types, value: &Value) -> Result<bool, Stop> {
        match value {
            Value::Number(number) if !types.meets(Types::FRACTION) && types.meets(Types::INTEGER) => {
                let text = number.0.as_bytes();
                self.budget.spend(text.len() / 8).map(|()| is_integer(text))
            }
            _ => Ok(types.meets(Types::of(value))),
        }
    }

    fn apply(&mut self, applicator: &'a Applicator, value: &Value, mut seen: Seen<'_>) -> Result<(), Stop> {
        match applicator {
            Applicator::Reference(target) => self.reference(*target, value, seen),
            Applicator::DynamicReference { anchor, fallback } => {
                let target = self.dynamic_target(anchor, *fallback)?;
                self.reference(target, value, seen)
            }
            Applicator::AllOf(parts) => {
                parts.iter().try_for_each(|&part| self.reference(part, value, seen.as_deref_mut()))
            }
            Applicator::AnyOf(branches) => self.any_of(branches, value, seen),
            Applicator::OneOf(branches) => self.one_of(branches, value, seen),
            Applicator::Not(forbidden) => match self.fits_strictly(*forbidden, value, None)? {
                true => self.forbidden(*forbidden, value),
                false => Ok(()),
            },
            Applicator::Conditional([condition, then, otherwise]) => {
                let holds = self.fits_strictly(*condition, value, seen.as_deref_mut())?;
                self.reference(if holds { *then } else { *otherwise }, value, seen)
            }
            Applicator::Dependent(key, then) => {
                let applies = self.has_key(value, key)?;
                self.reference(if applies { *then } else { ANY }, value, seen)
            }
        }
    }

    pub(super) fn has_key(&mut self, value: &Value, key: &Text) -> Result<bool, Stop> {
        self.budget.spend(1 + value.child_count().min(64) / 4)?;
        Ok(value.as_object().is_some_and(|map| map.position(key.as_bytes()).is_some()))
    }

    /// The outermost resource in scope that has the anchor decides.
    pub(super) fn dynamic_target(&mut self, anchor: &Text, fallback: Id) -> Result<Id, Stop> {
        let mut key = (0, anchor.clone());
        for resource in self.scope.chunk_by(usize::eq) {
            self.budget.spend(1 + anchor.as_bytes().len() / 8)?;
            key.0 = resource[0];
            if let Some(&target) = self.program.dynamic_anchors.get(&key) {
                return Ok(target);
            }
        }
        Ok(fallback)
    }

    /// Applies a subschema that many ways may lead to.
    fn reference(&mut self, target: Id, value: &Value, seen: Seen<'_>) -> Result<(), Stop> {
        if self.budget.is_strained() && seen.is_none() && !self.is_dynamic() {
            self.remembered(target, value)
        } else {
            self.node(target, value, seen)
        }
    }

    #[cold]
    fn remembered(&mut self, target: Id, value: &Value) -> Result<(), Stop> {
        // A look-up takes as long as several plain steps.
        self.budget.spend(8)?;
        let key = (target, core::ptr::from_ref(value), self.allow_extra);
        match self.memo.get(&key) {
            Some(true) => return Ok(()),
            _ if self.explanation.is_some() => return self.node(target, value, None),
            Some(false) => return Err(Stop::Mismatch),
            None => {}
        }
        let result = self.node(target, value, None);
        if self.memo.len() == MEMO_SIZE {
            self.memo.clear();
        }
        self.memo.insert(key, passed(result)?);
        result
    }

    fn forbidden(&mut self, forbidden: Id, value: &Value) -> Result<(), Stop> {
        self.explaining()?;
        let node = self.program.resolved(forbidden);
        let schema = self.summary(node);
        self.wrong_value(ErrorKind::NoMatch, Expected::Text(&["anything but ", &schema].concat()), value)
    }
}
