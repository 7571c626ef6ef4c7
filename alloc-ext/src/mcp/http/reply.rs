//! HTTP responses.

use std::string::{String, ToString};

use axum::body::Body;
use axum::http::header::{ALLOW, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;

use crate::mcp::ledger::Held;
use crate::mcp::{ErrorCode, Failure, Service, Session};

/// A request that is turned away before its id is known.
pub(super) struct Refusal(pub StatusCode, pub Failure);

impl Refusal {
    pub const fn invalid(status: StatusCode, reason: &'static str) -> Self {
        Self(status, Failure::new(ErrorCode::InvalidRequest, reason))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        json(self.0, Session::new().read(b"").fail(self.1).to_string().into())
    }
}

/// A reply that counts against the service's buffered bytes until it has been written.
pub(super) fn held(service: &Service, text: String) -> Bytes {
    struct Counted {
        text: String,
        _held: Held,
    }

    impl AsRef<[u8]> for Counted {
        fn as_ref(&self) -> &[u8] {
            self.text.as_bytes()
        }
    }

    Bytes::from_owner(Counted { _held: service.ledger.hold(text.len()), text })
}

/// An empty reply is that to a notification.
pub(super) fn json(status: StatusCode, reply: Bytes) -> Response {
    if reply.is_empty() {
        return StatusCode::ACCEPTED.into_response();
    }
    let mut response = Response::new(Body::from(reply));
    *response.status_mut() = status;
    let mut set = |name, value| _ = response.headers_mut().insert(name, HeaderValue::from_static(value));
    set(CONTENT_TYPE, "application/json");
    match status {
        StatusCode::METHOD_NOT_ALLOWED => set(ALLOW, "POST"),
        StatusCode::SERVICE_UNAVAILABLE => set(RETRY_AFTER, "1"),
        _ => {}
    }
    response
}

/// The status for a message that is wrong in itself.
pub(super) fn status(code: ErrorCode, stateless: bool) -> StatusCode {
    match code {
        ErrorCode::MethodNotFound if stateless => StatusCode::NOT_FOUND,
        ErrorCode::MethodNotFound | ErrorCode::InvalidParams if !stateless => StatusCode::OK,
        _ => StatusCode::BAD_REQUEST,
    }
}
