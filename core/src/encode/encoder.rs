//! The state of one encode, and scalars.

use core::fmt::{Display, Write};

use crate::error::{Error, ErrorKind, Expected, Found, Inline, Step};
use crate::json::repeats::stop_at_repeated_key;
use crate::json::{Digits, EIGHT_DIGITS, JsonStr, NUMBER_ROOM, Number, RawJson, Reader, Writer, as_text};
use crate::shape::Rule;
use crate::shape::rule::{Breach, Test, characters};
use crate::{DEPTH_LIMIT, Failed};

/// Writes checked values for implementations of [`Encode`](crate::Encode).
pub struct Encoder<'w, 'b> {
    /// Held by value, so that the compiler knows that writing to the buffer leaves it alone.
    pub(crate) writer: Writer<'b>,
    /// How many more levels may open.
    pub(super) depth: usize,
    /// How many more untagged enums may nest.
    pub(super) hops: usize,
    /// What goes before the next key: `{` until the open object has a member, and then a comma.
    pub(super) separator: u8,
    outcome: &'w mut Result<(), Error>,
}

impl<'w, 'b> Encoder<'w, 'b> {
    #[inline]
    pub(super) fn new(writer: Writer<'b>, outcome: &'w mut Result<(), Error>) -> Self {
        Self { writer, depth: DEPTH_LIMIT, hops: 2 * DEPTH_LIMIT, separator: b',', outcome }
    }

    hot! {
        pub(super) fn broke(&mut self, test: &'static Test, found: Found<'_>) -> Failed {
            self.fail((test.kind(), test.expected()), found)
        }
    }

    /// An implementation may fail without giving a reason.
    #[cold]
    pub(super) fn ensure_error(&mut self) {
        if self.outcome.is_ok() {
            self.fail((ErrorKind::Rejected, Expected::Nothing), Found::Nothing);
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn fail(&mut self, (kind, expected): Breach, found: Found<'_>) -> Failed {
        *self.outcome = Err(Error::new(kind, "", expected, found));
        Failed(())
    }

    /// Adds a step to the path of the error on its way out, so that success pays nothing for paths.
    #[cold]
    #[inline(never)]
    pub(super) fn failed_in(&mut self, step: Step<'_>) -> Failed {
        if let Err(error) = self.outcome {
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

    /// Writes a string that meets `rule`.
    #[cfg_attr(any(target_os = "none", target_os = "unknown"), inline)]
    pub fn string(&mut self, text: &str, rule: &Rule<'_>) -> Result<(), Failed> {
        if rule.admits_text(text.len()) && self.writer.short_plain_string(text) {
            return Ok(());
        }
        self.any_string(text, rule)
    }

    apart! {
        fn any_string(&mut self, text: &str, rule: &Rule<'_>) -> Result<(), Failed> {
            if rule.admits_text(text.len()) {
                self.writer.any_string(text);
            } else {
                self.check_text(text, rule)?;
                self.writer.string(text);
            }
            Ok(())
        }
    }

    shared! {
        fn check_text(&mut self, text: &str, rule: &Rule<'_>) -> Result<(), Failed> {
            let Some(test) = rule.broken(text, 0) else { return Ok(()) };
            let found = match test {
                Test::Size(..) => Found::Count(characters(text)),
                _ => Found::Text(JsonStr::verbatim(text)),
            };
            Err(self.broke(test, found))
        }
    }

    hot! {
        /// For a type of fewer than 64 bits, where few digits are usual.
        pub(crate) fn integer(&mut self, value: i64, rule: &Rule<'_>) -> Result<(), Failed> {
            let (negative, magnitude) = (value < 0, value.unsigned_abs());
            if crate::SMALL {
                return self.fixed(negative, magnitude.into(), 0, rule);
            }
            let is_easy = magnitude < EIGHT_DIGITS && rule.admits(value as isize);
            if is_easy && self.writer.in_place(|room| Digits::new(room, negative).short(magnitude as u32).len) {
                return Ok(());
            }
            self.any_integer(negative, magnitude, rule)
        }

        pub(crate) fn long_integer(&mut self, negative: bool, magnitude: u128, rule: &Rule<'_>) -> Result<(), Failed> {
            if let (false, Ok(value)) = (crate::SMALL, u64::try_from(magnitude))
                && rule.admits_long(negative, value)
                && self.writer.in_place(#[inline(always)] |room| Digits::new(room, negative).long(value).len)
            {
                return Ok(());
            }
            self.fixed(negative, magnitude, 0, rule)
        }
    }

    /// Keeps the long way out of the code that is made for each narrow type.
    #[inline(never)]
    fn any_integer(&mut self, negative: bool, magnitude: u64, rule: &Rule<'_>) -> Result<(), Failed> {
        self.long_integer(negative, magnitude.into(), rule)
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
            return Err(self.broke(test, Found::Json(number.text)));
        }
        self.writer.raw(number.text);
        Ok(())
    }

    /// Writes a sign and a magnitude over 10^`places`.
    #[inline(never)]
    pub(crate) fn fixed(
        &mut self,
        negative: bool,
        magnitude: u128,
        places: u32,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        self.spelled(negative, |digits| digits.decimal(magnitude, places as usize), rule)
    }

    /// Spells a number and checks the text, exactly as a reader of the output would.
    #[inline(always)]
    fn spelled(
        &mut self,
        negative: bool,
        spell: impl FnOnce(Digits<'_>) -> Digits<'_>,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        self.writer.make_room::<NUMBER_ROOM>();
        let mut room = [0; NUMBER_ROOM];
        let len = spell(Digits::new(&mut room, negative)).len;
        self.number(Number { text: as_text(&room, len) }, rule)
    }

    hot! {
        pub(crate) fn float(
            &mut self,
            value: f64,
            round: impl Fn(f64) -> f64,
            spell: impl Fn(Digits<'_>) -> Digits<'_> + Copy,
            rule: &Rule<'_>,
        ) -> Result<(), Failed> {
            let is_easy = value.is_finite() && rule.admits_float(value, round);
            if is_easy && self.writer.in_place(#[inline(always)] |room| spell(Digits::new(room, value.is_sign_negative())).len) {
                return Ok(());
            }
            self.any_float(value, spell, rule)
        }
    }

    #[inline(never)]
    fn any_float(
        &mut self,
        value: f64,
        spell: impl Fn(Digits<'_>) -> Digits<'_>,
        rule: &Rule<'_>,
    ) -> Result<(), Failed> {
        if !value.is_finite() {
            let found = Found::Json(if value.is_nan() { "NaN" } else { "infinity" });
            return Err(self.fail((ErrorKind::OutOfRange, Expected::Text("a finite number")), found));
        }
        self.spelled(value.is_sign_negative(), spell, rule)
    }

    /// Writes any value, on one line.
    #[inline]
    pub fn any(&mut self, value: RawJson<'_>) -> Result<(), Failed> {
        let mut unlimited = usize::MAX;
        if Reader::new(value.text).skip(self.depth).is_err() {
            return Err(self.too_deep());
        }
        if !matches!(stop_at_repeated_key(&mut Reader::new(value.text), &mut unlimited), Ok(false)) {
            return Err(self.fail((ErrorKind::RepeatedKey, Expected::Nothing), Found::Nothing));
        }
        value.write_compact(&mut self.writer);
        Ok(())
    }

    #[cold]
    pub(super) fn too_deep(&mut self) -> Failed {
        self.fail((ErrorKind::TooDeep, Expected::Nothing), Found::Nothing)
    }
}
