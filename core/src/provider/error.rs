//! Why a conversation cannot go on.

use core::fmt::{self, Display};

use super::{Response, Stop};
use crate::error::{Clipped, Found, Style};
use crate::json::{BufferFull, JsonStr, RawJson, SyntaxError};

#[cfg(feature = "alloc")]
type Detail = alloc::string::String;
#[cfg(not(feature = "alloc"))]
type Detail = crate::error::Inline<{ LONGEST_DETAIL + "…".len() }>;

const LONGEST_DETAIL: usize = if cfg!(feature = "alloc") { 2000 } else { 96 };

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The body is the provider's report of an error.
    Provider,
    /// The body is not a response of this API.
    Malformed,
    /// The reply stopped short, so none of its calls was run and the conversation is as it was.
    Unfinished(Stop),
    /// The history has no room for the turn, so none of its calls was run and the conversation is as it was.
    HistoryFull(BufferFull),
    /// One of a request's [extra](super::Request::extra) members is wrong.
    Extra,
}

/// Why a request cannot be made, or a response read or answered.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    detail: Detail,
}

impl Error {
    #[cold]
    pub(super) fn new(kind: ErrorKind, text: &dyn Display) -> Self {
        #[cfg(feature = "alloc")]
        let mut detail = Detail::new();
        #[cfg(not(feature = "alloc"))]
        let mut detail = Detail::EMPTY;
        Clipped::new(&mut detail, LONGEST_DETAIL, Style::Verbatim).display(text);
        Self { kind, detail }
    }

    #[cold]
    pub(super) fn not_json(error: SyntaxError, body: &str) -> Self {
        Self::new(ErrorKind::Malformed, &format_args!("{error} of {}", Found::Text(JsonStr::verbatim(body))))
    }

    /// For a body that has an `error` member or no reply. Gemini may put its error in an array, and gateways
    /// send a bare `message` or `detail`.
    #[cold]
    pub(super) fn in_body(error: Option<RawJson<'_>>, body: RawJson<'_>) -> Self {
        let error = error.or_else(|| body.items().next()?.get("error"));
        let message = error.unwrap_or(body).get("message").and_then(RawJson::as_string);
        let message = message.filter(|message| *message != "");
        match (message, error.or_else(|| body.get("detail"))) {
            (Some(message), _) => Self::new(ErrorKind::Provider, &message),
            (None, Some(error)) => match error.as_string() {
                Some(message) => Self::new(ErrorKind::Provider, &message),
                None => Self::new(ErrorKind::Provider, &error),
            },
            (None, None) => {
                Self::new(ErrorKind::Malformed, &format_args!("no reply in {}", Found::Json(body.as_json())))
            }
        }
    }

    #[cold]
    pub(super) fn unfinished(response: &Response<'_>) -> Self {
        let reason = response.reason().unwrap_or(JsonStr::verbatim("not given"));
        Self::new(ErrorKind::Unfinished(response.stop()), &format_args!("its stop reason is {reason}"))
    }

    #[cold]
    pub(super) fn in_extra(key: &str, fault: &dyn Display) -> Self {
        Self::new(ErrorKind::Extra, &format_args!("{} {fault}", Found::Text(JsonStr::verbatim(key))))
    }

    /// The kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The provider's message or another detail, clipped to 2000 bytes, or to 96 without a heap.
    pub fn message(&self) -> &str {
        self.detail.as_str()
    }
}

impl From<BufferFull> for Error {
    fn from(full: BufferFull) -> Self {
        Self::new(ErrorKind::HistoryFull(full), &full)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            ErrorKind::Provider => "the provider reported an error: ",
            ErrorKind::Malformed => "the body is not a response of this API: ",
            ErrorKind::Unfinished(Stop::Truncated) => "the reply was cut off: ",
            ErrorKind::Unfinished(Stop::Refused) => "the reply was refused: ",
            ErrorKind::Unfinished(_) => "the reply is unfinished: ",
            ErrorKind::HistoryFull(_) => "the history is full: ",
            ErrorKind::Extra => "the request's extra member ",
        })?;
        f.write_str(self.message())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
