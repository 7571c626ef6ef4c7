//! Draining a reply without copying it.

use super::Response;
use super::list::{is_hidden, take_entry};
use super::response::Fill;
use crate::json::{escape, scan};

/// The text of a [`Response`], as an iterator of borrowed pieces or through [`read`](Self::read). It may be held
/// across awaits.
#[derive(Debug)]
pub struct Chunks<'r> {
    response: &'r Response<'r>,
    next_template: u8,
    /// What is left of each of these is sent in this order.
    comma: bool,
    unescaped: &'r str,
    entries: &'static str,
    template: &'static str,
    /// The marks of `entries`.
    marks: &'r str,
    /// What `read` has left of a piece.
    unread: &'r [u8],
}

impl<'r> Chunks<'r> {
    pub(super) fn new(response: &'r Response<'r>) -> Self {
        Self {
            response,
            next_template: 0,
            comma: false,
            unescaped: "",
            entries: "",
            template: "",
            marks: "",
            unread: &[],
        }
    }

    /// Fills `buffer`, as for a frame of fixed size, and returns how many bytes that took: fewer only at the end.
    /// It may split a character, so do not go on with the iterator after it.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        let mut filled = 0;
        for place in buffer {
            if self.unread.is_empty() {
                self.unread = self.next().unwrap_or_default().as_bytes();
            }
            let Some((&byte, rest)) = self.unread.split_first() else { break };
            (*place, self.unread, filled) = (byte, rest, filled + 1);
        }
        filled
    }

    /// The next piece, which may be empty.
    #[inline]
    fn step(&mut self) -> Option<&'r str> {
        if core::mem::take(&mut self.comma) {
            return Some(",");
        }
        if let Some(&first) = self.unescaped.as_bytes().first() {
            let run = scan::plain_run(self.unescaped.as_bytes(), 0);
            let plain = take(&mut self.unescaped, run.max(1));
            return Some(if run == 0 { escaped(first) } else { plain });
        }
        if !self.entries.is_empty() {
            let entry = take_entry(&mut self.entries);
            if is_hidden(take(&mut self.marks, 1), 0) {
                return Some("");
            }
            self.comma = !self.entries.is_empty();
            return Some(entry);
        }
        match *self.template.as_bytes() {
            [] => {
                self.template = self.response.template(self.next_template)?;
                self.next_template += 1;
            }
            [b'$', letter, ..] => {
                take(&mut self.template, 2);
                match self.response.fill(letter) {
                    Fill::Json(json) => return Some(json),
                    Fill::Text(text) => self.unescaped = text,
                    Fill::Entries(entries, marks) => (self.entries, self.marks) = (entries, marks),
                }
            }
            _ => {
                let literal = self.template.bytes().take_while(|&byte| byte != b'$').count();
                return Some(take(&mut self.template, literal));
            }
        }
        Some("")
    }
}

impl<'r> Iterator for Chunks<'r> {
    type Item = &'r str;

    fn next(&mut self) -> Option<&'r str> {
        loop {
            let chunk = self.step()?;
            if !chunk.is_empty() {
                return Some(chunk);
            }
        }
    }
}

#[inline(never)]
fn take<'t>(text: &mut &'t str, len: usize) -> &'t str {
    let (front, rest) = text.split_at_checked(len).unwrap_or_default();
    *text = rest;
    front
}

/// The escape for a special byte, from a constant so that it can be borrowed.
fn escaped(special: u8) -> &'static str {
    const TABLE: [[u8; 6]; 32] = {
        let (mut table, mut control) = ([[0; 6]; 32], 0);
        while control < 32 {
            table[control] = escape(control as u8).0;
            control += 1;
        }
        table
    };
    const CONTROLS: &str = crate::constant::as_text(TABLE.as_flattened());
    match special {
        b'"' => "\\\"",
        b'\\' => "\\\\",
        _ => scan::slice(CONTROLS, 6 * special as usize, 6 * special as usize + escape(special).1),
    }
}
