//! Hands out the calls of a reply, ready to be run.

use super::ToolCall;
use super::results::{ARGUMENTS_TOO_LONG, Answer, NO_RESULT, Results};
use crate::json::as_text;
use crate::{Call, Outcome};

/// The calls of one reply, from [`Conversation::turn`](super::Conversation::turn). Those that have no result when
/// this is dropped, as when a future is cancelled, are answered as interrupted.
#[must_use]
pub struct Turn<'t, 'm, 'a> {
    results: Results<'t, 'm, 'a>,
    workspace: &'t mut Workspace<'m>,
    /// Whether the pending call has been handed out.
    is_running: bool,
}

/// The place for the result of one call.
#[must_use]
pub struct Slot<'s> {
    results: &'s mut (dyn Answering + Send),
    is_running: &'s mut bool,
}

/// Keeps a turn's lifetimes out of [`Slot`]'s type.
trait Answering {
    fn take(&mut self, answer: Answer<'_>);
}

impl Answering for Results<'_, '_, '_> {
    fn take(&mut self, answer: Answer<'_>) {
        self.answer(answer);
    }
}

impl<'t, 'm, 'a> Turn<'t, 'm, 'a> {
    #[inline]
    pub(super) fn new(results: Results<'t, 'm, 'a>, workspace: &'t mut Workspace<'m>) -> Self {
        Self { results, workspace, is_running: false }
    }

    /// The next call, to pass to a toolbox, and the slot for its outcome.
    pub fn next_call(&mut self) -> Option<(Call<'_, '_>, Slot<'_>)> {
        if core::mem::replace(&mut self.is_running, true) {
            self.results.answer(NO_RESULT);
        }
        let (call, len) = loop {
            let call = self.results.pending()?;
            match self.workspace.unescape(call) {
                Some(len) => break (call, len),
                None => self.results.answer(ARGUMENTS_TOO_LONG),
            }
        };
        let slot = Slot { results: &mut self.results, is_running: &mut self.is_running };
        Some((self.workspace.prepare(call, len), slot))
    }
}

impl Slot<'_> {
    /// Adds the result to the history.
    pub fn fill(self, outcome: &Outcome<'_>) {
        self.results.take(Answer::of(outcome));
        *self.is_running = false;
    }
}

/// The memory that one call runs in.
pub(super) enum Workspace<'m> {
    Buffers {
        scratch: &'m mut [u8],
        output: &'m mut [u8],
    },
    #[cfg(feature = "alloc")]
    Heap {
        arguments: alloc::string::String,
    },
}

impl Workspace<'_> {
    /// Stores the arguments if they have escapes. Returns the bytes used, or `None` if they do not fit.
    fn unescape(&mut self, call: ToolCall<'_>) -> Option<usize> {
        match self {
            _ if call.arguments.as_plain().is_some() => Some(0),
            Self::Buffers { scratch, .. } => call.arguments.decode_into(scratch),
            #[cfg(feature = "alloc")]
            Self::Heap { arguments } => {
                *arguments = call.arguments.to_cow().into_owned();
                Some(arguments.len())
            }
        }
    }

    fn prepare<'w>(&'w mut self, call: ToolCall<'w>, stored: usize) -> Call<'w, 'w> {
        let plain = call.arguments.as_plain();
        match self {
            Self::Buffers { scratch, output } => {
                let (arguments, scratch) = scratch.split_at_mut_checked(stored).unwrap_or_default();
                Call::new_in(call.name, plain.unwrap_or(as_text(arguments, stored)), scratch, output)
            }
            #[cfg(feature = "alloc")]
            Self::Heap { arguments } => Call::new(call.name, plain.unwrap_or(arguments)),
        }
    }
}
