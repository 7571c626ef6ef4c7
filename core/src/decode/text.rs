//! Strings: borrowed, copied, or looked at and dropped.

use super::{Decoder, Failed};
use crate::error::{Coercion, Comparison, ErrorKind, Expected, Found, Unit};
use crate::json::JsonStr;
use crate::shape::Rule;
use crate::shape::rule::{Breach, listed_strings};

impl<'de> Decoder<'de, '_> {
    shared! {
        pub(crate) fn unchecked_string(&mut self) -> Result<JsonStr<'de>, Failed> {
            if self.reader.peek() != b'"' {
                return Err(self.mismatch("a string"));
            }
            let result = self.reader.known_string();
            self.syntax(result)
        }
    }

    hot! {
        /// Reads a string that meets `rule` into whatever `build` makes of it.
        pub(crate) fn text<T: AsRef<str>>(
            &mut self,
            rule: &Rule<'_>,
            build: impl Fn(&mut Self, JsonStr<'de>) -> Result<T, Failed>,
        ) -> Result<T, Failed> {
            let mut string = self.unchecked_string()?;
            loop {
                let value = build(self, string)?;
                if rule.admits_text(value.as_ref().len()) {
                    return Ok(value);
                }
                match self.check_text(value.as_ref(), rule)? {
                    None => return Ok(value),
                    Some(respelled) => string = respelled,
                }
            }
        }

        /// The string's value for as long as the input lives.
        pub(crate) fn borrow(&mut self, string: JsonStr<'de>) -> Result<&'de str, Failed> {
            if string.is_escaped() { self.keep_in_scratch(string) } else { Ok(string.raw) }
        }
    }

    /// Reads a string that meets `rule` onto the heap.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn owned_text(&mut self, rule: &Rule<'_>) -> Result<alloc::string::String, Failed> {
        if self.reader.peek() != b'"' {
            return Err(self.mismatch("a string"));
        }
        let result = self.reader.known_string_owned();
        let text = self.syntax(result)?;
        if rule.admits_text(text.len()) {
            return Ok(text);
        }
        let Some(respelled) = self.check_text(&text, rule)? else { return Ok(text) };
        let text = respelled.to_cow().into_owned();
        self.check_text(&text, rule).map(|_| text)
    }

    /// Checks `text`. If it is an enum value but for letter case, returns the right spelling to use instead.
    #[inline(never)]
    pub(crate) fn check_text(
        &mut self,
        text: &str,
        rule: &Rule<'_>,
    ) -> Result<Option<JsonStr<'static>>, Failed> {
        match rule.text_breach(text) {
            None => Ok(None),
            Some(breach) => self.refuse_text(text, breach).map(Some),
        }
    }

    #[cold]
    fn refuse_text(&mut self, text: &str, breach: Breach) -> Result<JsonStr<'static>, Failed> {
        if let (Expected::Values(json), Some(coercer)) = (breach.1, self.coercer())
            && let Some(respelled) = (coercer.listed)(self, json, text)
        {
            return Ok(respelled);
        }
        let length = Found::Count(crate::shape::rule::characters(text));
        Err(self.report(breach, (breach.0 == ErrorKind::WrongLength).then_some(length)))
    }

    /// The only string of the array `json` that is `text` but for letter case.
    pub(super) fn coerce_listed(&mut self, json: &'static str, text: &str) -> Option<JsonStr<'static>> {
        let mut only = None;
        for listed in listed_strings(json) {
            if listed.matches(text, true) && only.replace(listed).is_some() {
                return None;
            }
        }
        only.inspect(|only| self.coerced(Coercion::LetterCase, only.raw))
    }

    #[inline(never)]
    fn keep_in_scratch(&mut self, string: JsonStr<'de>) -> Result<&'de str, Failed> {
        let scratch = core::mem::take(&mut self.scratch);
        let room = scratch.len();
        let Some((used, free)) =
            string.decode_into(scratch).and_then(|len| scratch.split_at_mut_checked(len))
        else {
            return Err(self.no_room(room));
        };
        self.scratch = free;
        Ok(core::str::from_utf8(used).unwrap_or_default())
    }

    #[cold]
    fn no_room(&mut self, room: usize) -> Failed {
        let found =
            Found::Message(&const { JsonStr::verbatim("a string with escapes needs more scratch space") });
        self.halt((ErrorKind::BufferFull, Expected::Count(Comparison::AtMost, room, Unit::Bytes)), found)
    }

    /// Reads a string that meets `rule` and lends it to `convert`, whose error is the message for the model.
    ///
    /// A string with escapes is decoded on the stack, or if it is long into the scratch buffer or the heap.
    #[inline]
    pub fn parse_string<T, E: core::fmt::Display>(
        &mut self,
        rule: &Rule<'_>,
        convert: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failed> {
        let mut value = None;
        self.lend_string(rule, &mut |decoder, text| {
            value = Some(decoder.accept(convert(text))?);
            Ok(())
        })?;
        value.ok_or(Failed(()))
    }

    fn lend_string(
        &mut self,
        rule: &Rule<'_>,
        take: &mut dyn FnMut(&mut Self, &str) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        const ON_STACK: usize = 128;
        let mut string = self.unchecked_string()?;
        loop {
            let mut stack = [0; ON_STACK];
            #[cfg(feature = "alloc")]
            let heap;
            let text = match string.to_str_in(&mut stack) {
                Some(text) => text,
                #[cfg(feature = "alloc")]
                None if self.scratch.len() < string.raw.len() => {
                    heap = string.to_cow();
                    &heap
                }
                None => self.keep_in_scratch(string)?,
            };
            match self.check_text(text, rule)? {
                None => return take(self, text),
                Some(respelled) => string = respelled,
            }
        }
    }
}
