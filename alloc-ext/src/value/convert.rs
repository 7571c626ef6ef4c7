//! Values from Rust's own types, and comparisons with them.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Array, Map, Number, Value};

macro_rules! from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

from!(bool => Bool, Number => Number, String => String, &str => String, Array => Array, Map => Object);

macro_rules! integers {
    ($($integer:ty),* => |$value:ident| $number:expr) => {$(
        impl From<$integer> for Number {
            #[allow(clippy::unnecessary_cast, reason = "one of the types is already the widest")]
            fn from($value: $integer) -> Self {
                $number
            }
        }

        from!($integer => Number);

        impl PartialEq<$integer> for Value {
            fn eq(&self, other: &$integer) -> bool {
                self.as_number() == Some(&Number::from(*other))
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize => |value| Self::integer(false, value as u128));
integers!(i8, i16, i32, i64, i128, isize => |value| Self::integer(value < 0, (value as i128).unsigned_abs()));

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().collect())
    }
}

impl PartialEq<bool> for Value {
    fn eq(&self, other: &bool) -> bool {
        self.as_bool() == Some(*other)
    }
}

impl PartialEq<f64> for Value {
    fn eq(&self, other: &f64) -> bool {
        self.as_f64() == Some(*other)
    }
}

impl PartialEq<str> for Value {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == Some(other)
    }
}

impl PartialEq<&str> for Value {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}
