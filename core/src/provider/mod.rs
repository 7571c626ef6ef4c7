//! Requests and responses of the model providers' APIs, without a heap or I/O.
//!
//! A [`Conversation`] holds the messages so far and makes each [`Request`]. You send it, read the body as a
//! [`Response`], and let the conversation [`respond`](Conversation::respond) to the calls in it.
//!
//! ```
//! use toolschema::provider::{Api, Conversation, Response, Stop};
//! use toolschema::{Toolbox, toolbox};
//!
//! fn temperature() -> i8 { 21 }
//! toolbox! { struct Room { temperature } }
//!
//! let (mut history, mut scratch, mut output, mut body) = ([0; 512], [0; 64], [0; 64], [0; 1024]);
//! let mut chat = Conversation::new_in(Api::ANTHROPIC, &mut history, &mut scratch, &mut output);
//! chat.user("Is it warm?")?;
//! let request = chat.request("a-model").tools(Room::ANTHROPIC_TOOLS).to_slice(&mut body)?;
//! # assert!(request.contains("Is it warm?"));
//! // Send `request`, and receive:
//! let received = r#"{"content":[{"type":"tool_use","id":"a","name":"temperature"}],"stop_reason":"tool_use"}"#;
//!
//! let response = Response::parse(Api::ANTHROPIC, received)?;
//! assert_eq!(response.stop(), Stop::Calls);
//! chat.respond(&response, |call| Room::call((), call))?;
//! assert!(chat.messages().ends_with(r#"[{"type":"tool_result","tool_use_id":"a","content":"21"}]}"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anthropic;
mod block;
mod chat;
mod conversation;
mod error;
mod gemini;
mod history;
mod request;
mod response;
mod responses;
mod results;
mod turn;

use core::fmt;

pub use block::{Calls, ToolCall};
pub use conversation::Conversation;
pub use error::{Error, ErrorKind};
pub use request::Request;
pub use response::{Response, Stop};
pub use turn::{Slot, Turn};

use self::results::Answer;
use crate::json::{Fault, Walk, Writer};

/// A provider's wire format. A program links only those that it names.
#[derive(Clone, Copy)]
pub struct Api(&'static Wire);

impl Api {
    /// OpenAI's Chat Completions, and the servers that copy it, such as llama.cpp, vLLM and Ollama's `/v1`.
    pub const OPENAI: Self = Self(&chat::OPENAI);
    /// OpenAI's Responses.
    pub const OPENAI_RESPONSES: Self = Self(&responses::WIRE);
    /// Anthropic's Messages.
    pub const ANTHROPIC: Self = Self(&anthropic::WIRE);
    /// Gemini's `generateContent`.
    pub const GEMINI: Self = Self(&gemini::WIRE);
    /// Ollama's own `/api/chat`.
    pub const OLLAMA: Self = Self(&chat::OLLAMA);
}

impl PartialEq for Api {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for Api {}

impl fmt::Debug for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

/// The JSON before and after something.
type Frame = [&'static str; 2];

/// All that differs between APIs.
struct Wire {
    name: &'static str,
    /// The request's key for the history.
    messages: &'static str,
    /// The request's key for the system text, or `None` if that is the first message.
    system_key: Option<&'static str>,
    /// Whether the URL, not the body, names the model and asks for a stream.
    routes_by_url: bool,
    /// Members that a request has unless it sets them.
    defaults: &'static [(&'static str, &'static str)],
    system: Frame,
    user: Frame,
    assistant: Frame,
    /// Around [`Response::turn`].
    replay: Frame,
    /// Around all the results of a turn.
    results: Frame,
    write_result: fn(&mut Writer<'_>, &ToolCall<'_>, Answer<'_>),
    /// Reads the member of a response body that has this key, if it matters.
    read_member: for<'a> fn(&mut Walk<'a>, &str, &mut Response<'a>) -> Result<(), Fault>,
    /// What the API's stop reasons mean.
    stops: &'static [(&'static str, Stop)],
}
