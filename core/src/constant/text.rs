//! The writer of const evaluation.

use super::unchecked;
use crate::json::{Digits, NUMBER_ROOM, escape, scan};

/// Writes text in a const fn. What does not fit is still counted, so an empty buffer measures.
pub struct Text<'a> {
    buffer: &'a mut [u8],
    capacity: usize,
    pub(crate) len: usize,
    /// Whether what is written now stands inside a JSON string.
    pub(crate) escaping: bool,
}

impl<'a> Text<'a> {
    /// Writes into `buffer`.
    #[inline]
    pub const fn new(buffer: &'a mut [u8]) -> Self {
        Self { capacity: buffer.len(), buffer, len: 0, escaping: false }
    }

    /// The bytes written so far, whether or not they fitted.
    #[inline]
    pub const fn written(&self) -> usize {
        self.len
    }

    /// Writes `text` as it is.
    #[inline]
    pub const fn push(&mut self, text: &str) -> &mut Self {
        if self.escaping {
            return self.escaped(text);
        }
        let bytes = text.as_bytes();
        self.len = unchecked::copy(self.buffer, self.capacity, self.len, bytes, bytes.len());
        self
    }

    /// Writes ASCII that needs no escaping where it stands. Knowing the length saves several calls.
    pub(crate) const fn put<const N: usize>(&mut self, ascii: &[u8; N]) -> &mut Self {
        self.len = unchecked::store(self.buffer, self.capacity, self.len, ascii);
        self
    }

    /// Writes `text` as a JSON string.
    #[inline]
    pub const fn string(&mut self, text: &str) -> &mut Self {
        self.put(b"\"").escaped(text).put(b"\"")
    }

    /// Writes `text` as the inside of a JSON string.
    #[inline]
    pub const fn escaped(&mut self, text: &str) -> &mut Self {
        let mut rest = text.as_bytes();
        loop {
            let len = rest.len();
            let plain = plain_len(rest, len);
            self.len = unchecked::copy(self.buffer, self.capacity, self.len, rest, plain);
            if plain == len {
                return self;
            }
            let escape = escape(rest[plain]).as_bytes();
            self.len = unchecked::copy(self.buffer, self.capacity, self.len, escape, escape.len());
            rest = rest.split_at(plain + 1).1;
        }
    }

    /// Writes a count in decimal.
    #[inline]
    pub const fn count(&mut self, count: usize) -> &mut Self {
        let mut room = [0; NUMBER_ROOM];
        let len = Digits::new(&mut room, false).word(count).len;
        self.digits(&room, len)
    }

    #[inline]
    pub(crate) const fn digits(&mut self, room: &[u8], len: usize) -> &mut Self {
        self.len = unchecked::copy(self.buffer, self.capacity, self.len, room, len);
        self
    }

    /// Writes the lines of a doc comment, without the space after each `///` or blank lines around them.
    #[inline]
    pub(crate) const fn docs(&mut self, mut lines: &[&str]) -> &mut Self {
        let (start, mut breaks) = (self.len, 0);
        while let [line, rest @ ..] = lines {
            lines = rest;
            let mut line = *line;
            match line.as_bytes() {
                // The usual line, which the general case would trim with many more calls.
                [b' ', b'!'..=0xff, .., b'!'..=0xff] => line = line.split_at(1).1,
                [.., b' ' | b'\t' | b'\n'] | [0xef, 0xbb, 0xbf, ..] if is_block(line) => {
                    self.block(line, start, &mut breaks);
                    continue;
                }
                _ if self.len == start => line = line.trim_ascii(),
                [b' ', ..] => line = line.split_at(1).1.trim_ascii_end(),
                _ => line = line.trim_ascii_end(),
            }
            if !line.is_empty() {
                while breaks > 0 {
                    self.push("\n");
                    breaks -= 1;
                }
                self.push(line);
            }
            breaks += (self.len > start) as usize;
        }
        self
    }

    /// Writes a `/** */` comment or an included file, without its margin, byte-order mark or carriage returns.
    #[inline]
    const fn block(&mut self, text: &str, start: usize, breaks: &mut usize) {
        let text = if let [0xef, 0xbb, 0xbf, ..] = text.as_bytes() { text.split_at(3).1 } else { text };
        let (mut line, mut rest) = first_line(text);
        let margin = if let [.., b' ' | b'\t'] = text.as_bytes() { margin(rest) } else { 0 };
        line = line.trim_ascii_start();
        loop {
            if !line.is_empty() {
                while *breaks > 0 {
                    self.push("\n");
                    *breaks -= 1;
                }
                self.push(line);
            }
            *breaks += (self.len > start) as usize;
            if rest.trim_ascii().is_empty() {
                return;
            }
            (line, rest) = first_line(rest);
            line = if let Some((_, inner)) = line.split_at_checked(margin) { inner } else { "" };
        }
    }
}

#[inline]
const fn is_block(text: &str) -> bool {
    matches!(text.as_bytes(), [0xef, 0xbb, 0xbf, ..]) || !first_line(text).1.is_empty()
}

/// The first line without white space at its end, and what follows it.
#[inline]
const fn first_line(text: &str) -> (&str, &str) {
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        rest = tail;
        if *byte == b'\n' {
            break;
        }
    }
    let (line, rest) = text.split_at(text.len() - rest.len());
    (line.trim_ascii_end(), rest)
}

/// The indent that all lines share, with a column of stars if they all have one.
#[inline]
const fn margin(mut lines: &str) -> usize {
    let (mut indent, mut starred) = (usize::MAX, true);
    while !lines.is_empty() {
        let (line, rest) = first_line(lines);
        let content = line.trim_ascii_start();
        if !content.is_empty() {
            let own = line.len() - content.len();
            starred &= matches!(content.as_bytes(), [b'*'] | [b'*', b' ', ..])
                && (indent == own || indent == usize::MAX);
            indent = if own < indent { own } else { indent };
        }
        lines = rest;
    }
    indent.saturating_add(2 * starred as usize)
}

/// How many bytes at the front need no escape.
#[inline]
const fn plain_len(bytes: &[u8], len: usize) -> usize {
    const ONES: u128 = u128::MAX / 255;
    // The top bit of each byte is set first, so that no subtraction borrows or overflows.
    const HIGH: u128 = ONES * 0x80;
    const BIT_ONE: u128 = ONES * 2;
    const PAST_QUOTE: u128 = ONES * 0x21;
    const BACKSLASH: u128 = ONES * b'\\' as u128;

    let mut at = 0;
    if len >= 16 {
        let mut blocks = unchecked::blocks(bytes, len);
        while let [block, rest @ ..] = blocks {
            let word = block.0;
            let past_quote = ((word ^ BIT_ONE) | HIGH) - PAST_QUOTE;
            let not_backslash = ((word ^ BACKSLASH) | HIGH) - ONES;
            if (past_quote & not_backslash | word) & HIGH != HIGH {
                break;
            }
            (blocks, at) = (rest, at + 16);
        }
    }
    while at < len {
        if let ..0x20 | b'"' | b'\\' = bytes[at] {
            break;
        }
        at += 1;
    }
    at
}

#[inline]
pub(crate) const fn equal(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([first, a_rest @ ..], [second, b_rest @ ..]) = (a, b)
        && *first == *second
    {
        (a, b) = (a_rest, b_rest);
    }
    matches!((a, b), ([], []))
}

/// Stops the build with a message.
#[track_caller]
#[inline]
pub(crate) const fn fail(mut parts: &[&str]) -> ! {
    const PART: usize = 400;
    let mut buffer = [0; 4096];
    let mut text = Text::new(&mut buffer);
    while let [part, rest @ ..] = parts {
        let mut end = if part.len() < PART { part.len() } else { PART };
        while !part.is_char_boundary(end) {
            end -= 1;
        }
        text.push(scan::slice(part, 0, end));
        parts = rest;
    }
    let len = text.len;
    panic!("{}", super::as_text(buffer.split_at(len).0))
}
