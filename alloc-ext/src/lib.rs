//! The alloc layer of toolschema: a JSON [`Value`], a [`Validator`] for any JSON Schema, reply extraction
//! ([`extract()`]), the retry loop ([`enforce()`]), [`Stream`] assembly and MCP transports.
//!
//! It re-exports all of the core, so a program with a heap needs only this crate. [`Errors`] here is the
//! list on the heap; the one in a fixed buffer is [`error::Errors`].
//!
//! ```
//! use toolschema_ext::{extract, impl_tool};
//!
//! impl_tool! {
//!     struct Person { name: String, born: u16 }
//! }
//!
//! let found = extract::<Person>("Sure! {name: 'Ada Lovelace', born: \"1815\",}")?;
//! assert_eq!((found.value.name.as_str(), found.value.born), ("Ada Lovelace", 1815));
//! # Ok::<(), toolschema_ext::ExtractError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | MCP over stdio, and the core's `std` |
//! | `regex` (default) | Lookaround, backreferences and Unicode properties in run-time schemas |
//! | `uri` (default) | Relative URIs in `$id` and `$ref` |
//! | `http` | MCP over Streamable HTTP, on axum and tokio |
//! | `heapless`, `uuid`, `chrono`, `rust_decimal`, `serde_json`, `serde-json-core` | The core's feature of that name |
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod builder;
mod enforce;
mod errors;
mod extract;
#[cfg(feature = "std")]
pub mod mcp;
mod prompt;
mod search;
mod source;
mod stream;
mod validator;
mod value;

pub use builder::{FieldType, ObjectSchema};
pub use enforce::{
    AsyncModel, Attempt, EnforceError, Enforced, Enforcer, Exchange, IntoReply, Message, Model, Progress,
    Reply, enforce, enforce_async,
};
pub use errors::{Errors, Violation};
pub use extract::{ExtractError, ExtractErrorKind, ExtractOptions, Extracted, Repair, extract, extract_with};
pub use prompt::schema_to_prompt;
pub use stream::{Stream, StreamError};
pub use toolschema::*;
pub use validator::{Draft, SchemaError, SchemaErrorKind, Validator, ValidatorOptions};
pub use value::{Array, Map, Number, Value};
