//! Paths such as `flights[2].seats`.
//!
//! Decoding keeps no path. When something is wrong, the text up to that place is read again, so success
//! pays nothing and generated code holds no path logic.

use core::fmt::{self, Display, Write};

use super::paper::{EXCERPT, Paper, relay};
use crate::json::{JsonStr, Reader, scan};

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// To a member of an object.
    Key(JsonStr<'a>),
    /// To an item of an array.
    Index(usize),
}

impl Step<'_> {
    /// Appends this step to a path: `.key`, `["odd key"]` or `[2]`. A path's `first` key has no dot.
    pub fn write(self, path: &mut dyn Write, first: bool) -> fmt::Result {
        relay(path, |path| self.put(path, first))
    }

    #[inline(never)]
    pub(crate) fn put(&self, path: &mut dyn Paper, first: bool) {
        let is_word = |key: &str| {
            matches!(key.len(), 1..=EXCERPT)
                && key.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-')
        };
        if let Self::Key(key) = self
            && is_word(key.raw())
        {
            if !first {
                path.put(".");
            }
            return path.put(key.raw());
        }
        path.put("[");
        match self {
            Self::Key(key) => path.quoted(key),
            Self::Index(index) => path.count(*index),
        }
        path.put("]");
    }
}

/// A place in JSON text, just after a value or at a fault. It displays as its path.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub reader: Reader<'a>,
    /// The string whose content this text is.
    pub outer: Option<&'a Place<'a>>,
}

/// An open container.
#[derive(Clone, Copy)]
struct Level {
    /// Where its bracket is.
    start: usize,
    /// An array's index, or where an object's current key starts (0 between members).
    entry: usize,
}

impl<'a> Place<'a> {
    /// Writes the path, and returns whether it is empty and the text of the last value before this place.
    pub fn write(&self, path: &mut dyn Paper) -> (bool, &'a str) {
        let mut first = self.outer.is_none_or(|outer| outer.write(path).0);
        let Reader { text, at: end } = self.reader;
        let is_array = |level: &Level| scan::byte(text.as_bytes(), level.start) == b'[';
        // The first stands for the whole text, and is no step.
        let mut levels = [Level { start: 0, entry: 0 }; crate::DEPTH_LIMIT + 1];
        let (mut reader, mut depth, mut value) = (Reader::new(text), 0, 0);
        while let Some(level) = levels.get_mut(depth) {
            let (next, start) = (reader.peek(), reader.at);
            if start >= end {
                break;
            }
            reader.at += 1;
            match next {
                b'{' | b'[' => {
                    depth += 1;
                    if let Some(inner) = levels.get_mut(depth) {
                        *inner = Level { start, entry: 0 };
                    }
                }
                b'}' | b']' => (value, depth) = (level.start, depth.wrapping_sub(1)),
                b',' => level.entry = if is_array(level) { level.entry + 1 } else { 0 },
                b':' => {}
                _ => {
                    reader.at = start;
                    if reader.token().is_err() {
                        break;
                    }
                    if level.entry == 0 && !is_array(level) {
                        level.entry = start;
                    }
                    value = start;
                }
            }
        }
        for level in levels[1..].iter().take(depth) {
            reader.at = level.entry;
            let step = if is_array(level) {
                Step::Index(level.entry)
            } else if let (1.., Ok(key)) = (level.entry, reader.known_string()) {
                Step::Key(key)
            } else {
                break;
            };
            step.put(path, core::mem::take(&mut first));
        }
        (first, scan::slice(text, value, end))
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        relay(f, |path| _ = self.write(path))
    }
}
