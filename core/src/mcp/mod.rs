//! The Model Context Protocol for a server of tools, without I/O and without a heap.
//!
//! A [`Session`] reads one message, a [`Server`] runs the tool, and the [`Response`] knows its length and hands
//! out its text in borrowed chunks.
//!
//! ```
//! use toolschema::mcp::{Server, Session};
//!
//! fn uptime(seconds: &u32) -> u32 {
//!     *seconds
//! }
//!
//! toolschema::toolbox! { struct Board(state: &u32) { uptime } }
//! static SERVER: Server<Board> = Server::new("board", "1.0");
//!
//! let (mut session, mut scratch, mut output) = (Session::new(), [0; 64], [0; 64]);
//! let request = session.read(br#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"uptime"}}"#);
//! let response = SERVER.respond_in(&42, &(), &request, &mut scratch, &mut output).unwrap();
//!
//! let wire: String = response.chunks().collect();
//! assert_eq!(wire.len(), response.len());
//! assert!(wire.ends_with(r#""structuredContent":{"result":42}}}"#));
//! ```

mod chunks;
pub mod content;
mod envelope;
mod failure;
mod line;
mod list;
mod progress;
mod request;
mod response;
mod revision;
mod server;
mod session;

pub use chunks::Chunks;
pub use failure::{ErrorCode, Failure};
pub use line::Line;
pub use progress::Progress;
pub use request::Request;
pub use response::Response;
pub use revision::Revision;
pub use server::Server;
pub use session::Session;
