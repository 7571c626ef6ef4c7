//! How a field is read and written: by its own type, or as its attributes say. Only [`Adapter`] is public API.
#![allow(missing_docs)]

use core::fmt::Display;
use core::marker::PhantomData;
use core::str::FromStr;

use crate::decode::{Cursor, fill_empty};
use crate::shape::{Kind, Rule, Shape};
use crate::{Decode, DecodeOwned, Decoder, Encode, Encoder, Failed, Patch, Schema};

/// Sends a type from another crate as one that has a schema: `#[schema(with = Seconds)]`. The attribute also
/// works on an `Option`, `Patch` or `Vec` of that type.
///
/// ```
/// use std::convert::Infallible;
/// use std::time::Duration;
///
/// struct Seconds;
///
/// impl toolschema::Adapter<Duration> for Seconds {
///     type Wire = u64;
///     type Error = Infallible;
///
///     fn from_wire(seconds: u64) -> Result<Duration, Infallible> {
///         Ok(Duration::from_secs(seconds))
///     }
///
///     fn to_wire(duration: &Duration) -> u64 {
///         duration.as_secs()
///     }
/// }
///
/// toolschema::impl_tool! {
///     struct Wait {
///         #[schema(with = Seconds, max = 60)]
///         pause: Duration,
///     }
/// }
///
/// assert_eq!(toolschema::from_str::<Wait>(r#"{"pause": 5}"#).unwrap().pause, Duration::from_secs(5));
/// ```
pub trait Adapter<T> {
    /// What is sent.
    type Wire: DecodeOwned + Encode;
    /// The message for the model when a value cannot be converted.
    type Error: Display;

    /// Converts a value that has passed the field's constraints.
    fn from_wire(wire: Self::Wire) -> Result<T, Self::Error>;

    /// Converts a value to send it.
    fn to_wire(value: &T) -> Self::Wire;
}

/// The shape of a field of type `T`.
#[diagnostic::on_unimplemented(
    message = "this field's `parse` or `with` cannot convert a `{T}`",
    note = "`parse` needs `FromStr` and `Display`; `with = A` needs `A: Adapter<T>`"
)]
pub trait Describe<T> {
    const SHAPE: &'static Shape;
}

pub trait Read<'de, T> {
    fn read(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<T, Failed>;

    hot! {
        fn quick(_cursor: &mut Cursor<'de>, _rule: &Rule<'_>) -> Option<T> {
            None
        }

        fn read_into<'p>(place: &'p mut Option<T>, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<&'p T, Failed> {
            Ok(fill_empty(place, Self::read(decoder, rule)?))
        }
    }

    #[inline]
    fn absent() -> Option<T> {
        None
    }
}

pub trait Write<T> {
    fn write(value: &T, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed>;

    #[inline]
    fn is_absent(_value: &T) -> bool {
        false
    }
}

/// The type's own implementations. A field that borrows for `'static` has none for input that lives less
/// long, so it makes its struct one that can only be encoded.
pub struct Own<const STATIC: bool = false>;

/// Whether a type is spelled with `'static`. Lifetimes cannot be told apart in any other way.
pub const fn mentions_static(spelling: &str) -> bool {
    let mut rest = spelling.as_bytes();
    while let [first, tail @ ..] = rest {
        if *first == b'\''
            && let [b's', b't', b'a', b't', b'i', b'c', ..] = tail
        {
            return true;
        }
        rest = tail;
    }
    false
}

impl<T: Schema> Describe<T> for Own {
    const SHAPE: &'static Shape = T::SHAPE;
}

impl<'de, T: Decode<'de>> Read<'de, T> for Own {
    hot! {
        fn read(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<T, Failed> {
            T::decode(decoder, rule)
        }

        fn quick(cursor: &mut Cursor<'de>, rule: &Rule<'_>) -> Option<T> {
            T::quick(cursor, rule)
        }

        fn read_into<'p>(place: &'p mut Option<T>, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<&'p T, Failed> {
            T::decode_into(place, decoder, rule)
        }

        fn absent() -> Option<T> {
            T::absent()
        }
    }
}

impl<T> Read<'_, T> for Own<true> {
    #[inline(never)]
    fn read(_: &mut Decoder<'_, '_>, _: &Rule<'_>) -> Result<T, Failed> {
        const {
            refuse_for::<T>(
                "a field that borrows for 'static cannot be decoded; give its struct a lifetime, or own the data",
            );
        }
        Err(Failed(()))
    }
}

/// A compile error only where the calling function is used. The optimiser evaluates early any constant that
/// does not depend on `T`, and any that inlining carries into a function without type parameters.
pub(crate) const fn refuse_for<T>(message: &str) {
    assert!(size_of::<T>() == usize::MAX, "{}", message);
}

impl<T: Encode> Write<T> for Own {
    hot! {
        fn write(value: &T, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
            value.encode(encoder, rule)
        }

        fn is_absent(value: &T) -> bool {
            value.is_absent()
        }
    }
}

/// `skip`: never read or written.
pub struct Skip;

impl<T> Describe<T> for Skip {
    const SHAPE: &'static Shape = &Shape::NULL;
}

impl<T: Default> Read<'_, T> for Skip {
    fn read(_: &mut Decoder<'_, '_>, _: &Rule<'_>) -> Result<T, Failed> {
        Ok(T::default())
    }

    fn absent() -> Option<T> {
        Some(T::default())
    }
}

impl<T> Write<T> for Skip {
    fn write(_: &T, _: &mut Encoder<'_, '_>, _: &Rule<'_>) -> Result<(), Failed> {
        Ok(())
    }
}

/// A bare `default`: absent means `Default::default()`.
pub struct OrDefault<C>(PhantomData<C>);

impl<'de, T: Default, C: Read<'de, T>> Read<'de, T> for OrDefault<C> {
    #[inline]
    fn read(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<T, Failed> {
        C::read(decoder, rule)
    }

    fn absent() -> Option<T> {
        Some(T::default())
    }
}

/// `parse`: a string, through `FromStr` and `Display`.
pub struct Parse;

/// `with = A`.
pub struct With<A>(PhantomData<A>);

/// Applies [`Parse`] or [`With`] at the depth `D`, which is inferred: to the field, or inside its wrappers.
pub struct Via<C, D>(PhantomData<(C, D)>);
pub struct Here;
pub struct Inside<D>(PhantomData<D>);

#[diagnostic::do_not_recommend]
impl<T: FromStr<Err: Display> + Display> Describe<T> for Via<Parse, Here> {
    const SHAPE: &'static Shape = &Shape::STRING;
}

impl<T: FromStr<Err: Display> + Display> Read<'_, T> for Via<Parse, Here> {
    fn read(decoder: &mut Decoder<'_, '_>, rule: &Rule<'_>) -> Result<T, Failed> {
        decoder.parse_string(rule, T::from_str)
    }
}

impl<T: FromStr<Err: Display> + Display> Write<T> for Via<Parse, Here> {
    fn write(value: &T, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        encoder.display(value, rule)
    }
}

impl<T, A: Adapter<T>> Describe<T> for Via<With<A>, Here> {
    const SHAPE: &'static Shape = match (A::Wire::SHAPE.kind, size_of::<Option<A::Error>>()) {
        // An absent key has no place at which to report an error.
        (Kind::Optional(_) | Kind::Patch(_), 1..) => panic!(
            "an adapter whose `Wire` may be absent needs `type Error = Infallible`; or convert the plain value, \
             and make the field an `Option`"
        ),
        _ => A::Wire::SHAPE,
    };
}

impl<T, A: Adapter<T>> Read<'_, T> for Via<With<A>, Here> {
    fn read(decoder: &mut Decoder<'_, '_>, rule: &Rule<'_>) -> Result<T, Failed> {
        let wire = A::Wire::decode(decoder, rule)?;
        decoder.accept(A::from_wire(wire))
    }

    fn absent() -> Option<T> {
        A::from_wire(A::Wire::absent()?).ok()
    }
}

impl<T, A: Adapter<T>> Write<T> for Via<With<A>, Here> {
    fn write(value: &T, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        A::to_wire(value).encode(encoder, rule)
    }

    fn is_absent(value: &T) -> bool {
        let may_be_absent = const { matches!(A::Wire::SHAPE.kind, Kind::Optional(_) | Kind::Patch(_)) };
        may_be_absent && A::to_wire(value).is_absent()
    }
}

/// A `T` that has the traits of its codec `C`, so that wrappers' own implementations can be reused.
struct Coded<T, C>(T, PhantomData<C>);

/// A borrowed [`Coded`].
struct Lent<'a, T, C>(&'a T, PhantomData<C>);

impl<T, C: Describe<T>> Schema for Coded<T, C> {
    const SHAPE: &'static Shape = C::SHAPE;
}

impl<T, C: Describe<T>> Schema for Lent<'_, T, C> {
    const SHAPE: &'static Shape = C::SHAPE;
}

impl<'de, T, C: Describe<T> + Read<'de, T>> Decode<'de> for Coded<T, C> {
    fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
        C::read(decoder, rule).map(|value| Self(value, PhantomData))
    }
}

impl<T, C: Describe<T> + Write<T>> Encode for Lent<'_, T, C> {
    fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
        C::write(self.0, encoder, rule)
    }
}

macro_rules! inside {
    ($($wrapper:ident: |$owned:ident| $unwrap:expr, |$borrowed:ident, $lend:ident| $wrap:expr;)*) => {$(
        impl<T, C, D> Describe<$wrapper<T>> for Via<C, Inside<D>>
        where
            Via<C, D>: Describe<T>,
        {
            const SHAPE: &'static Shape = <$wrapper<Coded<T, Via<C, D>>>>::SHAPE;
        }

        impl<'de, T, C, D> Read<'de, $wrapper<T>> for Via<C, Inside<D>>
        where
            Via<C, D>: Describe<T> + Read<'de, T>,
        {
            fn read(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<$wrapper<T>, Failed> {
                <$wrapper<Coded<T, Via<C, D>>>>::decode(decoder, rule).map(|$owned| $unwrap)
            }

            fn absent() -> Option<$wrapper<T>> {
                <$wrapper<Coded<T, Via<C, D>>>>::absent().map(|$owned| $unwrap)
            }
        }

        impl<T, C, D> Write<$wrapper<T>> for Via<C, Inside<D>>
        where
            Via<C, D>: Describe<T> + Write<T>,
        {
            fn write($borrowed: &$wrapper<T>, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
                let $lend = |value| Lent::<T, Via<C, D>>(value, PhantomData);
                $wrap.encode(encoder, rule)
            }

            fn is_absent($borrowed: &$wrapper<T>) -> bool {
                let $lend = |value| Lent::<T, Via<C, D>>(value, PhantomData);
                $wrap.is_absent()
            }
        }
    )*};
}

inside! {
    Option: |option| option.map(|coded| coded.0), |option, lend| option.as_ref().map(lend);
    Patch: |patch| patch.map(|coded| coded.0), |patch, lend| patch.as_ref().map(lend);
}

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
#[cfg(feature = "alloc")]
inside! {
    Vec: |list| list.into_iter().map(|coded| coded.0).collect(), |list, lend| list.iter().map(lend).collect::<Vec<_>>();
}

/// A field's `check`, or [`Unchecked`].
pub trait Verify<T> {
    const CHECKS: bool = true;

    fn verify(&self, value: &T, reject: impl FnOnce(&dyn Display) -> Failed) -> Result<(), Failed>;
}

/// What a `check` returns. Going through this gives any other type a clear error.
#[diagnostic::on_unimplemented(
    message = "a `check` returns `Result<(), impl Display>`, not `{Self}`",
    note = "the error is the message for the model"
)]
pub trait Verdict {
    type Message: Display;

    fn into_result(self) -> Result<(), Self::Message>;
}

impl<E: Display> Verdict for Result<(), E> {
    type Message = E;

    fn into_result(self) -> Self {
        self
    }
}

pub struct Unchecked;

impl<T> Verify<T> for Unchecked {
    const CHECKS: bool = false;

    #[inline(always)]
    fn verify(&self, _: &T, _: impl FnOnce(&dyn Display) -> Failed) -> Result<(), Failed> {
        Ok(())
    }
}

impl<T, E: Display, F: Fn(&T) -> Result<(), E>> Verify<T> for F {
    fn verify(&self, value: &T, reject: impl FnOnce(&dyn Display) -> Failed) -> Result<(), Failed> {
        self(value).map_err(|message| reject(&message))
    }
}

/// Gives a `check` the value inside an `Option` or `Patch`. The inherent methods win over the trait's.
pub struct Peek<'a, T>(pub &'a T);

impl<'a, T> Peek<'a, Option<T>> {
    pub fn present(self) -> Option<&'a T> {
        self.0.as_ref()
    }
}

impl<'a, T> Peek<'a, Patch<T>> {
    pub fn present(self) -> Option<&'a T> {
        self.0.value()
    }
}

pub trait Present<'a, T> {
    fn present(self) -> Option<&'a T>;
}

impl<'a, T> Present<'a, T> for Peek<'a, T> {
    fn present(self) -> Option<&'a T> {
        Some(self.0)
    }
}

pub const fn shape_of<T, C: Describe<T>>() -> &'static Shape {
    C::SHAPE
}

/// The fixed keys of a flattened `T`, each followed by a quote.
pub const fn keys_of<T: Schema>() -> &'static str {
    crate::render::fitted::<crate::schema::KeysOf<T>>()
}

/// Applies a `skip_if`. Passing it as an argument gives a closure its parameter's type.
pub fn holds<T>(value: &T, predicate: impl FnOnce(&T) -> bool) -> bool {
    predicate(value)
}
