//! JSON text without a heap: the one tokenizer, exact numbers and a writer.
//!
//! Nothing here knows about schemas. Most of it is `const`, so that defaults are read at compile time by the
//! same code that reads calls at run time.

#[cfg(feature = "alloc")]
mod append;
mod digest;
mod digits;
mod escape;
pub(crate) mod float;
mod number;
#[cfg(feature = "alloc")]
mod owned;
mod raw;
mod reader;
pub(crate) mod repeats;
pub(crate) mod runs;
pub(crate) mod scan;
mod string;
mod walk;
mod writer;

pub use digest::Digest;
pub(crate) use digits::{Digits, EIGHT_DIGITS, NUMBER_ROOM};
pub(crate) use escape::escape;
pub use number::{Inexact, Number};
pub(crate) use number::{Limbs, join, split};
pub use raw::{Items, Members, RawJson};
pub use reader::{Fault, Reader, SyntaxError, Token};
pub(crate) use string::encode_char;
pub use string::{JsonStr, Piece, read_escape};
pub use walk::Walk;
pub(crate) use writer::as_text;
pub use writer::{BufferFull, Writer};

/// The deepest nesting that a [`Reader`] can skip.
pub const MAX_DEPTH: usize = 128;
