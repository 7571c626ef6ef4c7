//! From what a handler returns to text for the model.

use core::fmt::{self, Display, Write};

use super::{Outcome, Output, Status, Store};
use crate::decode::{Flaw, Sink, describe};
use crate::encode::with_encoder;
use crate::error::{AND_MORE, Clipped, MAX_PROBLEMS, Paper, Place, Problem, Style};
use crate::json::Writer;
use crate::shape::{Rule, Shape};
use crate::{Encode, Encoder, Failed};

/// The most bytes of a handler's or a hook's error that reach the model.
const LONGEST_MESSAGE: usize = 2000;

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

/// The kinds of content that the receiver knows, beyond text, images and files.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "mcp"), allow(dead_code))]
pub(crate) struct Media {
    pub audio: bool,
    pub links: bool,
}

/// Takes a handler's result.
pub struct Reply<'b> {
    pub(super) store: Store<'b>,
    pub(super) status: Status,
    pub(super) output: Output,
    #[cfg_attr(not(feature = "mcp"), allow(dead_code))]
    pub(crate) media: Media,
    pub(super) tool: &'static str,
    pub(super) mapper: Option<ErrorMapper>,
}

impl<'b> Reply<'b> {
    #[inline]
    pub(super) fn new(store: Store<'b>) -> Self {
        let media = Media { audio: true, links: true };
        Self { store, status: Status::Invalid, output: Output::Nothing, media, tool: "", mapper: None }
    }

    #[inline]
    pub(super) fn into_outcome(self) -> Outcome<'b> {
        Outcome { status: self.status, output: self.output, text: self.store.into_text() }
    }

    /// Sets the result to what `write` writes, or to an error if that fails or does not fit.
    #[inline]
    pub fn write<E: Display>(
        &mut self,
        status: Status,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), E>,
    ) {
        match &self.start(status).fill(write) {
            Ok(()) => self.check_fit(),
            Err(error) => Clipped::new(self.unsendable(), LONGEST_MESSAGE, Style::Verbatim).display(error),
        }
    }

    /// Says that the tool failed, through the toolbox's `on_error`.
    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, error: &dyn Display) {
        let (tool, mapper) = (self.tool, self.mapper);
        let text = &mut self.message(Status::Failed);
        match mapper {
            Some(mapper) => _ = mapper(tool, error, text),
            None => text.display(error),
        }
    }

    #[inline]
    fn start(&mut self, status: Status) -> &mut Store<'b> {
        self.status = status;
        self.store.clear();
        &mut self.store
    }

    /// Replaces the text with a message, clipped if it is long.
    #[inline]
    pub(super) fn message(&mut self, status: Status) -> Clipped<'_> {
        Clipped::new(self.start(status), LONGEST_MESSAGE, Style::Verbatim)
    }

    shared! {
        fn check_fit(&mut self) {
            if self.store.is_clipped() {
                self.unsendable().put("it is too large for the output buffer");
            }
        }
    }

    /// Replaces the result with the start of a message, for the reason to follow.
    #[cold]
    #[inline(never)]
    fn unsendable(&mut self) -> &mut Store<'b> {
        let store = self.start(Status::Unsendable);
        store.put("the tool ran, but its result cannot be sent: ");
        store
    }

    #[inline(never)]
    fn plain(&mut self, text: &str) {
        self.start(Status::Text).put(text);
        self.check_fit();
    }

    #[inline(never)]
    fn json(&mut self, value: &dyn Json) {
        let mut outcome = Ok(());
        self.start(Status::Json)
            .fill(|writer| with_encoder(writer, &mut outcome, |encoder| value.write(encoder)));
        match &outcome {
            Ok(()) => self.check_fit(),
            Err(error) => error.put_first(self.unsendable()),
        }
    }
}

/// Lists what is wrong with the arguments.
impl Sink for Reply<'_> {
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>, earlier: usize) -> bool {
        if earlier == MAX_PROBLEMS {
            self.store.put(AND_MORE);
            return false;
        }
        if !self.store.is_untouched() {
            self.store.put("\n");
        }
        describe(flaw, place, |path, expected, found| {
            Problem { kind: flaw.kind(), path, expected, found }.put(&mut self.store)
        });
        true
    }
}

/// [`Encode`] as an object, so that one copy of the code around it serves every tool.
trait Json {
    fn write(&self, encoder: &mut Encoder<'_, '_>) -> Result<(), Failed>;
}

impl<T: Encode> Json for T {
    fn write(&self, encoder: &mut Encoder<'_, '_>) -> Result<(), Failed> {
        self.encode(encoder, Rule::NONE)
    }
}

impl<T: Encode> Respond for T {
    const OUTPUT: Option<&'static Shape> = if T::AS_TEXT.is_some() { None } else { Some(T::SHAPE) };

    #[inline]
    fn respond(self, reply: &mut Reply<'_>) {
        match T::AS_TEXT {
            Some(as_text) => reply.plain(as_text(&self)),
            None => reply.json(&self),
        }
    }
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

        let written =
            reply.start(Status::Json).fill_bytes(|bytes| match serde_json_core::to_slice(&self.0, bytes) {
                Ok(len) => Ok(Some(len)),
                Err(Error::BufferFull) => Ok(None),
                Err(_) => Err("serde could not write it"),
            });
        match written {
            Ok(()) => reply.check_fit(),
            Err(reason) => reply.unsendable().put(reason),
        }
    }
}
