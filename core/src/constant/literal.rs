//! The values written in attributes.

use super::{Text, unchecked};
use crate::json::{Digits, NUMBER_ROOM, Number};

/// A JSON value known at compile time.
#[derive(Clone, Copy, Debug)]
pub enum Literal {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// Whether it is negative, and its magnitude.
    Integer(bool, u128),
    /// A float, written in the fewest digits that identify it as an `f32`.
    F32(f32),
    /// A float.
    F64(f64),
    /// A string.
    Text(&'static str),
    /// A string of one character.
    Char(char),
    /// An array.
    List(&'static [Literal]),
    /// An object.
    Object(&'static [(&'static str, Literal)]),
}

/// A number, `bool`, `char` or `&str`.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be written in a schema",
    note = "write the value as it is sent: a number, a bool, a string such as an enum variant's name, `[..]` or `{{..}}`"
)]
pub trait Scalar: Sealed {}

pub trait Sealed: Copy + 'static {
    const KIND: Kind;
}

#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    Char,
    Text,
    Float,
    Signed,
    Unsigned,
}

macro_rules! scalars {
    ($($kind:ident: $($type:ty),*;)*) => {$($(
        impl Scalar for $type {}
        impl Sealed for $type {
            const KIND: Kind = Kind::$kind;
        }
    )*)*};
}

scalars! {
    Bool: bool;
    Char: char;
    Text: &'static str;
    Float: f32, f64;
    Signed: i8, i16, i32, i64, i128, isize;
    Unsigned: u8, u16, u32, u64, u128, usize;
}

impl Literal {
    /// The literal for a constant.
    pub const fn of<T: Scalar>(value: T) -> Self {
        unchecked::read(&value)
    }

    /// An integer literal without a suffix is an `i32` and may have wrapped, so long ones are read from
    /// `source`, their text.
    #[doc(hidden)]
    pub const fn written<T: Scalar>(value: T, source: &str) -> Self {
        if let (Kind::Signed, [_, _, _, _, _, _, _, _, _, _, ..]) = (T::KIND, source.as_bytes())
            && let Some(number) = Number::new(source)
            && let Ok((negative, magnitude)) = number.scaled(0)
        {
            return Self::Integer(negative, magnitude);
        }
        Self::of(value)
    }

    /// Spells a finite number into `room`, and returns its length and nearest float.
    #[inline]
    pub(crate) const fn spell(&self, room: &mut [u8; NUMBER_ROOM]) -> Option<(usize, f64)> {
        Some(match *self {
            Self::Integer(negative, magnitude) => {
                let float = if negative { -(magnitude as f64) } else { magnitude as f64 };
                (Digits::new(room, negative).wide(magnitude).len, float)
            }
            Self::F32(value) if value.is_finite() => {
                (Digits::new(room, value < 0.0).f32(value).len, value as f64)
            }
            Self::F64(value) if value.is_finite() => (Digits::new(room, value < 0.0).f64(value).len, value),
            _ => return None,
        })
    }

    /// As much of the JSON as fits, and its whole length.
    #[doc(hidden)]
    pub const fn json<const N: usize>(&self) -> ([u8; N], usize) {
        let mut bytes = [0; N];
        let mut text = Text::new(&mut bytes);
        self.write(&mut text);
        let len = text.len;
        (bytes, len)
    }

    /// Writes the value as JSON.
    #[inline]
    pub const fn write(&self, text: &mut Text<'_>) {
        match *self {
            Self::Null => text.put(b"null"),
            Self::Bool(true) => text.put(b"true"),
            Self::Bool(false) => text.put(b"false"),
            Self::Text(string) => text.string(string),
            Self::Char(letter) => text.string(letter.encode_utf8(&mut [0; 4])),
            Self::List(mut items) => {
                text.put(b"[");
                while let [item, rest @ ..] = items {
                    item.write(text);
                    if let [_, ..] = rest {
                        text.put(b",");
                    }
                    items = rest;
                }
                text.put(b"]")
            }
            Self::Object(mut members) => {
                text.put(b"{");
                while let [(key, value), rest @ ..] = members {
                    value.write(text.string(key).put(b":"));
                    if let [_, ..] = rest {
                        text.put(b",");
                    }
                    members = rest;
                }
                text.put(b"}")
            }
            _ => {
                let mut room = [0; NUMBER_ROOM];
                let Some((len, _)) = self.spell(&mut room) else { panic!("JSON has no infinity or NaN") };
                text.digits(&room, len)
            }
        };
    }
}
