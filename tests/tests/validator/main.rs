//! `Value`, `Validator` and the run-time builder.

mod value;

use toolschema_ext::Value;

fn json(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
