//! Writes a value as JSON text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use toolschema::json::{MAX_DEPTH, Writer};

use super::Value;

const RECURSIVE_LEVELS: usize = 16;

impl Value {
    /// The start of the compact text: more than a message shows.
    pub(crate) fn excerpt(&self) -> String {
        const LENGTH: usize = 64;
        let mut text = String::new();
        Writer::append_to(&mut text, |writer| self.write(writer, false, LENGTH));
        text
    }

    /// Writes the value on one line. Recursion is the quicker way, so it takes the first `levels`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_compact(&self, writer: &mut Writer<'_>, levels: usize) {
        if self.write_start(writer) {
            self.write_rest(writer, levels);
        }
    }

    fn write_rest(&self, writer: &mut Writer<'_>, levels: usize) {
        match (self, levels) {
            (Self::Array(items), 1..) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        writer.raw(",");
                    }
                    item.write_compact(writer, levels - 1);
                }
                writer.raw("]");
            }
            (Self::Object(map), 1..) => {
                for (index, (key, value)) in map.members.iter().enumerate() {
                    key.write(if index > 0 { writer.raw(",\"") } else { writer.raw("\"") });
                    value.write_compact(writer.raw("\":"), levels - 1);
                }
                writer.raw("}");
            }
            _ => self.write_parts(writer, false, usize::MAX),
        }
    }

    /// Writes the value, on one line or `pretty`, and gives up once more than `limit` bytes are written.
    fn write(&self, writer: &mut Writer<'_>, pretty: bool, limit: usize) {
        if self.write_start(writer) {
            self.write_parts(writer, pretty, limit);
        }
    }

    /// Writes what follows the opening bracket, to any depth.
    #[inline(never)]
    fn write_parts(&self, writer: &mut Writer<'_>, pretty: bool, limit: usize) {
        let new_line = |writer: &mut Writer<'_>, depth: usize| {
            if pretty {
                writer.raw("\n");
                // Without a cap, indentation would be quadratic in depth.
                (0..depth.min(MAX_DEPTH)).for_each(|_| _ = writer.raw("  "));
            }
        };
        let mut outer = Vec::new();
        let (mut container, mut at) = (self, 0);
        while writer.written() <= limit {
            let Some((key, child)) = container.child(at) else {
                new_line(writer, outer.len());
                _ = if matches!(container, Self::Array(_)) { writer.raw("]") } else { writer.raw("}") };
                match outer.pop() {
                    Some(place) => (container, at) = place,
                    None => return,
                }
                continue;
            };
            if at > 0 {
                writer.raw(",");
            }
            at += 1;
            new_line(writer, outer.len() + 1);
            if let Some(key) = key {
                key.write(writer.raw("\""));
                writer.raw("\":");
                if pretty {
                    writer.raw(" ");
                }
            }
            if child.write_start(writer) {
                outer.push((container, at));
                (container, at) = (child, 0);
            }
        }
    }

    /// Writes all of a value without parts, or else its opening bracket, and tells whether it was the bracket.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_start(&self, writer: &mut Writer<'_>) -> bool {
        match self {
            Self::Null => writer.raw("null"),
            Self::Bool(value) => writer.bool(*value),
            Self::Number(number) => {
                number.0.write(writer);
                return false;
            }
            Self::String(text) => writer.string(text),
            Self::Array(items) if items.is_empty() => writer.raw("[]"),
            Self::Object(map) if map.is_empty() => writer.raw("{}"),
            Self::Array(_) => {
                writer.raw("[");
                return true;
            }
            Self::Object(_) => {
                writer.raw("{");
                return true;
            }
        };
        false
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (pretty, mut result) = (f.alternate(), Ok(()));
        let (mut buffer, mut sink) =
            ([0; 512], |text: &str| result = result.and_then(|()| f.write_str(text)));
        let mut writer = Writer::streaming(&mut buffer, &mut sink);
        if pretty {
            self.write(&mut writer, true, usize::MAX);
        } else {
            self.write_compact(&mut writer, RECURSIVE_LEVELS);
        }
        writer.flush();
        result
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
