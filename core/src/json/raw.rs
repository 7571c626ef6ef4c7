//! A checked value left as text, and ways to look inside it.

use core::fmt;

use super::{JsonStr, MAX_DEPTH, Number, Reader, SyntaxError, Token, Writer, scan};

/// The text of one well-formed JSON value. As a field's type it means "any value".
///
/// Looking inside reads the text again, so take what you need in one pass over [`members`](Self::members)
/// when the value is large. Equality is that of the text.
///
/// ```
/// use toolschema::RawJson;
///
/// let call = RawJson::parse(r#"{"name": "add", "arguments": [1, 2]}"#).unwrap();
/// assert!(call.get("name").and_then(RawJson::as_string).unwrap() == "add");
/// assert_eq!(call.get("arguments").unwrap().items().count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawJson<'a> {
    pub(crate) text: &'a str,
}

impl<'a> RawJson<'a> {
    /// Checks the grammar of `text`.
    pub const fn parse(text: &'a str) -> Result<Self, SyntaxError> {
        let mut reader = Reader::new(text);
        let fault = match reader.skip(MAX_DEPTH) {
            Ok(value) => match reader.finish() {
                Ok(()) => return Ok(value),
                Err(fault) => fault,
            },
            Err(fault) => fault,
        };
        Err(reader.error(fault))
    }

    /// The text, without white space around it.
    #[inline]
    pub const fn as_json(self) -> &'a str {
        self.text
    }

    /// The scalar that this is, or the kind of container.
    pub const fn token(self) -> Token<'a> {
        match Reader::new(self.text).token() {
            Ok(token) => token,
            Err(_) => Token::Null,
        }
    }

    #[inline]
    const fn first(self) -> u8 {
        scan::byte(self.text.as_bytes(), 0)
    }

    /// Whether this is `null`.
    #[inline]
    pub const fn is_null(self) -> bool {
        self.first() == b'n'
    }

    /// Whether this is an object.
    #[inline]
    pub const fn is_object(self) -> bool {
        self.first() == b'{'
    }

    /// Whether this is an array.
    #[inline]
    pub const fn is_array(self) -> bool {
        self.first() == b'['
    }

    /// The string that this is.
    pub const fn as_string(self) -> Option<JsonStr<'a>> {
        if self.first() != b'"' {
            return None;
        }
        if let Ok(string) = Reader::new(self.text).known_string() { Some(string) } else { None }
    }

    /// The number that this is.
    pub const fn as_number(self) -> Option<Number<'a>> {
        if let Token::Number(number) = self.token() { Some(number) } else { None }
    }

    /// An object's keys and values; nothing for another value.
    pub const fn members(self) -> Members<'a> {
        Members(Reader { text: if self.is_object() { self.text } else { "" }, at: 1 })
    }

    /// An array's items; nothing for another value.
    pub const fn items(self) -> Items<'a> {
        Items(Reader { text: if self.is_array() { self.text } else { "" }, at: 1 })
    }

    /// The value of an object's first member called `key`.
    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Takes the next stretch of `rest` that has no white space outside strings.
    pub(crate) const fn next_compact(rest: &mut Reader<'a>) -> Option<&'a str> {
        rest.peek();
        let start = rest.at;
        loop {
            match scan::byte(rest.text.as_bytes(), rest.at) {
                b'"' if rest.known_string().is_ok() => {}
                ..=b' ' | b'"' => break,
                _ => rest.at += 1,
            }
        }
        if rest.at > start { Some(scan::slice(rest.text, start, rest.at)) } else { None }
    }

    /// Writes the value without white space, so on one line.
    pub fn write_compact(self, writer: &mut Writer<'_>) {
        let mut rest = Reader::new(self.text);
        while let Some(stretch) = Self::next_compact(&mut rest) {
            writer.raw(stretch);
        }
    }
}

impl fmt::Display for RawJson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// The members of a [`RawJson`] object.
#[derive(Clone, Debug)]
pub struct Members<'a>(Reader<'a>);

impl<'a> Members<'a> {
    /// [`Iterator::next`] for constants.
    pub const fn next_member(&mut self) -> Option<(JsonStr<'a>, RawJson<'a>)> {
        let Ok(Some(key)) = self.0.next_key(self.0.at == 1) else { return None };
        if let Ok(value) = self.0.skip(MAX_DEPTH) { Some((key, value)) } else { None }
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (JsonStr<'a>, RawJson<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_member()
    }
}

/// The items of a [`RawJson`] array.
#[derive(Clone, Debug)]
pub struct Items<'a>(Reader<'a>);

impl<'a> Items<'a> {
    /// [`Iterator::next`] for constants.
    pub const fn next_item(&mut self) -> Option<RawJson<'a>> {
        let Ok(true) = self.0.next_item(self.0.at == 1) else { return None };
        if let Ok(item) = self.0.skip(MAX_DEPTH) { Some(item) } else { None }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = RawJson<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_item()
    }
}
