//! Why a schema was refused.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use toolschema::error::Found;
use toolschema::json::JsonStr;

use crate::Value;

/// Why a schema could not be compiled. It displays as its location and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaError {
    kind: SchemaErrorKind,
    location: String,
    message: String,
}

/// The kind of a [`SchemaError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SchemaErrorKind {
    /// The text is not strict JSON.
    Syntax,
    /// A keyword has a value that JSON Schema does not allow.
    Invalid,
    /// A reference names nothing in the schema or the registered documents.
    Unresolved,
    /// References go round without ever stepping into the value.
    Loop,
    /// The schema needs an unknown draft or vocabulary, a feature that is off, or more than a limit allows.
    Unsupported,
}

impl SchemaError {
    /// The kind of fault.
    pub fn kind(&self) -> SchemaErrorKind {
        self.kind
    }

    /// Where it is, such as `#/properties/age/minimum`, after the URI if it is in a registered document.
    pub fn location(&self) -> &str {
        &self.location
    }
}

impl From<toolschema::Error> for SchemaError {
    fn from(error: toolschema::Error) -> Self {
        Self { kind: SchemaErrorKind::Syntax, location: "#".into(), message: error.to_string() }
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            SchemaErrorKind::Syntax => write!(f, "cannot read the schema: {}", self.message),
            _ => write!(f, "schema error at {}: {}", self.location, self.message),
        }
    }
}

impl core::error::Error for SchemaError {}

/// An error that points at the offending value. Its location is worked out only once, at the end.
pub(super) struct Fault<'a> {
    pub kind: SchemaErrorKind,
    pub culprit: &'a Value,
    pub message: String,
}

impl<'a> Fault<'a> {
    #[cold]
    pub(super) fn new(kind: SchemaErrorKind, culprit: &'a Value, message: impl fmt::Display) -> Self {
        Self { kind, culprit, message: message.to_string() }
    }

    #[cold]
    pub(super) fn expected(what: &str, culprit: &'a Value) -> Self {
        let excerpt = culprit.excerpt();
        Self::new(
            SchemaErrorKind::Invalid,
            culprit,
            format_args!("expected {what}, got {}", Found::Json(&excerpt)),
        )
    }

    pub(super) fn locate(self, mut documents: impl Iterator<Item = (&'a str, &'a Value)>) -> SchemaError {
        let located = documents
            .find_map(|(uri, document)| Some([uri, "#", &pointer(document, self.culprit)?].concat()));
        SchemaError { kind: self.kind, location: located.unwrap_or_default(), message: self.message }
    }
}

/// Text from a schema, fit to stand in a message.
pub(super) fn quoted(text: &str) -> impl fmt::Display {
    const LONGEST: usize = 200;
    let end = text.char_indices().nth(LONGEST).map_or(text.len(), |(at, _)| at);
    Value::from([&text[..end], if end < text.len() { "…" } else { "" }].concat())
}

/// The JSON Pointer from `document` to the very value `target`.
fn pointer(document: &Value, target: &Value) -> Option<String> {
    let (mut trail, mut value, mut next) = (Vec::new(), document, 0);
    while !core::ptr::eq(value, target) {
        (value, next) = match value.child(next) {
            Some((_, child)) => {
                trail.push((value, next));
                (child, 0)
            }
            None => trail.pop().map(|(parent, at)| (parent, at + 1))?,
        };
    }
    let token = |&(parent, at): &(&Value, usize)| match parent.child(at) {
        Some((Some(key), _)) => {
            let key = key.as_str().replace('~', "~0").replace('/', "~1");
            if key.len() > 200 || key.contains(char::is_control) {
                alloc::format!("/{}", Found::Text(JsonStr::verbatim(&key)))
            } else {
                ["/", &key].concat()
            }
        }
        _ => alloc::format!("/{at}"),
    };
    Some(trail.iter().map(token).collect())
}
