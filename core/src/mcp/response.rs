//! A reply, as templates and the values that fill them.

use core::fmt;

use super::list::Page;
use super::server::Identity;
use super::{Chunks, ErrorCode, Failure, Request, Revision};
use crate::toolbox::{Outcome, Output, Status};

/// A reply to send: one line of JSON, without a line end. Its text is never assembled in memory.
#[derive(Debug)]
pub struct Response<'a> {
    id: &'a str,
    revision: Revision,
    identity: &'a Identity,
    body: Body<'a>,
}

#[derive(Debug)]
pub(super) enum Body<'a> {
    Failure(Failure),
    Unsupported {
        message: &'static str,
        requested: &'a str,
    },
    /// To `initialize` or `server/discover`.
    Greeting,
    Pong,
    /// The marks are taken once, so that the length cannot change while the reply is sent.
    List {
        page: Page,
        marks: Option<Outcome<'a>>,
    },
    Call(Outcome<'a>),
}

/// What a `$` and a letter stand for in a template.
pub(super) enum Fill<'r> {
    Json(&'r str),
    /// Text to escape.
    Text(&'r str),
    /// A page's entries, and the marks of the tools from its first on.
    Entries(&'static str, &'r str),
}

impl<'a> Response<'a> {
    pub(super) fn new(request: &Request<'a>, body: Body<'a>) -> Self {
        let id = request.id.map_or("", |id| id.text);
        Self { id, revision: request.revision, identity: &Identity::NONE, body }
    }

    pub(super) fn from(self, identity: &'a Identity) -> Self {
        Self { identity, ..self }
    }

    /// The exact length in bytes.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.chunks().map(str::len).sum()
    }

    /// The text, in pieces borrowed from constants, the request and the tool's output.
    pub fn chunks(&self) -> Chunks<'_> {
        Chunks::new(self)
    }

    /// The code, if this is a JSON-RPC error. A tool's error is a result, and has none.
    #[inline(never)]
    pub fn error_code(&self) -> Option<ErrorCode> {
        match &self.body {
            Body::Failure(failure) => Some(failure.code),
            Body::Unsupported { .. } => Some(ErrorCode::UnsupportedVersion),
            Body::Call(outcome) if outcome.status == Status::UnknownTool => Some(ErrorCode::InvalidParams),
            _ => None,
        }
    }

    /// The templates that make up the reply, in order. [`fill`](Self::fill) says what each `$` stands for.
    pub(super) fn template(&self, index: u8) -> Option<&'static str> {
        let (stateless, failed) = (self.revision.is_stateless(), self.error_code().is_some());
        let only_if = |wanted, template| if wanted { template } else { "" };
        Some(match (index, &self.body) {
            (0, _) => r#"{"jsonrpc":"2.0","#,
            (1, _) => only_if(!self.id.is_empty(), r#""id":$i,"#),
            (2, _) if failed => r#""error":{"code":$c,"message":"$t""#,
            (2, _) => r#""result":{"#,
            (3, _) if stateless && !failed => {
                r#""resultType":"complete","_meta":{"io.modelcontextprotocol/serverInfo":{"name":"$n","version":"$v"}},"#
            }
            (4, Body::Unsupported { .. }) => r#","data":{"supported":["2026-07-28"],"requested":"$j"}"#,
            (4, Body::Greeting) if stateless => r#""supportedVersions":["$r"]"#,
            (4, Body::Greeting) => r#""protocolVersion":"$r","serverInfo":{"name":"$n","version":"$v"}"#,
            (5, Body::Greeting) => r#","capabilities":{"tools":{}}"#,
            (6, Body::Greeting) => only_if(!self.identity.instructions.is_empty(), r#","instructions":"$t""#),
            (4, Body::List { .. }) => r#""tools":[$e]"#,
            (5, Body::List { page, .. }) => only_if(!page.next.is_empty(), r#","nextCursor":"$t""#),
            (7, Body::Greeting | Body::List { .. }) => only_if(stateless, r#","ttlMs":0,"cacheScope":"$s""#),
            (4, Body::Call(outcome)) if !failed => match (outcome.status, outcome.output) {
                (Status::Content, _) => r#""content":$j"#,
                (Status::Json, Output::Wrapped) => {
                    r#""content":[{"type":"text","text":"{\"result\":$t}"}],"structuredContent":{"result":$j}"#
                }
                _ => r#""content":[{"type":"text","text":"$t"}]"#,
            },
            (5, Body::Call(outcome)) if outcome.is_error() => only_if(!failed, r#","isError":true"#),
            (5, Body::Call(Outcome { status: Status::Json, output: Output::Object, .. })) => {
                r#","structuredContent":$j"#
            }
            (..8, _) => "",
            (8, _) => "}}",
            _ => return None,
        })
    }

    pub(super) fn fill(&self, letter: u8) -> Fill<'_> {
        match (letter, &self.body) {
            (b'i', _) => Fill::Json(self.id),
            (b'c', _) => Fill::Json(self.error_code().map_or("", ErrorCode::as_str)),
            (b'n', _) => Fill::Text(self.identity.name),
            (b'v', _) => Fill::Text(self.identity.version),
            (b'r', _) => Fill::Json(self.revision.as_str()),
            (b's', Body::List { marks: Some(_), .. }) => Fill::Json("private"),
            (b's', _) => Fill::Json("public"),
            (b'e', Body::List { page, marks: Some(marks) }) => {
                Fill::Entries(page.entries, marks.text().get(page.first..).unwrap_or_default())
            }
            (b'e', Body::List { page, .. }) => Fill::Json(page.entries),
            (b'j', Body::Unsupported { requested, .. }) => Fill::Json(requested),
            (b'j', Body::Call(outcome)) => Fill::Json(outcome.text()),
            // The rest is `$t`, the one text that each kind of reply has.
            (_, Body::Failure(Failure { message, .. }) | Body::Unsupported { message, .. }) => {
                Fill::Text(message)
            }
            (_, Body::List { page, .. }) => Fill::Text(page.next),
            (_, Body::Call(outcome)) => Fill::Text(outcome.text()),
            (_, Body::Greeting | Body::Pong) => Fill::Text(self.identity.instructions),
        }
    }
}

impl fmt::Display for Response<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunks().try_for_each(|chunk| f.write_str(chunk))
    }
}
