//! The state of one encode, and scalars.

use core::fmt::{Display, Write};

use crate::error::{Error, ErrorKind, Expected, Found, Inline, Step};
use crate::json::repeats::stop_at_repeated_key;
use crate::json::{Digits, JsonStr, NUMBER_ROOM, Number, RawJson, Reader, Writer, as_text};
use crate::shape::Rule;
use crate::shape::rule::{Breach, Test, characters};
use crate::{DEPTH_LIMIT, Failed};

/// Writes checked values for implementations of [`Encode`](crate::Encode).
pub struct Encoder<'w, 'b> {
    pub(crate) writer: &'w mut Writer<'b>,
    /// How many more levels may open.
    pub(super) depth: usize,
    /// How many more untagged enums may nest.
    pub(super) hops: usize,
    /// Whether the open object has a member yet.
    pub(super) has_member: bool,
    error: Option<Error>,
}

impl<'w, 'b> Encoder<'w, 'b> {
    #[inline]
    pub(super) fn new(writer: &'w mut Writer<'b>) -> Self {
        Self { writer, depth: DEPTH_LIMIT, hops: 2 * DEPTH_LIMIT, has_member: false, error: None }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn into_error(self) -> Error {
        self.error.unwrap_or_else(|| Error::new(ErrorKind::Rejected, "", Expected::Nothing, Found::Nothing))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn fail(&mut self, (kind, expected): Breach, found: Found<'_>) -> Failed {
        self.error = Some(Error::new(kind, "", expected, found));
        Failed(())
    }

    /// Adds a step to the path of the error on its way out, so that success pays nothing for paths.
    #[cold]
    #[inline(never)]
    pub(super) fn failed_in(&mut self, step: Step<'_>) -> Failed {
        if let Some(error) = &mut self.error {
            error.prepend(step);
        }
        Failed(())
    }

    /// Refuses the value with a message, as a `check` does.
    #[cold]
    pub fn reject(&mut self, message: &dyn Display) -> Failed {
        self.fail((ErrorKind::Rejected, Expected::Nothing), Found::Message(message))
    }

    /// Passes on the verdict of a `check`.
    #[inline]
    pub fn accept<T>(&mut self, result: Result<T, impl Display>) -> Result<T, Failed> {
        result.map_err(|message| self.reject(&message))
    }

    hot! {
        /// Writes a string that meets `rule`.
        pub fn string(&mut self, text: &str, rule: &Rule<'_>) -> Result<(), Failed> {
            if !rule.admits_text(text.len()) {
                self.check_text(text, rule)?;
            }
            self.writer.string(text);
            Ok(())
        }

        pub(crate) fn integer(&mut self, small: Option<isize>, wide: (bool, u128), rule: &Rule<'_>) -> Result<(), Failed> {
            match small {
                Some(value) if !crate::SMALL && rule.admits(value) => self.small_integer(value),
                _ => self.spelled(wide.0, &|digits| digits.wide(wide.1), rule)?,
            }
            Ok(())
        }
    }

    #[inline]
    fn small_integer(&mut self, value: isize) {
        self.writer.number(value < 0, |digits| digits.word(value.unsigned_abs()));
    }

    #[inline(never)]
    fn check_text(&mut self, text: &str, rule: &Rule<'_>) -> Result<(), Failed> {
        let Some(test) = rule.broken(text, 0) else { return Ok(()) };
        Err(self.fail(
            (test.kind(), test.expected()),
            if let Test::Size(..) = test {
                Found::Count(characters(text))
            } else {
                Found::Text(JsonStr::verbatim(text))
            },
        ))
    }

    /// Writes what `value` displays as a string that meets `rule`.
    pub fn display(&mut self, value: &dyn Display, rule: &Rule<'_>) -> Result<(), Failed> {
        const ON_STACK: usize = 128;
        if rule.is_empty() {
            self.writer.display(value);
            return Ok(());
        }
        let mut text = Inline::<ON_STACK>::EMPTY;
        _ = write!(text, "{value}");
        if !text.clipped {
            return self.string(text.as_str(), rule);
        }
        #[cfg(feature = "alloc")]
        return self.string(&alloc::string::ToString::to_string(value), rule);
        #[cfg(not(feature = "alloc"))]
        {
            use crate::error::{Comparison, Unit};
            Err(self.fail(
                (ErrorKind::BufferFull, Expected::Count(Comparison::AtMost, ON_STACK, Unit::Bytes)),
                Found::Nothing,
            ))
        }
    }

    /// Writes a number that meets `rule`, with every digit.
    pub fn number(&mut self, number: Number<'_>, rule: &Rule<'_>) -> Result<(), Failed> {
        if let Some(test) = rule.broken(number.text, 0) {
            return Err(self.fail((test.kind(), test.expected()), Found::Json(number.text)));
        }
        self.writer.raw(number.text);
        Ok(())
    }

    /// Spells a number and checks the text, exactly as a reader of the output would.
    #[inline(never)]
    pub(crate) fn spelled(
        &mut self,
        negative: bool,
        spell: &dyn Fn(Digits<'_>) -> Digits<'_>,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        let mut room = [0; NUMBER_ROOM];
        let len = spell(Digits::new(&mut room, negative)).len;
        self.number(Number { text: as_text(&room, len) }, rule)
    }

    #[inline]
    pub(crate) fn float(
        &mut self,
        value: f64,
        round: impl Fn(f64) -> f64,
        spell: impl Fn(Digits<'_>) -> Digits<'_>,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        if !value.is_finite() {
            let found = Found::Json(if value.is_nan() { "NaN" } else { "infinity" });
            return Err(self.fail((ErrorKind::OutOfRange, Expected::Text("a finite number")), found));
        }
        if !rule.admits_float(value, round) {
            return self.spelled(value.is_sign_negative(), &spell, rule);
        }
        self.writer.number(value.is_sign_negative(), spell);
        Ok(())
    }

    /// Writes any value, on one line.
    pub fn any(&mut self, value: RawJson<'_>) -> Result<(), Failed> {
        let mut unlimited = usize::MAX;
        if Reader::new(value.text).skip(self.depth).is_err() {
            return Err(self.too_deep());
        }
        if !matches!(stop_at_repeated_key(&mut Reader::new(value.text), &mut unlimited), Ok(false)) {
            return Err(self.fail((ErrorKind::RepeatedKey, Expected::Nothing), Found::Nothing));
        }
        value.write_compact(self.writer);
        Ok(())
    }

    #[cold]
    pub(super) fn too_deep(&mut self) -> Failed {
        self.fail((ErrorKind::TooDeep, Expected::Nothing), Found::Nothing)
    }
}
