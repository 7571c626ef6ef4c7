//! Picks values out of a text in one pass, and skips the rest.

use super::{Fault, JsonStr, MAX_DEPTH, RawJson, Reader, SyntaxError, scan};

/// A cursor at a value. A value of another type than the one asked for counts as absent, as `null` does.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a>(
    /// The reader, for a value that needs more than these methods.
    pub Reader<'a>,
);

impl<'a> Walk<'a> {
    /// A cursor at the start of `text`.
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self(Reader::new(text))
    }

    /// Reads any value.
    #[inline]
    pub fn raw(&mut self) -> Result<RawJson<'a>, Fault> {
        self.0.skip(MAX_DEPTH)
    }

    /// Stores a string, or leaves another value unread.
    #[inline]
    pub fn string(&mut self, place: &mut Option<JsonStr<'a>>) -> Result<(), Fault> {
        if self.0.peek() == b'"' {
            *place = Some(self.0.known_string()?);
        }
        Ok(())
    }

    /// Calls `member` with each key of an object, and skips the values that it leaves unread. Returns the text
    /// of the object, which is empty for another value. A long key with escapes comes as it is written.
    #[inline]
    pub fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, &str) -> Result<(), Fault>,
    ) -> Result<&'a str, Fault> {
        const LONGEST_KEY: usize = 24;
        let Some(start) = self.open(b'{') else { return Ok("") };
        while let Some(key) = self.0.next_key(self.0.at == start + 1)? {
            let mut room;
            let key = match key.as_plain() {
                Some(key) => key,
                None => {
                    room = [0; LONGEST_KEY];
                    key.to_str_in(&mut room).unwrap_or(key.raw())
                }
            };
            self.read_or_skip(|walk| member(walk, key))?;
        }
        Ok(scan::slice(self.0.text, start, self.0.at))
    }

    /// As [`object`](Self::object), for an array and the index of each item.
    #[inline]
    pub fn array(
        &mut self,
        mut item: impl FnMut(&mut Self, usize) -> Result<(), Fault>,
    ) -> Result<&'a str, Fault> {
        let Some(start) = self.open(b'[') else { return Ok("") };
        let mut index = 0;
        while self.0.next_item(index == 0)? {
            self.read_or_skip(|walk| item(walk, index))?;
            index += 1;
        }
        Ok(scan::slice(self.0.text, start, self.0.at))
    }

    /// As [`object`](Self::object), for the first item of an array.
    #[inline]
    pub fn first(
        &mut self,
        mut member: impl FnMut(&mut Self, &str) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.array(|walk, index| if index == 0 { walk.object(&mut member).map(drop) } else { Ok(()) })
            .map(drop)
    }

    /// Reads a whole text: [`object`](Self::object), with nothing after it.
    #[inline]
    pub fn text(
        text: &'a str,
        member: impl FnMut(&mut Self, &str) -> Result<(), Fault>,
    ) -> Result<(), SyntaxError> {
        let mut walk = Self::new(text);
        let result = walk.read_or_skip(|walk| walk.object(member).map(drop)).and_then(|()| walk.0.finish());
        result.map_err(|fault| walk.0.error(fault))
    }

    /// Skips the value if `read` leaves it unread.
    #[inline]
    pub(crate) fn read_or_skip(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let next = self.0.peek();
        let start = self.0.at;
        read(self)?;
        match next {
            _ if self.0.at > start => Ok(()),
            b'"' => self.0.known_string().map(drop),
            _ => self.raw().map(drop),
        }
    }

    #[inline]
    fn open(&mut self, bracket: u8) -> Option<usize> {
        self.0.eat(bracket).then(|| self.0.at - 1)
    }
}
