//! The tokenizer: a cursor over JSON text.

use super::scan::{self, byte};
use super::string::{Spelling, read_escape};
use super::{JsonStr, MAX_DEPTH, Number, RawJson};

/// What is wrong with JSON text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The text ends inside a value.
    Truncated,
    /// Something else stands where a value should.
    ExpectedValue,
    /// Something else stands where a quoted key should.
    ExpectedKey,
    /// A key is not followed by `:`.
    ExpectedColon,
    /// A member or item is followed by neither `,` nor its closing bracket.
    ExpectedComma,
    /// A number has a leading zero or lacks digits.
    BadNumber,
    /// A backslash starts no known escape.
    BadEscape,
    /// A `\u` escape is half of a surrogate pair.
    LoneSurrogate,
    /// A string holds an unescaped control character.
    ControlCharacter,
    /// Text follows the value.
    TrailingText,
    /// Arrays and objects nest past the limit.
    TooDeep,
}

/// A [`Fault`] and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// What is wrong.
    pub fault: Fault,
    /// The offset in bytes.
    pub at: usize,
}

/// A scalar, or the opening bracket of a container.
#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A number.
    Number(Number<'a>),
    /// A string.
    String(JsonStr<'a>),
    /// `[`. Go on with [`Reader::next_item`].
    Array,
    /// `{`. Go on with [`Reader::next_key`].
    Object,
}

/// A cursor over JSON text. It checks grammar only, so it accepts repeated keys.
///
/// After a fault the cursor stands at it.
///
/// ```
/// use toolschema::json::{Reader, Token};
///
/// let mut reader = Reader::new(r#"{"pin": 13}"#);
/// assert!(matches!(reader.token(), Ok(Token::Object)));
/// assert!(reader.next_key(true).unwrap().unwrap() == "pin");
/// assert_eq!(reader.skip(8).unwrap().as_json(), "13");
/// assert!(reader.next_key(false).unwrap().is_none());
/// assert_eq!(reader.finish(), Ok(()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: usize,
}

impl<'a> Reader<'a> {
    /// A cursor at the start of `text`.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The cursor's offset in bytes.
    #[inline]
    pub const fn position(&self) -> usize {
        self.at
    }

    /// Moves the cursor to an offset.
    #[inline]
    pub const fn seek(&mut self, position: usize) {
        self.at = position;
    }

    /// Pairs a fault just returned with its offset.
    pub const fn error(&self, fault: Fault) -> SyntaxError {
        SyntaxError { fault, at: self.at }
    }

    #[inline(always)]
    pub(crate) const fn byte(&self) -> u8 {
        byte(self.text.as_bytes(), self.at)
    }

    #[inline(always)]
    pub(crate) const fn rest(&self) -> &'a [u8] {
        scan::rest(self.text.as_bytes(), self.at)
    }

    #[cold]
    #[inline(never)]
    pub(super) const fn unless_ended(&self, fault: Fault) -> Fault {
        if self.at >= self.text.len() { Fault::Truncated } else { fault }
    }

    shared! {
        /// Skips white space and returns the next byte without taking it, or 0 at the end.
        pub const fn peek(&mut self) -> u8 {
            let next = self.byte();
            if next > b' ' {
                return next;
            }
            self.at = scan::after_whitespace(self.text.as_bytes(), self.at);
            self.byte()
        }
    }

    hot! {
        /// Takes `expected` if it is the next byte after white space.
        pub const fn eat(&mut self, expected: u8) -> bool {
            let found = self.peek() == expected;
            if found {
                self.at += 1;
            }
            found
        }
    }

    shared! {
        /// Reads the string whose opening quote [`peek`](Self::peek) just returned.
        pub const fn known_string(&mut self) -> Result<JsonStr<'a>, Fault> {
            let start = self.at + 1;
            let spelling = if tri!(self.pass_string()) { Spelling::Escaped } else { Spelling::Plain };
            Ok(JsonStr { raw: scan::slice(self.text, start, self.at - 1), spelling })
        }

        /// Says whether the string has escapes.
        const fn pass_string(&mut self) -> Result<bool, Fault> {
            self.at = scan::plain_run(self.text.as_bytes(), self.at + 1);
            let escaped = self.byte() != b'"';
            if escaped {
                tri!(self.escaped_tail());
            }
            self.at += 1;
            Ok(escaped)
        }
    }

    hot! {
        /// Moves to an array's next item; `false` once its `]` is taken. `first` is whether `[` came last.
        pub const fn next_item(&mut self, first: bool) -> Result<bool, Fault> {
            self.next_entry(first, b']')
        }
    }

    shared! {
        const fn next_entry(&mut self, first: bool, closer: u8) -> Result<bool, Fault> {
            match self.peek() {
                b',' if !first => self.at += 1,
                next if next == closer => {
                    self.at += 1;
                    return Ok(false);
                }
                _ if first => {}
                _ => return Err(self.unless_ended(Fault::ExpectedComma)),
            }
            Ok(true)
        }
    }

    #[cfg_attr(not(any(target_os = "none", target_os = "unknown")), inline(never))]
    const fn escaped_tail(&mut self) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        loop {
            match self.byte() {
                b'"' => return Ok(()),
                b'\\' => self.at = scan::plain_run(bytes, tri!(read_escape(bytes, self.at)).1),
                _ => return Err(self.unless_ended(Fault::ControlCharacter)),
            }
        }
    }

    shared! {
        /// Reads an object's next key and its colon; `None` once its `}` is taken. `first` is whether `{` came last.
        pub const fn next_key(&mut self, first: bool) -> Result<Option<JsonStr<'a>>, Fault> {
            if !tri!(self.next_entry(first, b'}')) {
                return Ok(None);
            }
            if self.peek() != b'"' {
                return Err(self.unless_ended(Fault::ExpectedKey));
            }
            let key = tri!(self.known_string());
            if self.eat(b':') { Ok(Some(key)) } else { Err(self.unless_ended(Fault::ExpectedColon)) }
        }
    }

    hot! {
        /// Reads the number whose first byte [`peek`](Self::peek) just returned.
        pub const fn known_number(&mut self) -> Result<Number<'a>, Fault> {
            let start = self.at;
            tri!(self.pass_number());
            Ok(Number { text: self.since(start) })
        }
    }

    #[cfg_attr(any(target_os = "none", target_os = "unknown"), inline(never))]
    #[cfg_attr(not(any(target_os = "none", target_os = "unknown")), inline)]
    pub(crate) const fn pass_number(&mut self) -> Result<(), Fault> {
        let start = self.at;
        self.take(b'-');
        let is_zero = self.take(b'0');
        let has_digits = self.digits();
        if is_zero && has_digits {
            self.at = start;
            return Err(Fault::BadNumber);
        }
        let mut is_sound = is_zero || has_digits;
        if is_sound && self.take(b'.') {
            is_sound = self.digits();
        }
        if is_sound && (self.take(b'e') || self.take(b'E')) {
            _ = self.take(b'+') || self.take(b'-');
            is_sound = self.digits();
        }
        if is_sound { Ok(()) } else { Err(self.unless_ended(Fault::BadNumber)) }
    }

    shared! {
        /// The text from `start` to the cursor.
        pub(crate) const fn since(&self, start: usize) -> &'a str {
            scan::slice(self.text, start, self.at)
        }

        /// Takes `expected` if it stands at the cursor.
        pub(crate) const fn take(&mut self, expected: u8) -> bool {
            let found = self.at < self.text.len() && self.byte() == expected;
            if found {
                self.at += 1;
            }
            found
        }

        /// Takes any digits, and says whether there were some.
        const fn digits(&mut self) -> bool {
            let start = self.at;
            self.at = scan::digits(self.text.as_bytes(), start);
            self.at > start
        }

        /// Takes `word` if it stands at the cursor.
        pub(crate) const fn eat_word(&mut self, word: &[u8]) -> bool {
            let found = scan::starts_with(self.rest(), word);
            if found {
                self.at += word.len();
            }
            found
        }
    }

    hot! {
        /// Takes `true` or `false` if one stands at the cursor.
        pub(crate) const fn boolean(&mut self) -> Option<bool> {
            if self.eat_word(b"true") {
                Some(true)
            } else if self.eat_word(b"false") {
                Some(false)
            } else {
                None
            }
        }
    }

    shared! {
        const fn word(&mut self, word: &[u8]) -> Result<(), Fault> {
            if self.eat_word(word) {
                Ok(())
            } else if scan::starts_with(word, self.rest()) {
                Err(Fault::Truncated)
            } else {
                Err(Fault::ExpectedValue)
            }
        }
    }

    /// Reads a scalar, or the bracket that opens a container.
    #[inline]
    pub const fn token(&mut self) -> Result<Token<'a>, Fault> {
        Ok(match self.peek() {
            b'"' => Token::String(tri!(self.known_string())),
            b'-' | b'0'..=b'9' => Token::Number(tri!(self.known_number())),
            _ => match tri!(self.pass_token()) {
                b'[' => Token::Array,
                b'{' => Token::Object,
                b'n' => Token::Null,
                first => Token::Bool(first == b't'),
            },
        })
    }

    shared! {
        /// [`token`](Self::token), for its first byte alone.
        pub(crate) const fn pass_token(&mut self) -> Result<u8, Fault> {
            let first = self.peek();
            match first {
                b'"' => _ = tri!(self.pass_string()),
                b'-' | b'0'..=b'9' => tri!(self.pass_number()),
                b'[' | b'{' => self.at += 1,
                b't' => tri!(self.word(b"true")),
                b'f' => tri!(self.word(b"false")),
                _ => tri!(self.word(b"null")),
            }
            Ok(first)
        }
    }

    /// Reads one whole value, nested at most `max_depth` (or [`MAX_DEPTH`]) deep, without recursion.
    #[inline]
    pub const fn skip(&mut self, max_depth: usize) -> Result<RawJson<'a>, Fault> {
        self.peek();
        let start = self.at;
        tri!(self.pass_value(max_depth));
        Ok(RawJson { text: self.since(start) })
    }

    /// [`skip`](Self::skip), without the text.
    #[inline(never)]
    pub(crate) const fn pass_value(&mut self, max_depth: usize) -> Result<(), Fault> {
        // One bit per open container, set for an object.
        let (mut open, mut depth) = (0u128, 0);
        loop {
            let token = tri!(self.pass_token());
            let mut first = matches!(token, b'[' | b'{');
            if first {
                if depth >= max_depth || depth == MAX_DEPTH {
                    self.at -= 1;
                    return Err(Fault::TooDeep);
                }
                open = open << 1 | (token == b'{') as u128;
                depth += 1;
            }
            loop {
                if depth == 0 {
                    return Ok(());
                }
                if if open & 1 == 1 {
                    tri!(self.next_key(first)).is_some()
                } else {
                    tri!(self.next_item(first))
                } {
                    break;
                }
                (open, depth, first) = (open >> 1, depth - 1, false);
            }
        }
    }

    /// Checks that only white space is left.
    #[inline]
    pub const fn finish(&mut self) -> Result<(), Fault> {
        if crate::SMALL || self.at < self.text.len() {
            self.peek();
        }
        if self.at < self.text.len() { Err(Fault::TrailingText) } else { Ok(()) }
    }
}
