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
    Public,
    Private,
    Blocks,
    TextBlock,
    Text,
    WrappedText,
    Structured,
    Value,
    WrappedValue,
    IsError,
    End,
}

/// A set of [`Part`]s, with a bit for each.
macro_rules! parts {
    ($($part:ident),*) => { 0 $(| 1 << Part::$part as u32)* };
}

/// [`Response::value`] says what `$` and a letter stand for. A capital means that the value is escaped.
pub(super) const TEMPLATES: &Phrases = phrases! {
    Part::Start => r#"{"jsonrpc":"2.0","#,
    Part::Id => r#""id":$i,"#,
    Part::Error => r#""error":{"code":$c,"message":"$T""#,
    Part::Supported => r#","data":{"supported":["2026-07-28"],"requested":"$j"}"#,
    Part::Result => r#""result":{"#,
    Part::Complete =>
        r#""resultType":"complete","_meta":{"io.modelcontextprotocol/serverInfo":{"name":"$N","version":"$V"}},"#,
    Part::Discovered => r#""supportedVersions":["$j"]"#,
    Part::Initialized => r#""protocolVersion":"$j","serverInfo":{"name":"$N","version":"$V"}"#,
    Part::Capabilities => r#","capabilities":{"tools":{}}"#,
    Part::Instructions => r#","instructions":"$T""#,
    Part::Tools => r#""tools":[$j]"#,
    Part::Cursor => r#","nextCursor":"$T""#,
    Part::Cache => r#","ttlMs":0,"cacheScope":"#,
    Part::Public => r#""public""#,
    Part::Private => r#""private""#,
    Part::Blocks => r#""content":$t"#,
    Part::TextBlock => r#""content":[{"type":"text","text":""#,
    Part::Text => r#"$T"}]"#,
    Part::WrappedText => r#"{\"result\":$T}"}]"#,
    Part::Structured => r#","structuredContent":"#,
    Part::Value => "$t",
    Part::WrappedValue => r#"{"result":$t}"#,
    Part::IsError => r#","isError":true"#,
    Part::End => "}}",
};

/// A reply to send: one line of JSON, without a line end. Its text is never assembled in memory.
#[derive(Debug)]
pub struct Response<'a> {
    pub(super) parts: u32,
    id: &'a str,
    identity: &'a Identity,
    code: Option<ErrorCode>,
    /// A message, the instructions, a cursor or a tool's output.
    text: Text<'a>,
    /// The version that was asked for or agreed on, or the entries of a page.
    json: &'a str,
    /// Which of those entries to leave out. They are taken once, so that the length cannot change while the reply
    /// is sent.
    pub(super) marks: Option<Marks<'a>>,
}

impl<'a> Response<'a> {
    /// An empty result.
    #[inline]
    pub(super) fn new(request: &Request<'a>, identity: &'a Identity) -> Self {
        let mut parts = parts![Start, Result, End];
        if request.id.is_some() {
            parts |= parts![Id];
        }
        if request.revision.is_stateless() {
            parts |= parts![Complete];
        }
        let (id, json) = (request.id.map_or("", |id| id.text), request.version().unwrap_or_default().raw());
        Self { parts, id, identity, code: None, text: Text::Borrowed(""), json, marks: None }
    }

    fn is_stateless(&self) -> bool {
        self.parts & parts![Complete] != 0
    }

    /// Sets the text, which `part` shows unless it is empty.
    fn mention(&mut self, text: &'a str, part: u32) {
        self.text = Text::Borrowed(text);
        if !text.is_empty() {
            self.parts |= part;
        }
    }

    fn set_error(&mut self, code: ErrorCode) {
        self.code = Some(code);
        self.parts = self.parts & !parts![Result, Complete] | parts![Error];
        if code == ErrorCode::UnsupportedVersion {
            self.parts |= parts![Supported];
        }
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        self.text = Text::Borrowed(failure.message);
        self.set_error(failure.code);
    }

    /// Answers `initialize` or `server/discover`.
    pub(super) fn greet(&mut self, revision: Revision) {
        self.json = revision.as_str();
        self.mention(self.identity.instructions, parts![Instructions]);
        self.parts |= if self.is_stateless() {
            parts![Discovered, Capabilities, Cache, Public]
        } else {
            parts![Initialized, Capabilities]
        };
    }

    #[inline]
    pub(super) fn list(&mut self, page: Page, marks: Option<Text<'a>>) {
        self.json = page.entries;
        self.mention(page.next, parts![Cursor]);
        self.parts |= match marks {
            _ if !self.is_stateless() => parts![Tools],
            Some(_) => parts![Tools, Cache, Private],
            None => parts![Tools, Cache, Public],
        };
        if let Some(marks) = marks {
            self.marks = Some(Marks::new(marks, &page));
        }
    }

    #[inline(never)]
    pub(super) fn tell(&mut self, Outcome { status, output, text }: Outcome<'a>) {
        self.text = text;
        self.parts |= match (status, output) {
            (Status::UnknownTool, _) => return self.set_error(ErrorCode::InvalidParams),
            (Status::Content, _) => parts![Blocks],
            (Status::Json, Output::Wrapped) => parts![TextBlock, WrappedText, Structured, WrappedValue],
            (Status::Json, Output::Object) => parts![TextBlock, Text, Structured, Value],
            (Status::Json | Status::Text, _) => parts![TextBlock, Text],
            _ => parts![TextBlock, Text, IsError],
        };
    }

    /// What a letter stands for in [`TEMPLATES`].
    #[inline]
    pub(super) fn value(&self, letter: u8) -> &str {
        match letter {
            b'c' => self.code.map_or("", ErrorCode::as_str),
            b'i' => self.id,
            b'j' => self.json,
            b'n' => self.identity.name,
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
