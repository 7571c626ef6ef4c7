//! The alloc layer of toolschema.
#![no_std]

extern crate alloc;

mod errors;
mod value;

pub use errors::{Errors, Violation};
pub use value::{Array, Map, Number, Value};
