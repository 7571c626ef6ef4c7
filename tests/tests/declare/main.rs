//! Declarations, and all that is generated from them.

#[allow(dead_code)]
#[macro_use]
mod gallery;

mod agreement;
mod allocations;
mod bad_input;
mod coercion;
mod descriptions;
mod dialects;
mod encoding;
mod limits;
mod order;
mod schemas;
mod syntax;
mod toolbox;
mod with_serde;

use toolschema::decode::Scratch;
use toolschema::{Decode, Errors, Options};

/// The value, or every problem on a line of its own.
fn decode<T: for<'de> Decode<'de>>(options: Options, text: &str) -> Result<T, String> {
    let mut errors: Errors = Errors::new();
    options.decode_on_heap(text, &mut Scratch::default(), &mut errors).map_err(|_| errors.to_string())
}

fn parse(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}"))
}
