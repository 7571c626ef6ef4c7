//! Adds an assistant's turn and one result for each of its calls to the history, come what may.

use super::history::History;
use super::wire::Wire;
use super::{Calls, Error, Response, Stop, ToolCall};
use crate::Outcome;
use crate::json::{JsonStr, Writer};
use crate::toolbox::Status;

/// Stands in for a result that does not fit. It is the longest stand-in, so room is kept for it.
const RESULT_TOO_LONG: Answer<'_> = Answer::Error("the tool ran, but its result is too long");
const ERROR_TOO_LONG: Answer<'_> = Answer::Error("the call failed; its error is too long");
pub(super) const NO_RESULT: Answer<'_> = Answer::Error("the call was interrupted");
pub(super) const ARGUMENTS_TOO_LONG: Answer<'_> = Answer::Error("the arguments are too long");

/// The result of one call.
#[derive(Clone, Copy)]
pub(super) enum Answer<'a> {
    Text(&'a str),
    Json(&'a str),
    Error(&'a str),
}

impl<'a> Answer<'a> {
    #[inline]
    pub fn of(outcome: &'a Outcome<'_>) -> Self {
        match outcome.status() {
            _ if outcome.is_error() => Self::Error(outcome.text()),
            Status::Text => Self::Text(outcome.text()),
            _ => Self::Json(outcome.text()),
        }
    }

    /// Writes the result as a string, for an API that has no other way to mark an error.
    pub fn write_marked(self, writer: &mut Writer<'_>) {
        match self {
            Self::Text(text) | Self::Json(text) => writer.string(text),
            Self::Error(text) => writer.raw("\"Error: ").escaped(text).raw("\""),
        };
    }
}

/// Writes `key` and a string of the response as it came, if there is one.
pub(super) fn echo(writer: &mut Writer<'_>, key: &str, value: Option<JsonStr<'_>>) {
    if let Some(value) = value {
        writer.raw(key).raw("\"").raw(value.raw()).raw("\",");
    }
}

/// The results of a turn, written in order. Dropping this, even in a panic or with a cancelled future,
/// answers the rest, because a provider refuses a history in which a call has no result.
pub(super) struct Results<'t, 'm, 'a> {
    history: &'t mut History<'m>,
    wire: &'static Wire,
    pending: Option<ToolCall<'a>>,
    later: Calls<'a>,
    /// The bytes kept free for the stand-ins of the calls not yet answered.
    reserve: usize,
}

impl<'t, 'm, 'a> Results<'t, 'm, 'a> {
    pub fn begin(history: &'t mut History<'m>, response: &Response<'a>) -> Result<Self, Error> {
        if !matches!(response.stop(), Stop::Done | Stop::Calls | Stop::Paused) {
            return Err(Error::unfinished(response));
        }
        let (wire, mut later) = (response.api.0, response.calls());
        let pending = later.next();
        let mut results = Self { history, wire, pending: None, later, reserve: 0 };
        if results.history.is_bounded() {
            results.reserve =
                pending.into_iter().chain(results.later.clone()).map(|call| results.room_for(&call)).sum();
        }
        let mut replayed = response.replayed();
        if let Some(first) = replayed.next() {
            results.history.append(results.reserve, &|writer| {
                writer.raw(",").raw(wire.replay[0]).raw(first);
                replayed.clone().for_each(|block| _ = writer.raw(",").raw(block));
                writer.raw(wire.replay[1]);
                if pending.is_some() {
                    writer.raw(",").raw(wire.results[0]);
                }
            })?;
            results.pending = pending;
        }
        Ok(results)
    }

    /// The call to answer next.
    #[inline]
    pub fn pending(&self) -> Option<ToolCall<'a>> {
        self.pending
    }

    pub fn answer(&mut self, answer: Answer<'_>) {
        let Some(call) = self.pending else { return };
        if self.history.is_bounded() {
            self.reserve -= self.room_for(&call);
        }
        self.pending = self.later.next();
        let after = if self.pending.is_some() { "," } else { self.wire.results[1] };
        let stand_in = if matches!(answer, Answer::Error(_)) { ERROR_TOO_LONG } else { RESULT_TOO_LONG };
        _ = [answer, stand_in].into_iter().any(|answer| {
            let write = |writer: &mut Writer<'_>| {
                (self.wire.write_result)(writer, &call, answer);
                writer.raw(after);
            };
            self.history.append(self.reserve, &write).is_ok()
        });
    }

    fn room_for(&self, call: &ToolCall<'_>) -> usize {
        let mut counter = Writer::new(&mut []);
        (self.wire.write_result)(&mut counter, call, RESULT_TOO_LONG);
        counter.written() + self.wire.results[1].len().max(",".len())
    }
}

impl Drop for Results<'_, '_, '_> {
    fn drop(&mut self) {
        while self.pending.is_some() {
            self.answer(NO_RESULT);
        }
    }
}
