//! Writing to a `String`, through a buffer on the stack.

use alloc::string::String;

use super::Writer;
use super::writer::filled;

/// Zeroing and checking are quicker on whole cache lines.
#[repr(align(64))]
struct Buffer([u8; 1024]);

impl Writer<'_> {
    /// Appends what `write` writes to `text`.
    #[inline]
    pub fn append_to<R>(text: &mut String, write: impl FnOnce(&mut Writer<'_>) -> R) -> R {
        let mut buffer = Buffer([0; 1024]);
        let mut sink = sink(text);
        let mut writer = Writer::streaming(&mut buffer.0, &mut sink);
        let result = write(&mut writer);
        let len = writer.len;
        drop(sink);
        append_last(text, &mut buffer, len);
        result
    }
}

/// Outside the generic function, the closure is compiled once.
#[inline]
fn sink(text: &mut String) -> impl FnMut(&str) {
    |part| {
        // More is coming, so leave room for it.
        let room = part.len() + 512;
        match text.capacity() {
            0 => *text = String::with_capacity(room),
            capacity if capacity - text.len() < part.len() => text.reserve(room),
            _ => {}
        }
        text.push_str(part);
    }
}

#[inline(never)]
fn append_last(text: &mut String, Buffer(buffer): &mut Buffer, len: usize) {
    if text.capacity() == 0 {
        *text = String::with_capacity(len);
    }
    match &buffer[..len] {
        // After a string that went straight to the sink, only punctuation may be left.
        few if len <= 4 && few.is_ascii() => few.iter().for_each(|byte| text.push(char::from(byte & 0x7f))),
        _ => text.push_str(filled(buffer, len)),
    }
}
