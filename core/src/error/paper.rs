//! Where wording is written.
//!
//! Each [`fmt::Write`] costs a device three methods, and each write to one a test of its result. So wording goes to
//! a [`Paper`], which cannot fail, and users' `Display` goes to [`Clipped`].

use core::fmt::{self, Display, Write};

use crate::json::{Digits, JsonStr, NUMBER_ROOM, as_text, encode_char, runs, scan};

/// The most bytes of input quoted in one place.
pub(super) const EXCERPT: usize = 48;

/// Takes text.
pub(crate) trait Paper {
    fn put(&mut self, text: &str);
}

impl dyn Paper + '_ {
    /// `core`'s integer formatting would add its padding code to flash.
    #[inline(never)]
    pub(super) fn count(&mut self, count: usize) {
        let mut room = [0; NUMBER_ROOM];
        let len = Digits::new(&mut room, false).word(count).len;
        self.put(as_text(&room, len));
    }

    /// Writes the start of `text` as a JSON string.
    #[inline(never)]
    pub(super) fn quoted(&mut self, text: &JsonStr<'_>) {
        self.put("\"");
        Clipped::new(self, EXCERPT, Style::Escaped).display(text);
        self.put("\"");
    }
}

#[cfg(feature = "alloc")]
impl Paper for alloc::string::String {
    fn put(&mut self, text: &str) {
        self.push_str(text);
    }
}

/// Passes on to `out` what `write` writes.
#[inline]
pub(super) fn relay<W: Write + ?Sized>(out: &mut W, write: impl FnOnce(&mut dyn Paper)) -> fmt::Result {
    struct Relay<'a, W: ?Sized>(&'a mut W, fmt::Result);
    impl<W: Write + ?Sized> Paper for Relay<'_, W> {
        fn put(&mut self, text: &str) {
            self.1 = self.1.and_then(|()| self.0.write_str(text));
        }
    }
    let mut relay = Relay(out, Ok(()));
    write(&mut relay);
    relay.1
}

/// What becomes of special characters.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    Verbatim,
    /// Control characters become spaces.
    OneLine,
    /// As inside a JSON string.
    Escaped,
}

/// Passes on the first bytes written to it, then an ellipsis.
pub(crate) struct Clipped<'a> {
    paper: &'a mut dyn Paper,
    room: Option<usize>,
    style: Style,
}

impl<'a> Clipped<'a> {
    #[inline]
    pub fn new(paper: &'a mut dyn Paper, room: usize, style: Style) -> Self {
        Self { paper, room: Some(room), style }
    }

    #[inline(never)]
    pub fn display(&mut self, text: &dyn Display) {
        _ = self.write_fmt(format_args!("{text}"));
    }
}

impl Write for Clipped<'_> {
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let Some(room) = self.room else { return Ok(()) };
        self.room = room.checked_sub(text.len());
        let mut rest = scan::slice(text, 0, boundary(text.as_bytes(), room));
        while !rest.is_empty() {
            let run = runs::take_run(&mut rest);
            self.paper.put(match (self.style, run.as_bytes()) {
                (Style::OneLine, [..b' ']) => " ",
                (Style::Escaped, _) => runs::escaped(run),
                _ => run,
            });
        }
        if self.room.is_none() {
            self.paper.put("…");
        }
        Ok(())
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        self.write_str(encode_char(letter, &mut [0; 4]))
    }
}

/// The last end of a character within `limit` bytes.
#[inline(never)]
pub(super) fn boundary(utf8: &[u8], limit: usize) -> usize {
    let mut end = limit.min(utf8.len());
    while let 0x80..0xc0 = scan::byte(utf8, end) {
        end -= 1;
    }
    end
}
