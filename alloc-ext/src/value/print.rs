//! Writes a value as JSON text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use toolschema::json::{MAX_DEPTH, Writer};

use super::Value;

impl Value {
    /// The start of the compact text: more than a message shows.
    pub(crate) fn excerpt(&self) -> String {
        const LENGTH: usize = 64;
        let mut text = String::new();
        Writer::append_to(&mut text, |writer| self.write(writer, false, LENGTH));
        text
    }

    /// Writes the value, on one line or `pretty`, and gives up once more than `limit` bytes are written.
    pub(crate) fn write(&self, writer: &mut Writer<'_>, pretty: bool, limit: usize) {
        let new_line = |writer: &mut Writer<'_>, depth: usize| {
            if pretty {
                writer.raw("\n");
                // Without a cap, indentation would be quadratic in depth.
                (0..depth.min(MAX_DEPTH)).for_each(|_| _ = writer.raw("  "));
            }
        };
        let mut outer = Vec::new();
        let (mut container, mut at) = (self, 0);
        let mut is_open = self.write_start(writer);
        while is_open && writer.written() <= limit {
            let Some((key, child)) = container.child(at) else {
                new_line(writer, outer.len());
                _ = if matches!(container, Self::Array(_)) { writer.raw("]") } else { writer.raw("}") };
                match outer.pop() {
                    Some(place) => (container, at) = place,
                    None => is_open = false,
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
    #[inline]
    fn write_start(&self, writer: &mut Writer<'_>) -> bool {
        match self {
            Self::Null => writer.raw("null"),
            Self::Bool(true) => writer.raw("true"),
            Self::Bool(false) => writer.raw("false"),
            Self::Number(number) => {
                number.0.write(writer);
                return false;
            }
            Self::String(text) => writer.string(text),
            Self::Array(items) if items.is_empty() => writer.raw("[]"),
            Self::Object(map) if map.is_empty() => writer.raw("{}"),
            Self::Array(_) => writer.raw("["),
            Self::Object(_) => writer.raw("{"),
        };
        self.child_count() > 0
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (pretty, mut result) = (f.alternate(), Ok(()));
        let (mut buffer, mut sink) =
            ([0; 512], |text: &str| result = result.and_then(|()| f.write_str(text)));
        let mut writer = Writer::streaming(&mut buffer, &mut sink);
        self.write(&mut writer, pretty, usize::MAX);
        writer.flush();
        result
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
