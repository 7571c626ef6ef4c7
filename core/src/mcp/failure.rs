//! JSON-RPC errors.

/// The code of a JSON-RPC error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// -32700: the message is not JSON.
    Parse,
    /// -32600: the message is not a request.
    InvalidRequest,
    /// -32601: no such method.
    MethodNotFound,
    /// -32602: bad `params`, or no such tool.
    InvalidParams,
    /// -32603: the server failed.
    Internal,
    /// -32020: an HTTP header disagrees with the body.
    HeaderMismatch,
    /// -32022: the request's revision is not served.
    UnsupportedVersion,
}

impl ErrorCode {
    pub(super) const fn as_str(self) -> &'static str {
        match self {
            Self::Parse => "-32700",
            Self::InvalidRequest => "-32600",
            Self::MethodNotFound => "-32601",
            Self::InvalidParams => "-32602",
            Self::Internal => "-32603",
            Self::HeaderMismatch => "-32020",
            Self::UnsupportedVersion => "-32022",
        }
    }
}

/// A JSON-RPC error, for [`Request::fail`](super::Request::fail).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What kind of error it is.
    pub code: ErrorCode,
    /// The cause, as plain text.
    pub message: &'static str,
}

impl Failure {
    /// For a reply that is longer than the transport can carry.
    pub const REPLY_TOO_LARGE: Self = Self::new(ErrorCode::Internal, "the reply is too large to send");

    /// An error with this code and message.
    #[inline]
    pub const fn new(code: ErrorCode, message: &'static str) -> Self {
        Self { code, message }
    }
}
