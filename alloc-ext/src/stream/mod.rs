//! Puts a streamed response back together.

mod anthropic;
mod calls;
mod chat;
mod draft;
mod events;
mod gemini;
mod message;
mod ollama;
mod responses;
mod stencil;

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use toolschema::json::{JsonStr, SyntaxError};
use toolschema::provider::Api;

use self::events::Events;

const DEFAULT_LIMIT: usize = 128 << 20;

/// Assembles a streamed response, from bytes split anywhere, into the body that the provider would have sent
/// without streaming. Read that with [`Response::parse`](toolschema::provider::Response::parse).
///
/// ```
/// use toolschema::provider::{Api, Response};
/// use toolschema_ext::Stream;
///
/// let (mut stream, mut shown) = (Stream::new(Api::OPENAI), String::new());
/// for bytes in [r#"data: {"choices":[{"delta":{"content":"H"#, r#"i"},"finish_reason":"stop"}]}"#, "\n\n"] {
///     stream.feed(bytes.as_bytes(), |text| shown.push_str(text))?;
/// }
/// let body = stream.finish()?;
/// assert_eq!(Response::parse(Api::OPENAI, &body)?.text().to_string(), shown);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stream {
    events: Events,
    sink: Sink,
    limit: usize,
    received: usize,
    failure: Option<StreamError>,
}

/// Takes whole events.
struct Sink {
    assembly: Box<dyn Assembly + Send + Sync>,
    /// The first event that reports an error.
    error: Option<String>,
}

/// One API's way of building a body from events.
trait Assembly {
    /// Takes an event, and shows its text for the user. Returns `false` if the event reports an error.
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, StreamError>;

    /// The body, if the reply came to an end.
    fn finish(&mut self) -> Option<String>;
}

/// Why a stream gives no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StreamError {
    /// The stream ended before the reply did.
    CutOff,
    /// An event is not JSON.
    Syntax(SyntaxError),
    /// The stream is not UTF-8.
    InvalidUtf8,
    /// The stream is longer than this limit, in bytes.
    TooLong(usize),
    /// A call came as Vertex AI's `partialArgs`, which are not assembled.
    PartialArguments,
}

impl Stream {
    /// Reads server-sent events, or Ollama's lines of JSON.
    pub fn new(api: Api) -> Self {
        let assembly: Box<dyn Assembly + Send + Sync> = match api {
            _ if api == Api::OPENAI_RESPONSES => Box::<responses::Responses>::default(),
            _ if api == Api::ANTHROPIC => Box::<anthropic::Anthropic>::default(),
            _ if api == Api::GEMINI => Box::<gemini::Gemini>::default(),
            _ if api == Api::OLLAMA => Box::<ollama::Ollama>::default(),
            _ => Box::<chat::Chat>::default(),
        };
        let (events, sink) = (Events::new(api == Api::OLLAMA), Sink { assembly, error: None });
        Self { events, sink, limit: DEFAULT_LIMIT, received: 0, failure: None }
    }

    /// Replaces the limit of 128 MiB on the whole stream.
    #[must_use]
    pub fn limit(self, bytes: usize) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Takes the next bytes, and passes any new text for the user to `show`. An error is final.
    pub fn feed(&mut self, bytes: &[u8], mut show: impl FnMut(&str)) -> Result<(), StreamError> {
        self.received = self.received.saturating_add(bytes.len());
        let result = match self.failure {
            Some(failure) => Err(failure),
            None if self.received > self.limit => Err(StreamError::TooLong(self.limit)),
            None => self.events.feed(bytes, &mut |event| self.sink.take(event, &mut show)),
        };
        self.failure = result.err();
        result
    }

    /// The body. If the provider reported an error, or did not stream at all, this is what it sent.
    pub fn finish(mut self) -> Result<String, StreamError> {
        self.failure.map_or(Ok(()), Err)?;
        // What is wrong with an unterminated last event is that the rest of it never came.
        _ = self.events.finish(&mut |event| self.sink.take(event, &mut |_| {}));
        let Sink { mut assembly, error } = self.sink;
        error
            .or_else(|| assembly.finish())
            .or_else(|| self.events.into_plain_body())
            .ok_or(StreamError::CutOff)
    }
}

impl Sink {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(&str)) -> Result<(), StreamError> {
        if self.error.is_none() && !matches!(event.trim_ascii(), "" | "[DONE]") {
            let show = &mut |text: JsonStr<'_>| {
                if !text.raw().is_empty() {
                    show(&text.to_cow());
                }
            };
            if !self.assembly.take(event, show)? {
                self.error = Some(event.into());
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("received", &self.received).finish_non_exhaustive()
    }
}

impl From<SyntaxError> for StreamError {
    fn from(error: SyntaxError) -> Self {
        Self::Syntax(error)
    }
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutOff => f.write_str("the stream ended before the reply did"),
            Self::Syntax(error) => write!(f, "an event of the stream is not JSON: {error}"),
            Self::InvalidUtf8 => f.write_str("the stream is not UTF-8"),
            Self::TooLong(limit) => write!(f, "the stream is longer than {limit} bytes"),
            Self::PartialArguments => {
                f.write_str("a call's arguments came in parts; turn off streamFunctionCallArguments")
            }
        }
    }
}

impl core::error::Error for StreamError {}
