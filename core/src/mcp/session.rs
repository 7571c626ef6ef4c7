//! From bytes to a request.

use super::envelope::{Envelope, Member, trailing_id};
use super::request::Action;
use super::{ErrorCode, Failure, Request, Revision};
use crate::json::{Fault, Items, JsonStr, RawJson, as_text};

/// Reads one client's messages. All it remembers is the revision that `initialize` agreed on.
#[derive(Clone, Copy, Debug)]
pub struct Session {
    revision: Revision,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session that serves any revision.
    pub const fn new() -> Self {
        Self::resume(Revision::V2025_11_25)
    }

    /// A session whose revision is already known, as from an HTTP header.
    pub const fn resume(revision: Revision) -> Self {
        Self { revision }
    }

    /// Reads one message. White space around it is ignored, and so is a blank message.
    #[inline(never)]
    pub fn read<'a>(&mut self, message: &'a [u8]) -> Request<'a> {
        let message = trim(message);
        let (text, is_utf8) = match core::str::from_utf8(message) {
            Ok(text) => (text, true),
            Err(error) => (as_text(message, error.valid_up_to()), false),
        };
        let mut envelope = Envelope::EMPTY;
        let syntax = envelope.read(text);
        let mut request = Request {
            id: envelope.identifier(Member::Id),
            method: envelope.string(Member::Method),
            version: envelope.string(Member::Version),
            progress_token: envelope.identifier(Member::ProgressToken),
            revision: self.revision,
            action: Action::Ignore,
        };
        request.action = match syntax {
            _ if message.is_empty() => Action::Ignore,
            _ if !is_utf8 => fail(ErrorCode::Parse, "the message is not UTF-8"),
            Ok(()) => self.judge(&envelope, &mut request),
            Err(fault) => {
                // A client's own serializer can write these, and it would wait for ever for the reply.
                if matches!(fault, Fault::TooDeep | Fault::LoneSurrogate) {
                    request.id = request.id.or_else(|| trailing_id(message));
                }
                fail(ErrorCode::Parse, fault.message())
            }
        };
        request
    }

    /// Refuses a message that is too long to keep. Its id is looked for in its first bytes, `head`, and its last,
    /// `tail`; either may be empty.
    pub fn read_oversized<'a>(&self, head: &'a [u8], tail: &'a [u8]) -> Request<'a> {
        let mut request = { *self }.read(head);
        request.id = request.id.or_else(|| trailing_id(tail));
        request.action = fail(ErrorCode::InvalidRequest, "the message is too large");
        request
    }

    /// The messages of a batch, which only 2025-03-26 has. Read each with
    /// [`read_batched`](Self::read_batched), and send the replies as one array. [`read`](Self::read) refuses a batch.
    pub fn batch<'a>(&self, message: &'a [u8]) -> Option<Items<'a>> {
        let message = trim(message);
        if self.revision != Revision::V2025_03_26 || !message.starts_with(b"[") {
            return None;
        }
        let messages = RawJson::parse(core::str::from_utf8(message).ok()?).ok()?.items();
        messages.clone().next().map(|_| messages)
    }

    /// Reads one message of a batch.
    pub fn read_batched<'a>(&self, message: RawJson<'a>) -> Request<'a> {
        let mut request = { *self }.read(message.as_json().as_bytes());
        if request.revision.is_stateless() || matches!(request.action, Action::Initialize) {
            request.action = fail(ErrorCode::InvalidRequest, "this request cannot be part of a batch");
        }
        request
    }

    fn judge<'a>(&mut self, envelope: &Envelope<'a>, request: &mut Request<'a>) -> Action<'a> {
        let has = |member| envelope.get(member).is_some();
        if !has(Member::Method) && (has(Member::Result) || has(Member::Error)) {
            // Answering a stray reply could start an endless exchange of errors.
            return Action::Ignore;
        }
        let is_sound = envelope.string(Member::JsonRpc).is_some_and(|version| version == "2.0")
            && has(Member::Id) == request.id.is_some()
            && !envelope.repeats_a_key;
        let (Some(method), true) = (request.method, is_sound) else {
            return fail(
                ErrorCode::InvalidRequest,
                "expected one object with jsonrpc 2.0, a method, a string or integer id, and no key twice",
            );
        };
        if request.id.is_none() {
            return match envelope.identifier(Member::RequestId) {
                Some(id) if method == "notifications/cancelled" => Action::Cancel(id),
                _ => Action::Ignore,
            };
        }
        if has(Member::Version) || has(Member::Capabilities) || method == "server/discover" {
            request.revision = Revision::V2026_07_28;
        }
        if request.revision.is_stateless() {
            match (request.version, envelope.get(Member::Capabilities)) {
                (Some(version), _) if version != request.revision.as_str() => {
                    return fail(ErrorCode::UnsupportedVersion, "unsupported protocol version");
                }
                (Some(_), Some(capabilities)) if capabilities.is_object() => {}
                _ => {
                    return fail(
                        ErrorCode::InvalidParams,
                        "_meta needs protocolVersion and clientCapabilities",
                    );
                }
            }
        }
        let action = route(method, envelope, request.revision.is_stateless());
        if let Action::Initialize = action {
            let offered = envelope.string(Member::OfferedVersion).and_then(Revision::find);
            self.revision =
                offered.map_or(Revision::V2025_11_25, |offered| offered.min(Revision::V2025_11_25));
            request.revision = self.revision;
        }
        action
    }
}

fn route<'a>(method: JsonStr<'_>, envelope: &Envelope<'a>, stateless: bool) -> Action<'a> {
    if envelope.given(Member::Params).is_some_and(|params| !params.is_object()) {
        fail(ErrorCode::InvalidParams, "params must be an object")
    } else if method == "tools/call" {
        let arguments = envelope.given(Member::Arguments).unwrap_or(RawJson { text: "{}" });
        match envelope.string(Member::Name) {
            Some(name) if arguments.is_object() => Action::Call { name, arguments },
            _ => fail(ErrorCode::InvalidParams, "name must be a string, and arguments an object"),
        }
    } else if method == "tools/list" {
        // A cursor that is not a string becomes one that no page has.
        Action::List {
            cursor: envelope.given(Member::Cursor).map(|cursor| cursor.as_string().unwrap_or_default()),
        }
    } else if method == "server/discover" {
        Action::Discover
    } else if !stateless && method == "initialize" {
        Action::Initialize
    } else if !stateless && method == "ping" {
        Action::Ping
    } else {
        fail(ErrorCode::MethodNotFound, "unknown method")
    }
}

const fn fail(code: ErrorCode, message: &'static str) -> Action<'static> {
    Action::Fail(Failure::new(code, message))
}

fn trim(message: &[u8]) -> &[u8] {
    message.strip_prefix("\u{feff}".as_bytes()).unwrap_or(message).trim_ascii_start()
}
