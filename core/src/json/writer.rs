//! One writer for every destination: a slice, a stream, or a count of bytes.

use core::fmt;

use super::{Digits, NUMBER_ROOM, escape, scan};

/// Strings up to this long are copied a word at a time.
const LONG_RUN: usize = 96;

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
    len: usize,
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

    /// Appends what `write` writes to `text`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn append_to<R>(text: &mut alloc::string::String, write: impl FnOnce(&mut Writer<'_>) -> R) -> R {
        let mut buffer = [0; 1024];
        let mut sink = |part: &str| {
            // More is coming, so leave room for it.
            text.reserve(part.len() + 512);
            text.push_str(part);
        };
        let mut writer = Writer::streaming(&mut buffer, &mut sink);
        let result = write(&mut writer);
        let (len, rest) = (writer.len, &buffer);
        match text.capacity() {
            0 => *text = as_text(rest, len).into(),
            _ => text.push_str(as_text(rest, len)),
        }
        result
    }

    /// The bytes written so far, whether or not they fitted.
    #[inline]
    pub fn written(&self) -> usize {
        self.spilled + self.len
    }

    /// Empties the buffer into the sink, if there is one.
    pub fn flush(&mut self) {
        if let Some(sink) = &mut self.sink
            && self.len > 0
        {
            sink(as_text(self.buffer, self.len));
            self.spilled += core::mem::take(&mut self.len);
        }
    }

    /// The text in the buffer of a writer without a sink.
    #[inline]
    pub fn finish(self) -> Result<&'a str, BufferFull> {
        self.finish_len().map(|len| as_text(self.buffer, len))
    }

    /// The length of that text.
    #[inline]
    pub fn finish_len(&self) -> Result<usize, BufferFull> {
        if self.spilled == 0 { Ok(self.len) } else { Err(BufferFull { needed: self.written() }) }
    }

    hot! {
        /// Takes the next `len` bytes of the buffer, which the caller fills with UTF-8.
        fn claim(&mut self, len: usize) -> Option<&mut [u8]> {
            let place = self.buffer.get_mut(self.len..)?.get_mut(..len)?;
            self.len += len;
            Some(place)
        }
    }

    shared! {
        /// Writes `text` as it is.
        pub fn raw(&mut self, text: &str) -> &mut Self {
            match self.claim(text.len()) {
                Some(place) => place.copy_from_slice(text.as_bytes()),
                None => self.spill(text),
            }
            self
        }
    }

    #[cold]
    fn spill(&mut self, text: &str) {
        self.flush();
        if let Some(place) = self.claim(text.len()) {
            return place.copy_from_slice(text.as_bytes());
        }
        self.pass_on(text);
    }

    fn pass_on(&mut self, text: &str) {
        if let Some(sink) = &mut self.sink {
            sink(text);
        }
        self.spilled += text.len();
    }

    /// Writes `text` as a JSON string.
    pub fn string(&mut self, text: &str) -> &mut Self {
        if !crate::SMALL && self.short_plain_string(text.as_bytes()) { self } else { self.any_string(text) }
    }

    #[inline(never)]
    fn any_string(&mut self, text: &str) -> &mut Self {
        self.raw("\"").escaped(text).raw("\"")
    }

    /// Copies and checks in one go, in pieces that overlap at the end, and keeps the copy if it needs no escape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn short_plain_string(&mut self, bytes: &[u8]) -> bool {
        #[inline(always)]
        fn ends<const N: usize>(bytes: &[u8], place: &mut [u8]) -> Option<[[u8; N]; 2]> {
            let (first, last) = (*bytes.first_chunk()?, *bytes.last_chunk()?);
            *place.first_chunk_mut()? = first;
            *place.last_chunk_mut()? = last;
            Some([first, last])
        }

        let room = self.buffer.get_mut(self.len..).and_then(|free| free.get_mut(..bytes.len() + 2));
        let (..=LONG_RUN, Some([open, place @ .., close])) = (bytes.len(), room) else { return false };
        let special = |word: [u8; 8]| scan::specials(u64::from_le_bytes(word));
        let mut specials = 0;
        if let Some([first, last]) = ends::<8>(bytes, place) {
            specials = special(first) | special(last);
            let mut at = 8;
            while let (Some(word), Some(place)) = (
                bytes.get(at..bytes.len() - 1).and_then(<[u8]>::first_chunk),
                place.get_mut(at..).and_then(<[u8]>::first_chunk_mut),
            ) {
                (*place, specials, at) = (*word, specials | special(*word), at + 8);
            }
        } else if let Some([[a, b, c, d], [e, f, g, h]]) = ends::<4>(bytes, place) {
            specials = special([a, b, c, d, e, f, g, h]);
        } else {
            for (&byte, place) in bytes.iter().zip(place).take(3) {
                (*place, specials) = (byte, specials | u64::from(scan::is_special(byte)));
            }
        }
        (*open, *close) = (b'"', b'"');
        if specials == 0 {
            self.len += bytes.len() + 2;
        }
        specials == 0
    }

    /// Writes `text` as the inside of a JSON string.
    pub fn escaped(&mut self, text: &str) -> &mut Self {
        let mut start = 0;
        loop {
            let end = scan::plain_run(text.as_bytes(), start);
            self.plain(scan::slice(text, start, end));
            let Some(&special) = text.as_bytes().get(end) else { return self };
            let (bytes, len) = escape(special);
            self.padded(&bytes, len);
            start = if crate::SMALL { end + 1 } else { self.escaped_ascii(text.as_bytes(), end + 1) };
        }
    }

    /// A long run outside ASCII goes straight to the sink, where the buffer would have to be checked as UTF-8.
    #[inline]
    fn plain(&mut self, run: &str) {
        if !crate::SMALL && run.len() > LONG_RUN / 2 && self.sink.is_some() && !run.is_ascii() {
            self.flush();
            return self.pass_on(run);
        }
        self.raw(run);
    }

    /// Goes on from `at` in whole chunks for as long as there are ASCII ones and room, and returns where it stopped.
    fn escaped_ascii(&mut self, bytes: &[u8], mut at: usize) -> usize {
        let (buffer, mut len) = (&mut *self.buffer, self.len);
        while let Some(chunk) = scan::chunk(bytes, at)
            && let Some(place) =
                buffer.get_mut(len..).and_then(<[u8]>::first_chunk_mut::<{ 2 * scan::CHUNK }>)
            && u128::from_ne_bytes(*chunk) & u128::from_ne_bytes([0x80; 16]) == 0
        {
            let plain = scan::plain_prefix(chunk);
            place[..scan::CHUNK].copy_from_slice(chunk);
            (at, len) = (at + plain, len + plain);
            if let Some(&special) = chunk.get(plain) {
                let (escape, escape_len) = escape(special);
                place[plain..plain + escape.len()].copy_from_slice(&escape);
                (at, len) = (at + 1, len + escape_len);
            }
        }
        self.len = len;
        at
    }

    hot! {
        /// Writes the first `len` of `bytes`, which are UTF-8. A copy of fixed size is the quicker one.
        pub(crate) fn padded<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
            match self.buffer.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
                Some(place) if !crate::SMALL => (*place, self.len) = (*bytes, self.len + len),
                _ => self.exactly(bytes, len),
            }
        }
    }

    /// Writes the first `len` of `bytes` if they are ASCII that needs no escape, and says whether they were. For
    /// text kept in an array of at least eight bytes, this is quicker than making a `str` of it.
    #[inline]
    #[must_use]
    pub fn plain_ascii<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> bool {
        let first_other = (0..N).step_by(8).map(|at| at.min(N.saturating_sub(8))).fold(N, |first, at| {
            let marks = scan::word(bytes, at).map_or(1, |word| scan::specials(word) | word & scan::HIGH_BITS);
            first.min(if marks == 0 { N } else { at + marks.trailing_zeros() as usize / 8 })
        });
        if len <= first_other {
            self.padded(bytes, len);
        }
        len <= first_other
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
        match self.buffer.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            Some(room) if !crate::SMALL => self.len += write(Digits::new(room, negative)).len,
            _ => self.number_near_the_end(negative, &write),
        }
        self
    }

    #[cold]
    fn number_near_the_end(&mut self, negative: bool, write: &dyn Fn(Digits<'_>) -> Digits<'_>) {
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
    pub fn f64(&mut self, value: f64) -> bool {
        if value.is_finite() {
            self.number(value.is_sign_negative(), |digits| digits.f64(value));
        }
        value.is_finite()
    }

    /// As [`f64`](Self::f64).
    #[must_use]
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

/// Only whole strings are ever written, so the check always passes.
#[inline(never)]
pub(crate) fn as_text(bytes: &[u8], len: usize) -> &str {
    bytes.get(..len).and_then(|bytes| core::str::from_utf8(bytes).ok()).unwrap_or_default()
}

impl fmt::Display for BufferFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the buffer is too small: {} bytes are needed", self.needed)
    }
}

impl core::error::Error for BufferFull {}
