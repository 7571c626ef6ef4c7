//! The state of one decode: position, limits, and what has gone wrong.

use core::fmt::Display;

use super::coerce::Coercer;
use super::sink::Sink;
use super::{Cursor, Extras, Flaw, Options, Room, Sort};
use crate::error::{Coercion, ErrorKind, Place};
use crate::json::repeats::{Exhausted, stop_at_repeated_key};
use crate::json::{Fault, RawJson, Reader};
use crate::shape::Rule;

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

/// Adds a coercion, and what tells its outcomes apart, to [`State::coercions`].
pub(super) type Trial = fn(&mut Decoder<'_, '_>, Coercion, &str);

/// A closure that reads part of a value. As `dyn FnMut`, it would be compiled a second time, as `FnOnce`.
pub(super) trait Part<'de, T = ()> {
    fn read(&mut self, decoder: &mut Decoder<'de, '_>) -> Result<T, Failed>;
}

impl<'de, T, F: FnMut(&mut Decoder<'de, '_>) -> Result<T, Failed>> Part<'de, T> for F {
    hot! {
        fn read(&mut self, decoder: &mut Decoder<'de, '_>) -> Result<T, Failed> {
            self(decoder)
        }
    }
}

/// Reads checked values for implementations of [`Decode`](crate::Decode).
// In this order, a device reaches what is used most with its shortest instructions.
#[repr(C)]
pub struct Decoder<'de, 'r> {
    pub(super) reader: Reader<'de>,
    pub(super) state: State,
    pub(super) scratch: Room<'de>,
    sink: &'r mut dyn Sink,
    /// The place of the string or default that this text came from.
    outer: Option<&'r Place<'r>>,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct State {
    pub leniency: Leniency,
    /// A syntax fault or a limit has ended the whole decode.
    pub halted: bool,
    pub problems: u8,
    pub verdict: ErrorKind,
    /// How many more levels may open.
    pub depth: usize,
    pub budget: usize,
    pub extras: Option<&'static Extras>,
    /// Set while a union tries a branch: the first mismatch ends it, and nobody hears of it.
    pub trial: Option<Trial>,
    /// Sums the coercions made on trial, so that two readings of a value can be compared.
    pub coercions: [u8; 8],
    /// Where the innermost untagged union's value is in memory, which tells texts apart too.
    pub union_at: usize,
    pub coercer: Option<&'static Coercer>,
    /// Where the last value that was coerced ends.
    pub coerced_at: usize,
}

impl<'de, 'r> Decoder<'de, 'r> {
    shared! {
        pub(crate) fn new(
            text: &'de str,
            scratch: Room<'de>,
            sink: &'r mut dyn Sink,
            options: Options,
        ) -> Self {
            let state = State {
                depth: options.max_depth,
                budget: text.len().min(usize::MAX / 2 / BUDGET_PER_BYTE) * BUDGET_PER_BYTE + BASE_BUDGET,
                extras: options.extras,
                coercer: options.coercer,
                trial: None,
                coercions: [0; 8],
                coerced_at: 0,
                union_at: usize::MAX,
                leniency: options.leniency,
                halted: false,
                problems: 0,
                verdict: ErrorKind::Rejected,
            };
            Self { reader: Reader::new(text), scratch, sink, outer: None, state }
        }

        /// Reports any text after the value.
        pub(crate) fn finish(&mut self) -> Result<(), Failed> {
            let result = self.reader.finish();
            self.syntax(result)
        }
    }

    /// The kind of error for a decode that failed.
    #[cold]
    #[inline(never)]
    pub(super) fn verdict(&mut self) -> ErrorKind {
        _ = self.finish();
        self.state.verdict
    }

    fn record(&mut self, flaw: &Flaw<'_>) -> Failed {
        let State { problems, halted, verdict, .. } = &mut self.state;
        if *problems == 0 || *halted {
            *verdict = flaw.kind();
        }
        *halted |=
            !self.sink.take(flaw, &Place { reader: self.reader, outer: self.outer }, usize::from(*problems));
        *problems += 1;
        Failed(())
    }

    /// Records a problem with the value just read.
    #[cold]
    #[inline(never)]
    pub(crate) fn report(&mut self, flaw: Flaw<'_>) -> Failed {
        if self.may_go_on() { self.record(&flaw) } else { Failed(()) }
    }

    /// Ends the whole decode, whatever branch is being tried.
    #[cold]
    #[inline(never)]
    pub(super) fn halt(&mut self, flaw: Flaw<'_>) -> Failed {
        if core::mem::replace(&mut self.state.halted, true) { Failed(()) } else { self.record(&flaw) }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fault(&mut self, fault: Fault) -> Failed {
        self.halt(Flaw::Syntax(fault))
    }

    /// Holds the value just read to `rule`. See [`Rule::broken`] for the arguments.
    #[inline(never)]
    pub(super) fn check(&mut self, rule: &Rule<'_>, text: &str, count: usize) -> Result<(), Failed> {
        rule.broken(text, count).map_or(Ok(()), |test| Err(self.report(Flaw::Broken(test, count))))
    }

    /// Refuses the value just read with a message for the model, as a `check` does.
    #[cold]
    pub fn reject(&mut self, message: &dyn Display) -> Failed {
        self.report(Flaw::Rejected(message))
    }

    /// Passes on a conversion of the value just read, or [rejects](Self::reject) the value with its error.
    #[inline]
    pub fn accept<T>(&mut self, result: Result<T, impl Display>) -> Result<T, Failed> {
        result.map_err(|message| self.reject(&message))
    }

    /// Reads a value that is not what was `expected`, and records that.
    #[cold]
    #[inline(never)]
    pub(crate) fn mismatch(&mut self, expected: Sort) -> Failed {
        self.skip_and_report(Flaw::Not(expected))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn skip_and_report(&mut self, flaw: Flaw<'_>) -> Failed {
        if self.may_go_on() {
            let result = self.sink.pass_over(&mut self.reader, self.state.depth);
            _ = self.syntax(result);
        }
        self.report(flaw)
    }

    hot! {
        /// A cursor at the next value.
        pub(crate) fn cursor(&mut self) -> Cursor<'de> {
            self.reader.peek();
            Cursor { text: self.reader.text, rest: self.reader.rest() }
        }

        pub(crate) fn catch_up(&mut self, cursor: &Cursor<'de>) {
            self.reader.at = cursor.text.len() - cursor.rest.len();
        }
    }

    /// Whether to look for more problems after one.
    #[inline]
    pub(super) fn may_go_on(&self) -> bool {
        !self.state.halted && self.state.trial.is_none()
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
        /// Takes a `null` if one is next.
        pub fn null(&mut self) -> bool {
            self.reader.peek() == b'n' && self.reader.eat_word(b"null")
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
    pub(super) fn skip(&mut self) -> Result<(), Failed> {
        let result = self.reader.pass_value(self.state.depth);
        self.syntax(result)
    }

    /// Reads any value, in which no object may repeat a key.
    #[inline]
    pub fn any(&mut self) -> Result<RawJson<'de>, Failed> {
        self.reader.peek();
        let start = self.reader.at;
        self.skip()?;
        self.refuse_repeated_keys(start)?;
        Ok(RawJson { text: self.reader.since(start) })
    }

    /// Reads again the value that runs from `start` to here.
    #[inline]
    pub(super) fn refuse_repeated_keys(&mut self, start: usize) -> Result<(), Failed> {
        let end = core::mem::replace(&mut self.reader.at, start);
        let result = match stop_at_repeated_key(&mut self.reader, &mut self.state.budget) {
            Ok(false) => Ok(()),
            Ok(true) => Err(self.report(Flaw::Plain(ErrorKind::RepeatedKey))),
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

    #[inline]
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
        self.halt(Flaw::Plain(ErrorKind::TooComplex))
    }

    /// Notes a change made to the value just read. `detail` tells different outcomes apart.
    #[inline(never)]
    pub(super) fn coerced(&mut self, coercion: Coercion, detail: &str) {
        self.state.coerced_at = self.reader.at;
        match self.state.trial {
            Some(note) => note(self, coercion, detail),
            None => self.sink.coerced(&Place { reader: self.reader, outer: self.outer }, coercion),
        }
    }

    /// Decodes `text` as if it stood here, under the same limits.
    #[inline(never)]
    pub(super) fn within(&mut self, text: &'de str, part: &mut dyn Part<'de>) -> Result<(), Failed> {
        let place = Place { reader: self.reader, outer: self.outer };
        let (scratch, state) = (core::mem::take(&mut self.scratch), State { coerced_at: 0, ..self.state });
        let mut inner =
            Decoder { reader: Reader::new(text), scratch, sink: &mut *self.sink, outer: Some(&place), state };
        let result = part.read(&mut inner);
        inner.state.coerced_at = self.state.coerced_at;
        (self.scratch, self.state) = (inner.scratch, inner.state);
        result
    }
}
