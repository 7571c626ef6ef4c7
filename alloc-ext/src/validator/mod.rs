//! A validator for JSON Schemas that arrive at run time.
//!
//! [`compile`] turns a schema into [`node`]s. [`check`] judges a [`Value`] against them, and is the authority.
//! [`stream`] is a short cut for text, which hands over to it whatever it cannot settle.

mod budget;
mod check;
mod choices;
mod coerce;
mod compile;
mod names;
mod node;
mod options;
mod regex;
mod scalar;
mod stream;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use toolschema::Coercion;

use self::node::Program;
use crate::{Errors, Value};

pub use self::compile::{SchemaError, SchemaErrorKind};
pub use self::options::{Draft, ValidatorOptions};

/// A compiled JSON Schema of draft 2020-12 or draft 7. It never does I/O, and threads can share it.
///
/// ```
/// use toolschema_ext::Validator;
///
/// let validator = Validator::new(r#"{"properties": {"seats": {"type": "integer", "maximum": 9}}}"#)?;
/// assert!(validator.validate_str(r#"{"seats": 2}"#).is_ok());
///
/// let errors = validator.validate_str(r#"{"seats": 12}"#).unwrap_err();
/// assert_eq!(errors.to_string(), "seats: expected at most 9, got 12");
/// # Ok::<(), toolschema_ext::SchemaError>(())
/// ```
#[derive(Clone)]
pub struct Validator {
    schema: Value,
    program: Program,
}

impl Validator {
    /// Compiles schema text. Without `$schema` it is read as draft 2020-12, and known formats are asserted.
    pub fn new(schema: &str) -> Result<Self, SchemaError> {
        Self::options().compile(schema)
    }

    /// Compiles a schema that is already parsed.
    pub fn from_value(schema: Value) -> Result<Self, SchemaError> {
        Self::options().compile_value(schema)
    }

    /// Chooses the draft, whether formats are asserted, and the documents that `$ref` may name.
    pub fn options() -> ValidatorOptions {
        ValidatorOptions::default()
    }

    /// The schema that was compiled.
    pub fn schema(&self) -> &Value {
        &self.schema
    }

    /// Whether `value` fits. One that reaches a limit does not.
    pub fn is_valid(&self, value: &Value) -> bool {
        check::Check::new(&self.program, value).is_valid(value)
    }

    /// Checks `value` and gives all its problems.
    pub fn validate(&self, value: &Value) -> Result<(), Errors> {
        check::Check::new(&self.program, value).validate(value)
    }

    /// Whether `text` is strict JSON that fits. As a rule no [`Value`] is built.
    pub fn is_valid_str(&self, text: &str) -> bool {
        stream::verdict(&self.program, text)
            .unwrap_or_else(|| text.parse().is_ok_and(|value| self.is_valid(&value)))
    }

    /// Checks strict JSON text and gives all its problems. As a rule no [`Value`] is built for text that fits.
    pub fn validate_str(&self, text: &str) -> Result<(), Errors> {
        match stream::verdict(&self.program, text) {
            Some(true) => Ok(()),
            _ => self.validate(&text.parse()?),
        }
    }

    /// Makes the lossless changes that the schema asks for, such as `"42"` to `42`, then validates.
    /// Gives the value, and the path and kind of each change.
    ///
    /// `allow_extra` lets members through where `additionalProperties` or `unevaluatedProperties` is `false`.
    /// [`Errors::is_limit`] tells a value that could not be judged from one that does not fit.
    ///
    /// ```
    /// use toolschema_ext::Validator;
    ///
    /// let validator = Validator::new(r#"{"items": {"type": "integer"}}"#)?;
    /// let (value, changes) = validator.coerce(r#"[1, "2"]"#.parse()?, false)?;
    /// assert_eq!(value.to_string(), "[1,2]");
    /// assert_eq!(changes, [("[1]".to_owned(), toolschema::Coercion::QuotedNumber)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn coerce(
        &self,
        value: Value,
        allow_extra: bool,
    ) -> Result<(Value, Vec<(String, Coercion)>), Errors> {
        coerce::coerce(&self.program, value, allow_extra)
    }

    /// As [`validate`](Self::validate), with [`coerce`](Self::coerce)'s meaning of `allow_extra`.
    pub(crate) fn validate_with(&self, value: &Value, allow_extra: bool) -> Result<(), Errors> {
        let mut check = check::Check::new(&self.program, value);
        check.allow_extra = allow_extra;
        check.validate(value)
    }
}

impl core::str::FromStr for Validator {
    type Err = SchemaError;

    fn from_str(schema: &str) -> Result<Self, SchemaError> {
        Self::new(schema)
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Validator").field(&self.schema).finish()
    }
}
