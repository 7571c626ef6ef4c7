//! MCP servers over stdio, with no runtime, and over Streamable HTTP, with the `http` feature.
//!
//! ```no_run
//! use toolschema_ext::mcp::{Server, Service};
//!
//! fn count(total: &mut u32) -> u32 {
//!     *total += 1;
//!     *total
//! }
//!
//! toolschema::toolbox! { struct Counter(state: &mut u32) { count } }
//!
//! fn main() -> std::io::Result<()> {
//!     Service::new(Server::<Counter>::new("counter", "1.0"), 0).serve_stdio()
//! }
//! ```

mod caller;
mod engine;
#[cfg(feature = "http")]
mod http;
mod ledger;
mod limits;
mod message;
mod relay;
mod service;
mod stdio;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use caller::Caller;
pub use engine::Access;
#[cfg(feature = "http")]
pub use http::Listener;
pub use limits::Limits;
pub use service::Service;
pub use toolschema::mcp::*;

/// A handler's panic must not take the server or its state with it, so poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
