//! The error of the plain entry points: the first problem, small enough to return.

use core::fmt::{self, Display};

use super::paper::{Paper, relay};
use super::{ErrorKind, Expected, Found, Inline, Problem, Step};
use crate::json::{JsonStr, scan};

/// Path and excerpt share this, which keeps a `Result` under clippy's 128 bytes.
const TEXT: usize = 86;
const LONGEST_PATH: usize = 64;

/// The first problem with a value, and a count of the others. [`Errors`](super::Errors) keeps them all.
///
/// ```
/// let error = toolschema::from_str::<[u8; 3]>("[1, 300, true]").unwrap_err();
/// assert_eq!(error.kind(), toolschema::ErrorKind::OutOfRange);
/// assert_eq!(error.path(), "[1]");
/// assert_eq!(error.to_string(), "[1]: expected at most 255, got 300 (and 1 more)");
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    expected: Expected<'static>,
    text: Inline<TEXT>,
    path_len: u8,
    found: Kept,
    pub(crate) more: u8,
}

/// How to read the text after the path.
#[derive(Clone, Copy)]
enum Kept {
    Nothing,
    Shown,
    Unquoted,
    Message,
}

impl Error {
    /// Keeps a problem, clipping its path and excerpt if they are long.
    #[cold]
    #[inline(never)]
    pub fn new(kind: ErrorKind, path: &str, expected: Expected<'static>, found: Found<'_>) -> Self {
        let mut text = Inline::EMPTY;
        let mut start = 0;
        if path.len() > LONGEST_PATH {
            // The end of a path says the most.
            start =
                (path.len() + "…".len() - LONGEST_PATH..).find(|&at| path.is_char_boundary(at)).unwrap_or(0);
            text.put("…");
        }
        text.put(scan::slice(path, start, path.len()));
        let path_len = text.len() as u8;
        let found = match found {
            Found::Nothing => Kept::Nothing,
            Found::Text(string) => {
                string.for_each(|part| text.put(part));
                Kept::Unquoted
            }
            _ => {
                found.put(&mut text);
                if matches!(found, Found::Message(_)) { Kept::Message } else { Kept::Shown }
            }
        };
        Self { kind, expected, text, path_len, found, more: 0 }
    }

    /// The same problem, seen from one level further out.
    #[cold]
    pub(crate) fn prepend(&mut self, step: Step<'_>) {
        if self.path().starts_with('…') {
            return;
        }
        let mut text = Inline::<TEXT>::EMPTY;
        step.put(&mut text, true);
        if !matches!(self.path().as_bytes(), [] | [b'[', ..]) {
            text.put(".");
        }
        if text.len() + usize::from(self.path_len) > LONGEST_PATH {
            text.truncate(0);
            text.put("…");
        }
        self.path_len += text.len() as u8;
        text.put(self.text.as_str());
        self.text = text;
    }

    /// The kind of problem.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where it is, such as `flights[2].seats`. Empty for the whole value.
    #[inline(never)]
    pub fn path(&self) -> &str {
        scan::slice(self.text.as_str(), 0, self.path_len.into())
    }

    /// What should have been there.
    pub fn expected(&self) -> Expected<'static> {
        self.expected
    }

    /// The start of what was there, or of the message from a `check`.
    #[inline(never)]
    pub fn excerpt(&self) -> &str {
        scan::slice(self.text.as_str(), self.path_len.into(), self.text.len())
    }

    /// How many other problems were found.
    pub fn others(&self) -> usize {
        self.more.into()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let excerpt = JsonStr::verbatim(self.excerpt());
        let found = match self.found {
            Kept::Nothing => Found::Nothing,
            Kept::Shown => Found::Json(excerpt.raw()),
            Kept::Unquoted => Found::Text(excerpt),
            Kept::Message => Found::Message(&excerpt),
        };
        relay(f, |line| {
            Problem { kind: self.kind, path: self.path(), expected: self.expected, found }.put(line);
            if self.more > 0 {
                line.put(" (and ");
                line.count(self.others());
                line.put(" more)");
            }
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

impl core::error::Error for Error {}
