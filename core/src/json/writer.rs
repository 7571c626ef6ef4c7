//! One writer for every destination: a slice, a stream, or a count of bytes.

use core::fmt;

use super::escape::{
    BLOCK_ROOM, LINE, LINE_ROOM, SHORT, copy_if_plain, escape_blocks, is_plain, quote_line,
    starts_with_plain_ascii,
};
use super::{Digits, NUMBER_ROOM, escape, runs, scan};
use crate::SMALL;

/// Output did not fit its buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferFull {
    /// The bytes that the whole output takes.
    pub needed: usize,
}

/// Writes text to a buffer. Writes never fail one by one: [`finish`](Self::finish) says whether all fitted.
///
/// ```
/// use toolschema::json::Writer;
///
/// let mut buffer = [0; 32];
/// let mut writer = Writer::new(&mut buffer);
/// writer.raw("[").string("a\"b").raw(",").usize(7).raw("]");
/// assert_eq!(writer.finish(), Ok(r#"["a\"b",7]"#));
/// ```
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    pub(super) len: usize,
    /// Bytes that went to the sink or, without one, found no room.
    spilled: usize,
    sink: Option<&'a mut dyn FnMut(&str)>,
}

impl<'a> Writer<'a> {
    /// Writes into `buffer`. With an empty one, it only counts.
    #[inline]
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0, spilled: 0, sink: None }
    }

    /// Hands text to `sink` whenever `buffer` fills, and at [`flush`](Self::flush). The buffer may be empty.
    #[inline]
    pub fn streaming(buffer: &'a mut [u8], sink: &'a mut dyn FnMut(&str)) -> Self {
        Self { buffer, len: 0, spilled: 0, sink: Some(sink) }
    }

    /// The bytes written so far, whether or not they fitted.
    #[inline]
    pub fn written(&self) -> usize {
        self.spilled + self.len
    }

    /// Empties the buffer into the sink, if there is one.
    #[inline]
    pub fn flush(&mut self) {
        if self.len > 0 {
            self.drain();
        }
    }

    fn drain(&mut self) {
        if let Some(sink) = &mut self.sink {
            sink(filled(self.buffer, self.len));
            self.spilled += core::mem::take(&mut self.len);
        }
    }

    /// The text in the buffer of a writer without a sink.
    #[inline]
    pub fn finish(self) -> Result<&'a str, BufferFull> {
        self.finish_len().map(|len| filled(self.buffer, len))
    }

    /// The length of that text.
    #[inline]
    pub fn finish_len(&self) -> Result<usize, BufferFull> {
        if self.spilled == 0 { Ok(self.len) } else { Err(BufferFull { needed: self.written() }) }
    }

    hot! {
        /// The next `N` bytes of the buffer. Devices do without the paths that use them.
        fn room<const N: usize>(&mut self) -> Option<&mut [u8; N]> {
            self.buffer.get_mut(self.len..)?.first_chunk_mut().filter(|_| !SMALL)
        }

        /// Lets `write` fill the front of the next `N` bytes with UTF-8, and say how many it used. Returns whether
        /// there were so many. Copies of fixed size are the quicker ones.
        pub(crate) fn in_place<const N: usize>(&mut self, write: impl FnOnce(&mut [u8; N]) -> usize) -> bool {
            let len = self.len;
            let Some(room) = self.room() else { return false };
            self.len = len + write(room);
            true
        }

        fn try_raw(&mut self, text: &str) -> bool {
            let len = self.len;
            let Some(place) = self.buffer.get_mut(len..).and_then(|free| free.get_mut(..text.len())) else { return false };
            place.copy_from_slice(text.as_bytes());
            self.len = len + text.len();
            true
        }
    }

    shared! {
        /// Writes `text` as it is.
        pub fn raw(&mut self, text: &str) -> &mut Self {
            if !self.try_raw(text) {
                self.spill(text);
            }
            self
        }
    }

    #[cold]
    fn spill(&mut self, text: &str) {
        self.flush();
        if SMALL || !self.try_raw(text) {
            self.pass_on(text);
        }
    }

    fn pass_on(&mut self, text: &str) {
        self.spilled += text.len();
        if let Some(sink) = &mut self.sink {
            sink(text);
        }
    }

    /// Writes `text` as a JSON string.
    pub fn string(&mut self, text: &str) -> &mut Self {
        if self.short_plain_string(text) { self } else { self.any_string(text) }
    }

    hot! {
        /// Writes a string if it is short, needs no escape and has room, and returns whether it did.
        pub(crate) fn short_plain_string(&mut self, text: &str) -> bool {
            let (start, end) = (self.len, self.len + text.len() + 2);
            if SMALL || text.len() > SHORT {
                return false;
            }
            let Some([open, place @ .., close]) = self.buffer.get_mut(start..end) else { return false };
            (*open, *close) = (b'"', b'"');
            let is_plain = copy_if_plain(text.as_bytes(), place);
            if is_plain {
                self.len = end;
            }
            is_plain
        }
    }

    #[inline(never)]
    pub(crate) fn any_string(&mut self, text: &str) -> &mut Self {
        if !SMALL && text.len() <= SHORT {
            if is_plain(text.as_bytes()) {
                let is_direct = self.is_better_direct(text);
                self.raw("\"").raw_or_direct(text, is_direct);
                return self.raw("\"");
            }
            if text.len() <= LINE {
                self.make_room::<LINE_ROOM>();
                if self.in_place(|room| quote_line(text, room)) {
                    return self;
                }
            }
        }
        self.raw("\"").escaped(text).raw("\"")
    }

    /// Writes `text` as the inside of a JSON string.
    pub fn escaped(&mut self, mut text: &str) -> &mut Self {
        while !text.is_empty() {
            if SMALL {
                self.raw(runs::escaped(runs::take_run(&mut text)));
                continue;
            }
            let (run, rest) = text.split_at(scan::plain_len_by_blocks(text.as_bytes()));
            let is_direct = self.is_better_direct(run);
            self.raw_or_direct(run, is_direct);
            let Some(&special) = rest.as_bytes().first() else { break };
            let done = if is_direct { 0 } else { self.escaped_in_blocks(rest) };
            if done == 0 {
                self.raw_or_direct(escape(special), is_direct);
            }
            text = &rest[done.max(1)..];
        }
        self
    }

    hot! {
        /// Long runs outside ASCII go straight to the sink, where the buffer would have to be checked as UTF-8.
        fn is_better_direct(&self, run: &str) -> bool {
            run.len() >= 16 && self.sink.is_some() && !run.is_ascii()
        }

        /// Empties a stream's buffer if that is what it takes to have `N` bytes in one piece.
        pub(crate) fn make_room<const N: usize>(&mut self) {
            if !SMALL && self.room::<N>().is_none() && self.buffer.len() >= N {
                self.flush();
            }
        }

        fn raw_or_direct(&mut self, text: &str, is_direct: bool) {
            if is_direct {
                self.flush();
                self.pass_on(text);
            } else {
                self.raw(text);
            }
        }
    }

    /// Returns how much of `text` was written.
    #[inline(never)]
    fn escaped_in_blocks(&mut self, text: &str) -> usize {
        self.make_room::<BLOCK_ROOM>();
        let (read, written) = escape_blocks(text, self.buffer.get_mut(self.len..).unwrap_or_default());
        self.len += written;
        read
    }

    hot! {
        /// Writes the first `len` of `bytes`, which are UTF-8.
        fn padded<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
            if !self.in_place(|room| (*room = *bytes, len).1) {
                self.exactly(bytes, len);
            }
        }

        /// Writes `true` or `false`.
        pub fn bool(&mut self, value: bool) -> &mut Self {
            // A table, since no branch could predict the value.
            let word = [b"false   ", b"true    "][usize::from(value)];
            self.padded(word, 5 - usize::from(value));
            self
        }
    }

    /// Writes the first `len` of `bytes` if they are ASCII that needs no escape, and says whether they were. For
    /// text kept in an array of at least 16 bytes, this is quicker than making a `str` of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn plain_ascii<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> bool {
        let is_plain = starts_with_plain_ascii(bytes, len);
        if is_plain {
            self.padded(bytes, len);
        }
        is_plain
    }

    #[cold]
    fn exactly(&mut self, bytes: &[u8], len: usize) {
        self.raw(as_text(bytes, len));
    }

    /// Writes what `value` displays as a JSON string.
    pub fn display(&mut self, value: &dyn fmt::Display) -> &mut Self {
        struct Escaping<'w, 'a>(&'w mut Writer<'a>);
        impl fmt::Write for Escaping<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.escaped(text);
                Ok(())
            }
        }
        _ = fmt::write(&mut Escaping(self.raw("\"")), format_args!("{value}"));
        self.raw("\"")
    }

    /// Writes the number that `write` spells, in place if there is room.
    #[inline]
    pub(crate) fn number(&mut self, negative: bool, write: impl Fn(Digits<'_>) -> Digits<'_>) -> &mut Self {
        if !self.in_place(|room| write(Digits::new(room, negative)).len) {
            self.number_near_the_end(negative, &write);
        }
        self
    }

    #[cold]
    fn number_near_the_end(&mut self, negative: bool, write: &dyn Fn(Digits<'_>) -> Digits<'_>) {
        self.make_room::<NUMBER_ROOM>();
        let mut room = [0; NUMBER_ROOM];
        let len = write(Digits::new(&mut room, negative)).len;
        self.exactly(&room, len);
    }

    /// Writes a count or an index.
    pub fn usize(&mut self, value: usize) -> &mut Self {
        self.number(false, |digits| digits.word(value))
    }

    /// Writes any integer.
    pub fn integer(&mut self, negative: bool, magnitude: u128) -> &mut Self {
        self.number(negative, |digits| digits.wide(magnitude))
    }

    /// Writes a float in the fewest digits that read back as it. Writes nothing and returns `false` if it is
    /// not finite.
    #[must_use]
    #[inline]
    pub fn f64(&mut self, value: f64) -> bool {
        if value.is_finite() {
            self.number(value.is_sign_negative(), |digits| digits.f64(value));
        }
        value.is_finite()
    }

    /// As [`f64`](Self::f64).
    #[must_use]
    #[inline]
    pub fn f32(&mut self, value: f32) -> bool {
        if value.is_finite() {
            self.number(value.is_sign_negative(), |digits| digits.f32(value));
        }
        value.is_finite()
    }
}

impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.raw(text);
        Ok(())
    }
}

/// The first `len` of `buffer` as text. The check for UTF-8 takes its last bytes one by one, so it is quicker over
/// a round length, padded with zeros.
#[inline]
pub(super) fn filled(buffer: &mut [u8], len: usize) -> &str {
    const STEP: usize = 32;
    match buffer.get_mut(len..).and_then(<[u8]>::first_chunk_mut) {
        Some(padding) if !SMALL && len > 4 => *padding = [0; STEP],
        _ => return as_text(buffer, len),
    }
    scan::slice(as_text(buffer, len.next_multiple_of(STEP)), 0, len)
}

/// The first `len` bytes, as far as they are UTF-8.
#[inline(never)]
pub(crate) fn as_text(bytes: &[u8], len: usize) -> &str {
    let bytes = bytes.get(..len).unwrap_or_default();
    // The second way is slower, and takes half the flash.
    if !crate::SMALL
        && let Ok(text) = core::str::from_utf8(bytes)
    {
        return text;
    }
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

impl fmt::Display for BufferFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the buffer is too small: {} bytes are needed", self.needed)
    }
}

impl core::error::Error for BufferFull {}
