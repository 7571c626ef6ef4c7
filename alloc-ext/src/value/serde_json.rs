//! Conversion to and from `serde_json::Value`.

use alloc::string::ToString;

use toolschema::error::{Expected, Found};
use toolschema::{DEPTH_LIMIT, Error, ErrorKind};

use super::{Map, Number, Value};

/// Fails only for nesting past [`DEPTH_LIMIT`].
impl TryFrom<&serde_json::Value> for Value {
    type Error = Error;

    fn try_from(value: &serde_json::Value) -> Result<Self, Error> {
        import(value, DEPTH_LIMIT)
    }
}

/// Fractions round to the nearest float. Fails for an integer that would lose a digit, for a number that
/// overflows, and for nesting past [`DEPTH_LIMIT`].
impl TryFrom<&Value> for serde_json::Value {
    type Error = Error;

    fn try_from(value: &Value) -> Result<Self, Error> {
        toolschema::from_str(&value.to_string())
    }
}

fn inside(room: usize) -> Result<usize, Error> {
    room.checked_sub(1).ok_or_else(|| Error::new(ErrorKind::TooDeep, "", Expected::Nothing, Found::Nothing))
}

fn unrepresentable(number: &str) -> Error {
    Error::new(
        ErrorKind::OutOfRange,
        "",
        Expected::Text("a number that a float can hold"),
        Found::Json(number),
    )
}

fn import(value: &serde_json::Value, room: usize) -> Result<Value, Error> {
    use serde_json::Value as Theirs;
    Ok(match value {
        Theirs::Null => Value::Null,
        Theirs::Bool(value) => Value::Bool(*value),
        Theirs::Number(number) => {
            let text = number.to_string();
            Value::Number(Number::new(&text).ok_or_else(|| unrepresentable(&text))?)
        }
        Theirs::String(text) => Value::String(text.clone()),
        Theirs::Array(items) => {
            let room = inside(room)?;
            items.iter().map(|item| import(item, room)).collect::<Result<_, _>>()?
        }
        Theirs::Object(map) => {
            let room = inside(room)?;
            let members = map.iter().map(|(key, value)| Ok((key, import(value, room)?)));
            Value::Object(members.collect::<Result<Map, Error>>()?)
        }
    })
}
