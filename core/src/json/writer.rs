//! One writer for every destination: a slice, a stream, or a count of bytes.

use core::fmt;

use super::{Digits, NUMBER_ROOM, escape, scan};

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
        let (mut buffer, mut sink) = ([0; 512], |part: &str| text.push_str(part));
        let mut writer = Writer::streaming(&mut buffer, &mut sink);
        let result = write(&mut writer);
        writer.flush();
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
        pub(crate) fn claim(&mut self, len: usize) -> Option<&mut [u8]> {
            let place = self.buffer.get_mut(self.len..)?.get_mut(..len)?;
            self.len += len;
            Some(place)
        }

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
        if let Some(sink) = &mut self.sink {
            sink(text);
        }
        self.spilled += text.len();
    }

    /// Writes `text` as a JSON string.
    pub fn string(&mut self, text: &str) -> &mut Self {
        if !crate::SMALL && self.short_plain_string(text.as_bytes()) {
            return self;
        }
        self.raw("\"").escaped(text).raw("\"")
    }

    /// Copies and checks in one go, in words that overlap at the end, and keeps the copy if it needs no escape.
    #[inline]
    fn short_plain_string(&mut self, bytes: &[u8]) -> bool {
        let room = self.buffer.get_mut(self.len..).and_then(|free| free.get_mut(..bytes.len() + 2));
        let (..=128, Some([open, place @ .., close])) = (bytes.len(), room) else { return false };
        let mut specials = 0;
        if let (Some(last), Some(last_place)) = (bytes.last_chunk::<8>(), place.last_chunk_mut()) {
            *last_place = *last;
            specials = scan::specials(u64::from_le_bytes(*last));
            for (word, place) in bytes.as_chunks::<8>().0.iter().zip(place.as_chunks_mut().0) {
                *place = *word;
                specials |= scan::specials(u64::from_le_bytes(*word));
            }
        } else {
            for (&byte, place) in bytes.iter().zip(place).take(7) {
                *place = byte;
                specials |= u64::from(scan::is_special(byte));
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
            self.raw(scan::slice(text, start, end));
            let Some(&special) = text.as_bytes().get(end) else { return self };
            let (bytes, len) = escape(special);
            self.ascii(&bytes, len);
            start = end + 1;
        }
    }

    /// Writes the first `len` of `bytes`. A copy of fixed size is the quicker one.
    #[inline]
    fn ascii<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        match self.buffer.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            Some(place) if !crate::SMALL => (*place, self.len) = (*bytes, self.len + len),
            _ => _ = self.raw(as_text(bytes, len)),
        }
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
    pub(crate) fn number(
        &mut self,
        negative: bool,
        write: impl FnOnce(Digits<'_>) -> Digits<'_>,
    ) -> &mut Self {
        let mut spare = None;
        let room = match self.buffer.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            Some(room) if !crate::SMALL => room,
            _ => spare.insert([0; NUMBER_ROOM]),
        };
        let len = write(Digits::new(room, negative)).len;
        match &spare {
            Some(spare) => _ = self.raw(as_text(spare, len)),
            None => self.len += len,
        }
        self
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
pub(crate) fn as_text(bytes: &[u8], len: usize) -> &str {
    bytes.get(..len).and_then(|bytes| core::str::from_utf8(bytes).ok()).unwrap_or_default()
}

impl fmt::Display for BufferFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the buffer is too small: {} bytes are needed", self.needed)
    }
}

impl core::error::Error for BufferFull {}
