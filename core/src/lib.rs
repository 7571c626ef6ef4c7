//! Tools for language models, declared once. The compiler puts the JSON Schema and each provider's tool definition
//! in read-only data, and generates a parser that enforces that schema: no heap, no proc-macros, no dependencies.
//!
//! ```
//! use toolschema::{Schema, Tool, from_str, impl_tool};
//!
//! impl_tool! {
//!     /// Dims a lamp.
//!     #[derive(Debug, PartialEq)]
//!     pub struct SetLevel {
//!         /// Percent
//!         #[schema(max = 100)]
//!         pub level: u8,
//!     }
//! }
//!
//! static TOOL: &str = SetLevel::ANTHROPIC_TOOL;
//! assert!(TOOL.starts_with(r#"{"name":"set_level","description":"Dims a lamp.""#) && TOOL.contains(SetLevel::SCHEMA));
//!
//! assert_eq!(from_str(r#"{"level": 40}"#).ok(), Some(SetLevel { level: 40 }));
//! let error = from_str::<SetLevel>(r#"{"level": 400}"#).unwrap_err();
//! assert_eq!(error.to_string(), "level: expected at most 100, got 400");
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Declare arguments and results | [`impl_tool!`], or the builder in [`shape`] |
//! | Get schemas and tool definitions | [`Schema`], [`Tool`] |
//! | Read and write JSON | [`from_str`], [`from_str_in`], [`to_slice`], and [`Options`] for every error or for coercion |
//! | Run functions by name | [`toolbox!`], [`Toolbox`], [`Call`] |
//! | Talk to a model's API, or serve MCP | The modules `provider` and `mcp`, each behind the feature of its name |
//!
//! `toolschema-ext` adds what needs a heap: a JSON value, a validator, reply extraction, the retry loop and MCP
//! transports.
//!
//! # Features
//!
//! None is on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | `String`, `Vec`, `Box`, B-tree maps and sets, `to_string`, calls without fixed buffers |
//! | `std` | `HashMap`, `HashSet`, `PathBuf` |
//! | `provider` | Requests, responses and tool results for each model API |
//! | `mcp` | The Model Context Protocol, without I/O |
//! | `heapless`, `uuid`, `chrono`, `rust_decimal`, `serde_json` | Those crates' types as fields |
//! | `serde-json-core` | Handlers that return any `Serialize` value |
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod support;
#[macro_use]
mod phrases;

mod codec;
pub mod constant;
pub mod decode;
pub mod encode;
pub mod error;
pub mod format;
pub mod json;
mod macros;
#[cfg(feature = "mcp")]
pub mod mcp;
pub mod pattern;
#[cfg(feature = "provider")]
pub mod provider;
mod render;
mod schema;
pub mod shape;
pub mod table;
pub mod toolbox;
mod types;

pub use codec::Adapter;
pub use decode::{
    Decode, DecodeOwned, Decoder, Failed, Options, from_slice, from_slice_in, from_str, from_str_in,
};
#[cfg(feature = "alloc")]
pub use encode::to_string;
pub use encode::{Encode, Encoder, to_slice, to_writer};
pub use error::{Coercion, Error, ErrorKind, Errors, Report};
pub use json::RawJson;
#[doc(hidden)]
pub use macros::private as __private;
pub use schema::{Schema, Tool};
pub use toolbox::{Call, Outcome, Toolbox};
pub use types::{Decimal, ParseDecimalError, Patch};

/// On bare metal and in browsers, size counts for more than speed. The `cfg` lets tests take those paths on a host.
const SMALL: bool = cfg!(any(target_os = "none", target_os = "unknown", toolschema_small));

/// How deeply arrays and objects may nest in a decoded or encoded value: 128, or 16 on bare metal.
pub const DEPTH_LIMIT: usize = if cfg!(target_os = "none") { 16 } else { json::MAX_DEPTH };
