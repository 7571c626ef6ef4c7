//! Every problem with a value, in a buffer the caller owns.

use core::fmt::{self, Display};

use super::{ErrorKind, Inline, MAX_PROBLEMS, Problem, Report};
use crate::json::scan;

/// Holds up to [`MAX_PROBLEMS`] problems in `N` bytes of text. It displays one to a line, and says so if
/// there were more.
///
/// ```
/// use toolschema::{Errors, Options};
///
/// let mut errors: Errors = Errors::new();
/// assert!(Options::STRICT.decode::<[u8; 3]>("[1, 300, true]", &mut [], &mut errors).is_err());
/// assert_eq!(errors.to_string(), "[1]: expected at most 255, got 300\n[2]: expected an integer, got true");
/// ```
#[derive(Clone)]
pub struct Errors<const N: usize = 2048> {
    text: Inline<N>,
    lines: [Line; MAX_PROBLEMS],
    count: usize,
    incomplete: bool,
}

#[derive(Clone, Copy)]
struct Line {
    kind: ErrorKind,
    start: u16,
    path_end: u16,
    end: u16,
}

impl<const N: usize> Errors<N> {
    /// An empty list.
    pub const fn new() -> Self {
        let blank = Line { kind: ErrorKind::Syntax, start: 0, path_end: 0, end: 0 };
        Self { text: Inline::EMPTY, lines: [blank; MAX_PROBLEMS], count: 0, incomplete: false }
    }

    /// The kind, the path and the whole line of each problem.
    pub fn iter(&self) -> impl Iterator<Item = (ErrorKind, &str, &str)> {
        let text = self.text.as_str();
        self.lines.iter().take(self.count).map(move |line| {
            let part = |end: u16| scan::slice(text, line.start.into(), end.into());
            (line.kind, part(line.path_end.min(line.end)), part(line.end))
        })
    }

    /// Whether there were problems that found no room.
    pub fn is_incomplete(&self) -> bool {
        self.incomplete
    }
}

impl<const N: usize> Default for Errors<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Report for Errors<N> {
    fn problem(&mut self, problem: &Problem<'_>) {
        let start = self.text.len();
        // Any nearer the end, an ellipsis would overwrite the line before.
        let has_room = self.count == 0 || start + "…".len() <= N;
        let (Some(line), true) = (self.lines.get_mut(self.count), has_room) else { return self.overflow() };
        problem.put(&mut self.text);
        self.incomplete |= self.text.clipped;
        if self.text.clipped && self.count > 0 {
            return self.text.truncate(start);
        }
        let path_end = (start + problem.path.len()).min(N) as u16;
        *line = Line { kind: problem.kind, start: start as u16, path_end, end: self.text.len() as u16 };
        self.count += 1;
    }

    fn overflow(&mut self) {
        self.incomplete = true;
    }
}

impl<const N: usize> Display for Errors<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (.., line)) in self.iter().enumerate() {
            f.write_str(if index > 0 { "\n" } else { "" })?;
            f.write_str(line)?;
        }
        f.write_str(if self.incomplete { super::AND_MORE } else { "" })
    }
}

impl<const N: usize> fmt::Debug for Errors<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<const N: usize> core::error::Error for Errors<N> {}
