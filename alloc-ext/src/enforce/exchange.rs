//! The loop as a state machine, without I/O.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toolschema::ErrorKind;
use toolschema::error::{Expected, Found, Problem, Report};

use super::{Attempt, EnforceError, Enforced, Enforcer, IntoReply, Reply};
use crate::prompt::{feedback, quoted, request};
use crate::{Errors, ExtractError, ExtractErrorKind, Extracted};

/// One task on its way to a value. Send its [`messages`](Self::messages) or its [`prompt`](Self::prompt), and give
/// the reply to [`receive`](Self::receive).
///
/// ```
/// use toolschema_ext::{Enforcer, Progress};
///
/// let enforcer = Enforcer::<u8>::new();
/// let exchange = enforcer.start("How many legs has a spider?");
/// let Progress::Retry(exchange) = exchange.receive("eight") else { panic!() };
///
/// let roles: Vec<&str> = exchange.messages().map(|turn| turn.role).collect();
/// assert_eq!(roles, ["user", "assistant", "user"]);
///
/// let Progress::Done(Ok(outcome)) = exchange.receive("8") else { panic!() };
/// assert_eq!(outcome.value, 8);
/// ```
#[derive(Debug)]
#[must_use]
pub struct Exchange<'a, T> {
    enforcer: &'a Enforcer<'a, T>,
    /// The task and the instructions.
    request: String,
    /// What the last of `failed` is answered with.
    feedback: String,
    failed: Vec<Attempt>,
}

/// A chat message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    /// `"user"` or `"assistant"`.
    pub role: &'static str,
    /// The text.
    pub content: &'a str,
}

/// What follows a reply.
#[derive(Debug)]
#[must_use]
pub enum Progress<'a, T, E> {
    /// The model is to be asked again.
    Retry(Exchange<'a, T>),
    /// The task is over.
    Done(Result<Enforced<T>, EnforceError<E>>),
}

impl<'a, T> Exchange<'a, T> {
    pub(super) fn new(enforcer: &'a Enforcer<'a, T>, task: &str) -> Self {
        let request = request(task, &enforcer.instructions, enforcer.instructions_first);
        Self { enforcer, request, feedback: String::new(), failed: Vec::new() }
    }

    /// The whole conversation to send: the task and, on a retry, the last reply and its errors.
    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        let retry = self.failed.last().map(|last| {
            // Providers refuse a message with no text.
            let reply = if last.reply.trim().is_empty() { "(no reply)" } else { &last.reply };
            [Message { role: "assistant", content: reply }, Message { role: "user", content: &self.feedback }]
        });
        [Message { role: "user", content: &self.request }].into_iter().chain(retry.into_iter().flatten())
    }

    /// The same as one text.
    pub fn prompt(&self) -> String {
        match self.failed.last() {
            None => self.request.clone(),
            Some(last) => {
                format!("{}\n\nYour last reply:\n{}\n{}", self.request, quoted(&last.reply), self.feedback)
            }
        }
    }

    /// The replies so far, with their errors.
    pub fn attempts(&self) -> &[Attempt] {
        &self.failed
    }

    /// Judges the model's reply.
    pub fn receive<R: IntoReply>(mut self, reply: R) -> Progress<'a, T, R::Error> {
        let (reply, error) = match reply.into_reply() {
            Err(error) => return Progress::Done(Err(EnforceError::Model(error, self.failed))),
            Ok(Reply::Refused(reply)) => {
                let (colon, words) = (if reply.is_empty() { "" } else { ": " }, Found::Message(&reply));
                let error = ExtractError::new(
                    ExtractErrorKind::Refused,
                    format_args!("the model refused{colon}{words}"),
                );
                self.failed.push(Attempt { reply, error });
                return Progress::Done(Err(EnforceError::Refused(self.failed)));
            }
            Ok(Reply::Truncated(reply)) => (
                reply,
                ExtractError::new(ExtractErrorKind::Truncated, "the reply is cut off at the token limit"),
            ),
            Ok(Reply::Complete(reply)) => match self.judge(&reply) {
                Ok(Extracted { value, repairs }) => {
                    return Progress::Done(Ok(Enforced {
                        value,
                        attempts: self.failed.len() + 1,
                        reply,
                        repairs,
                    }));
                }
                Err(error) => (reply, error),
            },
        };
        self.feedback = feedback(&error, self.enforcer.takes_null);
        self.failed.push(Attempt { reply, error });
        if self.failed.len() < self.enforcer.attempts {
            Progress::Retry(self)
        } else {
            Progress::Done(Err(EnforceError::Exhausted(self.failed)))
        }
    }

    fn judge(&self, reply: &str) -> Result<Extracted<T>, ExtractError> {
        let found = self.enforcer.target.extract(reply, self.enforcer.options)?;
        let mut errors = Errors::new();
        for message in self.enforcer.checks.iter().filter_map(|check| check(&found.value).err()) {
            let (kind, expected) = (ErrorKind::Rejected, Expected::Nothing);
            errors.problem(&Problem { kind, path: "", expected, found: Found::Message(&message) });
        }
        if errors.is_empty() { Ok(found) } else { Err(errors.into()) }
    }
}
