//! Every problem with a value, on the heap.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};

use toolschema::error::{AND_MORE, Expected, Found, MAX_PROBLEMS, Problem};
use toolschema::{Error, ErrorKind, Report};

/// The problems with a value, up to [`MAX_PROBLEMS`]. It displays one to a line, in words that a model can act on.
///
/// A [`Validator`](crate::Validator) returns it, and typed decoding fills it as a [`Report`].
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Errors {
    list: Vec<Violation>,
    incomplete: bool,
}

/// One of [`Errors`]. It displays as a line such as `flights[2].seats: expected at most 9, got 12`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    kind: ErrorKind,
    line: String,
    path_length: usize,
}

impl Violation {
    /// The kind of problem.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where it is, such as `flights[2].seats`. Empty for the whole value.
    pub fn path(&self) -> &str {
        &self.line[..self.path_length]
    }

    pub(crate) fn line(&self) -> &str {
        &self.line
    }

    /// What is wrong, without the path.
    pub fn message(&self) -> &str {
        if self.path_length == 0 { &self.line } else { &self.line[self.path_length + ": ".len()..] }
    }
}

impl Errors {
    /// An empty list.
    pub const fn new() -> Self {
        Self { list: Vec::new(), incomplete: false }
    }

    /// A list of one problem, worded by the caller.
    pub fn message(kind: ErrorKind, path: &str, message: impl Display) -> Self {
        let mut errors = Self::new();
        errors.problem(&Problem { kind, path, expected: Expected::Nothing, found: Found::Message(&message) });
        errors
    }

    /// Whether a limit on depth or work was reached, so that the value was not judged.
    pub fn is_limit(&self) -> bool {
        self.iter().any(|violation| violation.kind.is_limit())
    }

    /// Whether there were more problems than are listed.
    pub fn is_incomplete(&self) -> bool {
        self.incomplete
    }

    pub(crate) fn push(&mut self, kind: ErrorKind, path: &str, line: impl Display) {
        if self.list.len() == MAX_PROBLEMS {
            self.incomplete = true;
            if !kind.is_limit() {
                return;
            }
            self.list.pop();
        }
        self.list.push(Violation { kind, line: line.to_string(), path_length: path.len() });
    }
}

impl Report for Errors {
    fn problem(&mut self, problem: &Problem<'_>) {
        self.push(problem.kind, problem.path, problem);
    }

    fn overflow(&mut self) {
        self.incomplete = true;
    }
}

impl From<Error> for Errors {
    fn from(error: Error) -> Self {
        let mut errors = Self::new();
        errors.push(error.kind(), error.path(), &error);
        errors
    }
}

impl core::ops::Deref for Errors {
    type Target = [Violation];

    fn deref(&self) -> &[Violation] {
        &self.list
    }
}

impl<'a> IntoIterator for &'a Errors {
    type Item = &'a Violation;
    type IntoIter = core::slice::Iter<'a, Violation>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line)
    }
}

impl Display for Errors {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, violation) in self.iter().enumerate() {
            write!(f, "{}{violation}", if index > 0 { "\n" } else { "" })?;
        }
        f.write_str(if self.incomplete { AND_MORE } else { "" })
    }
}

impl Debug for Errors {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl core::error::Error for Errors {}

/// The path that `steps` spell, outermost first.
pub(crate) fn path_of<'a>(steps: impl IntoIterator<Item = toolschema::error::Step<'a>>) -> String {
    let mut path = String::new();
    for step in steps {
        let first = path.is_empty();
        _ = step.write(&mut path, first);
    }
    path
}
