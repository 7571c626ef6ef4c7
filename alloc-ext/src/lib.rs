//! The alloc layer of toolschema.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod builder;
mod errors;
#[cfg(feature = "std")]
pub mod mcp;
mod stream;
mod validator;
mod value;

pub use builder::{FieldType, ObjectSchema};
pub use errors::{Errors, Violation};
pub use stream::{Stream, StreamError};
pub use validator::{Draft, SchemaError, SchemaErrorKind, Validator, ValidatorOptions};
pub use value::{Array, Map, Number, Value};
