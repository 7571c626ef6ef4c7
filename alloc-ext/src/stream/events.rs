//! From bytes to the data of each event.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use toolschema::RawJson;

use super::StreamError;
use crate::search::position;

type Take<'a> = &'a mut dyn FnMut(&str) -> Result<(), StreamError>;

#[derive(Default)]
pub(super) struct Events {
    /// Each line is an event, as in Ollama's streams.
    line_by_line: bool,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    after_carriage_return: bool,
    data: String,
    has_events: bool,
    /// What came instead of events, or beside them.
    plain: String,
}

impl Events {
    pub fn new(line_by_line: bool) -> Self {
        Self { line_by_line, ..Self::default() }
    }

    pub fn feed(&mut self, mut bytes: &[u8], event: Take<'_>) -> Result<(), StreamError> {
        while let [first, rest @ ..] = bytes {
            if take(&mut self.after_carriage_return) && *first == b'\n' {
                bytes = rest;
                continue;
            }
            let Some(end) = position(bytes, *b"\n\r") else { break };
            // An event of one line, as nearly all are, needs no copy.
            if let (Some(data), Some(rest)) =
                (bytes[..end].strip_prefix(b"data:"), bytes[end..].strip_prefix(b"\n\n"))
                && self.partial.is_empty()
                && self.data.is_empty()
            {
                (self.has_events, bytes) = (true, rest);
                event(text(data)?)?;
                continue;
            }
            if self.partial.is_empty() {
                self.line(&bytes[..end], event)?;
            } else {
                let mut line = take(&mut self.partial);
                line.extend_from_slice(&bytes[..end]);
                self.line(&line, event)?;
            }
            (self.after_carriage_return, bytes) = (bytes[end] == b'\r', &bytes[end + 1..]);
        }
        self.partial.extend_from_slice(bytes);
        Ok(())
    }

    /// Ends the last line and the last event, which servers may leave open.
    pub fn finish(&mut self, event: Take<'_>) -> Result<(), StreamError> {
        self.feed(b"\r\r", event)
    }

    /// What the server sent, if that was not a stream, or the error that it broke one off with.
    pub fn into_plain_body(self) -> Option<String> {
        let is_error = |body: RawJson<'_>| {
            body.get("error").or(body.get("message").filter(|text| text.as_string().is_some())).is_some()
        };
        let is_body = !self.has_events || RawJson::parse(&self.plain).is_ok_and(is_error);
        (is_body && !self.plain.is_empty()).then_some(self.plain)
    }

    fn line(&mut self, line: &[u8], event: Take<'_>) -> Result<(), StreamError> {
        let line = text(line)?;
        let line = line.strip_prefix('\u{feff}').unwrap_or(line);
        if let Some(data) = line.strip_prefix("data:") {
            self.has_events = true;
            self.data.extend([data, "\n"]);
        } else if line.is_empty() {
            event(self.data.strip_suffix('\n').unwrap_or_default())?;
            self.data.clear();
        } else if self.line_by_line
            && (self.has_events || self.plain.trim_ascii().is_empty())
            && line.starts_with("{\"")
        {
            self.has_events = true;
            event(line)?;
        } else if ![":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field)) {
            // llama.cpp has sent its errors in a field of this name.
            self.plain.extend([line.strip_prefix("error:").unwrap_or(line), "\n"]);
        }
        Ok(())
    }
}

fn text(bytes: &[u8]) -> Result<&str, StreamError> {
    core::str::from_utf8(bytes).map_err(|_| StreamError::InvalidUtf8)
}
