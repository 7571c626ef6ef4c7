//! What a call leaves for the model.

use core::fmt;

use super::Text;

/// What happened to a call, and what [`Outcome::text`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The handler returned plain text, or nothing.
    Text,
    /// The handler returned a value, and the text is its JSON.
    Json,
    /// The handler returned MCP content, and the text is the JSON array of its blocks.
    Content,
    /// No tool has that name.
    UnknownTool,
    /// The arguments break the schema, so the handler was not run. The text has a problem on each line.
    Invalid,
    /// The `before` hook refused the call.
    Refused,
    /// The handler returned `Err`.
    Failed,
    /// The handler ran, but its result breaks its own schema or does not fit the buffer.
    Unsendable,
}

/// What a tool's output schema describes.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    /// It has none.
    Nothing,
    /// The value, which is an object.
    Object,
    /// `{"result": value}`.
    Wrapped,
}

/// The result of a call, or why there is none, as text for the model.
pub struct Outcome<'b> {
    pub(crate) status: Status,
    #[cfg_attr(not(feature = "mcp"), allow(dead_code))]
    pub(crate) output: Output,
    pub(crate) text: Text<'b>,
}

impl Outcome<'_> {
    /// What happened.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the text describes an error.
    #[inline]
    pub fn is_error(&self) -> bool {
        !matches!(self.status, Status::Text | Status::Json | Status::Content)
    }

    /// The text to send back. A result is whole or else an error; an error that was cut short ends in "…".
    #[inline]
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// The text, without a copy if it is on the heap.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn into_string(self) -> alloc::string::String {
        if let Text::Owned(text) = self.text { text } else { self.text().into() }
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({:?})", self.status, self.text())
    }
}
