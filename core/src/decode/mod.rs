//! Parsing and checking in one pass.

mod claims;
mod coerce;
mod decoder;
mod flatten;
mod flaw;
mod float;
mod list;
mod map;
mod object;
mod pass;
mod quick;
mod scalar;
mod scratch;
mod sink;
mod slot;
mod text;
mod union;

pub(crate) use claims::{Claim, Claims};
pub(crate) use coerce::respell;
pub use decoder::{Decoder, Failed};
pub(crate) use flatten::{FLATTENING, Flattening};
pub(crate) use flaw::{Flaw, Sort};
pub(crate) use float::Float;
pub(crate) use list::refuse_repeated_items;
pub(crate) use object::{Defaults, EXTRAS, Extras};
#[doc(hidden)]
pub use pass::{Pass, Progress};
pub use quick::Cursor;
pub(crate) use scalar::IntegerType;
pub(crate) use scratch::Room;
#[cfg(feature = "alloc")]
pub use scratch::Scratch;
#[cfg(not(feature = "alloc"))]
pub(crate) use scratch::Scratch;
pub(crate) use sink::{First, Listing, Sink, describe};
pub use slot::{AnySlot, Holder, Slot};

use self::coerce::{COERCER, Coercer};
use self::decoder::Leniency;
use self::sink::Silent;
use crate::error::{Error, ErrorKind, Expected, Found, Report};
use crate::shape::Rule;
use crate::{DEPTH_LIMIT, Schema};

/// A type that can be read from JSON, enforcing its [`Schema`]. `'de` is the life of the input.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded",
    note = "declare it with `impl_tool!`, or give the field `#[schema(parse)]`, `#[schema(with = Adapter)]` or `#[schema(skip)]`"
)]
pub trait Decode<'de>: Schema + Sized {
    /// Reads one value that must also meet `rule`. Each of the decoder's methods reads one whole value, even
    /// when it fails, so that the problems after it are found too.
    fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed>;

    hot! {
        /// Reads the usual spelling of a scalar, if it surely meets `rule`. This only makes decoding quicker.
        #[doc(hidden)]
        fn quick(_cursor: &mut Cursor<'de>, _rule: &Rule<'_>) -> Option<Self> {
            None
        }

        /// Decodes into a `place` that is empty. A large type overrides this, so that its value is never moved.
        #[doc(hidden)]
        fn decode_into<'p>(place: &'p mut Option<Self>, decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<&'p Self, Failed> {
            Ok(fill_empty(place, Self::decode(decoder, rule)?))
        }
    }

    /// The value of a field whose key is absent, if the type has one.
    #[inline]
    fn absent() -> Option<Self> {
        None
    }
}

hot! {
    /// `Option::insert` without the code to drop an old value.
    pub(crate) fn fill_empty<T>(place: &mut Option<T>, value: T) -> &mut T {
        core::mem::forget(place.take());
        place.insert(value)
    }
}

/// A type that borrows nothing from its input.
pub trait DecodeOwned: for<'de> Decode<'de> {}

impl<T: for<'de> Decode<'de>> DecodeOwned for T {}

/// Parses and checks JSON for a type that owns its data. One that borrows needs [`from_str_in`].
///
/// ```
/// assert_eq!(toolschema::from_str::<[u8; 2]>("[1, 2.0]").unwrap(), [1, 2]);
/// ```
#[inline]
pub fn from_str<T: DecodeOwned>(text: &str) -> Result<T, Error> {
    from_str_in(text, &mut [])
}

/// [`from_str`] for bytes, which must be UTF-8.
#[inline]
pub fn from_slice<T: DecodeOwned>(bytes: &[u8]) -> Result<T, Error> {
    from_slice_in(bytes, &mut [])
}

/// Parses and checks JSON for a type that may borrow from it. Strings with escapes are decoded into
/// `scratch`; as many bytes as the input has are enough, unless an untagged enum reads a string again. A borrowed
/// field's default takes room too, each time it is used, if it has escapes.
///
/// ```
/// let mut scratch = [0; 16];
/// let words: [&str; 2] = toolschema::from_str_in(r#"["a", "b\n"]"#, &mut scratch).unwrap();
/// assert_eq!(words, ["a", "b\n"]);
/// ```
#[inline]
pub fn from_str_in<'de, T: Decode<'de>>(text: &'de str, scratch: &'de mut [u8]) -> Result<T, Error> {
    let mut first = First(None);
    Options::STRICT.run(text, Room::fixed(scratch), &mut first, First::take_error)
}

/// [`from_str_in`] for bytes, which must be UTF-8.
#[inline]
pub fn from_slice_in<'de, T: Decode<'de>>(bytes: &'de [u8], scratch: &'de mut [u8]) -> Result<T, Error> {
    match core::str::from_utf8(bytes) {
        Ok(text) => from_str_in(text, scratch),
        Err(error) => Err(invalid_utf8(error)),
    }
}

shared! {
    /// Inlined, this would copy a struct field by field twice.
    fn decode_root<'de, T: Decode<'de>>(decoder: &mut Decoder<'de, '_>) -> Result<T, Failed> {
        T::decode(decoder, Rule::NONE)
    }
}

#[cold]
fn invalid_utf8(error: core::str::Utf8Error) -> Error {
    let at = Found::Count(error.valid_up_to());
    Error::new(ErrorKind::InvalidUtf8, "", Expected::Nothing, Found::Message(&format_args!("at byte {at}")))
}

/// How to decode: what is forgiven, and how deep a value may nest.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    leniency: Leniency,
    coercer: Option<&'static Coercer>,
    extras: Option<&'static Extras>,
    max_depth: usize,
}

impl Options {
    /// Exactly what the schema says, as in [`from_str`].
    pub const STRICT: Self =
        Self { leniency: Leniency::Nulls, coercer: None, extras: None, max_depth: DEPTH_LIMIT };

    /// For text that a model wrote: also makes each lossless [`Coercion`](crate::Coercion) that the schema asks for.
    pub const LENIENT: Self = Self { leniency: Leniency::Coerce, coercer: Some(COERCER), ..Self::STRICT };

    /// Ignores unknown keys in every object.
    #[inline]
    pub const fn allow_extra(mut self) -> Self {
        self.extras = Some(EXTRAS);
        self
    }

    /// Lowers the nesting limit from [`DEPTH_LIMIT`].
    pub const fn max_depth(mut self, depth: usize) -> Self {
        self.max_depth = if depth < DEPTH_LIMIT { depth } else { DEPTH_LIMIT };
        self
    }

    /// Decodes `text`, telling `report` of every problem. The error is the kind of the limit or syntax fault
    /// that stopped decoding, if one did, and otherwise that of the first problem.
    #[inline]
    pub fn decode<'de, T: Decode<'de>>(
        self,
        text: &'de str,
        scratch: &'de mut [u8],
        report: &mut dyn Report,
    ) -> Result<T, ErrorKind> {
        self.run(text, Room::fixed(scratch), &mut Listing(report), |_, kind| kind)
    }

    /// Decodes `text` without paths or wording, which then take no flash. It stops at the first problem.
    #[inline]
    pub fn decode_silently<'de, T: Decode<'de>>(
        self,
        text: &'de str,
        scratch: &'de mut [u8],
    ) -> Result<T, ErrorKind> {
        self.run(text, Room::fixed(scratch), &mut Silent, |_, kind| kind)
    }

    /// As [`decode`](Self::decode), with scratch space that grows.
    ///
    /// ```
    /// use toolschema::decode::Scratch;
    /// use toolschema::{Errors, Options};
    ///
    /// let (mut scratch, mut errors) = (Scratch::default(), <Errors>::new());
    /// let words = Options::LENIENT.decode_on_heap(r#""[\"a\\n\"]""#, &mut scratch, &mut errors);
    /// assert_eq!(words, Ok(["a\n"]));
    /// ```
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn decode_on_heap<'de, T: Decode<'de>>(
        self,
        text: &'de str,
        scratch: &'de mut Scratch,
        report: &mut dyn Report,
    ) -> Result<T, ErrorKind> {
        self.run(text, Room::growing(scratch), &mut Listing(report), |_, kind| kind)
    }

    /// Makes the error here, since converting a `Result` afterwards would copy the value once more.
    #[inline]
    fn run<'de, T: Decode<'de>, S: Sink, E>(
        self,
        text: &'de str,
        scratch: Room<'de>,
        sink: &mut S,
        error: fn(&mut S, ErrorKind) -> E,
    ) -> Result<T, E> {
        let mut decoder = Decoder::new(text, scratch, sink, self);
        if let Ok(value) = decode_root(&mut decoder) {
            if decoder.reader.finish().is_ok() {
                return Ok(value);
            }
            // Dropped where it is, the value would need an address, and one more copy on the way out.
            if !cfg!(debug_assertions) {
                let _moved = [value];
            }
        }
        let kind = decoder.verdict();
        Err(error(sink, kind))
    }
}
