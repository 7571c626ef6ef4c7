//! The error of the plain entry points: the first problem, small enough to return.

use core::fmt::{self, Display};

use super::paper::{Clipped, Paper, Style, relay};
use super::{ErrorKind, Expected, Found, Inline, Problem, Step};
use crate::json::{JsonStr, runs, scan};

/// Path and excerpt share this, which keeps a `Result` under clippy's 128 bytes. A device has room for as much as
/// a decoder's path takes, so that one `Inline` serves both.
const TEXT: usize = if crate::SMALL { 96 } else { 86 };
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
        let mut error =
            Self { kind, expected, text: Inline::EMPTY, path_len: 0, found: Kept::Shown, more: 0 };
        let text = &mut error.text;
        if path.len() > LONGEST_PATH {
            // The end of a path says the most.
            let start = (path.len() + "…".len() - LONGEST_PATH..).find(|&at| path.is_char_boundary(at));
            text.put("…");
            text.put(scan::slice(path, start.unwrap_or(0), path.len()));
        } else {
            text.put(path);
        }
        error.path_len = text.len() as u8;
        match &found {
            Found::Text(string) => Clipped::new(text, TEXT, Style::Verbatim).display(string),
            _ => found.put(text),
        }
        error.found = match found {
            Found::Nothing => Kept::Nothing,
            Found::Json(_) | Found::Count(_) => Kept::Shown,
            Found::Text(_) => Kept::Unquoted,
            Found::Message(_) => Kept::Message,
        };
        error
    }

    /// The same problem, seen from one level further out.
    #[cold]
    pub(crate) fn prepend(&mut self, step: Step<'_>) {
        let mut text = Inline::<TEXT>::EMPTY;
        step.put(&mut text, true);
        match self.path().as_bytes() {
            // It is clipped already.
            [0x80..=0xff, ..] => return,
            [] | [b'[', ..] => {}
            _ => text.put("."),
        }
        if text.len() + usize::from(self.path_len) > LONGEST_PATH {
            text.truncate(0);
            text.put("…");
        }
        self.path_len += text.len() as u8;
        text.put(self.text.as_str());
        self.text = text;
    }

    /// Words the problem, without the count of the others.
    pub(crate) fn put_first(&self, line: &mut dyn Paper) {
        let mut excerpt = self.text.as_str();
        let path = runs::take(&mut excerpt, self.path_len.into());
        let text = JsonStr::verbatim(excerpt);
        let found = match self.found {
            Kept::Nothing => Found::Nothing,
            Kept::Shown => Found::Json(excerpt),
            Kept::Unquoted => Found::Text(text),
            Kept::Message => Found::Message(&text),
        };
        Problem { kind: self.kind, path, expected: self.expected, found }.put(line);
    }

    /// The kind of problem.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where it is, such as `flights[2].seats`. Empty for the whole value.
    pub fn path(&self) -> &str {
        scan::slice(self.text.as_str(), 0, self.path_len.into())
    }

    /// What should have been there.
    pub fn expected(&self) -> Expected<'static> {
        self.expected
    }

    /// The start of what was there, or of the message from a `check`.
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
        relay(f, |line| {
            self.put_first(line);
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
