//! Most events of a stream are the one before with another piece of text in it. Those need not be parsed again.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use toolschema::RawJson;
use toolschema::json::Walk;

/// An event, and the places where the next may differ.
#[derive(Default)]
pub(super) struct Stencil {
    event: String,
    /// Where the event was in memory while it was read.
    address: usize,
    /// The values that were ignored, in order.
    gaps: Vec<Range<usize>>,
    /// The one string that was appended to something, and how many gaps come before it.
    piece: Option<(Range<usize>, usize)>,
    is_spoilt: bool,
}

impl Stencil {
    /// Starts again from `event`. The values given from now on must be slices of it.
    pub fn begin(&mut self, event: &str) {
        self.gaps.clear();
        (self.address, self.piece, self.is_spoilt) = (event.as_ptr().addr(), None, false);
    }

    /// Notes a value that had no effect.
    pub fn ignored(&mut self, value: RawJson<'_>) {
        self.gaps.push(self.place(value));
    }

    /// Notes a value that was added to the reply.
    pub fn appended(&mut self, value: RawJson<'_>) {
        self.is_spoilt |= self.piece.is_some() || !value.as_json().starts_with('"');
        self.piece = Some((self.place(value), self.gaps.len()));
    }

    /// Notes that taking the event again would do more than append its piece.
    pub fn spoil(&mut self) {
        self.is_spoilt = true;
    }

    /// Keeps the event, if another may follow its form.
    pub fn end(&mut self, event: &str) {
        self.event.clear();
        match self.piece {
            Some(_) if !self.is_spoilt => self.event.push_str(event),
            _ => self.piece = None,
        }
    }

    fn place(&self, value: RawJson<'_>) -> Range<usize> {
        let start = value.as_json().as_ptr().addr() - self.address;
        start..start + value.as_json().len()
    }

    /// The piece of an event that has the same form.
    pub fn piece_of<'a>(&self, event: &'a str) -> Option<RawJson<'a>> {
        let (place, before) = self.piece.as_ref()?;
        let (head, tail) = self.gaps.split_at(*before);
        let (piece, rest) = value(self.pass(event, 0..place.start, head)?)?;
        let rest = self.pass(rest, place.end..self.event.len(), tail)?;
        (rest.is_empty() && piece.as_json().starts_with('"')).then_some(piece)
    }

    /// What is left of `text` after this `part` of the event, with any values in its `gaps`.
    fn pass<'a>(&self, mut text: &'a str, mut part: Range<usize>, gaps: &[Range<usize>]) -> Option<&'a str> {
        if let Some(rest) = text.strip_prefix(self.event.get(part.clone())?) {
            return Some(rest);
        }
        for gap in gaps {
            // The byte after a value shows that it ends there too.
            text = match text.starts_with(&self.event[part.start..=gap.end]) {
                true => &text[gap.end - part.start..],
                false => value(text.strip_prefix(&self.event[part.start..gap.start])?)?.1,
            };
            part.start = gap.end;
        }
        text.strip_prefix(&self.event[part])
    }
}

/// The value that `text` starts with, and the rest.
fn value(text: &str) -> Option<(RawJson<'_>, &str)> {
    let mut walk = Walk::new(text);
    Some((walk.raw().ok()?, &text[walk.0.position()..]))
}
