//! Reads the keywords of one subschema, and refuses values that JSON Schema does not allow.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::slice;

use toolschema::error::Comparison;
use toolschema::format::Format;

use super::error::{Fault, quoted};
use super::references::{Reference, text};
use super::{Compiler, Outcome, SchemaErrorKind};
use crate::validator::budget::Budget;
use crate::validator::choices::Choices;
use crate::validator::node::{ANY, Applicator, Id, Node, Property, Span, Types};
use crate::validator::regex::Regex;
use crate::value::text::Text;
use crate::{Map, Number, Value};

const DISTINCT_NAMES: &str = "a list of distinct strings";

impl<'a> Compiler<'a> {
    pub(super) fn keywords(&mut self, id: Id, node: &mut Node, schema: &'a Map) -> Outcome<'a> {
        let dialect = self.resources[node.resource].dialect;
        let only_reference = dialect.classic && schema.contains_key("$ref");
        for (keyword, value) in schema.members() {
            let keyword = keyword.as_bytes();
            if only_reference && !matches!(keyword, b"$ref" | b"definitions") {
                continue;
            }
            match keyword {
                b"description" | b"$comment" => _ = text(value)?,
                b"title" => node.label = Some(Text::new(text(value)?)),
                b"format" => {
                    if let Some(format) = Format::named(text(value)?).filter(|_| dialect.formats) {
                        node.string.get_or_insert_default().format = Some(format);
                    }
                }
                b"$ref" | b"$dynamicRef" if keyword == b"$ref" || !dialect.classic => {
                    let slot = node.applicators.len();
                    self.references.push(Reference { value, node: id, slot, dynamic: keyword != b"$ref" });
                    node.applicators.push(Applicator::Reference(ANY));
                }
                b"$recursiveRef" if !dialect.classic => {
                    let message = "`$recursiveRef` belongs to draft 2019-09; use `$dynamicRef` or `$ref`";
                    return Err(Fault::new(SchemaErrorKind::Unsupported, value, message));
                }
                b"$defs" | b"definitions" if keyword == b"definitions" || !dialect.classic => {
                    object(value)?.values().for_each(|schema| _ = self.subschema(schema, node.resource));
                }
                b"unevaluatedItems" if dialect.unevaluated && !dialect.classic => {
                    node.array.get_or_insert_default().unevaluated =
                        Some(self.subschema(value, node.resource));
                }
                b"unevaluatedProperties" if dialect.unevaluated && !dialect.classic => {
                    node.object.get_or_insert_default().unevaluated =
                        Some(self.subschema(value, node.resource));
                }
                b"dependentRequired" | b"dependentSchemas" if dialect.classic => {}
                b"prefixItems" if dialect.item_lists => {}
                _ if dialect.validation && self.assertion(node, keyword, value, schema)? => {}
                _ if dialect.applicators => self.applicator(node, keyword, value, schema)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads a keyword of the validation vocabulary, if it is one.
    fn assertion(
        &mut self,
        node: &mut Node,
        keyword: &[u8],
        value: &'a Value,
        schema: &Map,
    ) -> Outcome<'a, bool> {
        let mut bound = |comparison, number| node.number.get_or_insert_default().add(comparison, number);
        match keyword {
            b"type" => node.types = types(value)?,
            b"enum" => {
                let mut choices = Choices::new(list(value)?);
                if let Some(constant) = schema.get("const") {
                    let is_listed = choices.has(constant, &mut Budget::fixed(usize::MAX)) == Ok(true);
                    choices = Choices::new(if is_listed { slice::from_ref(constant) } else { &[] });
                }
                node.choices = Some(Box::new(choices));
            }
            b"const" if schema.contains_key("enum") => {}
            b"const" => node.choices = Some(Box::new(Choices::new(slice::from_ref(value)))),
            b"minimum" => bound(Comparison::AtLeast, number(value)?),
            b"maximum" => bound(Comparison::AtMost, number(value)?),
            b"exclusiveMinimum" => bound(Comparison::Above, number(value)?),
            b"exclusiveMaximum" => bound(Comparison::Below, number(value)?),
            b"multipleOf" => bound(Comparison::MultipleOf, divisor(value)?),
            b"minLength" => node.string.get_or_insert_default().length.min = count(value)?,
            b"maxLength" => node.string.get_or_insert_default().length.max = count(value)?,
            b"pattern" => {
                node.string.get_or_insert_default().pattern = Some(self.regex(text(value)?, value)?)
            }
            b"minItems" => node.array.get_or_insert_default().length.min = count(value)?,
            b"maxItems" => node.array.get_or_insert_default().length.max = count(value)?,
            b"uniqueItems" => {
                let unique = value.as_bool().ok_or_else(|| Fault::expected("a boolean", value))?;
                node.array.get_or_insert_default().unique = unique;
            }
            b"minProperties" => node.object.get_or_insert_default().size.min = count(value)?,
            b"maxProperties" => node.object.get_or_insert_default().size.max = count(value)?,
            b"required" => {
                // `properties` goes first wherever it stands, so that the names keep its order.
                let declared =
                    schema.get("properties").and_then(Value::as_object).map_or(&[][..], Map::members);
                let rules = node.object.get_or_insert_default();
                if rules.properties.len() == 0 {
                    rules.properties.reserve(declared.len());
                    for (name, _) in declared {
                        rules.properties.entry(name.as_bytes(), || name.clone(), Property::default());
                    }
                }
                let malformed = || Fault::expected(DISTINCT_NAMES, value);
                for name in value.as_array().ok_or_else(malformed)? {
                    let name = name.as_str().ok_or_else(malformed)?;
                    let property =
                        rules.properties.entry(name.as_bytes(), || Text::new(name), Property::default());
                    if core::mem::replace(&mut property.required, true) {
                        return Err(malformed());
                    }
                    rules.required_count += 1;
                }
            }
            b"dependentRequired" => {
                for (key, companions) in object(value)?.members() {
                    node.object.get_or_insert_default().companions.push((key.clone(), names(companions)?));
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads a keyword of the applicator vocabulary, if it is one.
    fn applicator(
        &mut self,
        node: &mut Node,
        keyword: &[u8],
        value: &'a Value,
        schema: &'a Map,
    ) -> Outcome<'a> {
        let resource = node.resource;
        let dialect = self.resources[resource].dialect;
        match keyword {
            b"properties" => {
                let (declared, properties) =
                    (object(value)?, &mut node.object.get_or_insert_default().properties);
                properties.reserve(declared.len().saturating_sub(properties.len()));
                for (name, schema) in declared.members() {
                    let schema = Some(self.subschema(schema, resource));
                    properties.entry(name.as_bytes(), || name.clone(), Property::default()).schema = schema;
                }
            }
            b"patternProperties" => {
                for (pattern, schema) in object(value)? {
                    let entry = (self.regex(pattern, schema)?, self.subschema(schema, resource));
                    node.object.get_or_insert_default().patterns.push(entry);
                }
            }
            b"additionalProperties" => {
                node.object.get_or_insert_default().additional = Some(self.subschema(value, resource));
            }
            b"propertyNames" => {
                node.object.get_or_insert_default().keys = Some(self.subschema(value, resource))
            }
            b"dependentSchemas" | b"dependencies" => {
                for (key, then) in object(value)?.members() {
                    if keyword == b"dependencies" && then.as_array().is_some() {
                        node.object.get_or_insert_default().companions.push((key.clone(), names(then)?));
                    } else {
                        node.applicators
                            .push(Applicator::Dependent(key.clone(), self.subschema(then, resource)));
                    }
                }
            }
            b"items" if value.as_array().is_some() => {
                if !dialect.item_lists {
                    return Err(Fault::expected(
                        "one schema (draft 2020-12 lists them in `prefixItems`)",
                        value,
                    ));
                }
                let rules = node.array.get_or_insert_default();
                rules.prefix = self.subschemas(value, resource)?;
                rules.rest = schema.get("additionalItems").map(|rest| self.subschema(rest, resource));
            }
            b"items" => node.array.get_or_insert_default().rest = Some(self.subschema(value, resource)),
            b"prefixItems" => node.array.get_or_insert_default().prefix = self.subschemas(value, resource)?,
            b"contains" => {
                let limit = |keyword| schema.get(keyword).filter(|_| dialect.validation && !dialect.classic);
                let min = limit("minContains").map_or(Ok(1), count)?;
                let max = limit("maxContains").map_or(Ok(usize::MAX), count)?;
                node.array.get_or_insert_default().contains =
                    Some((self.subschema(value, resource), Span { min, max }));
            }
            b"allOf" => node.applicators.push(Applicator::AllOf(self.subschemas(value, resource)?)),
            b"anyOf" => node.applicators.push(Applicator::AnyOf(self.subschemas(value, resource)?)),
            b"oneOf" => node.applicators.push(Applicator::OneOf(self.subschemas(value, resource)?)),
            b"not" => node.applicators.push(Applicator::Not(self.subschema(value, resource))),
            b"if" => {
                let part = |keyword| schema.get(keyword).map_or(ANY, |part| self.subschema(part, resource));
                node.applicators.push(Applicator::Conditional(["if", "then", "else"].map(part)));
            }
            // Alone these do nothing, but a reference may name what is in them.
            b"then" | b"else" if !schema.contains_key("if") => _ = self.subschema(value, resource),
            _ => {}
        }
        Ok(())
    }

    fn subschemas(&mut self, value: &'a Value, resource: usize) -> Outcome<'a, Vec<Id>> {
        match value.as_array() {
            Some(schemas @ [_, ..]) => {
                Ok(schemas.iter().map(|schema| self.subschema(schema, resource)).collect())
            }
            _ => Err(Fault::expected("a list of one or more schemas", value)),
        }
    }

    fn regex(&mut self, source: &'a str, culprit: &'a Value) -> Outcome<'a, usize> {
        let regexes = &mut self.program.regexes;
        let at = *self.patterns.entry(source).or_insert(regexes.len());
        if at == regexes.len() {
            regexes.push(Regex::new(source, &mut self.pattern_memory).map_err(|(kind, cause)| {
                Fault::new(kind, culprit, format_args!("the pattern {} {cause}", quoted(source)))
            })?);
        }
        Ok(at)
    }
}

fn object(value: &Value) -> Outcome<'_, &Map> {
    value.as_object().ok_or_else(|| Fault::expected("an object", value))
}

fn list(value: &Value) -> Outcome<'_, &[Value]> {
    value.as_array().ok_or_else(|| Fault::expected("a list", value))
}

fn number(value: &Value) -> Outcome<'_, &Number> {
    value.as_number().ok_or_else(|| Fault::expected("a number", value))
}

fn divisor(value: &Value) -> Outcome<'_, &Number> {
    let divisor = number(value)?;
    let is_usable =
        !divisor.as_str().starts_with('-') && divisor.exact().is_multiple_of(divisor.exact()).is_some();
    if is_usable {
        Ok(divisor)
    } else {
        Err(Fault::expected("a number above 0, of at most 37 digits", value))
    }
}

/// No count reaches `usize::MAX`, so larger limits mean the same as it.
fn count(value: &Value) -> Outcome<'_, usize> {
    match (value.as_u64(), value.as_number()) {
        (Some(count), _) => Ok(count.try_into().unwrap_or(usize::MAX)),
        (_, Some(huge)) if huge.is_integer() && !huge.as_str().starts_with('-') => Ok(usize::MAX),
        _ => Err(Fault::expected("an integer of at least 0", value)),
    }
}

fn names(value: &Value) -> Outcome<'_, Vec<Text>> {
    let mut seen = BTreeSet::new();
    let distinct = |name| Value::as_str(name).filter(|name| seen.insert(*name)).map(Text::new);
    let names = value.as_array().and_then(|names| names.iter().map(distinct).collect());
    names.ok_or_else(|| Fault::expected(DISTINCT_NAMES, value))
}

fn types(value: &Value) -> Outcome<'_, Types> {
    let names = value.as_array().filter(|names| !names.is_empty()).unwrap_or(slice::from_ref(value));
    names.iter().try_fold(Types::NONE, |types, name| match name.as_str().and_then(Types::named) {
        Some(named) => Ok(Types(types.0 | named.0)),
        None => Err(Fault::expected(
            r#""string", "number", "integer", "boolean", "array", "object" or "null""#,
            name,
        )),
    })
}
