//! MCP: the protocol, and the transports.

#[macro_use]
mod wire;

mod handlers;
#[cfg(feature = "integrations")]
mod http;
mod protocol;
mod results;
mod stdio;
mod tools;
