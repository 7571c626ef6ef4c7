//! Strings: borrowed, copied, or looked at and dropped.

use super::{Decoder, Failed, Flaw, Sort};
use crate::json::{JsonStr, as_text};
use crate::shape::Rule;
use crate::shape::rule::{Test, characters};

impl<'de> Decoder<'de, '_> {
    shared! {
        pub(crate) fn unchecked_string(&mut self) -> Result<JsonStr<'de>, Failed> {
            if self.reader.peek() != b'"' {
                return Err(self.mismatch(Sort::String));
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
                if rule.admits_text(value.as_ref().len()) || self.check_text(value.as_ref(), rule, &mut string)? {
                    return Ok(value);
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
    pub(crate) fn owned_text(&mut self, rule: &Rule<'_>) -> Result<alloc::string::String, Failed> {
        if self.reader.peek() != b'"' {
            return Err(self.mismatch(Sort::String));
        }
        let result = self.reader.known_string_owned();
        let text = self.syntax(result)?;
        let mut respelled = JsonStr::default();
        if rule.admits_text(text.len()) || self.check_text(&text, rule, &mut respelled)? {
            return Ok(text);
        }
        let text = respelled.to_cow().into_owned();
        self.check_text(&text, rule, &mut respelled).map(|_| text)
    }

    /// Checks `text`, and says whether it stands. If it is an enum value but for letter case, it does not, and
    /// `source` becomes the right spelling.
    #[inline(never)]
    pub(crate) fn check_text(
        &mut self,
        text: &str,
        rule: &Rule<'_>,
        source: &mut JsonStr<'de>,
    ) -> Result<bool, Failed> {
        match rule.broken(text, 0) {
            None => Ok(true),
            Some(Test::Values(json, listing)) if (listing.respell)(self, json, text, source) => Ok(false),
            Some(test) => Err(self.report(Flaw::Broken(test, characters(text)))),
        }
    }

    #[inline(never)]
    fn keep_in_scratch(&mut self, string: JsonStr<'de>) -> Result<&'de str, Failed> {
        #[cfg(feature = "alloc")]
        self.scratch.reserve(string.raw.len());
        let scratch = core::mem::take(&mut self.scratch.free);
        let room = scratch.len();
        let Some((used, free)) =
            string.decode_into(scratch).and_then(|len| scratch.split_at_mut_checked(len))
        else {
            return Err(self.halt(Flaw::NoScratch(room)));
        };
        self.scratch.free = free;
        Ok(as_text(used, used.len()))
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
                None if self.scratch.free.len() < string.raw.len() => {
                    heap = string.to_cow();
                    &heap
                }
                None => self.keep_in_scratch(string)?,
            };
            if self.check_text(text, rule, &mut string)? {
                return take(self, text);
            }
        }
    }
}
