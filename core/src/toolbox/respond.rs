//! From what a handler returns to text for the model.

use core::fmt::{self, Display, Write};

use super::{Media, Outcome, Status};
use crate::json::{JsonStr, Writer};
use crate::shape::Shape;
use crate::{Encode, to_writer};

/// Writes what the model is told of a handler's `Err`, given the tool's name. The default is its `Display` text.
pub type ErrorMapper = fn(tool: &str, error: &dyn Display, text: &mut dyn Write) -> fmt::Result;

/// What a handler may return: any [`Encode`] type, or a `Result` of one whose error is `Display`. A string or
/// `()` is sent as plain text and has no output schema.
#[diagnostic::on_unimplemented(
    message = "a tool cannot return `{Self}`",
    note = "return a type declared with `impl_tool!`, a string, a number, a list, `()`, or a `Result` of one whose error is `Display`"
)]
pub trait Respond {
    /// The shape of the tool's output schema, if it has one.
    const OUTPUT: Option<&'static Shape>;

    /// Writes the result.
    fn respond(self, reply: &mut Reply<'_>);
}

/// Takes a handler's result.
pub struct Reply<'b> {
    pub(super) outcome: Outcome<'b>,
    pub(super) tool: &'static str,
    pub(super) mapper: Option<ErrorMapper>,
}

impl Reply<'_> {
    /// Sets the result to what `write` writes, or to an error if that fails or does not fit.
    #[inline]
    pub fn write<E: Display>(
        &mut self,
        status: Status,
        mut write: impl FnMut(&mut Writer<'_>) -> Result<(), E>,
    ) {
        let mut result = Ok(());
        let fitted = self.outcome.fill(status, &mut |writer| result = write(writer));
        match result {
            Ok(()) if fitted => {}
            Ok(()) => self.unsendable(&JsonStr::verbatim(super::outcome::TOO_LARGE)),
            Err(error) => self.unsendable(&error),
        }
    }

    #[cfg_attr(not(feature = "mcp"), allow(dead_code))]
    pub(crate) fn media(&self) -> Media {
        self.outcome.media
    }

    #[cold]
    #[inline(never)]
    fn unsendable(&mut self, reason: &dyn Display) {
        self.outcome.message(Status::Unsendable, &|text| {
            write!(text, "the tool ran, but its result cannot be sent: {reason}")
        });
    }

    /// Says that the tool failed, through the toolbox's `on_error`.
    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, error: &dyn Display) {
        let (tool, mapper) = (self.tool, self.mapper);
        self.outcome.message(Status::Failed, &|text| match mapper {
            Some(mapper) => mapper(tool, error, text),
            None => write!(text, "{error}"),
        });
    }
}

impl<T: Encode> Respond for T {
    const OUTPUT: Option<&'static Shape> = if T::AS_TEXT.is_some() { None } else { Some(T::SHAPE) };

    #[inline]
    fn respond(self, reply: &mut Reply<'_>) {
        match T::AS_TEXT {
            Some(as_text) => plain(reply, as_text(&self)),
            None => reply.write(Status::Json, |writer| to_writer(&self, writer)),
        }
    }
}

#[inline(never)]
fn plain(reply: &mut Reply<'_>, text: &str) {
    reply.write(Status::Text, |writer| {
        writer.raw(text);
        Ok::<(), core::convert::Infallible>(())
    });
}

impl<T: Respond, E: Display> Respond for Result<T, E> {
    const OUTPUT: Option<&'static Shape> = T::OUTPUT;

    #[inline]
    fn respond(self, reply: &mut Reply<'_>) {
        match self {
            Ok(value) => value.respond(reply),
            Err(error) => reply.fail(&error),
        }
    }
}

/// Lets a handler return any `Serialize` value, written by `serde-json-core` without a heap. It has no output
/// schema.
#[cfg(feature = "serde-json-core")]
#[derive(Clone, Copy, Debug)]
pub struct Serialized<T>(pub T);

#[cfg(feature = "serde-json-core")]
impl<T: serde::Serialize> Respond for Serialized<T> {
    const OUTPUT: Option<&'static Shape> = None;

    fn respond(self, reply: &mut Reply<'_>) {
        use serde_json_core::ser::Error;

        let written = reply.outcome.fill_bytes(Status::Json, &|bytes| match serde_json_core::to_slice(
            &self.0, bytes,
        ) {
            Ok(len) => Ok(Some(len)),
            Err(Error::BufferFull) => Ok(None),
            Err(_) => Err("serde could not write it"),
        });
        if let Err(reason) = written {
            reply.unsendable(&reason);
        }
    }
}
