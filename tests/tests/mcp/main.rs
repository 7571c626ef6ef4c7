//! MCP: the protocol, and the transports.

#[macro_use]
mod wire;

mod protocol;
mod results;
mod tools;
