//! Const JSON Schemas for LLM tools.
#![no_std]
#![allow(dead_code, unused_imports)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod support;

pub mod error;
pub mod format;
pub mod json;
pub mod pattern;

pub use error::{Coercion, Error, ErrorKind, Errors, Report};
pub use json::RawJson;

/// On bare metal and in browsers, size counts for more than speed.
const SMALL: bool = cfg!(any(target_os = "none", target_os = "unknown"));

/// How deeply arrays and objects may nest in a decoded or encoded value: 128, or 16 on bare metal.
pub const DEPTH_LIMIT: usize = if cfg!(target_os = "none") { 16 } else { json::MAX_DEPTH };
