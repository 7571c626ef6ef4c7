//! What a call leaves for the model.

use core::fmt::{self, Write};

use crate::error::{AND_MORE, Clipped, Problem, Report, copy_prefix, prefix};
use crate::json::{Writer, as_text};

/// The most bytes of a handler's or a hook's error that reach the model.
const LONGEST_MESSAGE: usize = 2000;

pub(super) const TOO_LARGE: &str = "it is too large for the output buffer";

#[cfg(feature = "serde-json-core")]
type Written = Result<Option<usize>, &'static str>;

/// What happened to a call, and what [`Outcome::text`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The handler returned plain text, or nothing.
    Text,
    /// The handler returned a value, and the text is its JSON.
    Json,
    /// The handler returned MCP content, and the text is the JSON array of its blocks.
    Content,
    /// No tool has that name.
    UnknownTool,
    /// The arguments break the schema, so the handler was not run. The text has a problem on each line.
    Invalid,
    /// The `before` hook refused the call.
    Refused,
    /// The handler returned `Err`.
    Failed,
    /// The handler ran, but its result breaks its own schema or does not fit the buffer.
    Unsendable,
}

/// What a tool's output schema describes.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    /// It has none.
    Nothing,
    /// The value, which is an object.
    Object,
    /// `{"result": value}`.
    Wrapped,
}

/// The kinds of content that the receiver knows, beyond text, images and files.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "mcp"), allow(dead_code))]
pub(crate) struct Media {
    pub audio: bool,
    pub links: bool,
}

/// The result of a call, or why there is none, as text for the model.
pub struct Outcome<'b> {
    pub(crate) status: Status,
    pub(crate) output: Output,
    pub(super) media: Media,
    /// Whether to stop before the handler.
    pub(super) is_dry_run: bool,
    store: Store<'b>,
}

enum Store<'b> {
    Buffer {
        bytes: &'b mut [u8],
        len: usize,
        clipped: bool,
    },
    #[cfg(feature = "alloc")]
    Heap(alloc::string::String),
}

impl<'b> Outcome<'b> {
    #[inline]
    fn new(store: Store<'b>) -> Self {
        Self {
            status: Status::Invalid,
            output: Output::Nothing,
            media: Media { audio: true, links: true },
            is_dry_run: false,
            store,
        }
    }

    #[inline]
    pub(crate) fn in_buffer(bytes: &'b mut [u8]) -> Self {
        Self::new(Store::Buffer { bytes, len: 0, clipped: false })
    }

    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn on_heap() -> Self {
        Self::new(Store::Heap(alloc::string::String::new()))
    }

    /// What happened.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the text describes an error.
    #[inline]
    pub fn is_error(&self) -> bool {
        !matches!(self.status, Status::Text | Status::Json | Status::Content)
    }

    shared! {
        /// The text to send back. A result is whole or else an error; an error that was cut short ends in "…".
        pub fn text(&self) -> &str {
            match &self.store {
                Store::Buffer { len: 0, clipped: true, .. } => "…",
                Store::Buffer { bytes, len, .. } => as_text(bytes, *len),
                #[cfg(feature = "alloc")]
                Store::Heap(text) => text,
            }
        }
    }

    /// The text, without a copy if it is on the heap.
    #[cfg(feature = "alloc")]
    pub fn into_string(self) -> alloc::string::String {
        if let Store::Heap(text) = self.store { text } else { self.text().into() }
    }

    fn clear(&mut self, status: Status) {
        self.status = status;
        match &mut self.store {
            Store::Buffer { len, clipped, .. } => (*len, *clipped) = (0, false),
            #[cfg(feature = "alloc")]
            Store::Heap(text) => text.clear(),
        }
    }

    shared! {
        /// Replaces the text with what `write` writes, and returns whether it all fitted.
        pub(crate) fn fill(&mut self, status: Status, write: &mut dyn FnMut(&mut Writer<'_>)) -> bool {
            self.clear(status);
            match &mut self.store {
                Store::Buffer { bytes, len, .. } => {
                    let mut writer = Writer::new(bytes);
                    write(&mut writer);
                    writer.finish_len().map(|written| *len = written).is_ok()
                }
                #[cfg(feature = "alloc")]
                Store::Heap(text) => {
                    Writer::append_to(text, write);
                    true
                }
            }
        }
    }

    /// Replaces the text with UTF-8 that `write` puts in a slice; it returns `None` if it needs a longer one.
    #[cfg(feature = "serde-json-core")]
    pub(super) fn fill_bytes(
        &mut self,
        status: Status,
        write: &dyn Fn(&mut [u8]) -> Written,
    ) -> Result<(), &'static str> {
        self.clear(status);
        match &mut self.store {
            Store::Buffer { bytes, len, .. } => *len = write(bytes)?.ok_or(TOO_LARGE)?,
            #[cfg(feature = "alloc")]
            Store::Heap(text) => {
                let mut bytes = alloc::vec![0; 512];
                loop {
                    match write(&mut bytes)? {
                        Some(len) => break text.push_str(as_text(&bytes, len)),
                        None => bytes.resize(4 * bytes.len(), 0),
                    }
                }
            }
        }
        Ok(())
    }

    /// Replaces the text with a message, clipped if it is long.
    #[cold]
    #[inline(never)]
    pub(crate) fn message(&mut self, status: Status, write: &dyn Fn(&mut dyn Write) -> fmt::Result) {
        self.clear(status);
        _ = write(&mut Clipped::keeping_lines(&mut self.store, LONGEST_MESSAGE));
    }
}

impl Write for Store<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        match self {
            Store::Buffer { clipped: true, .. } => {}
            Store::Buffer { bytes, len, clipped } => {
                let copied = copy_prefix(bytes, *len, text);
                (*len, *clipped) = (*len + copied, copied < text.len());
                if *clipped {
                    *len = prefix(as_text(bytes, *len), bytes.len().saturating_sub("…".len())).len();
                    *len += copy_prefix(bytes, *len, "…");
                }
            }
            #[cfg(feature = "alloc")]
            Store::Heap(heap) => heap.push_str(text),
        }
        Ok(())
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        crate::error::write_char(self, c)
    }
}

impl Report for Outcome<'_> {
    fn problem(&mut self, problem: &Problem<'_>) {
        let separator = if self.text().is_empty() { "" } else { "\n" };
        _ = self.store.write_str(separator).and_then(|()| write!(self.store, "{problem}"));
    }

    fn overflow(&mut self) {
        _ = self.store.write_str(AND_MORE);
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({:?})", self.status, self.text())
    }
}
