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
//! const API: Api = Api::anthropic::<Room>();
//!
//! let (mut history, mut scratch, mut output, mut body) = ([0; 512], [0; 64], [0; 64], [0; 1024]);
//! let mut chat = Conversation::new_in(API, &mut history, &mut scratch, &mut output);
//! chat.user("Is it warm?")?;
//! let request = chat.request("a-model").to_slice(&mut body)?;
//! # assert!(request.contains("Is it warm?") && request.contains(Room::ANTHROPIC_TOOLS));
//! // Send `request`, and receive:
//! let received = r#"{"content":[{"type":"tool_use","id":"a","name":"temperature"}],"stop_reason":"tool_use"}"#;
//!
//! let response = Response::parse(API, received)?;
//! assert_eq!(response.stop(), Stop::Calls);
//! chat.respond(&response, |call| Room::call((), call))?;
//! assert!(chat.messages().ends_with(r#"[{"type":"tool_result","tool_use_id":"a","content":"21"}]}"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anthropic;
mod api;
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
mod wire;

pub use api::Api;
pub use block::{Calls, ToolCall};
pub use conversation::Conversation;
pub use error::{Error, ErrorKind};
pub use request::Request;
pub use response::{Response, Stop};
pub use turn::{Slot, Turn};
