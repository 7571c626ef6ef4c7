//! Fingerprints of JSON values, which decide equality where there is no heap to hold the values.

use super::{JsonStr, Number, Piece, RawJson, Reader, Token};

/// A 64-bit fingerprint. Values that JSON Schema calls equal share one: spelling, escapes, white space and
/// member order do not count. Two unequal values do so with a chance of about 2^-64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub u64);

/// The room for decoding a string that may hold JSON.
const LONGEST_ESCAPED: usize = if crate::SMALL { 128 } else { 4096 };

impl Digest {
    pub(crate) const START: Self = Self(0x243f_6a88_85a3_08d3);

    /// Mixes in a word. Each step can be undone, so a difference is never simply dropped.
    pub(crate) const fn word(self, word: u64) -> Self {
        let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ mixed >> 29)
    }

    pub(crate) const fn bytes(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self = self.word(*byte as u64);
            bytes = rest;
        }
        self
    }

    /// The fingerprint of a string.
    pub const fn of_string(mut string: JsonStr<'_>) -> Self {
        let mut digest = Self::START;
        while let Some(piece) = string.next_piece() {
            digest = match piece {
                Piece::Text(text) => digest.bytes(text.as_bytes()),
                Piece::Char(decoded) => digest.bytes(decoded.encode_utf8(&mut [0; 4]).as_bytes()),
            };
        }
        digest.word(1 << 8)
    }

    /// The fingerprint of a number.
    pub const fn of_number(number: Number<'_>) -> Self {
        let mut parts = number.parts();
        let mut digest = Self::START.word(2 << 8 | (parts.sign < 0) as u64);
        let exponent = parts.exponent();
        while parts.count > 0 {
            digest = digest.word(parts.take_digit() as u64);
        }
        digest.word(2 << 8).word(exponent as u64)
    }

    /// The fingerprint of any value, in one pass. It recurses as deep as the value nests.
    pub const fn of(value: RawJson<'_>) -> Self {
        Self::read(&mut Reader::new(value.text), false)
    }

    /// With `loosely`, values that a coercion could make equal share a fingerprint too.
    pub(crate) const fn of_item(value: RawJson<'_>, loosely: bool) -> Self {
        Self::read(&mut Reader::new(value.text), loosely)
    }

    /// Whether a string in `value` may hold an array or object, but is too long for a loose fingerprint to tell.
    pub(crate) fn is_too_long_to_coerce(value: RawJson<'_>) -> bool {
        let mut reader = Reader::new(value.text);
        while reader.at < value.text.len() {
            if reader.byte() != b'"' {
                reader.at += 1;
            } else {
                let Ok(string) = reader.known_string() else { break };
                let is_long = string.is_escaped() && string.raw.len() > LONGEST_ESCAPED;
                if is_long && matches!(first_mark(string), Some(b'[' | b'{')) {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    const fn of_coercible(mut string: JsonStr<'_>) -> Self {
        let mut buffer = [0; LONGEST_ESCAPED];
        if let Some(text) = string.to_str_in(&mut buffer)
            && let Ok(value) = RawJson::parse(text)
        {
            return Self::of_item(value, true);
        }
        let mut digest = Self::START;
        while let Some(piece) = string.next_piece() {
            let room = &mut [0; 4];
            let mut bytes = match piece {
                Piece::Text(text) => text.as_bytes(),
                Piece::Char(decoded) => decoded.encode_utf8(room).as_bytes(),
            };
            while let [byte, rest @ ..] = bytes {
                (digest, bytes) = (digest.word(byte.to_ascii_lowercase() as u64), rest);
            }
        }
        digest.word(1 << 8)
    }

    const fn read(reader: &mut Reader<'_>, loosely: bool) -> Self {
        match reader.token() {
            Ok(Token::String(string)) if loosely => Self::of_coercible(string),
            Ok(Token::String(string)) => Self::of_string(string),
            Ok(Token::Number(number)) => Self::of_number(number),
            Ok(Token::Bool(value)) => Self::START.word(3 << 8 | value as u64),
            Ok(Token::Null) | Err(_) => Self::START.word(4 << 8),
            Ok(Token::Array) => {
                let (mut digest, mut first) = (Self::START.word(5 << 8), true);
                while let Ok(true) = reader.next_item(first) {
                    (digest, first) = (digest.word(Self::read(reader, loosely).0).word(5 << 8), false);
                }
                digest
            }
            Ok(Token::Object) => {
                let (mut sum, mut first) = (0u64, true);
                while let Ok(Some(key)) = reader.next_key(first) {
                    let absent = loosely && reader.peek() == b'n';
                    let member = Self::of_string(key).word(6 << 8).word(Self::read(reader, loosely).0);
                    (sum, first) = (sum.wrapping_add(if absent { 0 } else { member.word(6 << 8).0 }), false);
                }
                Self::START.word(6 << 8).word(sum)
            }
        }
    }
}

/// The first byte that is not white space.
fn first_mark(string: JsonStr<'_>) -> Option<u8> {
    let mut first = None;
    string.for_each(|part| first = first.or(part.bytes().find(|&byte| byte > b' ')));
    first
}
