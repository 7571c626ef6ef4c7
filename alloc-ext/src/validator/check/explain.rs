//! Writes mismatches down, in the core's words.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toolschema::error::{Expected, Found, Problem, Step};
use toolschema::json::JsonStr;
use toolschema::{ErrorKind, Report};

use super::Check;
use crate::errors::path_of;
use crate::validator::budget::Stop;
use crate::validator::choices::Choices;
use crate::validator::node::{NEVER, Node, ObjectRules, ROOT, Types};
use crate::{Errors, Value};

/// The steps that it takes to weigh one name for "did you mean".
const SUGGESTING: usize = 16;
/// The core clips what came from the input, but a run-time schema's own text may be of any length too.
const LONGEST_MESSAGE: usize = 1500;

pub(super) struct Explanation<'a> {
    root: &'a Value,
    /// The place of each item or member on the way from the root to the value in hand.
    trail: Vec<usize>,
    /// What to add to each line.
    note: String,
    errors: Errors,
    /// Mismatches met, repeats included.
    pub count: usize,
}

pub(in crate::validator) fn limit_error(kind: ErrorKind) -> Errors {
    let mut errors = Errors::new();
    errors.problem(&Problem { kind, path: "", expected: Expected::Nothing, found: Found::Nothing });
    errors
}

impl<'a> Check<'a> {
    /// Judges quietly, and walks again for the reasons if the value does not fit.
    pub(in crate::validator) fn validate(mut self, root: &'a Value) -> Result<(), Errors> {
        match self.node(ROOT, root, None) {
            Ok(()) => return Ok(()),
            Err(Stop::Limit(kind)) => return Err(limit_error(kind)),
            Err(Stop::Mismatch) => {}
        }
        let explanation =
            Explanation { root, trail: Vec::new(), note: String::new(), errors: Errors::new(), count: 0 };
        self.explanation = Some(Box::new(explanation));
        let result = self.node(ROOT, root, None);
        let mut errors = self.explanation.map(|explanation| explanation.errors).unwrap_or_default();
        // The verdict stands even if a limit cuts the reasons short.
        if errors.is_empty() {
            errors = Errors::message(ErrorKind::NoMatch, "", "the value does not fit the schema");
        } else if result.is_err() {
            errors.overflow();
        }
        Err(errors)
    }

    /// Ends a quiet walk, before any work is spent on words.
    #[inline]
    pub(super) fn explaining(&self) -> Result<(), Stop> {
        if self.explanation.is_some() { Ok(()) } else { Err(Stop::Mismatch) }
    }

    /// Runs `work` on the item or member at `at`.
    pub(super) fn inside(
        &mut self,
        at: usize,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.explanation.iter_mut().for_each(|explanation| explanation.trail.push(at));
        let result = work(self);
        self.explanation.iter_mut().for_each(|explanation| _ = explanation.trail.pop());
        result
    }

    /// Adds `note` to each line that `work` writes.
    pub(super) fn noting(
        &mut self,
        note: &str,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let outer = self
            .explanation
            .as_mut()
            .map(|explanation| core::mem::replace(&mut explanation.note, note.into()));
        let result = work(self);
        self.explanation.iter_mut().zip(outer).for_each(|(explanation, outer)| explanation.note = outer);
        result
    }

    pub(super) fn fail(
        &mut self,
        kind: ErrorKind,
        expected: Expected<'_>,
        found: Found<'_>,
    ) -> Result<(), Stop> {
        self.fail_at(None, kind, expected, found)
    }

    pub(super) fn missing_key(&mut self, key: &str, cause: Found<'_>) -> Result<(), Stop> {
        self.fail_at(Some(key), ErrorKind::MissingKey, Expected::Nothing, cause)
    }

    #[cold]
    pub(super) fn fail_at(
        &mut self,
        key: Option<&str>,
        kind: ErrorKind,
        expected: Expected<'_>,
        found: Found<'_>,
    ) -> Result<(), Stop> {
        let Some(Explanation { root, trail, note, errors, count }) = self.explanation.as_deref_mut() else {
            return Err(Stop::Mismatch);
        };
        let steps = trail.iter().scan(*root, |value, &at| {
            let (key, child) = value.child(at)?;
            *value = child;
            Some(key.map_or(Step::Index(at), |key| Step::Key(JsonStr::verbatim(key.as_str()))))
        });
        let path = path_of(steps.chain(key.map(|key| Step::Key(JsonStr::verbatim(key)))));
        let mut line = format!("{}{note}", Problem { kind, path: &path, expected, found });
        let length = line.len();
        if let Some((end, _)) = line.char_indices().nth(path.len() + LONGEST_MESSAGE) {
            line.replace_range(end.., "…");
        }
        *count += 1;
        if errors.iter().all(|known| known.line() != line) {
            errors.push(kind, &path, &line);
        }
        if errors.is_incomplete() { Err(Stop::Mismatch) } else { self.budget.spend(64 + length) }
    }

    #[cold]
    pub(super) fn wrong_value(
        &mut self,
        kind: ErrorKind,
        expected: Expected<'_>,
        value: &Value,
    ) -> Result<(), Stop> {
        self.explaining()?;
        match value {
            Value::String(text) => self.fail(kind, expected, Found::Text(JsonStr::verbatim(text))),
            _ => {
                let excerpt = value.excerpt();
                self.fail(kind, expected, Found::Json(&excerpt))?;
                self.budget.spend(excerpt.len() / 8)
            }
        }
    }

    #[cold]
    pub(super) fn wrong_type(&mut self, types: Types, value: &Value) -> Result<(), Stop> {
        self.explaining()?;
        let kind = if types == Types::NONE { ErrorKind::NoMatch } else { ErrorKind::WrongType };
        self.wrong_value(kind, Expected::Text(&types.phrase()), value)
    }

    /// Says that `value` is in none of `lists`.
    #[cold]
    pub(super) fn wrong_choice(
        &mut self,
        kind: ErrorKind,
        lists: &[&Choices],
        value: &Value,
    ) -> Result<(), Stop> {
        self.explaining()?;
        self.budget.spend(lists.iter().map(|choices| choices.len() * SUGGESTING).sum())?;
        let strings = strings(lists);
        if lists.iter().all(|choices| choices.others.is_empty()) {
            return self.wrong_value(kind, Expected::Names(&&strings[..]), value);
        }
        self.wrong_value(kind, Expected::Values(&listing(lists)), value)
    }

    pub(super) fn unknown_key(&mut self, key: &str, rules: Option<&ObjectRules>) -> Result<(), Stop> {
        self.explaining()?;
        let found = Found::Text(JsonStr::verbatim(key));
        let Some(rules) = rules else { return self.fail(ErrorKind::UnknownKey, Expected::Nothing, found) };
        self.budget.spend(rules.properties.len() * SUGGESTING)?;
        let allowed =
            rules.properties.iter().filter(|(_, property)| property.schema.is_some_and(|id| id != NEVER));
        let names: Vec<&str> = allowed.map(|(name, _)| name).collect();
        let names = &names[..];
        let listed = Expected::Names(&names);
        let Some(&(regex, _)) = rules.patterns.first() else {
            return self.fail(ErrorKind::UnknownKey, listed, found);
        };
        let lead = if names.is_empty() { String::new() } else { format!("{listed} or ") };
        let expected = format!("{lead}{}", Expected::Pattern(&self.program.regexes[regex].source));
        self.fail(ErrorKind::UnknownKey, Expected::Text(&expected), found)
    }

    /// A few words for what a subschema takes.
    pub(super) fn summary(&self, node: &Node) -> String {
        let is_plain = node.applicators.is_empty()
            && node.number.is_none()
            && node.string.is_none()
            && node.array.is_none();
        match (&node.choices, &node.label, &node.object) {
            (Some(choices), ..) => Expected::Values(&listing(&[choices])).to_string(),
            (_, Some(label), _) => {
                format!("a value that fits {}", Found::Text(JsonStr::verbatim(label.as_str())))
            }
            (.., None) if is_plain && node.types != Types::ALL => node.types.phrase(),
            (.., Some(rules))
                if is_plain && rules.properties.iter().all(|(_, property)| property.schema.is_none()) =>
            {
                let keys = rules
                    .properties
                    .iter()
                    .take(8)
                    .map(|(key, _)| Found::Text(JsonStr::verbatim(key)).to_string());
                let keys: Vec<String> = keys.collect();
                if keys.is_empty() {
                    SUBSCHEMA.into()
                } else {
                    format!("an object with {}", keys.join(" and "))
                }
            }
            _ => SUBSCHEMA.into(),
        }
    }
}

const SUBSCHEMA: &str = "what the schema describes there";

/// The strings in `lists`, each once.
pub(super) fn strings<'c>(lists: &[&'c Choices]) -> Vec<&'c str> {
    let mut met = alloc::collections::BTreeSet::new();
    lists
        .iter()
        .flat_map(|choices| choices.strings.iter())
        .map(|(name, _)| name)
        .filter(|name| met.insert(*name))
        .collect()
}

/// The first choices as a JSON array: more than a message shows.
fn listing(lists: &[&Choices]) -> String {
    let values = lists.iter().flat_map(|choices| {
        choices.strings.iter().map(|(name, _)| Value::from(name)).chain(choices.others.iter().cloned())
    });
    values.take(32).collect::<Value>().to_string()
}
