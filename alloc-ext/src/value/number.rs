//! A number that keeps its text.

use core::cmp::Ordering;
use core::fmt;

use toolschema::json::{self, Writer};

use super::text::Text;

/// A JSON number of any size, as it was written. It compares by exact value, so `1.0` equals `1`.
#[derive(Clone)]
pub struct Number(pub(crate) Text);

impl Number {
    /// Accepts exactly one JSON number, without white space.
    pub fn new(text: &str) -> Option<Self> {
        json::Number::new(text).map(Self::from)
    }

    /// The fewest digits that read back as `value`, if it is finite.
    pub fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then(|| Self::written(|writer| _ = writer.f64(value)))
    }

    /// As [`from_f64`](Self::from_f64).
    pub fn from_f32(value: f32) -> Option<Self> {
        value.is_finite().then(|| Self::written(|writer| _ = writer.f32(value)))
    }

    pub(crate) fn integer(negative: bool, magnitude: u128) -> Self {
        Self::written(|writer| _ = writer.integer(negative, magnitude))
    }

    fn written(write: impl FnOnce(&mut Writer<'_>)) -> Self {
        let mut buffer = [0; 64];
        let mut writer = Writer::new(&mut buffer);
        write(&mut writer);
        Self(Text::new(writer.finish().expect("any integer or float fits")))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The view that does exact arithmetic.
    pub fn exact(&self) -> json::Number<'_> {
        json::Number::new(self.as_str()).expect("the text is a number")
    }

    /// Whether there is no fraction, as in `3`, `3.0` and `1e2`.
    pub fn is_integer(&self) -> bool {
        self.exact().is_integer()
    }

    /// The value, if it is an integer that an `i128` holds.
    pub fn as_i128(&self) -> Option<i128> {
        match self.exact().scaled(0).ok()? {
            (true, magnitude) => 0i128.checked_sub_unsigned(magnitude),
            (false, magnitude) => magnitude.try_into().ok(),
        }
    }

    /// The value, if it is an integer that an `i64` holds.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_str().parse().ok().or_else(|| self.as_i128()?.try_into().ok())
    }

    /// The value, if it is an integer that a `u64` holds.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_str().parse().ok().or_else(|| self.as_i128()?.try_into().ok())
    }

    /// The nearest float, unless that overflows.
    pub fn as_f64(&self) -> Option<f64> {
        json::Number::new(self.as_str())?.to_f64()
    }
}

impl From<json::Number<'_>> for Number {
    fn from(number: json::Number<'_>) -> Self {
        Self(Text::new(number.as_str()))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.exact().compare(other.exact())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
