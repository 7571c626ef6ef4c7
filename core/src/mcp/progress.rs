//! Notifications of how far a call has come.

use crate::json::{RawJson, Writer};

/// How far a call has come. `done` must rise with each notification, and none may follow the reply.
///
/// ```
/// use toolschema::{RawJson, json::Writer, mcp::Progress};
///
/// let mut buffer = [0; 128];
/// let mut writer = Writer::new(&mut buffer);
/// Progress::new(1).of(4).write(RawJson::parse("7").unwrap(), &mut writer);
/// assert!(writer.finish().unwrap().ends_with(r#"{"progressToken":7,"progress":1,"total":4}}"#));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The work done, in any unit.
    pub done: u64,
    /// All the work, if that is known.
    pub total: Option<u64>,
    /// What is going on, for a person to read.
    pub message: Option<&'a str>,
}

impl<'a> Progress<'a> {
    /// This much is done.
    pub const fn new(done: u64) -> Self {
        Self { done, total: None, message: None }
    }

    /// Adds the total.
    pub const fn of(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// Adds a message.
    pub const fn message(self, message: &'a str) -> Self {
        Self { message: Some(message), ..self }
    }

    /// Writes the notification for a request's [token](super::Request::progress_token).
    pub fn write(&self, token: RawJson<'_>, writer: &mut Writer<'_>) {
        writer.raw(r#"{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"#);
        token.write_compact(writer);
        writer.raw(r#","progress":"#).number(false, |digits| digits.long(self.done));
        if let Some(total) = self.total {
            writer.raw(r#","total":"#).number(false, |digits| digits.long(total));
        }
        if let Some(message) = self.message {
            writer.raw(r#","message":"#).string(message);
        }
        writer.raw("}}");
    }
}
