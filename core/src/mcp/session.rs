//! From bytes to a request.

use super::envelope::{Envelope, Member, trailing_id};
use super::failure::Refusal;
use super::request::Action;
use super::revision::DATES;
use super::{ErrorCode, Failure, Request, Revision};
use crate::json::{Fault, Items, RawJson, Reader, as_text};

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
        let message = without_bom(message);
        let text = as_text(message, message.len());
        let mut reader = Reader::new(text);
        let mut request = Request {
            id: None,
            revision: self.revision,
            action: Ok(Action::Ignore),
            envelope: Envelope::EMPTY,
        };
        let is_blank = reader.finish().is_ok();
        let syntax = request.envelope.read(&mut reader);
        request.id = request.envelope.identifier(Member::Id);
        request.action = match syntax {
            _ if text.len() < message.len() => Err(Refusal::NotUtf8.into()),
            _ if is_blank => Ok(Action::Ignore),
            Ok(()) => self.judge(&mut request).map_err(Failure::from),
            Err(fault) => {
                // A client's own serializer can write these, and it would wait for ever for the reply.
                if matches!(fault, Fault::TooDeep | Fault::LoneSurrogate) {
                    request.id = request.id.or_else(|| trailing_id(message));
                }
                Err(Failure::new(ErrorCode::Parse, fault.message()))
            }
        };
        request
    }

    /// Refuses a message that is too long to keep. Its id is looked for in its first bytes, `head`, and its last,
    /// `tail`; either may be empty.
    pub fn read_oversized<'a>(&self, head: &'a [u8], tail: &'a [u8]) -> Request<'a> {
        let mut request = { *self }.read(head);
        request.id = request.id.or_else(|| trailing_id(tail));
        request.action = Err(Refusal::TooLarge.into());
        request
    }

    /// The messages of a batch, which only 2025-03-26 has. Read each with
    /// [`read_batched`](Self::read_batched), and send the replies as one array. [`read`](Self::read) refuses a batch.
    pub fn batch<'a>(&self, message: &'a [u8]) -> Option<Items<'a>> {
        let message = without_bom(message).trim_ascii_start();
        if self.revision != Revision::V2025_03_26 || !message.starts_with(b"[") {
            return None;
        }
        let messages = RawJson::parse(core::str::from_utf8(message).ok()?).ok()?.items();
        messages.clone().next().map(|_| messages)
    }

    /// Reads one message of a batch.
    pub fn read_batched<'a>(&self, message: RawJson<'a>) -> Request<'a> {
        let mut request = { *self }.read(message.as_json().as_bytes());
        if request.revision.is_stateless() || request.action == Ok(Action::Initialize) {
            request.action =
                Err(Failure::new(ErrorCode::InvalidRequest, "this request cannot be part of a batch"));
        }
        request
    }

    fn judge(&mut self, request: &mut Request<'_>) -> Result<Action, Refusal> {
        let envelope = &request.envelope;
        if !envelope.has(Member::Method) && (envelope.has(Member::Result) || envelope.has(Member::Error)) {
            // Answering a stray reply could start an endless exchange of errors.
            return Ok(Action::Ignore);
        }
        let is_sound = envelope.string(Member::JsonRpc).is_some_and(|version| version == "2.0")
            && envelope.initial(Member::Method) == b'"'
            && (request.id.is_some() || !envelope.has(Member::Id))
            && !envelope.repeats_a_key;
        if !is_sound {
            return Err(Refusal::Unsound);
        }
        let action = Action::of(envelope);
        if request.id.is_none() {
            return Ok(if action == Action::Cancel { Action::Cancel } else { Action::Ignore });
        }
        let is_stateless = self.revision.is_stateless()
            || envelope.has(Member::Version)
            || envelope.has(Member::Capabilities)
            || action == Action::Discover;
        if is_stateless {
            request.revision = Revision::V2026_07_28;
            if envelope.initial(Member::Version) != b'"' {
                return Err(Refusal::IncompleteMeta);
            } else if envelope.find(Member::Version, DATES) != request.revision as usize {
                return Err(Refusal::UnsupportedVersion);
            } else if envelope.initial(Member::Capabilities) != b'{' {
                return Err(Refusal::IncompleteMeta);
            }
        }
        let may_be_object = |member| matches!(envelope.initial(member), b'{' | b'n');
        match action {
            _ if !may_be_object(Member::Params) => Err(Refusal::BadParams),
            Action::Call if envelope.initial(Member::Name) != b'"' || !may_be_object(Member::Arguments) => {
                Err(Refusal::BadCall)
            }
            Action::Ignore | Action::Cancel => Err(Refusal::UnknownMethod),
            Action::Initialize | Action::Ping if is_stateless => Err(Refusal::UnknownMethod),
            Action::Initialize => {
                const NEWEST: Revision = Revision::V2025_11_25;
                self.revision =
                    Revision::ALL[envelope.find(Member::OfferedVersion, DATES).min(NEWEST as usize)];
                request.revision = self.revision;
                Ok(Action::Initialize)
            }
            _ => Ok(action),
        }
    }
}

fn without_bom(message: &[u8]) -> &[u8] {
    if let [0xef, 0xbb, 0xbf, rest @ ..] = message { rest } else { message }
}
