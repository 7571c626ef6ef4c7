//! Writing values, held to the same rules as decoding.

mod collection;
mod encoder;
mod members;
mod variant;

pub use encoder::Encoder;
pub use members::Members;

#[cfg(feature = "alloc")]
use alloc::string::String;

use crate::error::{Comparison, Error, ErrorKind, Expected, Found, Unit};
use crate::json::Writer;
use crate::shape::Rule;
use crate::{Failed, Schema};

/// A type that can be written as JSON that fits its [`Schema`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be encoded",
    note = "declare it with `impl_tool!`, or give the field `#[schema(parse)]`, `#[schema(with = Adapter)]` or `#[schema(skip)]`"
)]
pub trait Encode: Schema {
    /// Set for strings, which a tool returns as plain text and not as JSON.
    const AS_TEXT: Option<fn(&Self) -> &str> = None;

    /// Writes one value, which must also meet `rule`.
    fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed>;

    /// Whether a field with this value is left out.
    #[inline]
    fn is_absent(&self) -> bool {
        false
    }
}

/// Encodes into `buffer`, and returns the text.
///
/// ```
/// let mut buffer = [0; 16];
/// assert_eq!(toolschema::to_slice(&[1.5, 2.0], &mut buffer).unwrap(), "[1.5,2.0]");
/// assert_eq!(toolschema::to_slice(&[f64::NAN], &mut buffer).unwrap_err().path(), "[0]");
/// ```
#[inline]
pub fn to_slice<'b, T: Encode + ?Sized>(value: &T, buffer: &'b mut [u8]) -> Result<&'b str, Error> {
    let room = buffer.len();
    let (mut writer, mut outcome) = (Writer::new(buffer), Ok(()));
    with_encoder(&mut writer, &mut outcome, |encoder| value.encode(encoder, Rule::NONE));
    if let Err(error) = &outcome {
        return Err(error.clone());
    }
    writer.finish().map_err(|full| {
        Error::new(
            ErrorKind::BufferFull,
            "",
            Expected::Count(Comparison::AtMost, room, Unit::Bytes),
            Found::Count(full.needed),
        )
    })
}

/// Encodes into a new string.
#[cfg(feature = "alloc")]
#[inline]
pub fn to_string<T: Encode + ?Sized>(value: &T) -> Result<String, Error> {
    let (mut text, mut outcome) = (String::new(), Ok(()));
    Writer::append_to(&mut text, |writer| {
        with_encoder(writer, &mut outcome, |encoder| value.encode(encoder, Rule::NONE))
    });
    match outcome {
        Ok(()) => Ok(text),
        Err(error) => Err(error),
    }
}

/// Encodes into a [`Writer`]. After an error it holds part of the value, so encode into a counting writer
/// first if what is written cannot be taken back.
#[inline]
pub fn to_writer<T: Encode + ?Sized>(value: &T, writer: &mut Writer<'_>) -> Result<(), Error> {
    let mut outcome = Ok(());
    with_encoder(writer, &mut outcome, |encoder| value.encode(encoder, Rule::NONE));
    outcome
}

/// An error goes to `outcome`. Returning it would copy its hundred bytes even on success.
#[inline]
pub(crate) fn with_encoder(
    writer: &mut Writer<'_>,
    outcome: &mut Result<(), Error>,
    encode: impl FnOnce(&mut Encoder<'_, '_>) -> Result<(), Failed>,
) {
    let mut encoder = Encoder::new(core::mem::replace(writer, Writer::new(&mut [])), outcome);
    if encode(&mut encoder).is_err() {
        encoder.ensure_error();
    }
    *writer = encoder.writer;
}
