//! Escaping without a buffer: every piece is borrowed from the text or from a constant.

use super::{escape, scan};

/// Takes `len` bytes off the front.
#[inline(never)]
pub(crate) fn take<'t>(text: &mut &'t str, len: usize) -> &'t str {
    let front = scan::slice(text, 0, len);
    *text = scan::slice(text, len, text.len());
    front
}

shared! {
    /// Takes a stretch that needs no escape off the front, or else one byte that does.
    pub(crate) fn take_run<'t>(text: &mut &'t str) -> &'t str {
        take(text, scan::plain_run(text.as_bytes(), 0).max(1))
    }

    /// How a JSON string spells a [run](take_run).
    pub(crate) fn escaped(run: &str) -> &str {
        const WIDTH: usize = 6;
        const TABLE: [[u8; WIDTH]; 32] = {
            let (mut table, mut control) = ([[0; WIDTH]; 32], 0);
            while control < 32 {
                table[control] = escape(control as u8).0;
                control += 1;
            }
            table
        };
        const CONTROLS: &str = crate::constant::as_text(TABLE.as_flattened());
        match *run.as_bytes() {
            [b'"'] => "\\\"",
            [b'\\'] => "\\\\",
            [control @ ..b' '] => {
                let start = WIDTH * usize::from(control);
                let len = if CONTROLS.as_bytes()[start + 1] == b'u' { WIDTH } else { 2 };
                scan::slice(CONTROLS, start, start + len)
            }
            _ => run,
        }
    }
}
