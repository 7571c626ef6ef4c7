//! Values that may be absent or `null`, and references.

use crate::decode::{Cursor, Sort};
use crate::shape::{Rule, Shape};
use crate::{Decode, Decoder, Encode, Encoder, Failed, Schema};

/// A field of an update tool, where leaving it out keeps the old value and `null` clears it.
///
/// ```
/// use toolschema::{Patch, from_str, impl_tool};
///
/// impl_tool! {
///     struct Update {
///         due_day: Patch<u8>,
///     }
/// }
///
/// assert_eq!(from_str::<Update>("{}").unwrap().due_day, Patch::Absent);
/// assert_eq!(from_str::<Update>(r#"{"due_day": null}"#).unwrap().due_day, Patch::Null);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Patch<T> {
    /// The key was left out.
    #[default]
    Absent,
    /// The value was `null`.
    Null,
    /// A value was given.
    Value(T),
}

impl<T> Patch<T> {
    /// The value, if one was given.
    pub const fn value(&self) -> Option<&T> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// Borrows the value.
    pub const fn as_ref(&self) -> Patch<&T> {
        match self {
            Self::Absent => Patch::Absent,
            Self::Null => Patch::Null,
            Self::Value(value) => Patch::Value(value),
        }
    }

    /// Converts the value.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Patch<U> {
        match self {
            Self::Absent => Patch::Absent,
            Self::Null => Patch::Null,
            Self::Value(value) => Patch::Value(convert(value)),
        }
    }

    /// Keeps, clears or replaces `target`.
    pub fn apply(self, target: &mut Option<T>) {
        match self {
            Self::Absent => {}
            Self::Null => *target = None,
            Self::Value(value) => *target = Some(value),
        }
    }
}

macro_rules! optional {
    ($($type:ident: $shape:ident, $absent:ident, $null:ident, $value:ident;)*) => {$(
        impl<T: Schema> Schema for $type<T> {
            const SHAPE: &'static Shape = &Shape::$shape(T::SHAPE);
        }

        impl<'de, T: Decode<'de>> Decode<'de> for $type<T> {
            hot! {
                fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
                    if decoder.null() { Ok(Self::$null) } else { T::decode(decoder, rule).map(Self::$value) }
                }

                fn quick(cursor: &mut Cursor<'de>, rule: &Rule<'_>) -> Option<Self> {
                    T::quick(cursor, rule).map(Self::$value)
                }

                fn absent() -> Option<Self> {
                    Some(Self::$absent)
                }
            }
        }

        impl<T: Encode> Encode for $type<T> {
            hot! {
                fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
                    if let Self::$value(value) = self { value.encode(encoder, rule) } else { ().encode(encoder, rule) }
                }

                fn is_absent(&self) -> bool {
                    matches!(self, Self::$absent)
                }
            }
        }
    )*};
}

optional! {
    Option: optional, None, None, Some;
    Patch: patch, Absent, Null, Value;
}

traits! {
    impl[] () {
        shape = &Shape::NULL;
        decode<'de> = |decoder, _| if decoder.null() { Ok(()) } else { Err(decoder.mismatch(Sort::Null)) };
        encode = |_unit, encoder, _| {
            encoder.writer.raw("null");
            Ok(())
        };
        text = |()| "";
    }
}

/// A pointer has the schema and the encoding of what it points to.
macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Schema + ?Sized> Schema for $pointer {
            const SHAPE: &'static Shape = T::SHAPE;
        }

        impl<T: Encode + ?Sized> Encode for $pointer {
            const AS_TEXT: Option<fn(&Self) -> &str> = match T::AS_TEXT {
                Some(_) => Some(|pointer| T::AS_TEXT.map_or("", |as_text| as_text(pointer))),
                None => None,
            };

            hot! {
                fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
                    T::encode(self, encoder, rule)
                }

                fn is_absent(&self) -> bool {
                    T::is_absent(self)
                }
            }
        }
    )*};
}

pointers!(&T, &mut T);

#[cfg(feature = "alloc")]
macro_rules! owners {
    ($($($owner:ident)::+),*) => {$(
        pointers!($($owner)::+<T>);

        impl<'de, T: Decode<'de>> Decode<'de> for $($owner)::+<T> {
            fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
                T::decode(decoder, rule).map(Self::new)
            }

            fn absent() -> Option<Self> {
                T::absent().map(Self::new)
            }
        }

        impl<'de, T: Decode<'de>> Decode<'de> for $($owner)::+<[T]> {
            fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
                alloc::vec::Vec::decode(decoder, rule).map(Self::from)
            }
        }

        impl<'de> Decode<'de> for $($owner)::+<str> {
            #[inline]
            fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
                alloc::borrow::Cow::decode(decoder, rule).map(Self::from)
            }
        }
    )*};
}

#[cfg(feature = "alloc")]
owners!(alloc::boxed::Box, alloc::rc::Rc);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
owners!(alloc::sync::Arc);
