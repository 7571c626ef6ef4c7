//! Paths such as `flights[2].seats`.
//!
//! Decoding keeps no path. When something is wrong, the text up to that place is read again, so success
//! pays nothing and generated code holds no path logic.

use core::fmt::{self, Display, Write};

use super::problem::{EXCERPT, write_count, write_quoted};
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
        let is_word = |key: &str| {
            matches!(key.len(), 1..=EXCERPT)
                && key.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-')
        };
        if let Self::Key(key) = self
            && is_word(key.raw())
        {
            path.write_str(if first { "" } else { "." })?;
            return path.write_str(key.raw());
        }
        path.write_str("[")?;
        match self {
            Self::Key(key) => write_quoted(path, key)?,
            Self::Index(index) => write_count(path, index)?,
        }
        path.write_str("]")
    }
}

/// A place in JSON text, just after a value or at a fault. It displays as its path.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub reader: Reader<'a>,
    /// The string whose content this text is.
    pub outer: Option<&'a Place<'a>>,
}

#[derive(Clone, Copy)]
struct Level {
    /// Where the container opens.
    start: usize,
    /// An array's index, or where an object's current key starts (0 between members).
    entry: usize,
}

impl<'a> Place<'a> {
    /// Writes the path, and returns whether it is empty and the text of the last value before this place.
    pub fn write(&self, path: &mut dyn Write) -> (bool, &'a str) {
        let mut first = self.outer.is_none_or(|outer| outer.write(path).0);
        let (text, bytes) = (self.reader.text, self.reader.text.as_bytes());
        let mut levels = [Level { start: 0, entry: 0 }; crate::DEPTH_LIMIT];
        let (mut reader, mut depth, mut value) = (Reader::new(text), 0usize, 0);
        loop {
            let next = reader.peek();
            if reader.at >= self.reader.at {
                break;
            }
            let start = reader.at;
            let mut outside = Level { start: 0, entry: 0 };
            let level = levels.get_mut(depth.wrapping_sub(1)).unwrap_or(&mut outside);
            let in_object = scan::byte(bytes, level.start) == b'{';
            match next {
                b'{' | b'[' => {
                    if let Some(inner) = levels.get_mut(depth) {
                        *inner = Level { start, entry: 0 };
                    }
                    depth += 1;
                }
                b'}' | b']' => (value, depth) = (level.start, depth.saturating_sub(1)),
                b',' => level.entry = if in_object { 0 } else { level.entry + 1 },
                b':' => {}
                _ if reader.token().is_err() => break,
                b'"' if in_object && level.entry == 0 => (level.entry, value) = (start, start),
                _ => value = start,
            }
            reader.at = reader.at.max(start + 1);
        }
        for level in levels.iter().take(depth) {
            let step = match scan::byte(bytes, level.start) {
                b'[' => Step::Index(level.entry),
                _ if level.entry == 0 => break,
                _ => Step::Key(Reader { text, at: level.entry }.known_string().unwrap_or_default()),
            };
            _ = step.write(path, core::mem::take(&mut first));
        }
        (first, scan::slice(text, value, self.reader.at))
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f);
        Ok(())
    }
}
