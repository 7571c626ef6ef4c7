//! Rewrites an ECMA-262 pattern in `fancy-regex`'s syntax, where `\d`, `\w`, `\s`, `\b` and `.` mean other things.
//!
//! Real schemas are written for many engines, so escaped punctuation and stray brackets are taken literally.

use alloc::string::String;
use core::fmt::Write;

const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\t-\r\x20\xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";

#[derive(Clone, Default)]
pub(super) struct Translation {
    pub pattern: String,
    /// Lookarounds, boundaries and backreferences.
    pub backtracking_parts: usize,
    /// Repeats, backreferences and an unanchored start, apart from those in lookaheads that run only once.
    pub free_repeats: usize,
    /// The product of the numbers in counted repeats.
    pub counted: usize,
    /// The product of the least counts of repeated groups, which may go round without taking any text.
    pub forced_rounds: usize,
}

type Fault = &'static str;

pub(super) fn translate(source: &str) -> Result<Translation, Fault> {
    let mut translator = Translator { rest: source, out: Translation::default() };
    let (mut depth, mut in_prelude) = (0usize, source.starts_with('^'));
    translator.out.free_repeats = usize::from(!in_prelude);
    while let Some(next) = translator.next() {
        let opens_lookaround =
            next == '(' && ["?=", "?!", "?<=", "?<!"].iter().any(|s| translator.rest.starts_with(s));
        translator.out.backtracking_parts += usize::from(opens_lookaround);
        // A lookaround inside another, or an alternative to the anchor, may run from every place.
        if (opens_lookaround && in_prelude && depth > 0) || (next == '|' && depth == 0) {
            translator.out.free_repeats += 1;
            in_prelude = false;
        }
        in_prelude &= depth > 0 || opens_lookaround || next == '^';
        match next {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '*' | '+' | '{' if !in_prelude => translator.out.free_repeats += 1,
            _ => {}
        }
        translator.element(next)?;
    }
    Ok(translator.out)
}

struct Translator<'a> {
    rest: &'a str,
    out: Translation,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Takes the text up to `closer`, and the closer.
    fn until(&mut self, closer: char) -> Result<&'a str, Fault> {
        let (inside, rest) = self.rest.split_once(closer).ok_or("has an escape that is never closed")?;
        self.rest = rest;
        Ok(inside)
    }

    fn put(&mut self, parts: &[&str]) {
        self.out.pattern.extend(parts.iter().copied());
    }

    fn literal(&mut self, point: u32) {
        match char::from_u32(point) {
            Some(letter) if letter.is_alphanumeric() => self.out.pattern.push(letter),
            _ => _ = write!(self.out.pattern, r"\x{{{point:X}}}"),
        }
    }

    fn element(&mut self, next: char) -> Result<(), Fault> {
        match next {
            '.' => self.put(&[r"[^\n\r\x{2028}\x{2029}]"]),
            '[' => self.class()?,
            '{' => self.counts(),
            ']' | '}' => self.literal(next.into()),
            '\\' if self.rest.starts_with(['b', 'B']) => {
                let (after_word, after_other) =
                    if self.next() == Some('b') { ("!", "=") } else { ("=", "!") };
                self.put(&["(?:(?<=[", WORD, "])(?", after_word, "[", WORD, "])"]);
                self.put(&["|(?<![", WORD, "])(?", after_other, "[", WORD, "]))"]);
                self.out.backtracking_parts += 1;
            }
            '\\' if self.rest.starts_with(|next| matches!(next, '1'..='9' | 'k')) => {
                self.put(&["\\"]);
                self.out.backtracking_parts += 1;
                self.out.free_repeats += 1;
            }
            '\\' => _ = self.escape()?,
            _ => self.out.pattern.push(next),
        }
        Ok(())
    }

    fn counts(&mut self) {
        let end = self.rest.find(|next| !matches!(next, '0'..='9' | ',')).unwrap_or(self.rest.len());
        let (counts, rest) = self.rest.split_at(end);
        match rest.strip_prefix('}') {
            Some(rest) if counts.starts_with(|first| first != ',') => {
                let most = counts.split(',').filter_map(|count| count.parse().ok()).max();
                self.out.counted = self.out.counted.max(1).saturating_mul(most.unwrap_or(usize::MAX).max(1));
                if self.out.pattern.ends_with(')') {
                    let least = counts.split(',').next().and_then(|count| count.parse().ok());
                    self.out.forced_rounds =
                        self.out.forced_rounds.max(1).saturating_mul(least.unwrap_or(usize::MAX).max(1));
                }
                self.put(&["{", counts, "}"]);
                self.rest = rest;
            }
            _ => self.literal('{'.into()),
        }
    }

    fn class(&mut self) -> Result<(), Fault> {
        let negated = self.eat("^");
        if self.eat("]") {
            self.put(&[if negated { r"[\s\S]" } else { r"[^\s\S]" }]);
            return Ok(());
        }
        self.put(&[if negated { "[^" } else { "[" }]);
        while !self.eat("]") {
            let starts_range = self.class_item()? && !self.rest.starts_with("-]");
            if starts_range && self.eat("-") {
                let hyphen = self.out.pattern.len();
                self.put(&["-"]);
                if !self.class_item()? {
                    self.out.pattern.insert(hyphen, '\\');
                }
            }
        }
        self.put(&["]"]);
        Ok(())
    }

    /// Translates one item, and tells whether it is a single character.
    fn class_item(&mut self) -> Result<bool, Fault> {
        match self.next().ok_or("has a `[` that is never closed")? {
            '\\' => return self.escape(),
            other => self.literal(other.into()),
        }
        Ok(true)
    }

    /// Translates what follows a backslash, and tells whether it is a single character.
    fn escape(&mut self) -> Result<bool, Fault> {
        let letter = self.next().ok_or("ends in a backslash")?;
        let point = match letter {
            'd' | 'D' | 'w' | 'W' | 's' | 'S' => {
                let members = match letter.to_ascii_lowercase() {
                    'd' => "0-9",
                    'w' => WORD,
                    _ => SPACE,
                };
                self.put(&[if letter.is_uppercase() { "[^" } else { "[" }, members, "]"]);
                return Ok(false);
            }
            'p' | 'P' if self.eat("{") => {
                let property = self.until('}')?;
                self.put(&[if letter == 'p' { r"\p{" } else { r"\P{" }, property, "}"]);
                return Ok(false);
            }
            '0' => 0,
            'b' => 0x08,
            't' => 0x09,
            'n' => 0x0A,
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => 0x0D,
            'c' => {
                u32::from(
                    self.next().filter(char::is_ascii_alphabetic).ok_or(r"has a `\c` without a letter")?,
                ) % 32
            }
            'x' => self.hex(2)?,
            'u' if self.eat("{") => u32::from_str_radix(self.until('}')?, 16).map_err(|_| BAD_HEX)?,
            'u' => match self.hex(4)? {
                high @ 0xD800..0xDC00 if self.eat(r"\u") => match self.hex(4)? {
                    low @ 0xDC00..0xE000 => 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00),
                    _ => return Err(BAD_HEX),
                },
                unit => unit,
            },
            _ if letter.is_ascii_alphanumeric() => return Err("has an escape that ECMA-262 does not know"),
            _ => letter.into(),
        };
        self.literal(point);
        Ok(true)
    }

    fn hex(&mut self, digits: usize) -> Result<u32, Fault> {
        (0..digits).try_fold(0, |point, _| Some(point << 4 | self.next()?.to_digit(16)?)).ok_or(BAD_HEX)
    }
}

const BAD_HEX: Fault = "has a malformed character code";
