//! Lossless changes that make a model's value fit. Each is made only where a keyword would refuse the value as it is.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use toolschema::error::{Expected, Found, Problem, Step};
use toolschema::json::JsonStr;
use toolschema::{Coercion, DEPTH_LIMIT, ErrorKind, Report};

use super::budget::{self, Budget, Stop, passed};
use super::check::{Candidate, Check, limit_error};
use super::choices::Choices;
use super::node::{ANY, Applicator, Id, Node, ObjectRules, Program, ROOT, Types};
use crate::errors::path_of;
use crate::value::text::Text;
use crate::{Errors, Map, Number, Value};

type Changes = Vec<(String, Coercion)>;

pub(super) fn coerce(
    program: &Program,
    mut value: Value,
    allow_extra: bool,
) -> Result<(Value, Changes), Errors> {
    let checker = |budget| {
        let mut check = Check::with_budget(program, budget);
        check.allow_extra = allow_extra;
        check
    };
    let budget = Budget::new(&value, program.nodes.len()).measured();
    let mut mender =
        Mender { check: checker(budget), trail: Vec::new(), changes: Vec::new(), ambiguities: Vec::new() };
    match mender.settle(ROOT, &mut value) {
        Err(Stop::Limit(kind)) => return Err(limit_error(kind)),
        Ok(true) => return Ok((value, mender.changes)),
        _ => {}
    }
    if let Some((path, excerpt)) = mender.ambiguities.first() {
        let mut errors = Errors::new();
        let (kind, expected) = (ErrorKind::Ambiguous, Expected::Nothing);
        errors.problem(&Problem { kind, path, expected, found: Found::Json(excerpt) });
        return Err(errors);
    }
    let mut check = Check::new(program, &value);
    check.allow_extra = allow_extra;
    check.validate(&value)?;
    Ok((value, mender.changes))
}

struct Mender<'a> {
    check: Check<'a>,
    /// The keys and indices that lead to the value in hand.
    trail: Vec<Result<Text, usize>>,
    changes: Changes,
    /// The path and text of each value that branches would change in different ways.
    ambiguities: Vec<(String, String)>,
}

/// A value as one branch would have it.
struct Reading {
    value: Value,
    changes: Changes,
    ambiguities: Vec<(String, String)>,
}

impl<'a> Mender<'a> {
    fn fits(&mut self, id: Id, value: &Value) -> Result<bool, Stop> {
        self.check.memo.clear();
        self.check.fits(id, value, None)
    }

    /// Mends `value` unless it fits, and tells whether it fitted as it was.
    fn settle(&mut self, id: Id, value: &mut Value) -> Result<bool, Stop> {
        let fits = self.fits(id, value)?;
        if !fits || self.may_respell(value)? {
            self.mend(id, value)?;
        }
        Ok(fits)
    }

    /// Whether `value` holds an integer such as `3.0`, which is the one thing changed in a value that fits.
    fn may_respell(&mut self, value: &Value) -> Result<bool, Stop> {
        let mut steps = 0;
        let any = value.descendants().inspect(|_| steps += 1).any(|(_, part)| respelt(part).is_some());
        self.check.budget.spend(steps).map(|()| any)
    }

    fn path(&mut self) -> Result<String, Stop> {
        let path = path_of(self.trail.iter().map(|step| match step {
            Ok(key) => Step::Key(JsonStr::verbatim(key.as_str())),
            Err(index) => Step::Index(*index),
        }));
        self.check.budget.spend(path.len() / 4).map(|()| path)
    }

    fn record(&mut self, coercion: Coercion) -> Result<(), Stop> {
        let path = self.path()?;
        self.changes.push((path, coercion));
        Ok(())
    }

    fn mend(&mut self, id: Id, value: &mut Value) -> Result<(), Stop> {
        let node = &self.check.program.nodes[id];
        self.check.enter(node)?;
        self.scalar(node, value)?;
        // What always applies goes first, so that conditions and unions see the value as it will be.
        for applicator in &node.applicators {
            if let Applicator::DynamicReference { anchor, fallback } = applicator {
                let target = self.check.dynamic_target(anchor, *fallback)?;
                self.mend(target, value)?;
            } else if let Applicator::Reference(_) | Applicator::AllOf(_) = applicator {
                applicator.subschemas().iter().try_for_each(|&part| self.mend(part, value))?;
            }
        }
        self.children(node, value)?;
        node.applicators.iter().try_for_each(|applicator| self.choose(applicator, value))?;
        if let Some(rest) = node.unevaluated(value) {
            self.unevaluated(node, rest, value)?;
        }
        self.check.leave();
        Ok(())
    }

    fn scalar(&mut self, node: &Node, value: &mut Value) -> Result<(), Stop> {
        if let Value::String(text) = value
            && let Some((decoded, coercion)) = self.decoded(node, text)?
        {
            *value = decoded;
            self.record(coercion)?;
        }
        if node.types.meets(Types::INTEGER)
            && !node.types.meets(Types::FRACTION)
            && value.as_number().is_some()
        {
            self.check.budget.spend(budget::size(value))?;
            if let Some(integer) = respelt(value) {
                *value = integer.into();
            }
        }
        Ok(())
    }

    /// What a string that `node` refuses stands for.
    fn decoded(&mut self, node: &Node, text: &str) -> Result<Option<(Value, Coercion)>, Stop> {
        let choices = node.choices.as_deref();
        if node.types.meets(Types::STRING) {
            let Some(choices) = choices.filter(|choices| !choices.has_string(text)) else { return Ok(None) };
            self.check.budget.spend(choices.len())?;
            if let Some(name) = other_case(choices, text) {
                return Ok(Some((name.into(), Coercion::LetterCase)));
            }
        }
        self.check.budget.spend(text.len() / 8)?;
        let wants =
            |types| node.types.meets(types) && choices.is_none_or(|choices| !choices.others.is_empty());
        let (decoded, coercion) = match (text, text.trim_ascii_start().bytes().next()) {
            ("true" | "false", _) => (Value::Bool(text == "true"), Coercion::QuotedBool),
            (_, Some(first @ (b'{' | b'[')))
                if wants(if first == b'{' { Types::OBJECT } else { Types::ARRAY }) =>
            {
                match Value::parse_nested(text, DEPTH_LIMIT.saturating_sub(self.trail.len())) {
                    Ok(decoded) => (decoded, Coercion::EncodedJson),
                    Err(error) if error.kind().is_limit() => return Err(Stop::Limit(error.kind())),
                    Err(_) => return Ok(None),
                }
            }
            _ => match Number::new(text) {
                Some(number) => (number.into(), Coercion::QuotedNumber),
                None => return Ok(None),
            },
        };
        let is_listed = |choices: &Choices| choices.has(&decoded, &mut self.check.budget);
        let is_wanted = (!node.types.meets(Types::STRING) || choices.map_or(Ok(false), is_listed)?)
            && self.check.admits(node.types, &decoded)?;
        Ok(is_wanted.then_some((decoded, coercion)))
    }

    fn child(&mut self, id: Id, step: Result<Text, usize>, child: &mut Value) -> Result<(), Stop> {
        if id != ANY {
            self.trail.push(step);
            self.mend(id, child)?;
            self.trail.pop();
        }
        Ok(())
    }

    fn children(&mut self, node: &'a Node, value: &mut Value) -> Result<(), Stop> {
        match (value, &node.array, &node.object) {
            (Value::Array(items), Some(rules), _) => {
                self.check.budget.spend(items.len())?;
                let mut items = items.iter_mut().enumerate();
                items.try_for_each(|(at, item)| self.child(rules.item(at).unwrap_or(ANY), Err(at), item))
            }
            (Value::Object(map), _, Some(rules)) => self.members(rules, map),
            _ => Ok(()),
        }
    }

    fn members(&mut self, rules: &'a ObjectRules, map: &mut Map) -> Result<(), Stop> {
        let mut absent = Vec::new();
        for (at, (key, member)) in map.iter_mut().enumerate() {
            self.check.budget.spend(1 + key.len() / 8)?;
            let property =
                rules.properties.find(key.as_bytes(), at).map(|(_, property)| *property).unwrap_or_default();
            let mut evaluated = property.schema.is_some();
            if let Some(id) = property.schema {
                if member.is_null() && !property.required && !self.fits(id, member)? {
                    absent.push(at);
                    self.trail.push(Ok(Text::new(key)));
                    self.record(Coercion::NullAsAbsent)?;
                    self.trail.pop();
                    continue;
                }
                self.child(id, Ok(Text::new(key)), member)?;
            }
            for &(regex, id) in &rules.patterns {
                if self.check.program.regexes[regex].is_match(key, &mut self.check.budget)? {
                    evaluated = true;
                    self.child(id, Ok(Text::new(key)), member)?;
                }
            }
            if let Some(id) = rules.additional.filter(|_| !evaluated) {
                self.child(id, Ok(Text::new(key)), member)?;
            }
        }
        if !absent.is_empty() {
            let (mut absent, mut places) = (absent.into_iter().peekable(), 0..);
            map.retain(|_, _| places.next().is_none_or(|at| absent.next_if_eq(&at).is_none()));
        }
        Ok(())
    }

    fn unevaluated(&mut self, node: &'a Node, rest: Id, value: &mut Value) -> Result<(), Stop> {
        let mut seen = vec![false; value.child_count()];
        self.check.memo.clear();
        self.check.budget.spend(seen.len())?;
        if !passed(self.check.keywords(node, value, Some(&mut seen)))? {
            return Ok(());
        }
        match value {
            Value::Array(items) => (items.iter_mut().enumerate().filter(|(at, _)| !seen[*at]))
                .try_for_each(|(at, item)| self.child(rest, Err(at), item)),
            Value::Object(map) => (map.iter_mut().zip(seen).filter(|(_, seen)| !seen))
                .try_for_each(|((key, member), _)| self.child(rest, Ok(Text::new(key)), member)),
            _ => Ok(()),
        }
    }

    /// Follows an applicator whose subschema depends on the value.
    fn choose(&mut self, applicator: &Applicator, value: &mut Value) -> Result<(), Stop> {
        match applicator {
            Applicator::AnyOf(branches) | Applicator::OneOf(branches) => {
                // It takes as much stack as two subschemas.
                self.check.nesting += 1;
                self.union(branches, value)?;
                self.check.nesting -= 1;
                Ok(())
            }
            Applicator::Conditional([condition, then, otherwise]) => {
                self.check.memo.clear();
                let holds = self.check.fits_strictly(*condition, value, None)?;
                self.mend(if holds { *then } else { *otherwise }, value)
            }
            Applicator::Dependent(key, then) if self.check.has_key(value, key)? => self.mend(*then, value),
            _ => Ok(()),
        }
    }

    fn union(&mut self, branches: &[Id], value: &mut Value) -> Result<(), Stop> {
        for &branch in branches {
            if self.fits(branch, value)? {
                return if self.may_respell(value)? { self.mend(branch, value) } else { Ok(()) };
            }
        }
        let (mut chosen, mut ambiguous) = (None::<Reading>, false);
        let mut hopeful = Vec::new();
        for &branch in branches {
            if !self.is_hopeless(branch, value)? {
                hopeful.push(branch);
            }
        }
        // If no branch fits, the closest is kept, so that the errors speak only of what could not be mended.
        let mut candidates = self.check.candidates(&hopeful, value)?;
        if candidates.is_empty() {
            candidates = self.check.candidates(branches, value)?;
            hopeful.extend(Candidate::closest(&candidates).map(|candidate| candidate.id));
        }
        let closest = Candidate::closest(&candidates).map(|candidate| candidate.id);
        let mut fallback = None;
        for branch in hopeful {
            let reading = self.reading(branch, value)?;
            ambiguous |= !reading.ambiguities.is_empty() && reading.value.child_count() == 0;
            if self.fits(branch, &reading.value)? {
                ambiguous |= chosen.as_ref().is_some_and(|first| first.value != reading.value);
                chosen.get_or_insert(reading);
            } else if Some(branch) == closest || (closest.is_none() && !reading.changes.is_empty()) {
                fallback.get_or_insert(reading);
            }
        }
        if ambiguous {
            let path = self.path()?;
            self.ambiguities.push((path, value.excerpt()));
        } else if let Some(reading) = chosen.or(fallback) {
            *value = reading.value;
            self.changes.extend(reading.changes);
            self.ambiguities.extend(reading.ambiguities);
        }
        Ok(())
    }

    /// Whether a missing key or a wrong tag rules a branch out. Without this, a tree of tagged unions would be
    /// mended once for every way down it.
    fn is_hopeless(&mut self, branch: Id, value: &Value) -> Result<bool, Stop> {
        let program = self.check.program;
        let node = program.resolved(branch);
        let (Some(rules), Some(map)) = (&node.object, value.as_object()) else { return Ok(false) };
        self.check.budget.spend(rules.properties.len())?;
        Ok(rules.properties.iter().any(|(key, property)| {
            match (map.get(key), program.tag(node, key.as_bytes())) {
                (None, _) => property.required,
                (Some(Value::String(text)), Some(tag)) => {
                    tag.others.is_empty() && other_case(tag, text).is_none()
                }
                _ => false,
            }
        }))
    }

    fn reading(&mut self, branch: Id, value: &Value) -> Result<Reading, Stop> {
        self.check.budget.spend(2 * budget::size(value))?;
        let (mut value, changes, ambiguities) = (value.clone(), self.changes.len(), self.ambiguities.len());
        self.mend(branch, &mut value)?;
        Ok(Reading {
            value,
            changes: self.changes.split_off(changes),
            ambiguities: self.ambiguities.split_off(ambiguities),
        })
    }
}

/// The one listed string that differs from `text` only in ASCII letter case.
fn other_case<'c>(choices: &'c Choices, text: &str) -> Option<&'c str> {
    let mut alike =
        choices.strings.iter().map(|(name, _)| name).filter(|name| name.eq_ignore_ascii_case(text));
    alike.next().filter(|_| alike.next().is_none())
}

/// The plain spelling of an integer that is written with a point or an exponent.
fn respelt(value: &Value) -> Option<Number> {
    let number = value
        .as_number()
        .filter(|number| number.0.as_bytes().iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')))?;
    let (negative, magnitude) = number.exact().scaled(0).ok()?;
    Some(Number::integer(negative, magnitude))
}
