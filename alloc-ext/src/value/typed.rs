//! Values as fields of declared types, and conversion to and from those types.

use alloc::string::{String, ToString};

use toolschema::shape::{Rule, Shape};
use toolschema::{Decode, DecodeOwned, Decoder, Encode, Encoder, Error, Failed, Schema};

use super::text::Text;
use super::{Map, Value};

impl Value {
    /// The value that `typed` encodes as.
    pub fn from_typed<T: Encode + ?Sized>(typed: &T) -> Result<Self, Error> {
        toolschema::to_string(typed)?.parse()
    }

    /// Decodes and checks this value, as [`toolschema::from_str`] does its text.
    ///
    /// ```
    /// use toolschema_ext::Value;
    ///
    /// let value = Value::from_typed(&[1.0, 300.0])?;
    /// assert_eq!(value.to_typed::<[u16; 2]>()?, [1, 300]);
    /// assert_eq!(value.to_typed::<[u8; 2]>().unwrap_err().path(), "[1]");
    /// # Ok::<(), toolschema::Error>(())
    /// ```
    pub fn to_typed<T: DecodeOwned>(&self) -> Result<T, Error> {
        toolschema::from_str(&self.to_string())
    }
}

/// Any value.
impl Schema for Value {
    const SHAPE: &'static Shape = &Shape::ANY;
}

impl<'de> Decode<'de> for Value {
    fn decode(decoder: &mut Decoder<'de, '_>, _: &Rule<'_>) -> Result<Self, Failed> {
        let parsed = decoder.any()?.as_json().parse();
        decoder.accept(parsed)
    }
}

impl Encode for Value {
    fn encode(&self, encoder: &mut Encoder<'_, '_>, _: &Rule<'_>) -> Result<(), Failed> {
        match self {
            Self::Null => ().encode(encoder, Rule::NONE),
            Self::Bool(value) => value.encode(encoder, Rule::NONE),
            Self::Number(number) => encoder.number(number.exact(), Rule::NONE),
            Self::String(text) => encoder.string(text, Rule::NONE),
            Self::Array(items) => encoder.list(items.iter(), Rule::NONE),
            Self::Object(map) => map.encode(encoder, Rule::NONE),
        }
    }
}

/// An object with any members.
impl Schema for Map {
    const SHAPE: &'static Shape = &Shape::map(String::SHAPE, Value::SHAPE);
}

impl<'de> Decode<'de> for Map {
    fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
        let mut map = Self::new();
        decoder.map(rule, |key: String, value: Value| map.insert(key, value).is_none()).map(|()| map)
    }
}

impl Encode for Map {
    fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        encoder.map(self.members.iter().map(|(key, value)| (key, value)), rule)
    }
}

impl Schema for Text {
    const SHAPE: &'static Shape = String::SHAPE;
}

impl Encode for Text {
    fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        encoder.string(self.as_str(), rule)
    }
}
