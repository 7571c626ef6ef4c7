//! How a schema is to be read.

use alloc::string::String;
use alloc::vec::Vec;

use super::{SchemaError, Validator, compile};
use crate::Value;

/// A version of JSON Schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draft {
    /// Draft 7.
    Draft7,
    /// Draft 2020-12.
    #[default]
    Draft2020_12,
}

/// Settings for compiling any number of schemas, from [`Validator::options`].
///
/// ```
/// use toolschema_ext::Validator;
///
/// let shared = r#"{"$defs": {"port": {"type": "integer", "maximum": 65535}}}"#.parse()?;
/// let options = Validator::options().document("shared.json", shared);
/// let validator = options.compile(r#"{"$ref": "shared.json#/$defs/port"}"#)?;
/// assert!(validator.is_valid_str("8080") && !validator.is_valid_str("80800"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ValidatorOptions {
    pub(super) draft: Draft,
    pub(super) ignore_formats: bool,
    pub(super) documents: Vec<(String, Value)>,
}

impl ValidatorOptions {
    /// The draft of a schema or document that has no `$schema`. The default is 2020-12.
    pub fn draft(mut self, draft: Draft) -> Self {
        self.draft = draft;
        self
    }

    /// Whether known formats are checked, as they are by default. `false` is the specification's annotation mode.
    pub fn assert_formats(mut self, assert: bool) -> Self {
        self.ignore_formats = !assert;
        self
    }

    /// Registers a document that `$ref` and `$schema` may name, by `uri` or by its own `$id`.
    pub fn document(mut self, uri: impl Into<String>, document: Value) -> Self {
        self.documents.push((uri.into(), document));
        self
    }

    /// Compiles schema text, which may start with a byte order mark.
    pub fn compile(&self, schema: &str) -> Result<Validator, SchemaError> {
        self.compile_value(schema.strip_prefix('\u{feff}').unwrap_or(schema).parse()?)
    }

    /// Compiles a schema that is already parsed.
    pub fn compile_value(&self, schema: Value) -> Result<Validator, SchemaError> {
        Ok(Validator { program: compile::compile(&schema, self)?, schema })
    }
}
