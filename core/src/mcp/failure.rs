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
        let codes = phrases! {
            Self::Parse => "-32700",
            Self::InvalidRequest => "-32600",
            Self::MethodNotFound => "-32601",
            Self::InvalidParams => "-32602",
            Self::Internal => "-32603",
            Self::HeaderMismatch => "-32020",
            Self::UnsupportedVersion => "-32022",
        };
        codes.get(self as usize)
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

/// Why the protocol refuses a message.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    NotUtf8,
    TooLarge,
    Unsound,
    UnknownMethod,
    UnsupportedVersion,
    IncompleteMeta,
    BadParams,
    BadCall,
    UnknownCursor,
}

impl From<Refusal> for Failure {
    #[inline(never)]
    fn from(refusal: Refusal) -> Self {
        let messages = phrases! {
            Refusal::NotUtf8 => "the message is not UTF-8",
            Refusal::TooLarge => "the message is too large",
            Refusal::Unsound => "expected one object with jsonrpc 2.0, a method, a string or integer id, and no key twice",
            Refusal::UnknownMethod => "unknown method",
            Refusal::UnsupportedVersion => "unsupported protocol version",
            Refusal::IncompleteMeta => "_meta needs protocolVersion and clientCapabilities",
            Refusal::BadParams => "params must be an object",
            Refusal::BadCall => "name must be a string, and arguments an object",
            Refusal::UnknownCursor => "unknown cursor",
        };
        let code = match refusal {
            Refusal::NotUtf8 => ErrorCode::Parse,
            Refusal::TooLarge | Refusal::Unsound => ErrorCode::InvalidRequest,
            Refusal::UnknownMethod => ErrorCode::MethodNotFound,
            Refusal::UnsupportedVersion => ErrorCode::UnsupportedVersion,
            Refusal::IncompleteMeta | Refusal::BadParams | Refusal::BadCall | Refusal::UnknownCursor => {
                ErrorCode::InvalidParams
            }
        };
        Self::new(code, messages.get(refusal as usize))
    }
}
