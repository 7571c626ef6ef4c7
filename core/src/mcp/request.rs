//! One message, read and judged.

use super::response::{Body, Response};
use super::{ErrorCode, Failure, Revision};
use crate::json::{JsonStr, RawJson};

/// A message from the client, read by a [`Session`](super::Session). A bad one holds the error that it is owed.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub(super) id: Option<RawJson<'a>>,
    pub(super) method: Option<JsonStr<'a>>,
    pub(super) version: Option<JsonStr<'a>>,
    pub(super) progress_token: Option<RawJson<'a>>,
    pub(super) revision: Revision,
    pub(super) action: Action<'a>,
}

/// What a message asks for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action<'a> {
    Ignore,
    Cancel(RawJson<'a>),
    Fail(Failure),
    Initialize,
    Discover,
    Ping,
    List { cursor: Option<JsonStr<'a>> },
    Call { name: JsonStr<'a>, arguments: RawJson<'a> },
}

impl<'a> Request<'a> {
    /// The id as it was written: a string or an integer.
    pub fn id(&self) -> Option<RawJson<'a>> {
        self.id
    }

    /// The method.
    pub fn method(&self) -> Option<JsonStr<'a>> {
        self.method
    }

    /// The revision under which it is answered.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The version that its `_meta` names, served or not.
    pub fn version(&self) -> Option<JsonStr<'a>> {
        self.version
    }

    /// The tool's name and arguments, if this is a well-formed `tools/call`.
    pub fn call(&self) -> Option<(JsonStr<'a>, RawJson<'a>)> {
        if let Action::Call { name, arguments } = self.action { Some((name, arguments)) } else { None }
    }

    /// The token for [`Progress`](super::Progress), if the client wants any.
    pub fn progress_token(&self) -> Option<RawJson<'a>> {
        self.progress_token
    }

    /// The id of the request to stop, if this is `notifications/cancelled`.
    pub fn cancels(&self) -> Option<RawJson<'a>> {
        if let Action::Cancel(id) = self.action { Some(id) } else { None }
    }

    /// What is wrong with the message, if that is plain without looking at the tools.
    pub fn failure(&self) -> Option<Failure> {
        if let Action::Fail(failure) = self.action { Some(failure) } else { None }
    }

    /// A short error with this request's id, to send in place of its reply.
    pub fn fail(&self, failure: Failure) -> Response<'a> {
        let requested = self.version.unwrap_or_default().raw();
        let body = match failure.code {
            ErrorCode::UnsupportedVersion => Body::Unsupported { message: failure.message, requested },
            _ => Body::Failure(failure),
        };
        Response::new(self, body)
    }
}
