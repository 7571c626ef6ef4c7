//! The two kinds of result: a declared type, which the core decodes, and a [`Value`], which a [`Validator`] judges.

use core::fmt::Display;

use toolschema::decode::Scratch;
use toolschema::error::Problem;
use toolschema::{Coercion, DecodeOwned, Options, Report};

use super::choose::choose;
use super::repair::Coercions;
use super::{ExtractError, ExtractOptions, Extracted};
use crate::source::Source;
use crate::{Errors, Validator, Value};

/// What the policy needs to hear about a candidate.
#[derive(Default)]
pub(crate) struct Findings {
    pub errors: Errors,
    pub coercions: Coercions,
}

impl Report for Findings {
    fn problem(&mut self, problem: &Problem<'_>) {
        self.errors.problem(problem);
    }

    fn overflow(&mut self) {
        self.errors.overflow();
    }

    fn coerced(&mut self, path: &dyn Display, coercion: Coercion) {
        self.coercions.add(path, coercion);
    }
}

/// A schema, and the way from strict JSON to a `T` that fits it.
pub(crate) struct Target<'a, T> {
    pub source: Source<'a>,
    /// Stores a value that fits, and tells whether it did.
    read: fn(Source<'_>, &str, ExtractOptions, &mut Findings, &mut Option<T>) -> bool,
}

impl<T: DecodeOwned> Target<'_, T> {
    pub fn declared() -> Self {
        Self { source: Source::Declared(T::SCHEMA), read: decode }
    }
}

impl<'a> Target<'a, Value> {
    pub fn compiled(validator: &'a Validator) -> Self {
        Self { source: Source::Compiled(validator), read: validate }
    }
}

impl<T> Target<'_, T> {
    /// The policy is not generic, so each type adds only this to a program.
    pub fn extract(&self, reply: &str, options: ExtractOptions) -> Result<Extracted<T>, ExtractError> {
        let mut value = None;
        let repairs = choose(reply, self.source, options, &mut |json, findings| {
            (self.read)(self.source, json, options, findings, &mut value)
        })?;
        Ok(Extracted { value: value.expect("a candidate that was chosen was read"), repairs })
    }
}

fn decode<T: DecodeOwned>(
    _: Source<'_>,
    json: &str,
    options: ExtractOptions,
    findings: &mut Findings,
    place: &mut Option<T>,
) -> bool {
    let decoding = if options.coerce { Options::LENIENT } else { Options::STRICT };
    let decoding = if options.allow_extra { decoding.allow_extra() } else { decoding };
    decoding.decode_on_heap(json, &mut Scratch::default(), findings).map(|value| *place = Some(value)).is_ok()
}

fn validate(
    source: Source<'_>,
    json: &str,
    options: ExtractOptions,
    findings: &mut Findings,
    place: &mut Option<Value>,
) -> bool {
    let Source::Compiled(validator) = source else { return false };
    let coerced = || {
        let result = validator.coerce(json.parse()?, options.allow_extra);
        let is_strict = |(_, changes): &(Value, alloc::vec::Vec<(_, Coercion)>)| {
            changes.iter().all(|(_, coercion)| *coercion == Coercion::NullAsAbsent)
        };
        if !options.coerce && !result.as_ref().is_ok_and(is_strict) {
            validator.validate_with(&json.parse()?, options.allow_extra)?;
        }
        result
    };
    let Ok((value, changes)) = coerced().map_err(|errors| findings.errors = errors) else { return false };
    changes.iter().for_each(|(path, coercion)| findings.coercions.add(path, *coercion));
    *place = Some(value);
    true
}
