//! Reads the smallest parts of a pattern: characters, escapes, counts and group openings.

use super::program::{NON_SPACES, SPACES, UNBOUNDED, next_point};

/// What is wrong and how to fix it, worded to follow "this pattern".
pub(super) type Fault = &'static str;

const LOOKAROUND: Fault = "has a lookahead or lookbehind, which cannot be matched in linear time; \
    leave it out and test that condition in a `check` function";
const BACKREFERENCE: Fault = "has a backreference, which cannot be matched in linear time; \
    leave it out and test that condition in a `check` function";
const PROPERTY: Fault =
    r"has a Unicode property (`\p{..}`); list the ranges in a class, or use a `check` function";
const BAD_ESCAPE: Fault = r"has an escape that ECMA-262 does not allow in Unicode mode; remove the backslash, or write `\\` for a literal one (`^` and `$` are the anchors)";
const BAD_HEX: Fault = r"has a malformed character code; write `\x41`, `\u0041` or `\u{41}`";
const BAD_COUNT: Fault = r"has a malformed count; write `{3}`, `{3,}` or `{3,5}`, smaller number first, or `\{` for a literal brace";
const BAD_GROUP: Fault = "has an unknown kind of group; write `(..)`, `(?:..)` or `(?<name>..)`, \
    and in place of flags such as `(?i)` list both cases in a class";

/// The bitmap of the ASCII characters from `first` to `last`.
#[inline]
pub(super) const fn ascii_range(first: u32, last: u32) -> u128 {
    if first > 127 { 0 } else { u128::MAX << first & u128::MAX >> 127u32.saturating_sub(last) }
}

const DIGITS: u128 = ascii_range(0x30, 0x39);
const WORD: u128 = DIGITS | ascii_range(0x41, 0x5A) | ascii_range(0x61, 0x7A) | 1 << b'_';
const BLANKS: u128 = ascii_range(0x09, 0x0D) | 1 << b' ';

/// One character, or a shorthand such as `\d`.
pub(super) enum Item {
    Point(u32),
    Shorthand { ascii: u128, flags: u32 },
}

/// The unread part of a pattern.
pub(super) struct Source<'a>(pub(super) &'a [u8]);

impl Source<'_> {
    #[inline]
    pub(super) const fn eat(&mut self, byte: u8) -> bool {
        match self.0 {
            [first, rest @ ..] if *first == byte => {
                self.0 = rest;
                true
            }
            _ => false,
        }
    }

    /// The next character or escape, if the pattern has not ended.
    #[inline]
    pub(super) const fn item(&mut self, in_class: bool) -> Result<Option<Item>, Fault> {
        let Some((point, rest)) = next_point(self.0) else { return Ok(None) };
        self.0 = rest;
        Ok(Some(if point == b'\\' as u32 { tri!(self.escape(in_class)) } else { Item::Point(point) }))
    }

    #[inline]
    const fn escape(&mut self, in_class: bool) -> Result<Item, Fault> {
        let &[letter, ref rest @ ..] = self.0 else { return Err(BAD_ESCAPE) };
        self.0 = rest;
        Ok(Item::Point(match letter {
            b'd' => return Ok(Item::Shorthand { ascii: DIGITS, flags: 0 }),
            b'w' => return Ok(Item::Shorthand { ascii: WORD, flags: 0 }),
            b's' => return Ok(Item::Shorthand { ascii: BLANKS, flags: SPACES }),
            b'D' => return Ok(Item::Shorthand { ascii: !DIGITS, flags: SPACES | NON_SPACES }),
            b'W' => return Ok(Item::Shorthand { ascii: !WORD, flags: SPACES | NON_SPACES }),
            b'S' => return Ok(Item::Shorthand { ascii: !BLANKS, flags: NON_SPACES }),
            b'0' if !matches!(rest, [b'0'..=b'9', ..]) => 0,
            b'b' if in_class => 0x08,
            b't' => 0x09,
            b'n' => 0x0A,
            b'v' => 0x0B,
            b'f' => 0x0C,
            b'r' => 0x0D,
            b'c' => {
                let [name @ (b'a'..=b'z' | b'A'..=b'Z'), rest @ ..] = rest else { return Err(BAD_ESCAPE) };
                self.0 = rest;
                *name as u32 % 32
            }
            b'x' => tri!(self.hex(2, 2)),
            b'u' => tri!(self.unicode()),
            b'-' if in_class => letter as u32,
            b'^' | b'$' | b'\\' | b'.' | b'*' | b'+' | b'?' | b'(' | b')' | b'[' | b']' | b'{' | b'}'
            | b'|' | b'/' => letter as u32,
            b'1'..=b'9' | b'k' => return Err(BACKREFERENCE),
            b'p' | b'P' => return Err(PROPERTY),
            _ => return Err(BAD_ESCAPE),
        }))
    }

    /// What follows `\u`.
    #[inline]
    const fn unicode(&mut self) -> Result<u32, Fault> {
        if self.eat(b'{') {
            let point = tri!(self.hex(1, usize::MAX));
            return if self.eat(b'}') { Ok(point) } else { Err(BAD_HEX) };
        }
        let unit = tri!(self.hex(4, 4));
        if let (0xD800..0xDC00, [b'\\', b'u', rest @ ..]) = (unit, self.0) {
            let mut ahead = Source(rest);
            if let Ok(low @ 0xDC00..0xE000) = ahead.hex(4, 4) {
                self.0 = ahead.0;
                return Ok(0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00));
            }
        }
        Ok(unit)
    }

    #[inline]
    const fn hex(&mut self, fewest: usize, most: usize) -> Result<u32, Fault> {
        match self.number(16, most) {
            (point, digits) if digits >= fewest && point <= char::MAX as u32 => Ok(point),
            _ => Err(BAD_HEX),
        }
    }

    /// A saturating number of at most `most` digits, and how many it has.
    #[inline]
    const fn number(&mut self, radix: u32, most: usize) -> (u32, usize) {
        let (mut value, mut digits) = (0u32, 0);
        while let [byte, rest @ ..] = self.0 {
            let (Some(digit), true) = ((*byte as char).to_digit(radix), digits < most) else { break };
            (value, digits) = (value.saturating_mul(radix).saturating_add(digit), digits + 1);
            self.0 = rest;
        }
        (value, digits)
    }

    /// How often the last atom repeats, at least and at most.
    #[inline]
    pub(super) const fn repeat(&mut self) -> Result<(u32, u32), Fault> {
        let [sign @ (b'*' | b'+' | b'?' | b'{'), rest @ ..] = self.0 else { return Ok((1, 1)) };
        self.0 = rest;
        let bounds = match *sign {
            b'*' => (0, UNBOUNDED),
            b'+' => (1, UNBOUNDED),
            b'?' => (0, 1),
            _ => tri!(self.counts()),
        };
        // Laziness changes where a match ends, never whether there is one.
        self.eat(b'?');
        Ok(bounds)
    }

    #[inline]
    const fn counts(&mut self) -> Result<(u32, u32), Fault> {
        let (min, digits) = self.number(10, usize::MAX);
        let max = match self.eat(b',') {
            true if matches!(self.0, [b'}', ..]) => UNBOUNDED,
            true => self.number(10, usize::MAX).0,
            false => min,
        };
        if digits > 0 && min <= max && self.eat(b'}') { Ok((min, max)) } else { Err(BAD_COUNT) }
    }

    /// Skips the `?:` or `?<name>` after a `(`.
    #[inline]
    pub(super) const fn group_kind(&mut self) -> Result<(), Fault> {
        match self.0 {
            [b'?', b'=' | b'!', ..] | [b'?', b'<', b'=' | b'!', ..] => return Err(LOOKAROUND),
            [b'?', b':', rest @ ..] => self.0 = rest,
            [b'?', b'<', name @ ..] if !matches!(name, [b'0'..=b'9' | b'>', ..]) => {
                self.0 = name;
                while let [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.., rest @ ..] = self.0
                {
                    self.0 = rest;
                }
                if !self.eat(b'>') {
                    return Err(BAD_GROUP);
                }
            }
            [b'?', ..] => return Err(BAD_GROUP),
            _ => {}
        }
        Ok(())
    }
}
