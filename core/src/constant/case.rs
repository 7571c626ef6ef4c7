//! `rename_all`, with the same results as serde.

use super::{Text, equal, fail};

/// A way to spell names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    separator: Option<u8>,
    first: Letter,
    word_start: Letter,
    rest: Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Letter {
    Lower,
    Upper,
    Kept,
}

impl Case {
    /// The case that serde calls `name`, such as `"camelCase"`.
    #[inline]
    pub const fn named(name: &str) -> Self {
        use Letter::{Kept, Lower, Upper};
        let (separator, first, word_start, rest) = match name.as_bytes() {
            b"lowercase" => (Some(0), Lower, Lower, Lower),
            b"UPPERCASE" => (Some(0), Upper, Upper, Upper),
            b"PascalCase" => (None, Upper, Upper, Kept),
            b"camelCase" => (None, Lower, Upper, Kept),
            b"snake_case" => (Some(b'_'), Lower, Lower, Lower),
            b"SCREAMING_SNAKE_CASE" => (Some(b'_'), Upper, Upper, Upper),
            b"kebab-case" => (Some(b'-'), Lower, Lower, Lower),
            b"SCREAMING-KEBAB-CASE" => (Some(b'-'), Upper, Upper, Upper),
            _ => fail(&[
                "unknown `rename_all = \"",
                name,
                "\"`; use lowercase, UPPERCASE, PascalCase, camelCase, snake_case, SCREAMING_SNAKE_CASE, \
                 kebab-case or SCREAMING-KEBAB-CASE",
            ]),
        };
        Self { separator, first, word_start, rest }
    }

    /// The one case that `names` agree on.
    #[doc(hidden)]
    #[inline]
    pub const fn agreed(names: &[&str]) -> Self {
        if let [first, .., last] = names
            && !equal(first, last)
        {
            fail(&["`rename_all` is both \"", first, "\" and \"", last, "\"; keep one"]);
        }
        Self::named(names[0])
    }

    /// Writes a field's snake-case name in this case.
    #[inline]
    pub const fn write_field(self, name: &str, text: &mut Text<'_>) {
        let (mut bytes, mut letter) = (unraw(name).as_bytes(), self.first);
        let start = text.len;
        while let [byte, rest @ ..] = bytes {
            bytes = rest;
            match (*byte, self.separator) {
                (b'_', None) if text.len > start => letter = self.word_start,
                (b'_', None) => {}
                (b'_', Some(b'-')) => _ = text.put(b"-"),
                // serde takes a field to be in lower case already.
                _ if self.separator.is_some() && matches!(self.rest, Letter::Lower) => _ = text.put(&[*byte]),
                _ => {
                    letter.write(*byte, text);
                    letter = self.rest;
                }
            }
        }
    }

    /// Writes a variant's Pascal-case name in this case.
    #[inline]
    pub const fn write_variant(self, name: &str, text: &mut Text<'_>) {
        let (mut bytes, start) = (unraw(name).as_bytes(), text.len);
        while let [byte, rest @ ..] = bytes {
            bytes = rest;
            let first = text.len == start;
            if let (false, b'A'..=b'Z', Some(separator @ 1..)) = (first, *byte, self.separator) {
                text.put(&[separator]);
            }
            let byte = if let (b'_', Some(b'-')) = (*byte, self.separator) { b'-' } else { *byte };
            match (first, self.first, self.separator) {
                (true, Letter::Upper, None) => Letter::Kept,
                (true, first, _) => first,
                _ => self.rest,
            }
            .write(byte, text);
        }
    }

    /// Writes a type's name as a tool's, keeping acronyms whole: `HTTPGet` becomes `http_get`.
    #[inline]
    pub(crate) const fn write_tool(name: &str, text: &mut Text<'_>) {
        let (mut bytes, mut previous) = (name.as_bytes(), b'_');
        while let [byte, rest @ ..] = bytes {
            if let (b'a'..=b'z' | b'0'..=b'9', b'A'..=b'Z', _)
            | (b'A'..=b'Z', b'A'..=b'Z', [b'a'..=b'z', ..]) = (previous, *byte, rest)
            {
                text.put(b"_");
            }
            Letter::Lower.write(*byte, text);
            (previous, bytes) = (*byte, rest);
        }
    }
}

impl Letter {
    /// Bytes outside ASCII pass through one by one, so the whole stays UTF-8.
    #[inline]
    const fn write(self, byte: u8, text: &mut Text<'_>) {
        text.put(&[match (self, byte) {
            (Self::Lower, b'A'..=b'Z') | (Self::Upper, b'a'..=b'z') => byte ^ 0x20,
            _ => byte,
        }]);
    }
}

/// A name without the `r#` that `stringify!` keeps.
#[inline]
pub(crate) const fn unraw(ident: &str) -> &str {
    if let [b'r', b'#', ..] = ident.as_bytes() { ident.split_at(2).1 } else { ident }
}
