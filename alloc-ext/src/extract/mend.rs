//! Rewrites nearly-JSON as JSON. The core's reader still judges every number, literal and escape.

use alloc::borrow::Cow;
use alloc::string::String;

use toolschema::DEPTH_LIMIT;
use toolschema::error::{Expected, Found};
use toolschema::json::{Fault, Reader, SyntaxError};

use super::repair::{Repair, Repairs};
use super::{ExtractError, ExtractErrorKind};
use crate::Errors;

/// What is wrong with a piece of a reply. It is put in words only if it is reported.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    Syntax(SyntaxError),
    /// A comment stands for data that was left out.
    Ellipsis,
    /// Members or items go on, at this offset, after the closing bracket.
    ClosedEarly(usize),
}

impl Flaw {
    pub fn is(self, fault: Fault) -> bool {
        matches!(self, Self::Syntax(error) if error.fault == fault)
    }

    pub fn explain(self, reply: &str) -> ExtractError {
        let near = |at| reply.get(at..).filter(|rest| !rest.is_empty()).map_or(Found::Nothing, Found::Json);
        let syntax = ExtractErrorKind::Syntax;
        match self {
            Self::Syntax(error) => {
                let error =
                    toolschema::Error::new(error.fault.into(), "", Expected::Syntax(error), near(error.at));
                Errors::from(error).into()
            }
            Self::Ellipsis => ExtractError::new(syntax, "a comment with an ellipsis stands for missing data"),
            Self::ClosedEarly(at) => {
                ExtractError::new(syntax, format_args!("a bracket closes too early, before {}", near(at)))
            }
        }
    }
}

/// A cursor that copies what it reads, with repairs.
pub(super) struct Mender<'a> {
    text: &'a str,
    pub at: usize,
    /// The strict form of `text[start..copied]`. What needs no repair is copied late, in long stretches.
    json: String,
    copied: usize,
    pub repairs: Repairs,
    /// The first thing wrong. Reading goes on past a flaw that leaves the structure plain.
    pub flaw: Option<Flaw>,
    /// How many arrays, and how many objects, are open.
    pub open: [usize; 2],
    /// Whether a key and colon, a string or a nested bracket was read, so that this is no stray bracket.
    pub meant_as_json: bool,
}

/// The structure is lost, and [`Mender::flaw`] says why.
pub(super) struct Lost;

impl<'a> Mender<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        let (json, repairs) = (String::new(), Repairs::default());
        Self { text, at, json, copied: at, repairs, flaw: None, open: [0; 2], meant_as_json: false }
    }

    /// The strict form of all that was read.
    pub fn take_json(&mut self) -> Cow<'a, str> {
        let uncopied = &self.text[core::mem::replace(&mut self.copied, self.at)..self.at];
        if self.json.is_empty() {
            uncopied.into()
        } else {
            (core::mem::take(&mut self.json) + uncopied).into()
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn reader(&self) -> Reader<'a> {
        let mut reader = Reader::new(self.text);
        reader.seek(self.at);
        reader
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Writes `strict` in place of the next `length` bytes.
    #[inline(always)]
    fn replace(&mut self, length: usize, strict: &str) {
        if self.json.capacity() == 0 {
            self.json.reserve(512);
        }
        self.json.push_str(&self.text[self.copied..self.at]);
        self.json.push_str(strict);
        self.at += length;
        self.copied = self.at;
    }

    fn note(&mut self, fault: Fault, at: usize) {
        self.flaw.get_or_insert(Flaw::Syntax(SyntaxError { fault, at }));
    }

    /// Running out of text or depth outweighs any earlier flaw.
    #[cold]
    fn lose(&mut self, fault: Fault) -> Lost {
        let fault = if self.at == self.text.len() { Fault::Truncated } else { fault };
        if matches!(fault, Fault::Truncated | Fault::TooDeep) {
            self.flaw = None;
        }
        self.note(fault, self.at);
        Lost
    }

    /// Skips white space and comments.
    #[inline(always)]
    pub fn blanks(&mut self) {
        loop {
            let mut reader = self.reader();
            let next = reader.peek();
            self.at = reader.position();
            if !(matches!(next, b'/' | b'#') && self.comment()) {
                return;
            }
        }
    }

    #[inline(never)]
    fn comment(&mut self) -> bool {
        let rest = self.rest();
        let length = match rest.as_bytes() {
            [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
            [b'/', b'/', ..] | [b'#', b' ', ..] => {
                rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'))
            }
            // The text ends in what may be the start of one.
            [_] => None,
            _ => return false,
        };
        let comment = &rest[..length.unwrap_or(rest.len())];
        if comment.contains("...") || comment.contains('…') {
            self.flaw.get_or_insert(Flaw::Ellipsis);
        }
        self.replace(comment.len(), "");
        self.repairs.note(Repair::Comment);
        true
    }

    pub fn value(&mut self) -> Result<(), Lost> {
        match self.peek() {
            Some(b'[') => self.container(false),
            Some(b'{') => self.container(true),
            _ => self.scalar(),
        }
    }

    pub fn scalar(&mut self) -> Result<(), Lost> {
        if self.string()? {
            return Ok(());
        }
        let (python, json) = match self.peek() {
            Some(b'T') => ("True", "true"),
            Some(b'F') => ("False", "false"),
            Some(b'N') => ("None", "null"),
            Some(b'-' | b'0'..=b'9' | b't' | b'f' | b'n') => {
                let mut reader = self.reader();
                let token = reader.token();
                self.at = reader.position();
                return token.map(drop).map_err(|fault| self.lose(fault));
            }
            _ => return Err(self.lose(Fault::ExpectedValue)),
        };
        if !self.rest().starts_with(python) {
            let is_cut = python.starts_with(self.rest());
            return Err(self.lose(if is_cut { Fault::Truncated } else { Fault::ExpectedValue }));
        }
        self.replace(python.len(), json);
        self.repairs.note(Repair::PythonLiteral);
        Ok(())
    }

    fn container(&mut self, is_object: bool) -> Result<(), Lost> {
        let depth = self.open[0] + self.open[1];
        self.meant_as_json |= depth > 0;
        if depth == DEPTH_LIMIT {
            return Err(self.lose(Fault::TooDeep));
        }
        self.open[usize::from(is_object)] += 1;
        self.at += 1;
        let closer = if is_object { b'}' } else { b']' };
        self.blanks();
        while !self.eat(closer) {
            if is_object {
                self.sound_members();
                self.key()?;
            }
            self.value()?;
            self.separator(closer)?;
        }
        self.open[usize::from(is_object)] -= 1;
        Ok(())
    }

    /// Passes scalar members that need no repair and that another follows, as most of them are.
    #[inline]
    fn sound_members(&mut self) {
        let mut reader = self.reader();
        while reader.peek() == b'"' {
            self.at = reader.position();
            let has_value = reader.known_string().is_ok()
                && reader.eat(b':')
                && match reader.peek() {
                    b'"' => reader.known_string().is_ok(),
                    b'[' | b'{' => false,
                    _ => reader.token().is_ok(),
                };
            if !(has_value && reader.eat(b',')) {
                return;
            }
        }
    }

    /// Moves to the next entry or to the closer.
    fn separator(&mut self, closer: u8) -> Result<(), Lost> {
        let end = self.at;
        self.blanks();
        if self.eat(b',') {
            let comma = self.json.len() + (self.at - self.copied) - 1;
            self.blanks();
            if self.peek() == Some(closer) {
                self.replace(0, "");
                self.json.truncate(comma);
                self.repairs.note(Repair::TrailingComma);
            }
        } else if self.peek() != Some(closer) {
            let may_be_key = |c: char| is_word(c) || closing_quote(c).is_some();
            let is_new_line = self.text[end..self.at].contains(['\n', '\r']);
            if !(closer == b'}' && is_new_line && self.rest().starts_with(may_be_key)) {
                return Err(self.lose(Fault::ExpectedComma));
            }
            self.replace(0, ",");
            self.repairs.note(Repair::MissingComma);
        }
        Ok(())
    }

    /// Reads a key and its colon, and moves to the value.
    pub fn key(&mut self) -> Result<(), Lost> {
        if !self.string()? {
            let length = self.rest().find(|c| !is_word(c)).unwrap_or(self.rest().len());
            if length == 0 {
                self.meant_as_json |= matches!(self.peek(), Some(b'{' | b'['));
                return Err(self.lose(Fault::ExpectedKey));
            }
            self.replace(0, "\"");
            self.at += length;
            self.replace(0, "\"");
            self.repairs.note(Repair::UnquotedKey);
        }
        self.blanks();
        if !self.eat(b':') {
            return Err(self.lose(Fault::ExpectedColon));
        }
        self.meant_as_json = true;
        self.blanks();
        Ok(())
    }

    /// Reads a string, if one starts here.
    #[inline(always)]
    fn string(&mut self) -> Result<bool, Lost> {
        if self.peek() == Some(b'"') {
            let mut reader = self.reader();
            if reader.known_string().is_ok() {
                (self.at, self.meant_as_json) = (reader.position(), true);
                return Ok(true);
            }
        }
        // 0xe2 starts every curly quote.
        if matches!(self.peek(), Some(b'"' | b'\'' | 0xe2)) { self.loose_string() } else { Ok(false) }
    }

    #[inline(never)]
    fn loose_string(&mut self) -> Result<bool, Lost> {
        let Some(opener) = self.rest().chars().next() else { return Ok(false) };
        let Some(closer) = closing_quote(opener) else { return Ok(false) };
        self.meant_as_json = true;
        self.quote(opener);
        loop {
            let is_special = |byte: u8| byte < b' ' || matches!(byte, b'"' | b'\'' | b'\\' | 0xe2);
            self.at += self.rest().bytes().position(is_special).unwrap_or(self.rest().len());
            match self.rest().chars().next() {
                None => return Err(self.lose(Fault::Truncated)),
                Some(next) if next == closer => {
                    self.quote(closer);
                    return Ok(true);
                }
                // An opening curly quote inside its own kind: the string before it may lack its closer.
                Some(next) if next == opener => return Err(self.lose(Fault::ExpectedComma)),
                Some('"') => self.replace(1, "\\\""),
                Some('\\') => self.escape(closer),
                Some(raw @ ('\n' | '\r' | '\t')) => {
                    self.replace(
                        1,
                        if raw == '\n' {
                            "\\n"
                        } else if raw == '\r' {
                            "\\r"
                        } else {
                            "\\t"
                        },
                    );
                    self.repairs.note(Repair::RawWhitespace);
                }
                Some(next) => {
                    if next < ' ' {
                        self.note(Fault::ControlCharacter, self.at);
                    }
                    self.at += next.len_utf8();
                }
            }
        }
    }

    #[inline(always)]
    fn quote(&mut self, quote: char) {
        if quote == '"' {
            self.at += 1;
        } else {
            self.replace(quote.len_utf8(), "\"");
            self.repairs.note(Repair::Quotes);
        }
    }

    fn escape(&mut self, closer: char) {
        if matches!(closer, '\'' | '’') && self.rest().starts_with("\\'") {
            return self.replace(2, "'");
        }
        match toolschema::json::read_escape(self.text.as_bytes(), self.at) {
            Ok((_, end)) => self.at = end,
            Err(fault) => {
                self.note(if fault == Fault::Truncated { Fault::BadEscape } else { fault }, self.at);
                self.at += 1;
            }
        }
    }
}

/// Whether `c` may be part of an unquoted key.
pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '-')
}

/// The quote that ends a string which `opener` starts.
pub(super) fn closing_quote(opener: char) -> Option<char> {
    match opener {
        '"' | '\'' => Some(opener),
        '“' | '”' => Some('”'),
        '‘' | '’' => Some('’'),
        _ => None,
    }
}
