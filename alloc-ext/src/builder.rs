//! Describes an object at run time, field by field.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Map, SchemaError, Validator, Value};

/// A named object whose fields are known only at run time. It is closed unless
/// [`allow_extra`](Self::allow_extra) opens it, and a field that is added again replaces the earlier one.
///
/// ```
/// use toolschema_ext::{FieldType, ObjectSchema};
///
/// let address = ObjectSchema::new("Address").required("city", FieldType::String, "");
/// let person = ObjectSchema::new("Person")
///     .required("name", FieldType::String, "Full name")
///     .optional("homes", FieldType::array_of(address), "Past and present")
///     .build()?;
///
/// let errors = person.validate_str(r#"{"name": "Ada", "homes": [{}]}"#).unwrap_err();
/// assert_eq!(errors.to_string(), "homes[0].city: missing required key");
/// # Ok::<(), toolschema_ext::SchemaError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ObjectSchema {
    name: String,
    description: String,
    properties: Map,
    /// Whether each property is required.
    required: Map,
    allow_extra: bool,
}

/// What a field of an [`ObjectSchema`] holds. Another `ObjectSchema` converts to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum FieldType {
    /// Any string.
    String,
    /// Any number.
    Number,
    /// A number without a fraction.
    Integer,
    /// `true` or `false`.
    Boolean,
    /// An array of anything. [`array_of`](Self::array_of) says of what.
    Array,
    /// An object with any members.
    Object,
    /// What this JSON Schema allows.
    Schema(Map),
}

impl FieldType {
    /// An array whose items are all `items`.
    pub fn array_of(items: impl Into<Self>) -> Self {
        Self::Array.with("items", items.into().keywords())
    }

    /// One of these strings.
    pub fn one_of(choices: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::String
            .with("enum", choices.into_iter().map(|choice| Value::from(choice.as_ref())).collect::<Value>())
    }

    /// Adds any keyword, as in `FieldType::Integer.with("minimum", 1)`.
    #[must_use]
    pub fn with(self, keyword: &str, value: impl Into<Value>) -> Self {
        let mut keywords = self.keywords();
        keywords.insert(keyword, value);
        Self::Schema(keywords)
    }

    fn keywords(self) -> Map {
        let name = match self {
            Self::String => "string",
            Self::Number => "number",
            Self::Integer => "integer",
            Self::Boolean => "boolean",
            Self::Array => "array",
            Self::Object => "object",
            Self::Schema(keywords) => return keywords,
        };
        Map::from_iter([("type", name)])
    }

    fn with_text(self, keyword: &str, text: &str) -> Self {
        if text.is_empty() { self } else { self.with(keyword, text) }
    }
}

impl From<ObjectSchema> for FieldType {
    fn from(object: ObjectSchema) -> Self {
        let required: Vec<&str> =
            object.required.iter().filter(|(_, flag)| **flag == true).map(|(name, _)| name).collect();
        let open = Self::Object
            .with_text("title", &object.name)
            .with_text("description", &object.description)
            .with("properties", object.properties)
            .with("required", required);
        if object.allow_extra { open } else { open.with("additionalProperties", false) }
    }
}

/// The JSON Schema.
impl From<ObjectSchema> for Value {
    fn from(object: ObjectSchema) -> Self {
        FieldType::from(object).keywords().into()
    }
}

impl ObjectSchema {
    /// An object without fields. The name becomes the schema's `title`.
    pub fn new(name: impl Into<String>) -> Self {
        let (properties, required) = (Map::new(), Map::new());
        Self { name: name.into(), description: String::new(), properties, required, allow_extra: false }
    }

    /// Says what the object is.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.description = description.into();
        self
    }

    /// Adds a field. An empty description is left out.
    pub fn field(
        mut self,
        name: &str,
        holds: impl Into<FieldType>,
        required: bool,
        description: &str,
    ) -> Self {
        self.properties.insert(name, holds.into().with_text("description", description).keywords());
        self.required.insert(name, required);
        self
    }

    /// Adds a field that must be present.
    pub fn required(self, name: &str, holds: impl Into<FieldType>, description: &str) -> Self {
        self.field(name, holds, true, description)
    }

    /// Adds a field that may be left out.
    pub fn optional(self, name: &str, holds: impl Into<FieldType>, description: &str) -> Self {
        self.field(name, holds, false, description)
    }

    /// Whether this object may have members that are not its fields.
    pub fn allow_extra(mut self, allow: bool) -> Self {
        self.allow_extra = allow;
        self
    }

    /// Compiles the schema. It fails only if a keyword that the caller wrote is invalid.
    pub fn build(self) -> Result<Validator, SchemaError> {
        Validator::from_value(self.into())
    }
}
