//! Draining a reply without copying it.

use super::Response;
use super::response::TEMPLATES;
use crate::json::runs::{escaped, take, take_run};

/// The text of a [`Response`], as an iterator of borrowed pieces or through [`read`](Self::read). It may be held
/// across awaits.
#[derive(Debug)]
pub struct Chunks<'r> {
    response: &'r Response<'r>,
    /// What is left of each of these is sent in this order.
    unescaped: &'r str,
    entries: &'r str,
    template: &'static str,
    parts: u32,
    /// How many of the entries have been taken.
    taken: usize,
    /// What `read` has left of a piece.
    unread: &'r [u8],
}

impl<'r> Chunks<'r> {
    #[inline]
    pub(super) fn new(response: &'r Response<'r>) -> Self {
        Self {
            response,
            unescaped: "",
            entries: "",
            template: "",
            parts: response.parts,
            taken: 0,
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
        if !self.unescaped.is_empty() {
            return Some(escaped(take_run(&mut self.unescaped)));
        }
        if let Some(marks) = &self.response.marks
            && !self.entries.is_empty()
        {
            self.taken += 1;
            return Some(marks.take_shown(&mut self.entries, self.taken - 1));
        }
        match *self.template.as_bytes() {
            [] if self.parts == 0 => return None,
            [] => {
                self.template = TEMPLATES.get(self.parts.trailing_zeros() as usize);
                self.parts &= self.parts - 1;
            }
            [b'$', letter, ..] => {
                take(&mut self.template, 2);
                let value = self.response.value(letter.to_ascii_lowercase());
                match letter {
                    b'A'..=b'Z' => self.unescaped = value,
                    b'j' if self.response.marks.is_some() => self.entries = value,
                    _ => return Some(value),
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

    shared! {
        fn next(&mut self) -> Option<&'r str> {
            loop {
                let chunk = self.step()?;
                if !chunk.is_empty() {
                    return Some(chunk);
                }
            }
        }
    }
}
