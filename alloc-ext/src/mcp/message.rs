//! What a line or a body holds: a request, or a batch of them.

use std::string::String;
use std::vec::Vec;

use super::engine::append;
use super::{Failure, Request, Session};

/// Keeps a short batch from asking for a huge reply.
const LONGEST_BATCH: usize = 100;

#[expect(clippy::large_enum_variant, reason = "nearly every message is one request, which a box would slow")]
pub(super) enum Message<'a> {
    One(Request<'a>),
    Batch(Vec<Request<'a>>),
}

impl<'a> Message<'a> {
    pub fn read(session: &mut Session, bytes: &'a [u8]) -> Self {
        let batch = session.batch(bytes).map(|batch| {
            batch.take(LONGEST_BATCH + 1).map(|message| session.read_batched(message)).collect::<Vec<_>>()
        });
        match batch {
            Some(batch) if batch.len() <= LONGEST_BATCH => Self::Batch(batch),
            Some(_) => Self::One(session.read_oversized(b"", b"")),
            None => Self::One(session.read(bytes)),
        }
    }

    pub fn requests(&self) -> &[Request<'a>] {
        match self {
            Self::One(request) => std::slice::from_ref(request),
            Self::Batch(requests) => requests,
        }
    }

    pub fn only(&self) -> Option<&Request<'a>> {
        if let Self::One(request) = self { Some(request) } else { None }
    }

    pub fn runs_a_tool(&self) -> bool {
        self.requests().iter().any(|request| request.call().is_some())
    }

    /// Appends what `respond` appends for each request, as an array if this is a batch.
    pub fn reply(&self, reply: &mut String, respond: &mut dyn FnMut(&Request<'a>, &mut String)) {
        if let Self::One(request) = self {
            return respond(request, reply);
        }
        let mut separator = '[';
        for request in self.requests() {
            reply.push(separator);
            let start = reply.len();
            respond(request, reply);
            if reply.len() > start {
                separator = ',';
            } else {
                reply.pop();
            }
        }
        if separator == ',' {
            reply.push(']');
        }
    }

    pub fn fail(&self, failure: Failure, reply: &mut String) {
        self.reply(reply, &mut |request, reply| append(request.id().map(|_| request.fail(failure)), reply));
    }
}
