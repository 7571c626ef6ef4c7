//! A JSON value that keeps member order and every digit.

mod array;
mod convert;
mod deep;
mod map;
mod number;
mod parse;
mod print;
#[cfg(feature = "serde_json")]
mod serde_json;
pub(crate) mod text;
mod typed;

use alloc::string::String;
use core::ops::Index;

pub use array::Array;
pub use map::Map;
pub use number::Number;

/// Any JSON value.
///
/// It parses from strict JSON with [`str::parse`], and displays as compact JSON, or indented with `{:#}`.
/// Equality is JSON Schema's: member order and the spelling of a number do not count.
///
/// ```
/// use toolschema_ext::Value;
///
/// let order: Value = r#"{"id": 18446744073709551617, "lines": [{"price": 19.90}]}"#.parse()?;
/// assert_eq!(order["lines"][0]["price"].as_f64(), Some(19.9));
/// assert!(order["no"]["such"][3].is_null());
/// assert_eq!(order.to_string(), r#"{"id":18446744073709551617,"lines":[{"price":19.90}]}"#);
/// # Ok::<(), toolschema::Error>(())
/// ```
#[derive(Default)]
pub enum Value {
    /// `null`
    #[default]
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A number, as it was written.
    Number(Number),
    /// A string.
    String(String),
    /// An array.
    Array(Array),
    /// An object.
    Object(Map),
}

impl Value {
    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The boolean that this is.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number that this is.
    pub fn as_number(&self) -> Option<&Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The integer that this is, if an `i64` holds it. `3.0` is an integer.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    /// The integer that this is, if a `u64` holds it.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u64()
    }

    /// The nearest float to the number that this is, unless it overflows.
    pub fn as_f64(&self) -> Option<f64> {
        self.as_number()?.as_f64()
    }

    /// The string that this is.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The items of the array that this is.
    pub fn as_array(&self) -> Option<&[Value]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// The array that this is, to change.
    pub fn as_array_mut(&mut self) -> Option<&mut Array> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// The object that this is.
    pub fn as_object(&self) -> Option<&Map> {
        if let Self::Object(map) = self { Some(map) } else { None }
    }

    /// The object that this is, to change.
    pub fn as_object_mut(&mut self) -> Option<&mut Map> {
        if let Self::Object(map) = self { Some(map) } else { None }
    }

    /// The member called `key`, if this is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_object()?.get(key)
    }

    /// As [`get`](Self::get), to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.as_object_mut()?.get_mut(key)
    }

    /// The part that a JSON Pointer such as `/lines/0/price` names.
    pub fn pointer(&self, pointer: &str) -> Option<&Value> {
        let mut tokens = pointer.split('/');
        if tokens.next() != Some("") {
            return None;
        }
        tokens.try_fold(self, Self::pointer_step)
    }

    pub(crate) fn pointer_step(&self, token: &str) -> Option<&Value> {
        match self {
            Self::Object(map) if token.contains('~') => map.get(&token.replace("~1", "/").replace("~0", "~")),
            Self::Object(map) => map.get(token),
            _ if token != "0" && token.starts_with(['0', '+']) => None,
            _ => self.as_array()?.get(token.parse::<usize>().ok()?),
        }
    }

    /// Takes the value and leaves `null`.
    pub fn take(&mut self) -> Value {
        core::mem::take(self)
    }
}

static NULL: Value = Value::Null;

/// Gives `null` where there is no such member.
impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&NULL)
    }
}

/// Gives `null` where there is no such item.
impl Index<usize> for Value {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.as_array().and_then(|items| items.get(index)).unwrap_or(&NULL)
    }
}
