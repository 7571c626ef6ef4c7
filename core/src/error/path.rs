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

impl<'a> Place<'a> {
    /// Writes the path, and returns whether it is empty and the text of the last value before this place.
    pub fn write(&self, path: &mut dyn Paper) -> (bool, &'a str) {
        let mut first = self.outer.is_none_or(|outer| outer.write(path).0);
        let Reader { text, at: end } = self.reader;
        let is_array = |bracket| scan::byte(text.as_bytes(), bracket) == b'[';
        // For the whole text and then each open container: where it starts, and an array's index or where an
        // object's current key starts (0 between members).
        let (mut brackets, mut entries) = ([0; crate::DEPTH_LIMIT + 1], [0; crate::DEPTH_LIMIT + 1]);
        let (mut reader, mut depth, mut value) = (Reader::new(text), 0, 0);
        loop {
            let (next, start) = (reader.peek(), reader.at);
            if start >= end {
                break;
            }
            depth += usize::from(matches!(next, b'{' | b'['));
            let (Some(bracket), Some(entry)) = (brackets.get_mut(depth), entries.get_mut(depth)) else {
                break;
            };
            match next {
                b'{' | b'[' => (*bracket, *entry) = (start, 0),
                b'}' | b']' => (value, depth) = (*bracket, depth.wrapping_sub(1)),
                b',' => *entry = if is_array(*bracket) { *entry + 1 } else { 0 },
                b':' => {}
                _ if reader.pass_token().is_err() => break,
                _ => {
                    if *entry == 0 && !is_array(*bracket) {
                        *entry = start;
                    }
                    value = start;
                    continue;
                }
            }
            reader.at += 1;
        }
        for level in (1..brackets.len()).take_while(|&level| level <= depth) {
            reader.at = entries[level];
            let step = match reader.at {
                index if is_array(brackets[level]) => Step::Index(index),
                0 => break,
                _ => Step::Key(reader.known_string().unwrap_or_default()),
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
