//! One message, read and judged.

use super::envelope::{Envelope, Member};
use super::server::Identity;
use super::{Failure, Response, Revision};
use crate::json::{JsonStr, RawJson};

/// A message from the client, read by a [`Session`](super::Session). A bad one holds the error that it is owed.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub(super) id: Option<RawJson<'a>>,
    pub(super) revision: Revision,
    pub(super) action: Result<Action, Failure>,
    pub(super) envelope: Envelope<'a>,
}

/// What a sound message asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Call,
    List,
    Discover,
    Initialize,
    Ping,
    Cancel,
    Ignore,
}

impl Action {
    const ALL: [Self; 7] =
        [Self::Call, Self::List, Self::Discover, Self::Initialize, Self::Ping, Self::Cancel, Self::Ignore];

    /// What the message's method asks for; `Ignore` if it is unknown.
    pub fn of(envelope: &Envelope<'_>) -> Self {
        let methods = phrases! {
            Self::Call => "tools/call",
            Self::List => "tools/list",
            Self::Discover => "server/discover",
            Self::Initialize => "initialize",
            Self::Ping => "ping",
            Self::Cancel => "notifications/cancelled",
            Self::Ignore => "",
        };
        Self::ALL.get(envelope.find(Member::Method, methods)).copied().unwrap_or(Self::Ignore)
    }
}

impl<'a> Request<'a> {
    /// The id as it was written: a string or an integer.
    pub fn id(&self) -> Option<RawJson<'a>> {
        self.id
    }

    /// The method.
    pub fn method(&self) -> Option<JsonStr<'a>> {
        self.envelope.string(Member::Method)
    }

    /// The revision under which it is answered.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The version that its `_meta` names, served or not.
    pub fn version(&self) -> Option<JsonStr<'a>> {
        self.envelope.string(Member::Version)
    }

    /// The tool's name and arguments, if this is a well-formed `tools/call`.
    pub fn call(&self) -> Option<(JsonStr<'a>, RawJson<'a>)> {
        let Ok(Action::Call) = self.action else { return None };
        let arguments = self.envelope.given(Member::Arguments);
        Some((self.envelope.string(Member::Name)?, arguments.unwrap_or(RawJson { text: "{}" })))
    }

    /// The token for [`Progress`](super::Progress), if the client wants any.
    pub fn progress_token(&self) -> Option<RawJson<'a>> {
        self.envelope.identifier(Member::ProgressToken)
    }

    /// The id of the request to stop, if this is `notifications/cancelled`.
    pub fn cancels(&self) -> Option<RawJson<'a>> {
        if let Ok(Action::Cancel) = self.action { self.envelope.identifier(Member::RequestId) } else { None }
    }

    /// What is wrong with the message, if that is plain without looking at the tools.
    pub fn failure(&self) -> Option<Failure> {
        self.action.err()
    }

    /// A short error with this request's id, to send in place of its reply.
    pub fn fail(&self, failure: Failure) -> Response<'a> {
        let mut response = Response::new(self, &Identity::NONE);
        response.fail(failure);
        response
    }

    /// The cursor of a `tools/list`. One that is not a string becomes one that no page has.
    #[inline]
    pub(super) fn cursor(&self) -> Option<JsonStr<'a>> {
        let cursor = self.envelope.given(Member::Cursor)?;
        Some(cursor.as_string().unwrap_or_default())
    }
}
