//! Const JSON Schemas for LLM tools.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod support;

mod codec;
pub mod constant;
pub mod decode;
pub mod encode;
pub mod error;
pub mod format;
pub mod json;
mod macros;
pub mod mcp;
pub mod pattern;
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

/// On bare metal and in browsers, size counts for more than speed.
const SMALL: bool = cfg!(any(target_os = "none", target_os = "unknown"));

/// How deeply arrays and objects may nest in a decoded or encoded value: 128, or 16 on bare metal.
pub const DEPTH_LIMIT: usize = if cfg!(target_os = "none") { 16 } else { json::MAX_DEPTH };
