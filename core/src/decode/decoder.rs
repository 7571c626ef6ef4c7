//! The state of one decode: position, limits, and what has gone wrong.

use core::fmt::Display;

use super::sink::{Finding, Sink};
use super::{Extras, Options};
use crate::error::{Coercion, ErrorKind, Expected, Found, MAX_PROBLEMS, Place};
use crate::json::repeats::{Exhausted, stop_at_repeated_key};
use crate::json::{Digest, Fault, JsonStr, Number, RawJson, Reader, scan};
use crate::shape::rule::Breach;
use crate::table::Table;

/// Bytes that may be read again, by unions and uniqueness checks: so many for each byte of input, plus a base.
const BUDGET_PER_BYTE: usize = 32;
const BASE_BUDGET: usize = if crate::SMALL { 1 << 16 } else { 1 << 22 };

/// Proof that a problem was recorded. Only a [`Decoder`] or an [`Encoder`](crate::Encoder) makes one.
#[derive(Debug)]
pub struct Failed(pub(crate) ());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leniency {
    /// A union's first round, where the branch must fit as it is.
    Exact,
    /// `null` may stand for an absent key.
    Nulls,
    Coerce,
}

/// The code that coerces. Only [`Options::LENIENT`] points at it, so a strict program links none.
#[derive(Debug)]
pub(super) struct Coercer {
    pub encoded: for<'de> fn(&mut Decoder<'de, '_>, u8, ReadInner<'_, 'de>) -> Option<Result<(), Failed>>,
    pub quoted_boolean: fn(&mut Decoder<'_, '_>) -> Option<bool>,
    pub quoted_number: for<'de> fn(&mut Decoder<'de, '_>) -> Option<Number<'de>>,
    pub variant: fn(&mut Decoder<'_, '_>, &Table, JsonStr<'_>) -> Option<usize>,
    pub listed: fn(&mut Decoder<'_, '_>, &'static str, &str) -> Option<JsonStr<'static>>,
}

pub(super) const COERCER: &Coercer = &Coercer {
    encoded: |decoder, bracket, read| decoder.coerce_encoded(bracket, read),
    quoted_boolean: |decoder| decoder.coerce_boolean(),
    quoted_number: |decoder| decoder.coerce_number(),
    variant: |decoder, table, name| decoder.coerce_variant(table, name),
    listed: |decoder, json, text| decoder.coerce_listed(json, text),
};

type ReadInner<'f, 'de> = &'f mut dyn FnMut(&mut Decoder<'de, '_>) -> Result<(), Failed>;

/// Reads checked values for implementations of [`Decode`](crate::Decode).
pub struct Decoder<'de, 'r> {
    pub(super) reader: Reader<'de>,
    pub(super) scratch: &'de mut [u8],
    sink: &'r mut dyn Sink,
    /// The place of the string or default that this text came from.
    outer: Option<&'r Place<'r>>,
    pub(super) state: State,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    /// How many more levels may open.
    pub depth: usize,
    pub budget: usize,
    pub extras: Option<Extras>,
    pub coercer: Option<&'static Coercer>,
    /// Sums the coercions made, so that two readings of a value can be compared.
    pub coercions: u64,
    /// Where the last value that was coerced ends.
    pub coerced_at: usize,
    /// Where the innermost untagged union started.
    pub union_at: usize,
    pub leniency: Leniency,
    /// A union is trying a branch: the first mismatch ends it, and nobody hears of it.
    pub on_trial: bool,
    /// A syntax fault or a limit has ended the whole decode.
    pub halted: bool,
    pub problems: u8,
    pub verdict: ErrorKind,
}

impl<'de, 'r> Decoder<'de, 'r> {
    shared! {
        pub(super) fn new(
            text: &'de str,
            scratch: &'de mut [u8],
            sink: &'r mut dyn Sink,
            options: Options,
        ) -> Self {
            let state = State {
                depth: options.max_depth,
                budget: text.len().saturating_mul(BUDGET_PER_BYTE).saturating_add(BASE_BUDGET),
                extras: options.extras,
                coercer: options.coercer,
                coercions: 0,
                coerced_at: 0,
                union_at: usize::MAX,
                leniency: options.leniency,
                on_trial: false,
                halted: false,
                problems: 0,
                verdict: ErrorKind::Rejected,
            };
            Self { reader: Reader::new(text), scratch, sink, outer: None, state }
        }

        pub(super) fn finish(&mut self) -> Result<(), Failed> {
            let result = self.reader.finish();
            self.syntax(result)
        }
    }

    /// The kind of error for a decode that failed.
    #[cold]
    pub(super) fn verdict(&mut self) -> ErrorKind {
        _ = self.finish();
        self.state.verdict
    }

    #[inline(never)]
    fn record(
        &mut self,
        (kind, expected): Breach,
        missing: Option<&str>,
        found: Option<Found<'_>>,
    ) -> Failed {
        let State { problems, halted, verdict, .. } = &mut self.state;
        if *problems == 0 || *halted {
            *verdict = kind;
        }
        if usize::from(*problems) == MAX_PROBLEMS {
            *halted = true;
            self.sink.overflow();
        } else {
            *problems += 1;
            self.sink.take(&Finding {
                kind,
                expected,
                place: Place { reader: self.reader, outer: self.outer },
                missing,
                found,
            });
        }
        Failed(())
    }

    /// Records a problem with the value just read. `found` describes it; `None` quotes it.
    #[cold]
    #[inline(never)]
    pub(crate) fn report(&mut self, breach: Breach, found: Option<Found<'_>>) -> Failed {
        if self.may_go_on() { self.record(breach, None, found) } else { Failed(()) }
    }

    /// Records that the object just read lacks `key`.
    #[cold]
    #[inline(never)]
    pub(super) fn missing(&mut self, key: &str, expected: Expected<'static>) -> Failed {
        if self.may_go_on() {
            self.record((ErrorKind::MissingKey, expected), Some(key), Some(Found::Nothing))
        } else {
            Failed(())
        }
    }

    /// Ends the whole decode, whatever branch is being tried.
    #[cold]
    #[inline(never)]
    pub(crate) fn halt(&mut self, breach: Breach, found: Found<'_>) -> Failed {
        if core::mem::replace(&mut self.state.halted, true) {
            Failed(())
        } else {
            self.record(breach, None, Some(found))
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fault(&mut self, fault: Fault) -> Failed {
        let rest = scan::slice(self.reader.text, self.reader.at, self.reader.text.len());
        let found = if rest.is_empty() { Found::Nothing } else { Found::Text(JsonStr::verbatim(rest)) };
        self.halt((fault.into(), Expected::Syntax(self.reader.error(fault))), found)
    }

    /// Refuses the value just read with a message for the model, as a `check` does.
    #[cold]
    pub fn reject(&mut self, message: &dyn Display) -> Failed {
        self.report((ErrorKind::Rejected, Expected::Nothing), Some(Found::Message(message)))
    }

    /// Passes on a conversion of the value just read, or [rejects](Self::reject) the value with its error.
    #[inline]
    pub fn accept<T>(&mut self, result: Result<T, impl Display>) -> Result<T, Failed> {
        result.map_err(|message| self.reject(&message))
    }

    /// Reads a value that is not what was `expected`, and records that.
    #[cold]
    #[inline(never)]
    pub(crate) fn mismatch(&mut self, expected: &'static str) -> Failed {
        self.skip_and_report((ErrorKind::WrongType, Expected::Text(expected)), None)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn skip_and_report(&mut self, breach: Breach, found: Option<Found<'_>>) -> Failed {
        if self.may_go_on() {
            _ = self.skip();
        }
        self.report(breach, found)
    }

    /// Whether to look for more problems after one.
    #[inline]
    pub(super) fn may_go_on(&self) -> bool {
        !self.state.halted && !self.state.on_trial
    }

    hot! {
        pub(super) fn syntax<T>(&mut self, result: Result<T, Fault>) -> Result<T, Failed> {
            match result {
                Ok(value) => Ok(value),
                Err(fault) => Err(self.fault(fault)),
            }
        }
    }

    shared! {
        /// Takes `word` if it is next.
        pub(super) fn eat_word(&mut self, word: &[u8]) -> bool {
            self.reader.peek();
            let found = self.reader.text.as_bytes().get(self.reader.at..).is_some_and(|rest| rest.starts_with(word));
            if found {
                self.reader.at += word.len();
            }
            found
        }
    }

    hot! {
        /// Takes a `null` if one is next.
        pub fn null(&mut self) -> bool {
            self.reader.peek() == b'n' && self.eat_word(b"null")
        }
    }

    shared! {
        /// Takes the bracket that was just seen.
        pub(super) fn enter(&mut self) -> Result<(), Failed> {
            let Some(depth) = self.state.depth.checked_sub(1) else { return Err(self.fault(Fault::TooDeep)) };
            self.state.depth = depth;
            self.reader.at += 1;
            Ok(())
        }
    }

    #[inline(never)]
    pub(super) fn skip(&mut self) -> Result<RawJson<'de>, Failed> {
        let result = self.reader.skip(self.state.depth);
        self.syntax(result)
    }

    /// Reads any value, in which no object may repeat a key.
    pub fn any(&mut self) -> Result<RawJson<'de>, Failed> {
        let start = self.reader.at;
        let value = self.skip()?;
        self.refuse_repeated_keys(start).map(|()| value)
    }

    /// Reads again the value that runs from `start` to here.
    pub(super) fn refuse_repeated_keys(&mut self, start: usize) -> Result<(), Failed> {
        let end = core::mem::replace(&mut self.reader.at, start);
        let result = match stop_at_repeated_key(&mut self.reader, &mut self.state.budget) {
            Ok(false) => Ok(()),
            Ok(true) => Err(self.report((ErrorKind::RepeatedKey, Expected::Nothing), Some(Found::Nothing))),
            Err(Exhausted) => Err(self.exhausted()),
        };
        self.reader.at = end;
        result
    }

    /// Goes back to `start`, paying for the bytes that will be read again.
    pub(super) fn rewind(&mut self, start: usize) -> Result<(), Failed> {
        self.spend(self.reader.at.saturating_sub(start))?;
        self.reader.at = start;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Failed> {
        const OVERHEAD: usize = 4;
        match self.state.budget.checked_sub(bytes + OVERHEAD) {
            _ if self.state.halted => return Err(Failed(())),
            Some(budget) => self.state.budget = budget,
            None => return Err(self.exhausted()),
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn exhausted(&mut self) -> Failed {
        self.halt((ErrorKind::TooComplex, Expected::Nothing), Found::Nothing)
    }

    /// Notes a change made to the value just read. `detail` tells different outcomes apart.
    pub(super) fn coerced(&mut self, coercion: Coercion, detail: &str) {
        self.state.coerced_at = self.reader.at;
        let mark = (self.reader.at as u64) << 8 | coercion as u64;
        if self.state.on_trial {
            let Digest(mark) = Digest::START.word(mark).bytes(detail.as_bytes());
            self.state.coercions = self.state.coercions.wrapping_add(mark);
        } else {
            self.sink.coerced(&Place { reader: self.reader, outer: self.outer }, coercion);
        }
    }

    /// Decodes `text` as if it stood here, under the same limits.
    #[inline(never)]
    pub(super) fn within(
        &mut self,
        text: &'de str,
        read: &mut dyn FnMut(&mut Decoder<'de, '_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        let place = Place { reader: self.reader, outer: self.outer };
        let (scratch, state) =
            (core::mem::take(&mut self.scratch), State { union_at: usize::MAX, coerced_at: 0, ..self.state });
        let mut inner =
            Decoder { reader: Reader::new(text), scratch, sink: &mut *self.sink, outer: Some(&place), state };
        let result = read(&mut inner);
        let State { union_at, coerced_at, .. } = self.state;
        (self.scratch, self.state) = (inner.scratch, State { union_at, coerced_at, ..inner.state });
        result
    }

    /// The coercions, if they may be made here.
    #[inline]
    pub(super) fn coercer(&self) -> Option<&'static Coercer> {
        self.state.coercer.filter(|_| self.state.leniency == Leniency::Coerce)
    }

    /// Handles a value that does not start with `bracket`. If it is a string that holds such a value, and that
    /// is forgiven, `read` runs on its content.
    #[cold]
    #[inline(never)]
    pub(super) fn unwrap_encoded(&mut self, bracket: u8, read: ReadInner<'_, 'de>) -> Result<(), Failed> {
        let start = self.reader.at;
        self.coercer().and_then(|coercer| (coercer.encoded)(self, bracket, read)).unwrap_or_else(|| {
            self.reader.at = start;
            Err(self.mismatch(if bracket == b'{' { "an object" } else { "an array" }))
        })
    }

    fn coerce_encoded(&mut self, bracket: u8, read: ReadInner<'_, 'de>) -> Option<Result<(), Failed>> {
        let string = self.quoted().filter(|string| string.raw.bytes().any(|byte| byte == bracket))?;
        let Ok(text) = self.spend(string.raw.len()).and_then(|()| self.borrow(string)) else {
            return Some(Err(Failed(())));
        };
        match RawJson::parse(text) {
            Ok(value) if scan::byte(value.text.as_bytes(), 0) == bracket => {
                self.coerced(Coercion::EncodedJson, "");
                Some(self.within(value.text, read))
            }
            Err(error) if error.fault == Fault::TooDeep => Some(Err(self.fault(Fault::TooDeep))),
            _ => None,
        }
    }

    /// Takes a string if a sound one is next. Otherwise the reader may stand anywhere.
    #[inline(never)]
    pub(super) fn quoted(&mut self) -> Option<JsonStr<'de>> {
        if self.reader.peek() == b'"' { self.reader.known_string().ok() } else { None }
    }
}
