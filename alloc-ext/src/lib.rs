//! The alloc layer of toolschema.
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
pub use validator::{Draft, SchemaError, SchemaErrorKind, Validator, ValidatorOptions};
pub use value::{Array, Map, Number, Value};
