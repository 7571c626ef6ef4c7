//! Escaping without a buffer: every piece is borrowed from the text or from a constant.

use super::{escape, scan};

shared! {
    /// Takes `len` bytes off the front.
    pub(crate) fn take<'t>(text: &mut &'t str, len: usize) -> &'t str {
        let front = scan::slice(text, 0, len);
        *text = scan::slice(text, len, text.len());
        front
    }

    /// Takes a stretch that needs no escape off the front, or else one byte that does.
    pub(crate) fn take_run<'t>(text: &mut &'t str) -> &'t str {
        take(text, scan::plain_run(text.as_bytes(), 0).max(1))
    }

    /// How a JSON string spells a [run](take_run).
    pub(crate) fn escaped(run: &str) -> &str {
        match *run.as_bytes() {
            [byte] if scan::is_special(byte) => escape(byte),
            _ => run,
        }
    }
}
