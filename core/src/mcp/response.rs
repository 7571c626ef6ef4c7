//! A reply, as templates and the values that fill them.

use core::fmt;

use super::list::{Marks, Page};
use super::server::Identity;
use super::{Chunks, ErrorCode, Failure, Request, Revision};
use crate::phrases::Phrases;
use crate::toolbox::{Outcome, Output, Status, Text};

/// A stretch of a reply. Those that a reply has are sent in this order.
#[derive(Clone, Copy)]
enum Part {
    Start,
    Id,
    Error,
    Supported,
    Result,
    Complete,
    Discovered,
    Initialized,
    Capabilities,
    Instructions,
    Tools,
    Cursor,
    Cache,
    Blocks,
    Text,
    Wrapped,
    Structured,
    IsError,
    End,
}

/// [`Response::value`] says what `$` and a letter stand for. After `%` the value is escaped.
pub(super) const TEMPLATES: &Phrases = phrases! {
    Part::Start => r#"{"jsonrpc":"2.0","#,
    Part::Id => r#""id":$i,"#,
    Part::Error => r#""error":{"code":$c,"message":"%t""#,
    Part::Supported => r#","data":{"supported":["2026-07-28"],"requested":"$j"}"#,
    Part::Result => r#""result":{"#,
    Part::Complete =>
        r#""resultType":"complete","_meta":{"io.modelcontextprotocol/serverInfo":{"name":"%n","version":"%v"}},"#,
    Part::Discovered => r#""supportedVersions":["$j"]"#,
    Part::Initialized => r#""protocolVersion":"$j","serverInfo":{"name":"%n","version":"%v"}"#,
    Part::Capabilities => r#","capabilities":{"tools":{}}"#,
    Part::Instructions => r#","instructions":"%t""#,
    Part::Tools => r#""tools":[$j]"#,
    Part::Cursor => r#","nextCursor":"%t""#,
    Part::Cache => r#","ttlMs":0,"cacheScope":"$s""#,
    Part::Blocks => r#""content":$t"#,
    Part::Text => r#""content":[{"type":"text","text":"%t"}]"#,
    Part::Wrapped => r#""content":[{"type":"text","text":"{\"result\":%t}"}],"structuredContent":{"result":$t}"#,
    Part::Structured => r#","structuredContent":$t"#,
    Part::IsError => r#","isError":true"#,
    Part::End => "}}",
};

/// A reply to send: one line of JSON, without a line end. Its text is never assembled in memory.
#[derive(Debug)]
pub struct Response<'a> {
    /// A bit for each [`Part`].
    pub(super) parts: u32,
    id: &'a str,
    identity: &'a Identity,
    code: Option<ErrorCode>,
    /// A message, the instructions, a cursor or a tool's output.
    text: Text<'a>,
    /// A version, or the entries of a page.
    json: &'a str,
    /// Which of those entries to leave out. They are taken once, so that the length cannot change while the reply
    /// is sent.
    pub(super) marks: Option<Marks<'a>>,
}

impl<'a> Response<'a> {
    /// An empty result.
    #[inline]
    pub(super) fn new(request: &Request<'a>, identity: &'a Identity) -> Self {
        let id = request.id.map_or("", |id| id.text);
        let empty =
            Self { parts: 0, id, identity, code: None, text: Text::Borrowed(""), json: "", marks: None };
        empty
            .with(Part::Start)
            .with_if(request.id.is_some(), Part::Id)
            .with(Part::Result)
            .with_if(request.revision.is_stateless(), Part::Complete)
            .with(Part::End)
    }

    #[inline]
    fn with(self, part: Part) -> Self {
        self.with_if(true, part)
    }

    #[inline]
    fn with_if(mut self, is_wanted: bool, part: Part) -> Self {
        self.parts |= u32::from(is_wanted) << part as u32;
        self
    }

    #[inline]
    fn is_stateless(&self) -> bool {
        self.parts & 1 << Part::Complete as u32 != 0
    }

    #[inline]
    fn error(mut self, code: ErrorCode) -> Self {
        self.parts &= !(1 << Part::Result as u32 | 1 << Part::Complete as u32);
        Self { code: Some(code), ..self }.with(Part::Error)
    }

    #[inline]
    pub(super) fn failure(self, Failure { code, message }: Failure, request: &Request<'a>) -> Self {
        Self { text: Text::Borrowed(message), json: request.version().unwrap_or_default().raw(), ..self }
            .error(code)
            .with_if(code == ErrorCode::UnsupportedVersion, Part::Supported)
    }

    /// To `initialize` or `server/discover`.
    #[inline]
    pub(super) fn greeting(self, revision: Revision) -> Self {
        let (instructions, is_stateless) = (self.identity.instructions, self.is_stateless());
        Self { text: Text::Borrowed(instructions), json: revision.as_str(), ..self }
            .with(if is_stateless { Part::Discovered } else { Part::Initialized })
            .with(Part::Capabilities)
            .with_if(!instructions.is_empty(), Part::Instructions)
            .with_if(is_stateless, Part::Cache)
    }

    #[inline]
    pub(super) fn list(self, page: Page, marks: Option<Text<'a>>) -> Self {
        let (marks, is_stateless) = (marks.map(|marks| Marks::new(marks, &page)), self.is_stateless());
        Self { text: Text::Borrowed(page.next), json: page.entries, marks, ..self }
            .with(Part::Tools)
            .with_if(!page.next.is_empty(), Part::Cursor)
            .with_if(is_stateless, Part::Cache)
    }

    #[inline]
    pub(super) fn outcome(mut self, Outcome { status, output, text }: Outcome<'a>) -> Self {
        self.text = text;
        match (status, output) {
            (Status::UnknownTool, _) => self.error(ErrorCode::InvalidParams),
            (Status::Content, _) => self.with(Part::Blocks),
            (Status::Json, Output::Wrapped) => self.with(Part::Wrapped),
            (Status::Json, Output::Object) => self.with(Part::Text).with(Part::Structured),
            (Status::Json | Status::Text, _) => self.with(Part::Text),
            _ => self.with(Part::Text).with(Part::IsError),
        }
    }

    /// What a letter stands for in [`TEMPLATES`].
    #[inline]
    pub(super) fn value(&self, letter: u8) -> &str {
        match letter {
            b'c' => self.code.map_or("", ErrorCode::as_str),
            b'i' => self.id,
            b'j' => self.json,
            b'n' => self.identity.name,
            b's' if self.marks.is_some() => "private",
            b's' => "public",
            b'v' => self.identity.version,
            _ => self.text.as_str(),
        }
    }

    /// The exact length in bytes.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.chunks().map(str::len).sum()
    }

    /// The text, in pieces borrowed from constants, the request and the tool's output.
    #[inline]
    pub fn chunks(&self) -> Chunks<'_> {
        Chunks::new(self)
    }

    /// The code, if this is a JSON-RPC error. A tool's error is a result, and has none.
    pub fn error_code(&self) -> Option<ErrorCode> {
        self.code
    }
}

impl fmt::Display for Response<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunks().try_for_each(|chunk| f.write_str(chunk))
    }
}
