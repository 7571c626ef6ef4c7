//! Strings as they stand in JSON text, and their escapes in both directions.

use core::fmt;

use super::Fault;
use super::scan::{self, byte};

/// A string of checked JSON text, whose escapes are decoded only on demand.
///
/// It compares and displays as its decoded value.
#[derive(Clone, Copy, Debug, Default)]
pub struct JsonStr<'a> {
    pub(crate) raw: &'a str,
    pub(crate) spelling: Spelling,
}

/// A whole word, because a device copies the padding after a `bool` byte by byte.
#[derive(Clone, Copy, Debug, Default)]
#[repr(usize)]
pub(crate) enum Spelling {
    #[default]
    Plain,
    Escaped,
}

/// A stretch of a [`JsonStr`].
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    /// Text without escapes.
    Text(&'a str),
    /// What one escape stands for.
    Char(char),
}

impl<'a> JsonStr<'a> {
    /// Stands for exactly `text`, in which a backslash means itself.
    #[inline]
    pub const fn verbatim(text: &'a str) -> Self {
        Self { raw: text, spelling: Spelling::Plain }
    }

    #[inline(always)]
    pub(crate) const fn is_escaped(self) -> bool {
        matches!(self.spelling, Spelling::Escaped)
    }

    /// The text between the quotes, escapes included.
    #[inline]
    pub const fn raw(self) -> &'a str {
        self.raw
    }

    /// The value, if it needs no decoding.
    #[inline]
    pub const fn as_plain(self) -> Option<&'a str> {
        if self.is_escaped() { None } else { Some(self.raw) }
    }

    /// Takes the next stretch off the front.
    #[inline]
    pub const fn next_piece(&mut self) -> Option<Piece<'a>> {
        let (text, bytes) = (self.raw, self.raw.as_bytes());
        if text.is_empty() {
            return None;
        }
        let run = if self.is_escaped() { scan::plain_run(bytes, 0) } else { text.len() };
        let (piece, end) = match run {
            0 => match read_escape(bytes, 0) {
                Ok((decoded, end)) => (Piece::Char(decoded), end),
                Err(_) => return None,
            },
            _ => (Piece::Text(scan::slice(text, 0, run)), run),
        };
        self.raw = scan::slice(text, end, text.len());
        Some(piece)
    }

    shared! {
        /// As [`next_piece`](Self::next_piece), with what an escape stands for written to `utf8`.
        const fn next_text<'t>(&mut self, utf8: &'t mut [u8; 4]) -> Option<&'t str>
        where
            'a: 't,
        {
            match self.next_piece() {
                Some(Piece::Text(text)) => Some(text),
                Some(Piece::Char(decoded)) => Some(encode_char(decoded, utf8)),
                None => None,
            }
        }
    }

    /// Hands the decoded value to `take`, a stretch at a time.
    #[inline]
    pub fn for_each(mut self, mut take: impl FnMut(&str)) {
        let mut utf8 = [0; 4];
        while let Some(text) = self.next_text(&mut utf8) {
            take(text);
        }
    }

    /// Decodes into the front of `buffer` and returns the length, or `None` if it does not fit.
    pub const fn decode_into(mut self, buffer: &mut [u8]) -> Option<usize> {
        let (mut len, mut utf8) = (0, [0; 4]);
        while let Some(text) = self.next_text(&mut utf8) {
            let bytes = text.as_bytes();
            let Some((_, free)) = buffer.split_at_mut_checked(len) else { return None };
            let Some((place, _)) = free.split_at_mut_checked(bytes.len()) else { return None };
            place.copy_from_slice(bytes);
            len += bytes.len();
        }
        Some(len)
    }

    /// The value, borrowed if it can be and otherwise decoded into `buffer`; `None` if it does not fit.
    pub const fn to_str_in(self, buffer: &'a mut [u8]) -> Option<&'a str> {
        if !self.is_escaped() {
            return Some(self.raw);
        }
        let Some(len) = self.decode_into(buffer) else { return None };
        let Some((bytes, _)) = buffer.split_at_checked(len) else { return None };
        if let Ok(text) = core::str::from_utf8(bytes) { Some(text) } else { None }
    }

    /// The value, borrowed if it can be.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn to_cow(self) -> alloc::borrow::Cow<'a, str> {
        if self.is_escaped() { self.unescaped().into() } else { self.raw.into() }
    }

    #[cfg(feature = "alloc")]
    fn unescaped(self) -> alloc::string::String {
        let (mut value, mut at) = (alloc::string::String::with_capacity(self.raw.len()), 0);
        let bytes = self.raw.as_bytes();
        loop {
            let end = scan::plain_run(bytes, at);
            // JSON inside a string has runs of a few bytes, for which a call to copy them costs the most.
            match bytes.get(at..end) {
                Some(run) if run.len() < 8 && run.iter().all(u8::is_ascii) => {
                    run.iter().for_each(|&byte| value.push(char::from(byte & 0x7f)))
                }
                _ => value.push_str(scan::slice(self.raw, at, end)),
            }
            let Ok((decoded, next)) = read_escape(bytes, end) else { return value };
            value.push(decoded);
            at = next;
        }
    }

    /// Whether the value is `other`, perhaps but for ASCII letter case.
    pub fn matches(&self, other: &str, ignore_case: bool) -> bool {
        let (mut rest, mut expected, mut utf8) = (*self, other.bytes(), [0; 4]);
        while let Some(text) = rest.next_text(&mut utf8) {
            for byte in text.bytes() {
                let is_alike = |other| {
                    byte == other || ignore_case && byte ^ other == 0x20 && byte.is_ascii_alphabetic()
                };
                if !expected.next().is_some_and(is_alike) {
                    return false;
                }
            }
        }
        expected.next().is_none()
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for JsonStr<'a> {
    #[inline]
    fn from(text: &'a T) -> Self {
        Self::verbatim(text.as_ref())
    }
}

impl PartialEq<&str> for JsonStr<'_> {
    shared! {
        fn eq(&self, other: &&str) -> bool {
            if crate::SMALL || self.is_escaped() { self.matches(other, false) } else { self.raw == *other }
        }
    }
}

impl fmt::Display for JsonStr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut utf8) = (*self, [0; 4]);
        while let Some(text) = rest.next_text(&mut utf8) {
            f.write_str(text)?;
        }
        Ok(())
    }
}

shared! {
    pub(crate) const fn encode_char(letter: char, utf8: &mut [u8; 4]) -> &str {
        letter.encode_utf8(utf8)
    }
}

/// Decodes the escape whose backslash is at `at`, and says where it ends.
#[cfg_attr(not(any(target_os = "none", target_os = "unknown")), inline(always))]
pub const fn read_escape(bytes: &[u8], at: usize) -> Result<(char, usize), Fault> {
    let letter = byte(bytes, at + 1);
    match if crate::SMALL { meaning_of(letter) } else { MEANINGS[letter as usize] } & 0x7f {
        0 if letter == b'u' => read_unicode_escape(bytes, at),
        0 => Err(unless_ended(bytes, at + 1, Fault::BadEscape)),
        meaning => Ok((meaning as char, at + 2)),
    }
}

/// [`meaning_of`] as a table, since escapes come in no order that a branch could predict.
pub(super) const MEANINGS: &[u8; 256] = &{
    let (mut meanings, mut letter) = ([0; 256], b'"');
    while letter <= b't' {
        (meanings[letter as usize], letter) = (meaning_of(letter), letter + 1);
    }
    meanings
};

/// What a backslash and `letter` stand for, or 0.
const fn meaning_of(letter: u8) -> u8 {
    let mut pairs = b"\"\"\\\\//n\nt\tr\rb\x08f\x0c".as_slice();
    while let [known, meaning, rest @ ..] = pairs {
        if *known == letter {
            return *meaning;
        }
        pairs = rest;
    }
    0
}

#[cfg_attr(not(any(target_os = "none", target_os = "unknown")), inline(never))]
const fn read_unicode_escape(bytes: &[u8], at: usize) -> Result<(char, usize), Fault> {
    let (mut code, mut end) = (tri!(code_unit(bytes, at)) as u32, at + 6);
    if code >> 10 == 0xd800 >> 10 {
        let low = (tri!(code_unit(bytes, end)) as u32).wrapping_sub(0xdc00);
        if low < 1 << 10 {
            (code, end) = (0x10000 + ((code - 0xd800) << 10) + low, end + 6);
        }
    }
    match char::from_u32(code) {
        Some(decoded) => Ok((decoded, end)),
        None => Err(Fault::LoneSurrogate),
    }
}

shared! {
    /// The value of the `\u` escape at `start`. Only the second half of a pair can lack its prefix.
    const fn code_unit(bytes: &[u8], start: usize) -> Result<u16, Fault> {
        let (mut code, mut at) = (0, start);
        while at < start + 6 {
            match ((byte(bytes, at) as char).to_digit(16), at - start) {
                (_, offset @ ..2) if byte(bytes, at) == b"\\u"[offset] => {}
                (Some(digit), 2..) => code = code << 4 | digit as u16,
                (_, offset) => return Err(unless_ended(bytes, at, if offset < 2 { Fault::LoneSurrogate } else { Fault::BadEscape })),
            }
            at += 1;
        }
        Ok(code)
    }
}

const fn unless_ended(bytes: &[u8], at: usize, fault: Fault) -> Fault {
    if at < bytes.len() { fault } else { Fault::Truncated }
}
